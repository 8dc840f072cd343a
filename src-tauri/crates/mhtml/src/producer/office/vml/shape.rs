//! A shape's properties, with those of its `<v:shapetype>`, and the box that it fills.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use crate::markup::Element;
use crate::markup::css::{self, Style};

#[derive(Clone, Copy, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    /// PowerPoint gives the size in points.
    pub fn of_slide(size: Option<&str>) -> Self {
        let [width, height] = pair(size, [720.0, 540.0]).map(|side| side.max(1.0) * 96.0 / 72.0);
        Self { width, height, ..Self::default() }
    }

    pub fn centre(self) -> [f64; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }
}

/// Maps the coordinates of a group or a path to pixels.
#[derive(Clone, Copy)]
pub struct Space {
    offset: [f64; 2],
    pub scale: [f64; 2],
}

impl Space {
    pub const PIXELS: Self = Self { offset: [0.0; 2], scale: [1.0; 2] };

    pub fn moved(self, [x, y]: [f64; 2]) -> Self {
        Self { offset: [self.offset[0] + x, self.offset[1] + y], ..self }
    }

    pub fn point(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.offset[0] + x * self.scale[0], self.offset[1] + y * self.scale[1]]
    }
}

#[derive(Default)]
pub struct ShapeTypes(HashMap<String, Rc<Element>>);

impl ShapeTypes {
    pub fn learn(&mut self, tree: &Element) {
        let mut waiting = vec![tree];
        while let Some(one) = waiting.pop() {
            match one.get("id") {
                Some(id) if one.kind() == "v:shapetype" => {
                    _ = self.0.insert(id.to_owned(), Rc::new(one.clone()))
                }
                _ => waiting.extend(one.elements()),
            }
        }
    }

    pub fn of(&self, shape: &Element) -> Option<Rc<Element>> {
        self.0.get(shape.get("type")?.trim_start_matches('#')).cloned()
    }
}

pub struct Shape<'a> {
    pub element: &'a Element,
    pub style: Style<'a>,
    pub shape_type: Option<Rc<Element>>,
}

impl<'a> Shape<'a> {
    pub fn new(element: &'a Element, shape_type: Option<Rc<Element>>) -> Self {
        Self { element, style: Style::parse(element.get("style").unwrap_or_default()), shape_type }
    }

    fn sources(&self) -> impl Iterator<Item = &Element> {
        [self.element].into_iter().chain(self.shape_type.as_deref())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.sources().find_map(|source| source.get(name))
    }

    pub fn child(&self, kind: &str) -> Option<&Element> {
        self.sources().find_map(|source| source.child(kind))
    }

    /// An attribute of a child such as `<v:fill>`.
    pub fn detail(&self, kind: &str, name: &str) -> Option<&str> {
        self.sources().find_map(|source| source.child(kind)?.get(name))
    }

    /// A property that is either a child's attribute or, by another name, the shape's own.
    pub fn either(&self, kind: &str, name: &str, own: &str) -> Option<&str> {
        self.sources()
            .find_map(|source| source.child(kind).and_then(|one| one.get(name)).or(source.get(own)))
    }

    /// Office's number for the kind of shape, which also stands in the name of its type.
    pub fn number(&self) -> Option<u32> {
        self.get("o:spt")
            .or_else(|| self.element.get("type")?.strip_prefix("#_x0000_t"))?
            .parse()
            .ok()
    }

