//! Which elements are blocks of code. Most say so by their tag, and the others by their style: they
//! have lines in a fixed-width font that keep their white space.

use crate::markup::{NodeRef, is_heading};
use crate::reading::blocks::sentence::is_in_sentence;
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::page::landmarks::controls::leads_away;
use crate::reading::visibility::walk::Visit;
use crate::style::{Flow, Style, WhiteSpace};

/// So many first nodes of a box tell what it holds.
const SAMPLE: usize = 96;
/// So many boxes may lie around the lines.
const WRAPPERS: usize = 12;
/// In bytes. A box of one line may share its font with so much other text, such as a label.
const LONGEST_COMPANY: usize = 40;

/// What ends a line of the code, besides a box and a `br`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineEnds {
    /// Each line end of the source does.
    All,
    /// Those between the boxes of its lines do not.
    InText,
    None,
}

/// `None` unless the element is a block of code.
pub fn line_ends(visit: Visit, page: &Page) -> Option<LineEnds> {
    let (node, style) = (visit.node, &visit.styled.own);
    let keeps_space = style.white_space == WhiteSpace::KeepsAll;
    match node.kind() {
        // A site may set a version number in a `pre`, in the middle of a heading.
        "pre" if style.is_in_line() && is_in_heading(node) && !has_line_end(node) => None,
        "pre" | "listing" | "xmp" | "plaintext" => Some(LineEnds::All),
        "code" if keeps_space && !style.is_in_line() => Some(LineEnds::All),
        "code" if keeps_space && has_line_end(node) && !is_in_sentence(node) => Some(LineEnds::All),
        "code" if has_break(node) && !is_in_sentence(node) => Some(LineEnds::None),
        "div" | "table" if is_named(node) => Some(LineEnds::InText),
        "p" | "div" if is_pasted_code(visit, page) => Some(LineEnds::None),
        _ if !is_code_by_style(visit, page) => None,
        _ if keeps_space => Some(LineEnds::All),
        _ => Some(LineEnds::InText),
    }
}

/// Whether a box near the current element is a block of code, or is little more than a wrapper of one.
pub fn wraps_code(mut node: NodeRef, visit: Visit, page: &Page) -> bool {
    for _ in 0..WRAPPERS {
        if node.kind() == "pre" || is_named(node) || (node.kind() == "code" && has_line_end(node)) {
            return true;
        }
        match main_child(node) {
            Some(child) if !node.elements().take(SAMPLE).any(is_prose) => node = child,
            _ => break,
        }
    }
    let is_set_as_code =
        |style: Style| style.is_fixed_width && keeps_space_inside(node, visit, page);
    !is_prose(node) && visit.look_at(node, page).is_some_and(is_set_as_code)
}

fn is_named(node: NodeRef) -> bool {
    node.classes().any(|class| conventions::CODE_BOX_CLASSES.contains(&class))
}

fn is_in_heading(node: NodeRef) -> bool {
    node.ancestors().take(WRAPPERS).any(|one| is_heading(one.kind()))
}

fn is_prose(node: NodeRef) -> bool {
    is_heading(node.kind()) || matches!(node.kind(), "p" | "ul" | "ol" | "blockquote")
}

fn is_code_by_style(visit: Visit, page: &Page) -> bool {
    let (node, style) = (visit.node, &visit.styled.own);
    let is_block = !style.is_in_line() || visit.parent.flow != Flow::Text;
    let may_be_code =
        matches!(node.kind(), "div" | "p" | "span" | "section" | "code" | "samp" | "tt");
    if !style.is_fixed_width || !is_block || !may_be_code || node.is_open() || node.text_size() == 0
    {
        return false;
    }
    let is_foreign = |one: NodeRef| {
        is_prose(one)
            || is_named(one)
            || leads_away(one)
            || matches!(one.kind(), "del" | "s" | "pre" | "table" | "img" | "input")
    };
    let holder_of_font =
        visit.with_ancestors().take_while(|(_, style)| style.is_fixed_width).last();
    let holder_of_font = holder_of_font.map_or(node, |(holder, _)| holder);
    if is_all_typed(holder_of_font)
        || is_in_heading(node)
        || node.descendants().skip(1).take(SAMPLE).any(is_foreign)
        || !keeps_space_inside(node, visit, page)
    {
        return false;
    }
    // The innermost box with all the lines is the code, so that a banner or a gutter stays outside.
    let is_wrapper = main_child(node).is_some_and(|child| {
        matches!(child.kind(), "div" | "code") && has_lines(child, visit, page)
    });
    !is_wrapper && (has_lines(node, visit, page) || is_lone_line(node, holder_of_font))
}

