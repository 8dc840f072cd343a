//! Whether an element is shown, folded or hidden. What a style conceals is folded if the page's
//! reader had a control in the content to open it, or if it waits to be shown. What belongs to the
//! site or the account stays hidden while it is closed.

use super::closed_boxes::{
    can_be_opened, is_closed_drawer, is_fading_slide_or_spoiler, is_menu, is_page, slides_open,
};
use super::waiting;
use crate::document::Visibility;
use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::page::Page;
use crate::reading::page::landmarks::{choices, descriptions};
use crate::style::{Concealment, Style};

/// About the bytes of text in a line of a page.
const LINE: usize = 120;
const LONGEST_ICON: usize = 48;

/// What an element's own style does to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Shown,
    /// A script would have shown it without being asked.
    Waiting,
    /// Its box has room for only so much. It is sure to have more if it has a great deal of text.
    Cut {
        is_sure: bool,
    },
    Closed,
    Hidden,
}

impl State {
    pub fn visibility(self, node: NodeRef) -> Visibility {
        match self {
            Self::Shown | Self::Cut { is_sure: false } => Visibility::Shown,
            Self::Waiting if is_page(node) => Visibility::Shown,
            Self::Hidden => Visibility::Hidden,
            _ => Visibility::Folded,
        }
    }
}

/// Whether an element holds no text for a reader, so that not even the hidden content has it.
pub fn is_never_read(node: NodeRef) -> bool {
    match node.kind() {
        "head"
        | "style"
        | "script"
        | "meta"
        | "link"
        | "base"
        | "param"
        | "source"
        | "track"
        | "template"
        | conventions::EDIT_NOTICE => true,
        "title" => node.parent().is_some_and(|parent| parent.kind() == "html"),
        // These are the brackets for a browser that cannot set ruby.
        "rp" => !node.raw_text().contains(char::is_alphanumeric),
        _ => false,
    }
}

/// Whether the text in an element is markup for a browser that lacks frames or scripts.
pub fn holds_fallback(node: NodeRef, page: &Page) -> bool {
    // Internet Explorer saves what is in a `noscript` as escaped markup.
    let is_escaped =
        |child: NodeRef| child.as_text().is_some_and(|text| text.trim_start().starts_with('<'));
    match node.kind() {
        "iframe" | "noembed" | "noframes" => true,
        "noscript" => !page.site.producer.needs_noscript() || node.children().all(is_escaped),
        _ => false,
    }
}

/// What the element's own style and place make of it, whatever is around it.
pub fn of(node: NodeRef, style: &Style, page: &Page) -> Visibility {
    let by_style = match by_style(node, style, page).visibility(node) {
        Visibility::Hidden if stands_for_drawing(node, style) => Visibility::Shown,
        other => other,
    };
    by_style.max(by_place(node, style, page))
}

/// Whether an unseen element says what the page draws in its place: a tick, or the stars of a rating.
fn stands_for_drawing(node: NodeRef, style: &Style) -> bool {
    choices::is_redrawn(node) || descriptions::is_unseen_description(node, style)
}

pub fn by_style(node: NodeRef, style: &Style, page: &Page) -> State {
    match style.concealment {
        None | Some(Concealment::Clipped(_)) if is_closed_drawer(node, style, page) => {
            State::Hidden
        }
        None if style.has_shut_rows && slides_open(node, style, page) => State::Closed,
        None => State::Shown,
        Some(Concealment::Clipped(_) | Concealment::Collapsed) if is_page(node) => State::Shown,
        Some(_) if is_page(node) => State::Waiting,
        Some(Concealment::Transparent) if is_shown_by_animation(node, style, page) => State::Shown,
        // Excel hides the end of a text that is too long for its cell.
        Some(_) if page.workbook.is_some() && matches!(node.kind(), "span" | "font") => {
            State::Shown
        }
        Some(Concealment::Clipped(lines)) => {
            State::Cut { is_sure: node.text_size() > usize::from(lines) * LINE }
        }
        Some(_) if can_be_opened(node, style, page) => State::Closed,
        Some(_) if waiting::is_whole_content(node) => State::Waiting,
        Some(Concealment::Collapsed) if slides_open(node, style, page) => State::Closed,
        Some(Concealment::Transparent)
            if waiting::awaits_load_or_scroll(node, style, page)
                || waiting::fades_in(node, style, page) =>
        {
            State::Waiting
        }
        Some(Concealment::Transparent) if is_fading_slide_or_spoiler(node, page) => State::Closed,
        Some(_) => State::Hidden,
    }
}

