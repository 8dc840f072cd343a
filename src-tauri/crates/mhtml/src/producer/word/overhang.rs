//! Makes room for lines that start to the left of their paragraph or of the text as a whole, and for
//! shapes that stand above the text.

use crate::markup::css::{self, Style};

/// The least room beside the text, which is also in the style sheet.
const LEAST_MARGIN: f64 = 32.0;
/// The same above it.
const LEAST_TOP: f64 = 40.0;
const LEAST_LINE: f64 = 14.0;
/// What lies further out than this was meant to be hidden.
const WIDEST: f64 = 400.0;
/// The gap beside a floating picture grows no further than this.
const WIDEST_GAP: f64 = 96.0;

#[derive(Default)]
pub struct Overhang {
    /// How far a line reaches into the left margin.
    margin: f64,
    /// How far a first line starts to the left of the others.
    indent: f64,
    /// How far a shape reaches above the first line.
    top: f64,
    /// The least height of the paragraphs so far.
    passed: f64,
}

impl Overhang {
    pub fn note_paragraph(&mut self) {
        self.passed += LEAST_LINE;
    }

    pub fn note(&mut self, style: &Style) {
        let offset =
            ["margin-top", "top"].iter().filter_map(|name| style.pixels(name)).sum::<f64>();
        if style.is("position", "absolute") && -offset <= WIDEST {
            self.top = self.top.max(-offset - self.passed);
        }
        let indent = -style.pixels("text-indent").unwrap_or_default().min(0.0);
        let margin = side_margins(style)[0].map_or(0.0, |margin| indent - margin);
        if margin <= WIDEST && indent <= WIDEST {
            (self.margin, self.indent) = (self.margin.max(margin), self.indent.max(indent));
        }
    }

    pub fn style(&self) -> String {
        let (room, gap) = (self.margin + LEAST_MARGIN / 2.0, self.indent.min(WIDEST_GAP));
        let beside_text =
            (room > LEAST_MARGIN).then(|| format!("html body{{border-left-width:{room:.0}px}}"));
        // Word indents from the edge of what floats, and a browser would start the line inside it.
        let beside_floats = (gap > 0.0)
            .then(|| format!("table[align=left],img[align=left]{{margin-right:{gap:.0}px}}"));
        let room = self.top + LEAST_TOP / 2.0;
        let above =
            (room > LEAST_TOP).then(|| format!("html body{{border-top-width:{room:.0}px}}"));
        beside_text.into_iter().chain(beside_floats).chain(above).collect()
    }
}

pub fn side_margins(style: &Style) -> [Option<f64>; 2] {
    let all: Vec<_> = style.get("margin").unwrap_or_default().split_whitespace().collect();
    let first_of = |places: &[usize]| css::pixels(places.iter().find_map(|at| all.get(*at))?);
    [
        style.pixels("margin-left").or(first_of(&[3, 1, 0])),
        style.pixels("margin-right").or(first_of(&[1, 0])),
    ]
}
