//! Folds for a browser, where nothing of ours runs. Each control gets an unseen checkbox or radio
//! button that lies over it, and style rules open the panels of those that are checked.

use std::collections::BTreeMap;

use super::marks::FoldMark;
use crate::markup::{Edits, TagRange};
use crate::reading::{Fold, Folds, Panel, Saved};
use crate::style::Display;

const STYLE: &str = include_str!("switches.css");
/// The id of the one button for all folds that have no control.
const REST: &str = "mhtml-rest";
/// Browsers ignore the end of a very long list of selectors.
const MOST_SELECTORS: usize = 256;

/// For the document or a shadow root, the selectors of each list of declarations.
#[derive(Default)]
struct Scope {
    rules: BTreeMap<String, Vec<String>>,
    has_rest: bool,
}

pub fn add(folds: &Folds, edits: &mut Edits) {
    let mut scopes = BTreeMap::<Option<TagRange>, Scope>::new();
    for (number, fold) in folds.all.iter().enumerate() {
        let Some(id) = add_switch(fold, number, edits) else { continue };
        let scope = scopes.entry(fold.shadow_root).or_default();
        scope.has_rest |= id == REST;
        let state = format!("#{id}:{}", if fold.is_open() { "not(:checked)" } else { "checked" });
        let panel = format!("[{}=\"{number}\"]", FoldMark::PANEL);
        let selector = match fold.shadow_root {
            None => format!(":root:has({state}) {panel}"),
            Some(_) => format!(
                "{panel}:is(:has({state}) *,:has({state})~*,{state}~*,{state}~* *,:has({state}))"
            ),
        };
        scope.rules.entry(declarations(fold)).or_default().push(selector);
    }
    for (shadow_root, Scope { rules, has_rest }) in scopes {
        let lists = rules.iter().flat_map(|(declarations, selectors)| {
            let rule = move |some: &[String]| format!("{}{{{declarations}}}", some.join(","));
            selectors.chunks(MOST_SELECTORS).map(rule)
        });
        // What is important in the first layer wins over all of the page, and the rest loses to all of it.
        let style = format!("<style>@layer mhtml{{{STYLE}{}}}</style>", lists.collect::<String>());
        let rest = if has_rest { input("checkbox", REST, "Expand all", "") } else { String::new() };
        match (shadow_root, folds.head) {
            (Some(root), _) => edits.at(root).prefix += &(style + &rest),
            (None, Some(head)) => (edits.at(head).prefix, edits.suffix) = (style, rest),
            (None, None) => edits.suffix = style + &rest,
        }
    }
}

fn input(kind: &str, id: &str, label: &str, more: &str) -> String {
    format!("<input type={kind} id={id} data-mhtml-switch aria-label=\"{label}\"{more}>")
}

/// Returns the id of the switch that opens the fold, if it needs one.
fn add_switch(fold: &Fold, number: usize, edits: &mut Edits) -> Option<String> {
    let (id, checked) = (format!("mhtml-{number}"), if fold.is_open() { " checked" } else { "" });
    let Some((first, others)) = fold.controls.split_first() else {
        return match fold.panels.first()? {
            Panel { saved: Saved::Closed, .. } => Some(REST.to_owned()),
            // As the first child of the panel itself it would change which rules hold for the others.
            Panel { saved: Saved::Cut { is_sure: true }, first_text, tag, .. } => {
                let switch = input("checkbox", &id, "Show more", " data-mhtml-more");
                edits.at(first_text.unwrap_or(*tag)).prefix += &switch;
                Some(id)
            }
            _ => None,
        };
    };
    edits.at(*first).prefix += &match fold.strip {
        Some(strip) => {
            input("radio", &id, "Show this tab", &format!(" name=mhtml-{strip}{checked}"))
        }
        None => input("checkbox", &id, "Expand", checked),
    };
    for control in others {
        edits.at(*control).prefix += &format!("<label for={id} data-mhtml-switch></label>");
    }
    Some(id)
}

/// What makes a fold the opposite of how it was saved.
fn declarations(fold: &Fold) -> String {
    let display =
        fold.panels.iter().find_map(|panel| panel.lacks_box).map(|display| match display {
            Display::Inline => "display:inline;",
            Display::InlineBox => "display:inline-block;",
            Display::ListItem => "display:list-item;",
            Display::Table => "display:table;",
            Display::RowGroup => "display:table-row-group;",
            Display::Row => "display:table-row;",
            Display::Cell => "display:table-cell;",
            Display::Block | Display::Caption | Display::Contents => "display:block;",
        });
    let is_closed = fold.panels.iter().any(|panel| panel.saved == Saved::Closed);
    let is_displaced = is_closed && fold.panels.iter().any(|panel| panel.is_displaced);
    let all = [
        "height:auto;max-height:none;-webkit-line-clamp:none;-webkit-mask-image:none;mask-image:none;",
        if is_closed {
            "visibility:visible;opacity:1;content-visibility:visible;pointer-events:auto;"
        } else {
            ""
        },
        if is_closed { "grid-template-rows:none;transform:none;" } else { "" },
        if is_displaced {
            "position:relative;inset:auto;width:auto;clip:auto;clip-path:none;"
        } else {
            ""
        },
        display.unwrap_or_default(),
    ];
    if fold.is_open() { "display:none;".to_owned() } else { all.concat() }
        .replace(';', "!important;")
}