/// What becomes of an element whose `visibility` hides it and all that it holds.
pub fn by_invisibility(node: NodeRef, style: &Style, page: &Page) -> State {
    if is_page(node) {
        State::Waiting
    } else if can_be_opened(node, style, page) {
        State::Closed
    } else if waiting::is_whole_content(node) || waiting::awaits_load_or_scroll(node, style, page) {
        State::Waiting
    } else if is_shown_by_animation(node, style, page) {
        State::Shown
    } else {
        State::Hidden
    }
}

/// An animation may end with showing an element, unless that says that it is closed.
fn is_shown_by_animation(node: NodeRef, style: &Style, page: &Page) -> bool {
    let [state, closed] = conventions::CLOSED_STATE;
    let is_closed = node.get("aria-hidden") == Some("true") || node.get(state) == Some(closed);
    style.is_animated && !(is_closed && (style.is_overlaid || page.stays_closed(node)))
}

/// What a node's parent does to it. A text has no style.
pub fn by_parent(node: NodeRef, page: &Page) -> Visibility {
    let Some(parent) = node.parent() else { return Visibility::Shown };
    match parent.kind() {
        "details" if !parent.has("open") && node.kind() != "summary" => {
            if is_menu(parent, page) {
                Visibility::Hidden
            } else {
                Visibility::Folded
            }
        }
        "video" | "audio" | "progress" | "meter" => Visibility::Hidden,
        _ if holds_fallback(parent, page) => Visibility::Hidden,
        _ => Visibility::Shown,
    }
}

fn by_place(node: NodeRef, style: &Style, page: &Page) -> Visibility {
    let by_parent = by_parent(node, page);
    let is_unseen = match node.kind() {
        "option" => !is_chosen(node),
        _ if is_icon(node, page) => true,
        "img" | "iframe" | "svg" if is_speck(node, style) => true,
        "title" | "defs" | "desc" | "metadata" | "symbol" | "datalist" | "rp" => true,
        // What a `details` element opens over the page is a menu.
        _ => by_parent == Visibility::Folded && style.is_overlaid,
    };
    if is_unseen { Visibility::Hidden } else { by_parent }
}

/// Whether a font draws an icon in place of the element's text.
pub fn is_icon(node: NodeRef, page: &Page) -> bool {
    conventions::ICON_ELEMENTS.contains(&node.kind())
        && node.text_size() < LONGEST_ICON
        && (node.classes().any(is_icon_font) || (page.site.is_from_web() && is_glyph(node)))
}

/// Whether a picture or a frame is known to be no more than a pixel wide or high.
pub fn is_speck(node: NodeRef, style: &Style) -> bool {
    ["width", "height"].into_iter().enumerate().any(|(axis, name)| {
        let side = if style.is_sized[axis] {
            style.size[axis]
        } else {
            node.get(name).and_then(|it| it.parse().ok())
        };
        side.is_some_and(|side| side <= 1.0)
    })
}

/// An icon font keeps its pictures in the private area.
fn is_glyph(node: NodeRef) -> bool {
    let text = node.children().next().and_then(NodeRef::as_text).unwrap_or_default().trim();
    node.node_count() == 2
        && !text.is_empty()
        && text.chars().all(|c| ('\u{E000}'..='\u{F8FF}').contains(&c))
}

fn is_icon_font(class: &str) -> bool {
    conventions::ICON_FONT_PREFIXES.iter().any(|it| class.starts_with(it))
}

/// A closed menu shows its chosen option, or else its first.
fn is_chosen(option: NodeRef) -> bool {
    // An `optgroup` may stand between them.
    const LEVELS: usize = 2;
    let Some(menu) = option.ancestors().take(LEVELS).find(|one| one.kind() == "select") else {
        return true;
    };
    let mut options = menu.descendants().filter(|one| one.kind() == "option");
    let is_list = menu.has("multiple")
        || menu.get("size").is_some_and(|size| !matches!(size, "" | "0" | "1"));
    let is_first = || {
        options.next().is_some_and(|first| first.id == option.id)
            && !options.any(|one| one.has("selected"))
    };
    is_list || option.has("selected") || (option.id - menu.id < 16 && { is_first }())
}
