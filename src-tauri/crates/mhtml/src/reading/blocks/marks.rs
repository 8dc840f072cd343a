//! How an element's style sets its text: bold, italic, raised, highlighted or as code.

use super::flow::Scope;
use super::sentence::is_in_sentence;
use crate::document::{Mark, Marks};
use crate::markup::NodeRef;
use crate::reading::page::landmarks::descriptions;
use crate::reading::visibility::walk::Visit;
use crate::style::{Background, Display, Flow, Shift, Style};

// These are weights of type.
const BOLD: f32 = 600.0;
const MEDIUM: f32 = 500.0;
/// By so much a word has to be heavier than the text around it.
const STEP: f32 = 100.0;
/// In bytes. A longer text in a fixed-width font is a typed passage.
const LONGEST_INLINE_CODE: usize = 200;

pub fn is_code_element(kind: &str) -> bool {
    matches!(kind, "code" | "kbd" | "samp" | "tt" | "pre")
}

pub fn set_for_element(visit: Visit, scope: &mut Scope) {
    let Visit { node, styled, parent, .. } = visit;
    let (style, kind) = (&styled.own, node.kind());
    let is_in_text = style.display == Display::Inline && parent.flow == Flow::Text;
    let bold_from = scope.bold_from.unwrap_or(BOLD);
    if is_code_element(kind) {
        // Sites give all their code one weight, which says nothing unless it is plainly bold.
        if parent.weight() >= bold_from {
            scope.bold_from = Some(bold_from.min(style.weight()));
        } else if style.weight() <= BOLD {
            scope.bold_from = Some(bold_from.max(style.weight() + STEP));
        }
    } else if style.weight() >= parent.weight() + STEP {
        let is_stressed = matches!(kind, "b" | "strong")
            || (kind != "a" && is_in_text && style.weight() >= MEDIUM && is_in_sentence(node));
        if is_stressed {
            scope.bold_from = Some(bold_from.min(style.weight()));
        }
    }
    set_by_style(style, scope);
    let marks = &mut scope.setting.marks;
    if is_code_element(kind) || (is_in_text && is_code_by_font(visit)) {
        marks.set(Mark::Code, true);
    }
    let is_highlighted = match style.background {
        Background::Clear => false,
        _ if kind == "mark" => true,
        // A badge has padding, and a link or a key has the colours of its site.
        Background::Highlight => {
            is_in_text && !style.paddings[0] && kind != "a" && !is_code_element(kind)
        }
        Background::Unknown => false,
    };
    if is_highlighted {
        marks.set(Mark::Highlighted, true);
    }
    if kind == "rt" {
        marks.set(Mark::Ruby, true);
    }
    if descriptions::is_unseen_description(node, style) {
        describe(marks);
    }
}

/// The style of unseen words says nothing.
pub fn describe(marks: &mut Marks) {
    *marks = marks.shared_with(Mark::Hidden.into()) | Mark::Description;
}

/// Whether a few words turn to a fixed-width font in the middle of a text.
fn is_code_by_font(visit: Visit) -> bool {
    let node = visit.node;
    if !visit.styled.own.is_fixed_width
        || visit.parent.is_fixed_width
        || node.text_size() > LONGEST_INLINE_CODE
    {
        return false;
    }
    let wraps = |(one, style): &(NodeRef, &Style)| {
        style.display == Display::Inline && one.text_size() == node.text_size()
    };
    visit.with_ancestors().take_while(wraps).any(|(one, _)| is_in_sentence(one))
        && node.raw_text().contains(char::is_alphabetic)
}

/// This much holds for the text that a style adds, too.
pub fn set_by_style(style: &Style, scope: &mut Scope) {
    let is_bold = style.weight() >= scope.bold_from.unwrap_or(BOLD) && !scope.is_bold_anyway;
    let setting = &mut scope.setting;
    setting.white_space = style.white_space;
    setting.marks.set(Mark::Bold, is_bold);
    setting.marks.set(Mark::Italic, style.is_italic);
    setting.marks.set(Mark::Deleted, style.is_struck);
    if style.shift != Shift::None {
        setting.marks.set(Mark::Raised, style.shift == Shift::Raised);
        setting.marks.set(Mark::Lowered, style.shift == Shift::Lowered);
    }
}
