//! An element's style, from the values that have won the cascade.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use super::properties::{Property, Value};
use super::rules::Ancestors;
use super::variables::Variables;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Display {
    #[default]
    Inline,
    /// A box of its own that stands in a line.
    InlineBox,
    Block,
    ListItem,
    Table,
    RowGroup,
    Row,
    Cell,
    Caption,
    /// It has no box, and its children take its place.
    Contents,
}

/// How an element sets its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flow {
    #[default]
    Text,
    /// As boxes side by side.
    Row,
    /// As boxes that each start a line.
    Column,
    ReversedColumn,
}

/// What keeps an element, with all that it holds, from being seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concealment {
    /// It has no box at all.
    Removed,
    /// It is off the screen or a single pixel, for screen readers.
    OutOfSight,
    Transparent,
    /// It has room for about so many lines, and cuts off the rest.
    Clipped(u16),
}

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
    /// Unlike a concealment, this can be undone further in.
    pub is_invisible: bool,
    /// Whether it floats, or is laid over the page.
    pub is_floated: bool,
    pub is_overlaid: bool,
    /// Its distance from the top and from the left in pixels, where that is fixed.
    pub offset: [Option<f32>; 2],
    /// Whether it has a margin, and whether it has padding, on its left and on its right.
    pub margins: [bool; 2],
    pub paddings: [bool; 2],
    /// Its width and its height in pixels, where they are fixed.
    pub size: [Option<f32>; 2],
    pub is_bold: bool,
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

/// The value that has won for each property. `Revert` has been replaced, and `Unresolved` resolved.
pub struct Winners<'a> {
    pub values: [Option<Cow<'a, Value>>; Property::COUNT],
    /// What the browser's own sheet says.
    pub default_display: &'static str,
    pub default_alignment: &'static str,
}

impl Winners<'_> {
    fn get(&self, property: Property) -> Option<&Value> {
        self.values[property as usize].as_deref()
    }

    fn keyword(&self, property: Property) -> &'static str {
        if let Some(Value::Keyword(word)) = self.get(property) { word } else { "" }
    }

    fn number(&self, property: Property) -> Option<f32> {
        if let Some(Value::Number(number)) = self.get(property) { Some(*number) } else { None }
    }

    fn text(&self, property: Property) -> Option<Arc<str>> {
        if let Some(Value::Text(text)) = self.get(property) { Some(Arc::clone(text)) } else { None }
    }

    /// For a property that is inherited: `own`, unless the element leaves it to its parent.
    fn or_inherited<T>(&self, property: Property, own: T, parents: T) -> T {
        match self.get(property) {
            None | Some(Value::Inherit | Value::Unset) => parents,
            Some(_) => own,
        }
    }

    fn cuts_off(&self) -> bool {
        matches!(self.keyword(Property::Overflow), "hidden" | "clip")
    }

    fn concealment(&self, is_overlaid: bool) -> Option<Concealment> {
        use Property::*;
        let at_most = |property, most| self.number(property).is_some_and(|own| own <= most);
        let cuts_off = self.cuts_off();
        let is_far_out = is_overlaid && (at_most(Left, -900.0) || at_most(Top, -900.0));
        let is_clipped_away =
            self.keyword(ClipPath) == "empty" || (is_overlaid && self.keyword(Clip) == "empty");
        let is_pixel = cuts_off && at_most(Width, 1.0) && at_most(Height, 1.0);
        let is_animated = self.get(Animation) == Some(&Value::Other);
        let room = self.number(MaxHeight).or(self.number(Height).filter(|height| *height <= 1.0));
        match () {
            () if self.keyword(Display) == "none"
                || self.keyword(ContentVisibility) == "hidden" =>
            {
                Some(Concealment::Removed)
            }
            () if is_far_out || is_clipped_away || is_pixel => Some(Concealment::OutOfSight),
            () if at_most(Opacity, 0.0) && !is_animated => Some(Concealment::Transparent),
            () => {
                let lines = self.number(LineClamp).or(room.map(|height| height / 20.0));
                lines.filter(|_| cuts_off).map(|lines| Concealment::Clipped(lines as u16))
            }
        }
    }
}

impl Style {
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
        let flag = |property, own, parents| winners.or_inherited(property, own, parents);
        Self {
            display,
            flow: if display == self::Display::Contents { parent.flow } else { flow },
            concealment: winners.concealment(is_overlaid),
            cuts_off: winners.cuts_off(),
            is_invisible: flag(
                Visibility,
                matches!(keyword(Visibility), "hidden" | "collapse"),
                parent.is_invisible,
            ),
            is_floated,
            is_overlaid,
            offset: [Top, Left].map(|side| winners.number(side)),
            margins: [MarginLeft, MarginRight].map(is_wide),
            paddings: [PaddingLeft, PaddingRight].map(is_wide),
            size: [Width, Height].map(|side| winners.number(side)),
            is_bold: flag(FontWeight, winners.number(FontWeight) >= Some(600.0), parent.is_bold),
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

fn layout(display: &str, direction: &str) -> (Display, Flow) {
    let flow =
        match (display.trim_start_matches("-webkit-").trim_start_matches("inline-"), direction) {
            // This old kind of box is how text is cut to a few lines.
            ("box", "vertical") => Flow::Text,
            ("flex", "column") | ("grid", _) => Flow::Column,
            ("flex", "column-reverse") => Flow::ReversedColumn,
            ("flex" | "box", _) => Flow::Row,
            _ => Flow::Text,
        };
    let display = match display {
        "block" | "flow-root" | "flex" | "grid" | "-webkit-flex" | "-webkit-box" => Display::Block,
        "list-item" => Display::ListItem,
        "table" => Display::Table,
        "table-row-group" | "table-header-group" | "table-footer-group" => Display::RowGroup,
        "table-row" => Display::Row,
        "table-cell" => Display::Cell,
        "table-caption" => Display::Caption,
        "contents" => Display::Contents,
        _ if display.contains("inline-") => Display::InlineBox,
        _ => Display::Inline,
    };
    (display, flow)
}
