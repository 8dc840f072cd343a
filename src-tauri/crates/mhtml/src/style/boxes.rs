//! An element's box: its kind, its size where that is known, and whether it can be seen. What cannot
//! be worked out without layout conceals nothing.

use super::properties::Property::{self, *};
use super::values::Value;
use super::winners::Winners;

// These are in pixels.
const FAR_OUT: f32 = -900.0;
const LINE_HEIGHT: f32 = 20.0;
const SPECK: f32 = 1.0;
/// A drawer may keep this far from the edge while it is open.
const NEAR_EDGE: f32 = 24.0;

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
    /// It is far off the screen, a single pixel or without width.
    OutOfSight,
    /// It has no height, and cuts off all that it holds.
    Collapsed,
    /// It is transparent, or scaled down to nothing. An animation may show it all the same.
    Transparent,
    /// It has room for about so many lines, and cuts off the rest.
    Clipped(u16),
}

pub fn layout(display: &str, direction: &str) -> (Display, Flow) {
    let kind = display.strip_prefix("-webkit-").unwrap_or(display);
    let flow = match (kind.strip_prefix("inline-").unwrap_or(kind), direction) {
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
        _ if kind.starts_with("inline-") => Display::InlineBox,
        _ => Display::Inline,
    };
    (display, flow)
}

/// The properties that size a box in one direction.
struct Axis {
    size: Property,
    least: Property,
    most: Property,
    overflow: Property,
    insets: [Property; 2],
}

const ACROSS: Axis = Axis {
    size: Width,
    least: MinWidth,
    most: MaxWidth,
    overflow: OverflowX,
    insets: [Left, Right],
};
const DOWN: Axis = Axis {
    size: Height,
    least: MinHeight,
    most: MaxHeight,
    overflow: Overflow,
    insets: [Top, Bottom],
};

pub struct ElementBox<'a> {
    pub winners: &'a Winners<'a>,
    pub display: self::Display,
    pub is_overlaid: bool,
    pub is_floated: bool,
    /// How the element's parent sets it.
    pub parent_flow: Flow,
}

