//! An element's style, from the values that have won the cascade.

use std::rc::Rc;
use std::sync::Arc;

use super::boxes::{Concealment, Display, ElementBox, Flow, layout};
use super::highlight::Background;
use super::properties::Property;
use super::rules::Ancestors;
use super::values::Value;
use super::variables::Variables;
use super::winners::Winners;

/// In pixels.
const WIDEST_RAIL: f32 = 96.0;
const WIDTHS_OF_FRAME: std::ops::RangeInclusive<f32> = 12.0..=320.0;
const NORMAL_WEIGHT: f32 = 400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shift {
    #[default]
    None,
    Raised,
    Lowered,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WhiteSpace {
    #[default]
    Collapsed,
    KeepsLines,
    KeepsAll,
}

#[derive(Clone, Default)]
pub struct Style {
    /// For an element that is removed, this is the one that it would have by default.
    pub display: Display,
    pub flow: Flow,
    pub concealment: Option<Concealment>,
    /// Whether what does not fit into its box is cut off.
    pub cuts_off: bool,
    /// Whether it lies in a box that is too narrow for text and cuts it off, as a shut side bar is.
    pub is_in_rail: bool,
    /// Unlike a concealment, this can be undone further in.
    pub is_invisible: bool,
    /// Whether it floats, or is laid over the page.
    pub is_floated: bool,
    pub is_overlaid: bool,
    /// Whether it is placed in the window, and not in a box of the page.
    pub is_fixed: bool,
    /// Whether it is moved aside or has rows of no height, as a closed drawer or menu has.
    pub is_put_away: bool,
    /// Whether it may well be in sight all the same, beside a column of the page.
    pub hangs_in_margin: bool,
    /// Whether an animation may have a lasting effect on it.
    pub is_animated: bool,
    /// Its distance from the top and from the left in pixels, where that is fixed.
    pub offset: [Option<f32>; 2],
    /// Whether it has a margin, and whether it has padding, on its left and on its right.
    pub margins: [bool; 2],
    pub paddings: [bool; 2],
    /// Its width and its height in pixels, where they are known.
    pub size: [Option<f32>; 2],
    /// The width of the nearest box around it that has a fixed size, if that is as small as the frame of a picture.
    pub frame_width: Option<f32>,
    /// Whether the style has a say in its width, and in its height.
    pub is_sized: [bool; 2],
    /// Whether its width is set, or is a share of its row, and so does not depend on its content.
    pub has_set_width: bool,
    /// How many columns it has, if it is a grid.
    pub columns: Option<u8>,
    /// How many columns of the grid around it it covers, if its style says.
    pub grid_span: Option<u8>,
    /// Whether it, or what it holds, takes another place in a grid than the next free one of the row.
    pub is_placed_in_grid: bool,
    /// Whether it is a grid whose rows have no height, which is one way to close a panel.
    pub has_shut_rows: bool,
    pub(super) weight: Option<f32>,
    pub is_fixed_width: bool,
    pub background: Background,
    pub is_italic: bool,
    pub is_struck: bool,
    pub shift: Shift,
    pub white_space: WhiteSpace,
    pub is_right_to_left: bool,
    pub is_unselectable: bool,
    pub list_style: Option<Arc<str>>,
    pub content: Option<Arc<str>>,
    /// The counters that it resets, increments and sets.
    pub counters: [Option<Arc<str>>; 3],
    /// The level of the list of Word's that the paragraph is an item of, or 0 to say that it is none.
    pub list_level: Option<u8>,
    /// It holds the number or the bullet of such an item.
    pub is_label: bool,
    pub number_format: Option<Arc<str>>,
    pub(super) variables: Option<Rc<Variables>>,
    /// The names of the element and of all around it.
    pub(super) ancestors: Ancestors,
}

impl Style {
    /// The weight of its type, from 1 to 1,000.
    pub fn weight(&self) -> f32 {
        self.weight.unwrap_or(NORMAL_WEIGHT)
    }

    pub fn is_in_line(&self) -> bool {
        matches!(self.display, Display::Inline | Display::InlineBox)
    }

    /// For an element whose rules could not all be tried. One of those could have shown it.
    pub(super) fn conceal_nothing(&mut self) {
        (self.concealment, self.is_invisible, self.is_put_away) = (None, false, false);
        (self.size, self.is_sized) = ([None; 2], [true; 2]);
    }

    pub(super) fn new(winners: &Winners, parent: &Self) -> Self {
        use Property::*;
        let keyword = |property| winners.keyword(property);
        let is_overlaid = matches!(keyword(Position), "absolute" | "fixed");
        let is_floated = !matches!(keyword(Float), "" | "none") && parent.flow == Flow::Text;
        let (display, flow) = match winners.get(Display) {
            Some(Value::Inherit) => (parent.display, parent.flow),
            _ if keyword(Display) == "none" => layout(winners.default_display, ""),
            _ => layout(keyword(Display), keyword(FlexDirection)),
        };
        // A value that we cannot work out, such as a sum, is there to make room.
        let is_wide = |property| match winners.get(property) {
            Some(Value::Number(pixels)) => *pixels >= 2.5,
            other => other == Some(&Value::Other),
        };
        let is_in_line = matches!(display, self::Display::Inline | self::Display::InlineBox);
        // Sites set `sup` on the baseline and then move it, so that lines keep their height.
        let is_moved = keyword(Position) == "relative";
        let shift = match (
            keyword(VerticalAlign),
            winners.default_alignment,
            winners.number(OfficeRaise),
        ) {
            (_, _, Some(raise)) if raise != 0.0 => {
                if raise > 0.0 {
                    Shift::Raised
                } else {
                    Shift::Lowered
                }
            }
            _ if !is_in_line => Shift::None,
            ("super", ..) => Shift::Raised,
            ("sub", ..) => Shift::Lowered,
            (_, "super", _) if is_moved => Shift::Raised,
            (_, "sub", _) if is_moved => Shift::Lowered,
            _ => Shift::None,
        };
        let white_space = match keyword(WhiteSpace) {
            "pre" | "pre-wrap" | "break-spaces" | "preserve" => self::WhiteSpace::KeepsAll,
            "pre-line" | "preserve-breaks" => self::WhiteSpace::KeepsLines,
            _ => self::WhiteSpace::Collapsed,
        };
        let is_apart = is_overlaid || is_floated || display == self::Display::InlineBox;
        let own_box =
            ElementBox { winners, display, is_overlaid, is_floated, parent_flow: parent.flow };
        let flag = |property, own, parents| winners.or_inherited(property, own, parents);
        Self {
            display,
            flow: if display == self::Display::Contents { parent.flow } else { flow },
            concealment: own_box.concealment(),
            cuts_off: own_box.cuts_off(),
            is_in_rail: parent.is_in_rail
                || (parent.cuts_off && parent.size[0].is_some_and(|width| width <= WIDEST_RAIL)),
            is_invisible: flag(
                Visibility,
                matches!(keyword(Visibility), "hidden" | "collapse"),
                parent.is_invisible,
            ),
            is_floated,
            is_overlaid,
            is_fixed: keyword(Position) == "fixed",
            is_put_away: own_box.is_put_away(),
            hangs_in_margin: own_box.hangs_in_margin(),
            is_animated: own_box.is_animated(),
            offset: [Top, Left].map(|side| winners.number(side)),
            margins: [MarginLeft, MarginRight].map(is_wide),
            paddings: [PaddingLeft, PaddingRight].map(is_wide),
            size: own_box.size(),
            frame_width: match parent.size {
                [Some(width), Some(_)] if WIDTHS_OF_FRAME.contains(&width) => Some(width),
                [None, _] if !parent.is_overlaid => parent.frame_width,
                _ => None,
            },
            is_sized: own_box.is_sized(),
            has_set_width: own_box.has_set_width(),
            columns: if keyword(Display).ends_with("grid") {
                winners.number(GridColumns).map(|count| count as u8)
            } else {
                None
            },
            grid_span: winners.number(GridSpan).map(|count| count as u8),
            is_placed_in_grid: winners.get(GridPlace) == Some(&Value::Other),
            has_shut_rows: keyword(GridRows) == "empty",
            weight: winners.or_inherited(FontWeight, winners.number(FontWeight), parent.weight),
            is_fixed_width: flag(
                FontFamily,
                keyword(FontFamily) == "monospace",
                parent.is_fixed_width,
            ),
            background: self::Background::of(keyword(Background)),
            is_italic: flag(FontStyle, !keyword(FontStyle).is_empty(), parent.is_italic),
            // A line is drawn through all that an element holds, but for boxes of their own.
            is_struck: !keyword(TextDecoration).is_empty() || (parent.is_struck && !is_apart),
            shift,
            white_space: winners.or_inherited(WhiteSpace, white_space, parent.white_space),
            is_right_to_left: flag(Direction, keyword(Direction) == "rtl", parent.is_right_to_left),
            is_unselectable: keyword(UserSelect) == "none",
            list_style: winners.or_inherited(
                ListStyle,
                winners.text(ListStyle),
                parent.list_style.clone(),
            ),
            content: winners.text(Content),
            counters: [CounterReset, CounterIncrement, CounterSet].map(|one| winners.text(one)),
            list_level: winners.number(OfficeList).map(|level| level as u8),
            is_label: keyword(OfficeList) == "ignore" || winners.get(OfficeBullet).is_some(),
            number_format: winners.text(NumberFormat),
            variables: None,
            ancestors: parent.ancestors,
        }
    }
}