/// An editor of rich text keeps code as lines that each state their font, with breaks between them.
fn is_pasted_code(visit: Visit, page: &Page) -> bool {
    let node = visit.node;
    let states_font = |line: NodeRef| {
        line.kind() == "span" && line.get("style").is_some_and(|own| own.contains("font-family"))
    };
    let lines = || node.children().filter(|one| one.text_size() > 0);
    let is_line = |line: NodeRef| {
        !line.descendants().any(leads_away)
            && visit.look_at(line, page).is_some_and(|style| style.is_fixed_width)
    };
    page.site.is_from_web()
        && !visit.styled.own.is_fixed_width
        && !node.is_open()
        && lines().all(states_font)
        && has_break(node)
        && lines().all(is_line)
}

/// Whether the font is that of a whole page or text, which has headings or paragraphs in it.
fn is_all_typed(holder_of_font: NodeRef) -> bool {
    matches!(holder_of_font.kind(), "html" | "body" | "main" | "article")
        || holder_of_font.descendants().skip(1).take(SAMPLE).any(is_prose)
}

/// A line among others of its kind, or in a table, belongs to a log or a comparison.
fn is_lone_line(line: NodeRef, holder_of_font: NodeRef) -> bool {
    let whole = holder_of_font
        .ancestors()
        .take(WRAPPERS)
        .take_while(|one| one.text_size() < line.text_size() + LONGEST_COMPANY);
    let has_twin = |one: NodeRef| {
        one.element_before().into_iter().chain(one.element_after()).any(|other| other.is_alike(one))
    };
    holder_of_font.text_size() < line.text_size() + LONGEST_COMPANY
        && ![holder_of_font, line].into_iter().chain(line.parent()).any(has_twin)
        && !whole.into_iter().any(|one| matches!(one.kind(), "td" | "th" | "li" | "button" | "a"))
}

/// The child element that holds most of the text.
fn main_child(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    node.elements().take(SAMPLE).find(|child| child.text_size() * 2 > node.text_size())
}

fn keeps_space_inside(node: NodeRef, visit: Visit, page: &Page) -> bool {
    let longest = node
        .descendants()
        .take(SAMPLE)
        .filter(|one| one.as_text().is_some())
        .max_by_key(|one| one.text_size());
    let style = longest.and_then(|text| visit.look_at(text, page));
    style.is_some_and(|style| style.white_space == WhiteSpace::KeepsAll && style.is_fixed_width)
}

fn has_lines(mut node: NodeRef, visit: Visit, page: &Page) -> bool {
    for _ in 0..WRAPPERS {
        let Some(style) = visit.look_at(node, page) else { return false };
        let boxes =
            node.elements().take(SAMPLE).filter(|one| one.kind() == "div" && one.text_size() > 0);
        if (style.flow != Flow::Row && boxes.count() > 1)
            || (style.white_space == WhiteSpace::KeepsAll
                && (has_line_end(node) || has_break(node)))
        {
            return true;
        }
        let Some(child) = main_child(node) else { return false };
        node = child;
    }
    false
}

/// Whether the source has a line end between two texts.
fn has_line_end(node: NodeRef) -> bool {
    let start: String = node.descendants().take(SAMPLE).filter_map(NodeRef::as_text).collect();
    start.trim().contains('\n')
}

fn has_break(node: NodeRef) -> bool {
    let mut start = node.descendants().take(SAMPLE);
    start.any(|one| one.kind() == "br") && start.any(|one| one.text_size() > 0)
}
