//! Reads the proof of a page: a PDF with the same layout, in which each text and each picture is a patch of a colour
//! of its own. That tells where they have come to lie on the finished pages, in the same way for every webview.

use std::collections::HashMap;

use serde::Deserialize;

use super::fills::{self, Fill};
use super::pdf::{Area, POINTS_PER_MILLIMETRE, Pdf, size_of};

/// A patch is as high as its font. Its letters fill the part between these shares of that, from the bottom.
const LETTERS: [f32; 2] = [0.24, 0.68];
/// In points: how far a patch may stand out of the page, and how far two lines must cover each other to be unreadable.
const SLACK: f32 = 3.0;
const LEAST_OVERLAP: f32 = 12.0;
/// A text or a picture is lost if no more than this share of it shows.
const LEAST_SHOWN: f32 = 0.25;

/// What `ui/paper` has given a colour.
#[derive(Default, Deserialize)]
pub struct Patches {
    pub patches: Vec<Patch>,
    pub headings: Vec<Heading>,
}

#[derive(Default, Deserialize)]
pub struct Patch {
    /// As `0xRRGGBB`.
    pub colour: u32,
    pub kind: Kind,
    /// Whether the layout has it. What it lacks has been seen to already.
    pub is_expected: bool,
    pub link: Option<Link<usize>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Text,
    Picture,
    /// An icon or a text that is not meant to be read. Only its place matters.
    Other,
}

/// `P` is a place in the same PDF: the index of a patch at first, and then where that lies.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Link<P> {
    Outside(String),
    Inside(P),
}

#[derive(Deserialize)]
pub struct Heading {
    pub level: u8,
    pub text: String,
    pub patch: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Counted from 0.
    pub page: usize,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A line or a picture is cut by the edge of the page.
    Sliced,
    /// A line lies over another.
    Overlap,
    /// A text or a picture is in the layout and on no page.
    Lost,
}

#[derive(Default)]
pub struct Proof {
    /// Each with the index of its patch.
    pub flaws: Vec<(Flaw, usize)>,
    /// `None` if the proof could not be read. The webview's own links are then better than none.
    pub links: Option<Vec<(Place, Link<Place>)>>,
    pub headings: Vec<(Heading, Place)>,
}

impl Proof {
    /// `margin` is in millimetres.
    pub fn read(
        pdf: &Pdf,
        Patches { patches, headings }: Patches,
        margin: f64,
    ) -> lopdf::Result<Self> {
        let by_colour: HashMap<_, _> =
            patches.iter().enumerate().map(|(at, patch)| (patch.colour, at)).collect();
        let margin = (margin * POINTS_PER_MILLIMETRE) as f32;
        let (mut flaws, mut places) = (Vec::new(), vec![Vec::new(); patches.len()]);
        // For each patch, the share of it that shows.
        let mut shares = vec![0.0; patches.len()];
        for (page, id) in pdf.document().page_iter().enumerate() {
            let [width, height] = size_of(pdf.document(), id)?.map(|side| side as f32);
            let room =
                Area { left: margin, bottom: margin, right: width - margin, top: height - margin };
            let mut lines = Vec::new();
            for Fill { colour, area, shown } in fills::of_page(pdf.document(), id)? {
                let (Some(&at), shown) = (by_colour.get(&colour), shown.within(room)) else {
                    continue;
                };
                let kind = patches[at].kind;
                let drawn = if kind == Kind::Text { letters_of(area) } else { area };
                if drawn.within(shown).size() <= 0.0 {
                    continue;
                }
                places[at].push(Place { page, area: shown });
                shares[at] += shown.size() / area.size();
                if is_sliced(kind, drawn, shown, room) {
                    flaws.push((Flaw::Sliced, at));
                }
                if kind == Kind::Text {
                    lines.push((drawn.within(shown), at));
                }
            }
            flaws.extend(overlapping(lines).into_iter().map(|at| (Flaw::Overlap, at)));
        }
        // A webview may have changed the colours.
        if places.iter().filter(|own| !own.is_empty()).count() * 2 < patches.len() {
            return Ok(Self::default());
        }
        let is_lost = |at: &usize| {
            patches[*at].is_expected
                && patches[*at].kind != Kind::Other
                && shares[*at] < LEAST_SHOWN
        };
        flaws.extend((0..patches.len()).filter(is_lost).map(|at| (Flaw::Lost, at)));
        let start_of =
            |patch: usize| places.get(patch..)?.iter().find_map(|own| own.first().copied());
        let links = patches.into_iter().zip(&places).filter_map(|(patch, own)| {
            let link = match patch.link? {
                Link::Outside(url) => Link::Outside(url),
                Link::Inside(target) => Link::Inside(start_of(target)?),
            };
            Some(own.iter().map(move |place| (*place, link.clone())))
        });
        let headings = headings.into_iter().filter_map(|heading| {
            let place = *places.get(heading.patch)?.first()?;
            Some((heading, place))
        });
        Ok(Self { flaws, links: Some(links.flatten().collect()), headings: headings.collect() })
    }
}