    /// The points of a line or a curve, in the coordinates around it.
    pub fn points(&self) -> Vec<[f64; 2]> {
        let point = |name| pair(self.get(name), [0.0; 2]);
        match self.element.kind() {
            "v:line" => ["from", "to"].map(point).into(),
            "v:curve" => ["from", "control1", "control2", "to"].map(point).into(),
            "v:polyline" => {
                let list = self.get("points").unwrap_or_default().split([',', ' ', '\n']);
                let numbers: Vec<f64> = list.filter_map(css::pixels).collect();
                numbers.chunks_exact(2).map(|pair| [pair[0], pair[1]]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The box before it is turned.
    pub fn bounds(&self, around: Space) -> Rect {
        let length = |name| self.style.pixels(name).unwrap_or_default();
        let corner = [length("left") + length("margin-left"), length("top") + length("margin-top")];
        let mut points = self.points();
        if points.is_empty() {
            points = vec![corner, [corner[0] + length("width"), corner[1] + length("height")]];
        }
        let range = |axis: usize| {
            let all = points.iter().map(|point| around.point(*point)[axis]);
            (all.clone().fold(f64::INFINITY, f64::min), all.fold(f64::NEG_INFINITY, f64::max))
        };
        let ((x, right), (y, bottom)) = (range(0), range(1));
        Rect { x, y, width: right - x, height: bottom - y }
    }

    /// The origin and the size of the coordinates inside it.
    pub fn coordinates(&self) -> [[f64; 2]; 2] {
        [pair(self.get("coordorigin"), [0.0; 2]), pair(self.get("coordsize"), [1000.0; 2])]
    }

    pub fn inner_space(&self, bounds: Rect) -> Space {
        let [origin, size] = self.coordinates();
        let per_unit = |side: f64, units: f64| if units == 0.0 { 0.0 } else { side / units };
        let scale = [per_unit(bounds.width, size[0]), per_unit(bounds.height, size[1])];
        Space { offset: [bounds.x - origin[0] * scale[0], bounds.y - origin[1] * scale[1]], scale }
    }

    /// Clockwise, in degrees.
    pub fn rotation(&self) -> f64 {
        self.style.get("rotation").and_then(number).unwrap_or_default()
    }

    pub fn picture(&self) -> Option<&str> {
        own_picture(self.element)
    }
}

pub fn is_shape(element: &Element) -> bool {
    let kind = element.kind().strip_prefix("v:").unwrap_or_default();
    matches!(
        kind,
        "shape" | "group" | "rect" | "roundrect" | "oval" | "line" | "polyline" | "curve"
    ) || matches!(kind, "arc" | "image" | "background")
}

pub fn is_hidden(element: &Element) -> bool {
    let style = Style::parse(element.get("style").unwrap_or_default());
    style.is("visibility", "hidden") || style.is("display", "none")
}

pub fn ids(element: &Element) -> impl Iterator<Item = &str> {
    ["id", "o:spid"].into_iter().filter_map(|name| element.get(name))
}

/// The shape and, if it is a group, all that is seen in it.
pub fn members(element: &Element) -> impl Iterator<Item = &Element> {
    let mut waiting = vec![element];
    std::iter::from_fn(move || {
        let next = waiting.pop()?;
        waiting.extend(next.elements().rev().filter(|one| is_shape(one) && !is_hidden(one)));
        Some(next)
    })
}

fn own_picture(element: &Element) -> Option<&str> {
    let holder = element.child("v:imagedata").unwrap_or(element);
    holder.get("src").or(holder.get("o:href")).filter(|reference| !reference.is_empty())
}

/// The references of the pictures in a shape or a group.
pub fn pictures(element: &Element) -> impl Iterator<Item = &str> {
    members(element).filter_map(own_picture)
}

/// The top and the left of a shape that does not stand in a line.
pub fn corner(element: &Element) -> Option<[f64; 2]> {
    let style = Style::parse(element.get("style")?);
    let length = |name| style.pixels(name).unwrap_or_default();
    let corner = [length("top") + length("margin-top"), length("left") + length("margin-left")];
    style.is("position", "absolute").then_some(corner)
}

/// The text boxes in a shape or a group, from the top down and from left to right. WordArt counts as one.
pub fn texts(element: &Element) -> Vec<Cow<'_, Element>> {
    let mut members: Vec<_> =
        element.elements().filter(|one| is_shape(one) && !is_hidden(one)).collect();
    // Boxes that start at nearly the same height stand side by side.
    let row_height = pair(element.get("coordsize"), [1000.0; 2])[1].abs().max(1.0) / 25.0;
    members.sort_by_cached_key(|one| {
        corner(one).map(|[top, left]| [(top / row_height).round() as i64, left as i64])
    });
    let own = match element.child("v:textpath").and_then(|art| art.get("string")) {
        Some(words) => Some(Cow::Owned(Element::new("div").holding(words))),
        None => element.child("v:textbox").map(Cow::Borrowed),
    };
    own.into_iter().chain(members.into_iter().flat_map(texts)).collect()
}

/// About the bytes of a tree's tags, which is what it costs to use it once more.
pub fn weight(tree: &Element) -> usize {
    let of =
        |one: &Element| one.tag.attributes.iter().map(|own| own.value.len() + 8).sum::<usize>() + 8;
    tree.descendants().map(of).sum()
}

pub fn is_true(value: &str) -> bool {
    value.starts_with(['t', 'T', '1'])
}

/// A plain number, a percentage, or a count of 65536ths, which ends in `f` or `fd`.
pub fn number(text: &str) -> Option<f64> {
    css::quantity(text).map(|(number, unit)| match unit {
        "f" | "fd" => number / 65536.0,
        "%" => number / 100.0,
        _ => number,
    })
}

/// Two lengths with a comma or a space between them. Either may be left out.
pub fn pair(text: Option<&str>, usual: [f64; 2]) -> [f64; 2] {
    let text = text.unwrap_or_default().trim();
    let (first, second) = text.split_once(',').or(text.split_once(' ')).unwrap_or((text, ""));
    [css::pixels(first).unwrap_or(usual[0]), css::pixels(second).unwrap_or(usual[1])]
}
