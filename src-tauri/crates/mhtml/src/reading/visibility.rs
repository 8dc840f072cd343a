//! Whether an element is shown, folded or hidden. What a style conceals is folded if the page's
//! reader had a way to open it.

use super::controls::{self, is_popup};
use super::page::Page;
use super::waiting::{self, LONGEST_OVERLAY};
use crate::document::Visibility;
use crate::markup::NodeRef;
use crate::style::{Concealment, Style};

/// About the bytes of text in a line of a page.
const LINE: usize = 120;
const LONGEST_ICON: usize = 48;
const PANEL_CLASSES: [&str; 3] = ["collapse", "tabbed-block", "mw-collapsible-content"];
const DECK_CLASSES: [&str; 2] = ["carousel-item", "tab-pane"];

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
    /// Its text is read as folded, but the page is better for leaving it closed, like a toolbar that
    /// shows under the pointer.
    Stowed,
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

/// Whether an element is no content at all, so that not even the hidden content has it.
pub fn is_never_read(node: NodeRef) -> bool {
    match node.kind() {
        "head" | "title" | "style" | "script" | "meta" | "link" | "base" | "param" | "source"
        | "track" => true,
        "defs" | "desc" | "metadata" | "symbol" | "datalist" | "rp" | "noembed" | "noframes"
        | "template" => true,
        // Internet Explorer saves what is in here as escaped markup.
        "noscript" => node
            .children()
            .all(|child| child.as_text().is_some_and(|text| text.trim_start().starts_with('<'))),
        _ => false,
    }
}

/// What the element's own style and place make of it, whatever is around it.
pub fn of(node: NodeRef, style: &Style, page: &Page) -> Visibility {
    by_style(node, style, page).visibility(node).max(by_place(node, style))
}

pub fn by_style(node: NodeRef, style: &Style, page: &Page) -> State {
    match style.concealment {
        None => State::Shown,
        Some(Concealment::Clipped(_)) if is_page(node) => State::Shown,
        Some(_) if is_page(node) => State::Waiting,
        // Excel hides the end of a text that is too long for its cell.
        Some(_) if page.workbook.is_some() && matches!(node.kind(), "span" | "font") => {
            State::Shown
        }
        Some(Concealment::Clipped(0)) if node.ink() > 0 && controls::stays_closed(node) => {
            State::Stowed
        }
        Some(Concealment::Clipped(0)) if node.ink() > 0 => State::Closed,
        Some(Concealment::Clipped(lines)) => {
            State::Cut { is_sure: node.ink() > usize::from(lines) * LINE }
        }
        Some(_) if can_be_opened(node, page) => State::Closed,
        Some(_) if waiting::is_whole_content(node) => State::Waiting,
        Some(Concealment::Transparent) => when_transparent(node, style, page),
        Some(_) => State::Hidden,
    }
}

/// The same for an element from which on `visibility` hides all.
pub fn by_veil(node: NodeRef, style: &Style, page: &Page) -> State {
    match () {
        () if is_page(node) => State::Waiting,
        () if can_be_opened(node, page) => State::Closed,
        () if waiting::is_whole_content(node) || waiting::is_announced(node, style, page) => {
            State::Waiting
        }
        () => State::Hidden,
    }
}

fn when_transparent(node: NodeRef, style: &Style, page: &Page) -> State {
    match () {
        () if waiting::is_announced(node, style, page) || waiting::fades_in(node, style, page) => {
            State::Waiting
        }
        () if is_popup(node) || (style.is_overlaid && node.ink() <= LONGEST_OVERLAY) => {
            State::Hidden
        }
        () => State::Stowed,
    }
}

pub fn is_page(node: NodeRef) -> bool {
    matches!(node.kind(), "html" | "body" | "frameset")
}

/// What an element's parent does to it. A text has no style.
pub fn by_parent(node: NodeRef) -> Visibility {
    match node.parent() {
        Some(parent)
            if parent.kind() == "details" && !parent.has("open") && node.kind() != "summary" =>
        {
            Visibility::Folded
        }
        Some(parent) if matches!(parent.kind(), "video" | "audio" | "progress" | "meter") => {
            Visibility::Hidden
        }
        _ => Visibility::Shown,
    }
}

fn by_place(node: NodeRef, style: &Style) -> Visibility {
    let is_speck = |(side, name): (Option<f32>, &str)| {
        side.or_else(|| node.get(name)?.parse().ok()).is_some_and(|it| it <= 1.0)
    };
    let is_unseen = match node.kind() {
        "option" => !is_chosen(node),
        "i" | "span" | "mat-icon" => node.ink() < LONGEST_ICON && node.classes().any(is_icon_font),
        "img" | "iframe" | "svg" => style.size.into_iter().zip(["width", "height"]).any(is_speck),
        _ => false,
    };
    if is_unseen { Visibility::Hidden } else { by_parent(node) }
}

/// These fonts draw an icon in place of its name.
fn is_icon_font(class: &str) -> bool {
    ["material-icons", "material-symbols", "google-symbols"].iter().any(|it| class.starts_with(it))
}

/// A closed menu shows its chosen option, or else its first.
fn is_chosen(option: NodeRef) -> bool {
    let Some(menu) = option.ancestors().take(2).find(|one| one.kind() == "select") else {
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

fn can_be_opened(node: NodeRef, page: &Page) -> bool {
    if node.get("role") == Some("tabpanel")
        || node.get("hidden") == Some("until-found")
        || page.landmarks.notes.lie_in(node)
    {
        return true;
    }
    // The box that slides open is often around the panel that the button names.
    let is_panel = node
        .descendants()
        .take(4)
        .any(|one| one.ink() == node.ink() && page.landmarks.is_panel(one))
        || node.classes().any(|class| PANEL_CLASSES.contains(&class))
        || is_in_deck(node, page)
        || controls::before(node, &page.landmarks.runs).is_some()
        || controls::is_rest(node);
    // A hidden checkbox beside a control only keeps the state of its fold.
    is_panel && node.kind() != "input" && !controls::stays_closed(node)
}

/// Whether an element is one of several that show in turn. A talk may have its slides in stacks.
pub fn is_in_deck(node: NodeRef, page: &Page) -> bool {
    let is_talk = |one: NodeRef| one.classes().any(|class| class == "slides");
    node.get("role") == Some("tabpanel")
        || page.landmarks.tabs.is_pane(node)
        || node.get("aria-roledescription") == Some("slide")
        || node.classes().any(|class| DECK_CLASSES.contains(&class))
        || (matches!(node.kind(), "section" | "article") && node.ancestors().take(2).any(is_talk))
}
