//! The little of an element's style that changes how it reads.

use std::sync::Arc;

use super::Marks;
use super::office;
use crate::markup::css::Style;

/// A set of the inline elements that sites turn into boxes by their name alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kinds(u16);

impl Kinds {
    const ALL: Self = Self(u16::MAX);
    const NAMES: [&str; 9] = ["span", "a", "b", "strong", "i", "em", "small", "time", "cite"];

    pub fn named(kind: &str) -> Self {
        let at = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(kind));
        if kind == "*" { Self::ALL } else { Self(at.map_or(0, |at| 1 << at)) }
    }

    pub fn has(self, kind: &str) -> bool {
        self == Self::ALL || (self.0 != 0 && self.0 & Self::named(kind).0 != 0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// It is a box of its own, so its words do not join those around it.
    pub is_apart: bool,
    /// It surely starts a line.
    pub is_block: bool,
    /// Those inside it that are boxes of their own.
    pub apart_children: Kinds,
    pub apart_descendants: Kinds,
    pub keeps_lines: Option<bool>,
    pub marks: Marks,
    /// The level of the list of Word's that the paragraph is an item of, or 0 to say that it is none.
    pub list_level: Option<u8>,
    /// It holds the number or the bullet of such an item.
    pub is_label: bool,
    pub number_format: Option<Arc<str>>,
}

impl Look {
    pub fn of_rule(style: &Style) -> Self {
        let has = |name, values: &[&str]| {
            style.get(name).is_some_and(|own| values.iter().any(|value| starts_with(own, value)))
        };
        let is_block =
            has("display", &["block", "flex", "grid", "list-item", "table-row", "flow-root"]);
        let marks = [
            (Marks::RAISED, has("vertical-align", &["super"]) || office::is_raised(style, true)),
            (Marks::LOWERED, has("vertical-align", &["sub"]) || office::is_raised(style, false)),
            (
                Marks::DELETED,
                ["text-decoration", "text-decoration-line"].iter().any(|name| {
                    style.get(name).is_some_and(|lines| lines.contains("line-through"))
                }),
            ),
        ];
        Self {
            is_apart: is_block
                || has("display", &["table"])
                || has("float", &["left", "right"])
                || has("position", &["absolute", "fixed"]),
            is_block,
            apart_children: if has("display", &["flex", "grid", "inline-flex", "inline-grid"]) {
                Kinds::ALL
            } else {
                Kinds::default()
            },
            apart_descendants: Kinds::default(),
            keeps_lines: style
                .get("white-space")
                .map(|_| has("white-space", &["pre", "break-spaces"])),
            marks: marks
                .into_iter()
                .filter(|(_, is_on)| *is_on)
                .fold(Marks::NONE, |all, (one, _)| all | one),
            list_level: office::list_level(style),
            is_label: office::is_label(style),
            number_format: style
                .get("mso-number-format")
                .map(|format| office::number_format(format).into()),
        }
    }

    /// Weight and slant count only in an element's own style, as sites set whole regions in them.
    pub fn of_element(style: &Style) -> Self {
        let mut look = Self::of_rule(style);
        if ["bold", "600", "700", "800", "900"].iter().any(|weight| style.is("font-weight", weight))
        {
            look.marks = look.marks | Marks::BOLD;
        }
        if style.is("font-style", "italic") {
            look.marks = look.marks | Marks::ITALIC;
        }
        look
    }

    /// What does no harm where the rule turns out not to apply.
    pub fn layout_alone(&self) -> Self {
        Self {
            is_apart: self.is_apart,
            apart_children: self.apart_children,
            keeps_lines: self.keeps_lines.filter(|keeps| *keeps),
            ..Self::default()
        }
    }

    pub fn add(&mut self, later: &Self) {
        self.is_apart |= later.is_apart;
        self.is_block |= later.is_block;
        self.apart_children = self.apart_children.and(later.apart_children);
        self.apart_descendants = self.apart_descendants.and(later.apart_descendants);
        self.is_label |= later.is_label;
        self.keeps_lines = later.keeps_lines.or(self.keeps_lines);
        self.marks = self.marks | later.marks;
        self.list_level = later.list_level.or(self.list_level);
        self.number_format = later.number_format.clone().or(self.number_format.take());
    }
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
}