impl ElementBox<'_> {
    /// The width and the height in pixels, where they are known.
    pub fn size(&self) -> [Option<f32>; 2] {
        [&ACROSS, &DOWN].map(|axis| self.side(axis))
    }

    /// Whether the style has a say in the width, and in the height. Attributes then no longer decide.
    pub fn is_sized(&self) -> [bool; 2] {
        [&ACROSS, &DOWN]
            .map(|axis| self.winners.get(axis.size).is_some() || self.has_room(axis.least))
    }

    pub fn has_set_width(&self) -> bool {
        [Width, MinWidth, FlexBasis, FlexGrow].into_iter().any(|property| self.has_room(property))
    }

    pub fn cuts_off(&self) -> bool {
        matches!(self.winners.keyword(Overflow), "hidden" | "clip")
    }

    pub fn is_animated(&self) -> bool {
        self.winners.get(Animation) == Some(&Value::Other)
    }

    pub fn concealment(&self) -> Option<Concealment> {
        let keyword = |property| self.winners.keyword(property);
        if keyword(Property::Display) == "none" || keyword(ContentVisibility) == "hidden" {
            return Some(Concealment::Removed);
        }
        let is_far_out = self.is_overlaid && (self.is_far_out(&ACROSS) || self.is_far_out(&DOWN));
        let is_clipped_away =
            keyword(ClipPath) == "empty" || (self.is_overlaid && keyword(Clip) == "empty");
        if is_far_out || is_clipped_away || self.is_shut(&ACROSS) {
            return Some(Concealment::OutOfSight);
        }
        // A box for a film gets its height from its padding.
        if self.is_shut(&DOWN) && !self.has_room(PaddingTop) && !self.has_room(PaddingBottom) {
            return Some(Concealment::Collapsed);
        }
        let is_transparent = self.winners.number(Opacity).is_some_and(|opacity| opacity <= 0.0)
            || ([Transform, Scale].map(keyword).contains(&"empty") && self.takes_size());
        if is_transparent {
            return Some(Concealment::Transparent);
        }
        let room = self.winners.number(MaxHeight).map(|height| height / LINE_HEIGHT);
        let lines = self.winners.number(LineClamp).or(room)?;
        self.cuts_off().then_some(Concealment::Clipped((lines as u16).max(1)))
    }

    /// Whether it is put away as a closed drawer or menu is. Without layout we cannot be sure that it
    /// is out of sight.
    pub fn is_put_away(&self) -> bool {
        // A box that is set further in is pulled back to its place by such a margin.
        let is_set_in = !matches!(
            self.winners.get(Left),
            None | Some(Value::Keyword("auto") | Value::Number(0.0))
        );
        let is_pulled_out = !is_set_in
            && !self.is_floated
            && self
                .margin_and_width()
                .is_some_and(|(margin, width)| width > SPECK && margin + width <= 0.0);
        is_pulled_out
            || self.winners.keyword(GridRows) == "empty"
            || (self.is_overlaid && self.is_moved_aside())
    }

    /// Whether a margin pulls it clear of wherever it would stand, and leaves a gap. That place may be
    /// the edge of a centred column, which has room beside it.
    pub fn hangs_in_margin(&self) -> bool {
        matches!(self.winners.get(Left), None | Some(Value::Keyword("auto")))
            && self.margin_and_width().is_some_and(|(margin, width)| margin + width < 0.0)
    }

    /// Its left margin and its width in pixels, if both are known.
    fn margin_and_width(&self) -> Option<(f32, f32)> {
        Some((self.winners.number(MarginLeft)?, self.side(&ACROSS)?))
    }

    /// Whether it lies wholly beside the box that it is placed in.
    fn is_moved_aside(&self) -> bool {
        let is_at = |side| self.winners.number(side).is_some_and(|inset| inset <= NEAR_EDGE);
        let is_free =
            |side| self.winners.get(side).is_none() || self.winners.keyword(side) == "auto";
        let has_margin = self.has_room(MarginLeft);
        let starts_at =
            |start, end| !has_margin && (is_at(start) || (is_free(start) && is_free(end)));
        let width = self.side(&ACROSS).filter(|width| *width > SPECK);
        let is_moved_out = |property| match self.winners.get(property) {
            Some(Value::Keyword("left")) => starts_at(Left, Right),
            Some(Value::Keyword("right")) => is_at(Right),
            Some(Value::Keyword("up")) => is_at(Top),
            Some(Value::Keyword("down")) => is_at(Bottom),
            Some(Value::Number(pixels)) if width.is_some_and(|width| pixels.abs() >= width) => {
                if *pixels < 0.0 {
                    starts_at(Left, Right)
                } else {
                    is_at(Right)
                }
            }
            _ => false,
        };
        let is_set_out = |side| match self.winners.get(side) {
            Some(Value::Keyword("beyond")) => true,
            Some(Value::Number(pixels)) => width.is_some_and(|width| pixels + width <= 0.0),
            _ => false,
        };
        // An open drawer may be set outside and then moved back in.
        let is_moved = |property| match self.winners.get(property) {
            None | Some(Value::Keyword("none") | Value::Number(0.0)) => false,
            Some(_) => true,
        };
        let stays_put = ![Transform, Translate].into_iter().any(is_moved)
            && self.winners.number(MarginLeft).is_none_or(|margin| margin == 0.0);
        let is_outside = [Transform, Translate].into_iter().any(is_moved_out)
            || (stays_put && is_set_out(Left) != is_set_out(Right));
        is_outside && !self.is_animated()
    }

    /// Whether a property makes the box larger than a line, or may do so.
    fn has_room(&self, property: Property) -> bool {
        match self.winners.get(property) {
            Some(Value::Number(pixels)) => *pixels >= LINE_HEIGHT,
            other => matches!(other, Some(Value::Other | Value::Inherit)),
        }
    }

    fn side(&self, axis: &Axis) -> Option<f32> {
        let stated = self.winners.number(axis.size)?;
        let side = stated.max(self.winners.number(axis.least).unwrap_or(0.0));
        let is_flexible = match self.parent_flow {
            _ if self.is_overlaid => false,
            Flow::Text => false,
            Flow::Row => axis.size == Width,
            Flow::Column | Flow::ReversedColumn => axis.size == Height,
        };
        // Pages give a box no size of its own so that it takes the room which is there.
        let grows = self.has_room(axis.least)
            || (is_flexible && (self.has_room(FlexGrow) || self.has_room(FlexBasis)));
        (side > SPECK || !grows).then_some(side)
    }

    /// Text in a line and the parts of a table take the room that they need, whatever their style says.
    fn takes_size(&self) -> bool {
        use self::Display::{Block, Caption, Contents, InlineBox, ListItem};
        let is_made_block = self.is_overlaid || self.is_floated || self.parent_flow != Flow::Text;
        matches!(self.display, Block | InlineBox | ListItem | Caption)
            || (is_made_block && self.display != Contents)
    }

    /// Whether it has no room in one direction, and shows nothing that does not fit.
    fn is_shut(&self, axis: &Axis) -> bool {
        let is_speck = |side: Option<f32>| side.is_some_and(|side| side <= SPECK);
        let is_empty = is_speck(self.side(axis))
            || (is_speck(self.winners.number(axis.most)) && !self.has_room(axis.least));
        let clips = !matches!(self.winners.keyword(axis.overflow), "" | "visible");
        is_empty && clips && self.takes_size()
    }

    /// A box that reaches as far out on both sides is centred.
    fn is_far_out(&self, axis: &Axis) -> bool {
        let [start, end] = axis.insets.map(|side| self.winners.number(side));
        let Some(start) = start.filter(|start| *start <= FAR_OUT) else { return false };
        let reaches_back = self.side(axis).is_some_and(|side| start + side > 0.0);
        !reaches_back && !end.is_some_and(|end| end <= FAR_OUT)
    }
}
