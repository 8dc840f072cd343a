//! Finds the areas of a PDF's page that are filled with a plain colour.
//! See section 8 of ISO 32000, "Graphics".

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId, Result};

use super::pdf::{Area, inherited};

/// A page draws a half-transparent box as a form, and those can lie inside each other.
const DEEPEST_FORM: usize = 24;
const EVERYWHERE: Area = Area { left: f32::MIN, bottom: f32::MIN, right: f32::MAX, top: f32::MAX };

pub struct Fill {
    /// As `0xRRGGBB`.
    pub colour: u32,
    pub area: Area,
    /// The part of it that is not clipped away.
    pub shown: Area,
}

#[derive(Clone, Copy)]
struct State {
    matrix: [f32; 6],
    colour: Option<u32>,
    clip: Area,
}

impl State {
    fn transform(&mut self, [a, b, c, d, e, f]: [f32; 6]) {
        let [g, h, i, j, ..] = self.matrix;
        let Area { left, bottom, .. } = self.point(e, f);
        self.matrix = [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, left, bottom];
    }

    fn point(&self, x: f32, y: f32) -> Area {
        let [a, b, c, d, e, f] = self.matrix;
        let (x, y) = (a * x + c * y + e, b * x + d * y + f);
        Area { left: x, bottom: y, right: x, top: y }
    }
}

struct Reader<'a> {
    document: &'a Document,
    fills: Vec<Fill>,
}

pub fn of_page(document: &Document, page: ObjectId) -> Result<Vec<Fill>> {
    let mut reader = Reader { document, fills: Vec::new() };
    let state = State { matrix: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0], colour: None, clip: EVERYWHERE };
    let resources = document.dereference(inherited(document, page, b"Resources")?)?.1.as_dict()?;
    reader.read(&document.get_page_content(page), resources, state, 0)?;
    Ok(reader.fills)
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects.iter().filter_map(|one| one.as_float().ok()).collect()
}

impl<'a> Reader<'a> {
    fn read(
        &mut self,
        content: &[u8],
        resources: &'a Dictionary,
        mut state: State,
        depth: usize,
    ) -> Result<()> {
        // A path is known only by the box around it.
        let (mut saved, mut path) = (Vec::new(), Vec::<Area>::new());
        let around = |path: &[Area]| path.iter().copied().reduce(Area::joined);
        for Operation { operator, operands } in Content::decode(content)?.operations {
            match (operator.as_str(), &numbers(&operands)[..]) {
                ("q", _) => saved.push(state),
                ("Q", _) => state = saved.pop().unwrap_or(state),
                ("cm", &[a, b, c, d, e, f]) => state.transform([a, b, c, d, e, f]),
                ("rg" | "sc" | "scn", shares @ [_, _, _]) => {
                    let add = |colour: u32, share: &f32| {
                        colour << 8 | u32::from((share * 255.0).round() as u8)
                    };
                    state.colour = Some(shares.iter().fold(0, add));
                }
                ("g" | "k" | "sc" | "scn", _) => state.colour = None,
                ("re", &[x, y, width, height]) => {
                    path.extend([state.point(x, y), state.point(x + width, y + height)])
                }
                ("m" | "l" | "c" | "v" | "y", &[.., x, y]) => path.push(state.point(x, y)),
                ("W" | "W*", _) => {
                    state.clip = state.clip.within(around(&path).unwrap_or_default())
                }
                ("f" | "f*" | "F" | "B" | "B*" | "b" | "b*", _) => {
                    if let Some((colour, area)) = state.colour.zip(around(&path)) {
                        self.fills.push(Fill { colour, area, shown: area.within(state.clip) });
                    }
                    path.clear();
                }
                ("n" | "S" | "s", _) => path.clear(),
                ("Do", _) if depth < DEEPEST_FORM => {
                    let name = operands.first().unwrap_or(&Object::Null).as_name()?;
                    self.read_form(name, resources, state, depth + 1)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_form(
        &mut self,
        name: &[u8],
        around: &'a Dictionary,
        mut state: State,
        depth: usize,
    ) -> Result<()> {
        let document = self.document;
        let form = around
            .get_deref(b"XObject", document)?
            .as_dict()?
            .get_deref(name, document)?
            .as_stream()?;
        if form.dict.get(b"Subtype")?.as_name()? != b"Form" {
            return Ok(());
        }
        if let Ok(matrix) = form.dict.get(b"Matrix").and_then(Object::as_array)
            && let Ok(matrix) = numbers(matrix).try_into()
        {
            state.transform(matrix);
        }
        let resources = form.dict.get_deref(b"Resources", document).and_then(Object::as_dict);
        self.read(&form.get_plain_content()?, resources.unwrap_or(around), state, depth)
    }
}