fn letters_of(patch: Area) -> Area {
    let [bottom, top] = LETTERS.map(|share| patch.bottom + share * patch.height());
    Area { bottom, top, ..patch }
}

/// What a box of the page cuts off is the page's own look, and only a picture that fits on a page has to be whole.
fn is_sliced(kind: Kind, drawn: Area, shown: Area, room: Area) -> bool {
    let slack = match kind {
        Kind::Text => 1.0,
        Kind::Picture if drawn.height() < room.height() => SLACK,
        _ => return false,
    };
    let is_cut_below = drawn.bottom < room.bottom - slack && shown.bottom < room.bottom + SLACK;
    let is_cut_above = drawn.top > room.top + slack && shown.top > room.top - SLACK;
    let is_cut_aside = drawn.left < room.left - SLACK || drawn.right > room.right + SLACK;
    is_cut_below || is_cut_above || (kind == Kind::Text && is_cut_aside)
}

/// The patches of the lines that lie over another. A copy in just the same place is a shadow or a layer for selecting.
fn overlapping(mut lines: Vec<(Area, usize)>) -> Vec<usize> {
    /// So many lines that start above one are held against it, which is more than a row of a table has.
    const MOST_NEIGHBOURS: usize = 200;
    lines.sort_by(|a, b| a.0.bottom.total_cmp(&b.0.bottom));
    let is_covered = |at: &usize| {
        let (own, patch) = lines[*at];
        let beside =
            lines[at + 1..].iter().take(MOST_NEIGHBOURS).take_while(|it| it.0.bottom < own.top);
        { beside }.any(|(other, other_patch)| {
            let shared = own.within(*other);
            let is_copy = shared.size() > 0.9 * own.joined(*other).size();
            *other_patch != patch
                && !is_copy
                && shared.width() > LEAST_OVERLAP
                && shared.height() * 4.0 > own.height().min(other.height())
        })
    };
    (0..lines.len()).filter(is_covered).map(|at| lines[at].1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The proof of a page of 200 by 200 points with no margin, on which patch N has the colour N + 1.
    fn read(kinds: &[Kind], drawing: &str) -> Proof {
        let patch = |(kind, colour): (&Kind, u32)| Patch {
            colour,
            kind: *kind,
            is_expected: true,
            link: Some(Link::Inside(0)),
        };
        let patches =
            Patches { patches: kinds.iter().zip(1..).map(patch).collect(), headings: Vec::new() };
        let drawing = drawing.replace("first", "0 0 .0039").replace("second", "0 0 .0078");
        Proof::read(&Pdf::of_drawing(&drawing, [200.0; 2]), patches, 0.0).unwrap()
    }

    #[test]
    fn a_patch_is_found_as_skia_and_as_quartz_write_it() {
        let skia = "1 0 0 -1 0 200 cm q .5 0 0 .5 10 10 cm first rg 0 0 100 20 re f Q";
        let quartz = "q /Cs1 cs first sc 10 190 m 60 190 l 60 180 l 10 180 l h f Q";
        for drawing in [skia, quartz] {
            let (Proof { flaws, links, .. }, area) = (
                read(&[Kind::Text], drawing),
                Area { left: 10.0, bottom: 180.0, right: 60.0, top: 190.0 },
            );
            let place = Place { page: 0, area };
            assert_eq!((flaws, links), (vec![], Some(vec![(place, Link::Inside(place))])));
        }
    }

    #[test]
    fn sliced_lines_covered_lines_and_lost_pictures_are_flaws() {
        let flaws = |kind, second: &str| {
            read(
                &[Kind::Text, kind],
                &format!("first rg 10 100 90 10 re f second rg {second} re f"),
            )
            .flaws
        };
        assert_eq!(flaws(Kind::Text, "10 -2 90 10"), []);
        assert_eq!(flaws(Kind::Text, "10 -5 90 10"), [(Flaw::Sliced, 1)]);
        assert_eq!(flaws(Kind::Text, "150 50 90 10"), [(Flaw::Sliced, 1)]);
        assert_eq!(flaws(Kind::Text, "30 101 90 10"), [(Flaw::Overlap, 0)]);
        assert_eq!(flaws(Kind::Text, "10 100 90 10"), []);
        assert_eq!(flaws(Kind::Text, "10 -50 90 10"), [(Flaw::Lost, 1)]);
        assert_eq!(flaws(Kind::Picture, "10 -30 60 60"), [(Flaw::Sliced, 1)]);
        assert_eq!(flaws(Kind::Picture, "10 10 60 5 re W n 10 10 60 60"), [(Flaw::Lost, 1)]);
    }

    #[test]
    fn a_proof_in_other_colours_says_nothing() {
        let proof = read(&[Kind::Picture], "1 0 0 rg 0 0 50 50 re f");
        assert_eq!((proof.flaws, proof.links), (vec![], None));
    }
}
