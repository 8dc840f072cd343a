//! The attributes that tell the panels and the controls of a page's folds.

use crate::markup::{Attribute, Edits, TagRange};
use crate::reading::{End, Folds, Saved};
use crate::rewrite::added;

/// The names of the attributes by which a viewer can open what a page has folded. An archive can
/// have them too, so their values are no more to be trusted than the rest of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct FoldMark;

impl FoldMark {
    /// On a panel, the number of its fold. The panels of one fold open and close together.
    pub const PANEL: &'static str = "data-mhtml-fold";
    /// On a panel, how it was saved: `open`, `closed`, or `cut` if only its start may show.
    pub const SAVED: &'static str = "data-mhtml-saved";
    /// On a control, the number of its fold. It is empty if what the control opens was not saved.
    pub const CONTROL: &'static str = "data-mhtml-opens";
    /// On tabs and their panels, a number that is the same for all of one strip.
    pub const STRIP: &'static str = "data-mhtml-strip";
    /// On a closed `details` element that opens a menu, and no part of the content.
    pub const MENU: &'static str = "data-mhtml-menu";
    /// On an element that is added to a page as the last child of a control or of a cut panel. The
    /// page's style sheets then take no notice of it.
    pub const ADDED: &'static str = added::ADDED;
}

pub fn add(folds: &Folds, edits: &mut Edits) {
    let mut mark = |tag: TagRange, name: &str, value: &str| {
        edits.at(tag).attributes.push(Attribute::new(name, value));
    };
    folds.unsaved.iter().for_each(|control| mark(*control, FoldMark::CONTROL, ""));
    // A browser connects to a link's host as soon as the mouse goes down, also if it then stays here.
    folds.hyperlinks.iter().for_each(|control| mark(*control, "href", "#"));
    folds.menus.iter().for_each(|menu| mark(*menu, FoldMark::MENU, ""));
    for (number, fold) in folds.all.iter().enumerate() {
        let number = number.to_string();
        for panel in &fold.panels {
            mark(panel.tag, FoldMark::PANEL, &number);
            let saved = match panel.saved {
                Saved::Open => "open",
                Saved::Cut { .. } => "cut",
                Saved::Closed => "closed",
            };
            mark(panel.tag, FoldMark::SAVED, saved);
        }
        fold.controls.iter().for_each(|control| mark(*control, FoldMark::CONTROL, &number));
        if let Some(strip) = fold.strip.map(|strip| strip.to_string()) {
            let tags =
                fold.panels.iter().map(|panel| panel.tag).chain(fold.controls.iter().copied());
            tags.for_each(|tag| mark(tag, FoldMark::STRIP, &strip));
        }
    }
    let panels = folds.all.iter().flat_map(|fold| &fold.panels).map(|panel| &panel.tag);
    let controls = folds.all.iter().flat_map(|fold| &fold.controls).chain(&folds.unsaved);
    for tag in panels.chain(controls) {
        if let Some(end) = folds.ends.get(tag) {
            if end.is_empty {
                edits.at(*tag).attributes.push(Attribute::new(added::EMPTY, ""));
            }
            mark_last_child(end, edits);
        }
    }
}

/// Lets the page's rules go on taking an element for the last, when one of ours follows it.
pub fn mark_last_child(end: &End, edits: &mut Edits) {
    if let Some(child) = end.last_child {
        edits.at(child).attributes.push(Attribute::new(added::LAST, ""));
    }
}
