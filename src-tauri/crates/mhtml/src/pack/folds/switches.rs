//! Folds for a browser, where nothing of ours runs. Each control gets an unseen checkbox or radio
//! button that lies over it, and style rules open the panels of those that are checked.

use std::collections::{BTreeMap, BTreeSet};

use super::marks::{FoldMark, mark_last_child};
use crate::markup::{Attribute, Edits, TagRange};
use crate::reading::{Fold, Folds, Panel, Saved};
use crate::rewrite::added::{ADDED, OWN_SHEET};
use crate::style::Display;

const STYLE: &str = include_str!("switches.css");
/// The id of the one button for all folds that have no control.
const REST: &str = "mhtml-rest";
/// Browsers ignore the end of a very long list of selectors.
const MOST_SELECTORS: usize = 256;
/// A rule that looks for its switch in all of the page holds however the page is built, but costs a
/// browser a search each time. So a page has at most this many, and with more folds the rules look nearby.
const MOST_SEARCHES: usize = 256;

/// What is added to the document or to one shadow root.
#[derive(Default)]
struct Scope {
    /// The selectors of each list of declarations.
    rules: BTreeMap<String, BTreeSet<String>>,
    /// The lists of declarations that the one button brings, each with the attribute of its panels.
    rest: BTreeMap<String, String>,
}

struct Switches<'a> {
    folds: &'a Folds,
    edits: &'a mut Edits,
    scopes: BTreeMap<Option<TagRange>, Scope>,
    searches: usize,
}

pub fn add(folds: &Folds, edits: &mut Edits) {
    let mut switches = Switches { folds, edits, scopes: BTreeMap::new(), searches: 0 };
    for (number, fold) in folds.all.iter().enumerate() {
        switches.add_fold(fold, number);
    }
    for (shadow_root, scope) in std::mem::take(&mut switches.scopes) {
        switches.add_sheet(shadow_root, scope);
    }
}

impl Switches<'_> {
    fn add_fold(&mut self, fold: &Fold, number: usize) {
        let place = match (fold.controls.first(), fold.panels.first()) {
            (Some(control), _) => *control,
            (None, Some(Panel { saved: Saved::Cut { is_sure: true }, first_text, tag, .. })) => {
                // A table or a list cannot hold a switch itself.
                first_text.unwrap_or(*tag)
            }
            (None, Some(Panel { saved: Saved::Closed, .. })) => return self.add_to_rest(fold),
            _ => return,
        };
        let id = format!("mhtml-{number}");
        let state = format!("#{id}:{}", if fold.is_open() { "not(:checked)" } else { "checked" });
        let Some(selectors) = self.selectors(fold, number, place, &state) else {
            if !fold.is_open() {
                self.add_to_rest(fold);
            }
            return;
        };
        let scope = self.scopes.entry(fold.shadow_root).or_default();
        scope.rules.entry(declarations(fold)).or_default().extend(selectors);
        let checked = if fold.is_open() { " checked" } else { "" };
        let switch = match fold.strip {
            _ if fold.controls.is_empty() => {
                input("checkbox", &id, "Show more", " data-mhtml-more")
            }
            Some(strip) => {
                input("radio", &id, "Show this tab", &format!(" name=mhtml-{strip}{checked}"))
            }
            None => input("checkbox", &id, "Expand", checked),
        };
        self.append(place, &switch);
        for control in fold.controls.iter().skip(1) {
            self.append(*control, &format!("<label for={id} data-mhtml-switch {ADDED}></label>"));
        }
    }

    /// Those for the panels of a fold whose switch is in `place`. `None` if there is no room for a search.
    fn selectors(
        &mut self,
        fold: &Fold,
        number: usize,
        place: TagRange,
        state: &str,
    ) -> Option<Vec<String>> {
        if self.folds.all.len() > MOST_SEARCHES {
            // A browser files a rule under the name of its attribute, and not under the value.
            let name = format!("{}-{number}", FoldMark::PANEL);
            let nearby = |panel| nearby_selector(panel, &format!("[{name}]"), place, state);
            if let Some(selectors) = fold.panels.iter().map(nearby).collect() {
                mark_panels(fold, &name, self.edits);
                return Some(selectors);
            }
        }
        self.searches += 1;
        let panel = format!("[{}=\"{number}\"]", FoldMark::PANEL);
        (self.searches <= MOST_SEARCHES).then(|| vec![searching_selector(fold, &panel, state)])
    }

    fn add_to_rest(&mut self, fold: &Fold) {
        let Scope { rules, rest } = self.scopes.entry(fold.shadow_root).or_default();
        let next = format!("data-{REST}-{}", rest.len());
        let declarations = declarations(fold);
        let name = rest.entry(declarations.clone()).or_insert(next);
        let selector = searching_selector(fold, &format!("[{name}]"), &format!("#{REST}:checked"));
        rules.entry(declarations).or_default().insert(selector);
        mark_panels(fold, name, self.edits);
    }

    fn add_sheet(&mut self, shadow_root: Option<TagRange>, Scope { rules, rest }: Scope) {
        let mut lists = String::new();
        for (declarations, selectors) in rules {
            for some in Vec::from_iter(selectors).chunks(MOST_SELECTORS) {
                lists += &format!("{}{{{declarations}}}", some.join(","));
            }
        }
        // What is important in the first layer wins over all of the page, and the rest loses to all of it.
        let mut markup = format!("<style {ADDED}>{OWN_SHEET}{{{STYLE}{lists}}}</style>");
        if let (None, Some(head)) = (shadow_root, self.folds.head) {
            self.edits.at(head).prefix = std::mem::take(&mut markup);
        }
        if !rest.is_empty() {
            markup += &input("checkbox", REST, "Expand all", "");
        }
        match shadow_root {
            Some(root) => {
                self.folds.ends.get(&root).inspect(|end| mark_last_child(end, self.edits));
                self.append(root, &markup);
            }
            None if markup.is_empty() => {}
            None => {
                mark_last_child(&self.folds.end_of_body, self.edits);
                self.edits.insert(None, &markup);
            }
        }
    }

    /// An element that has no children, or whose end is not known, takes it at its start.
    fn append(&mut self, element: TagRange, markup: &str) {
        match self.folds.ends.get(&element) {
            Some(end) if end.last_child.is_some() => self.edits.insert(end.at, markup),
            _ => self.edits.at(element).prefix += markup,
        }
    }
}

fn input(kind: &str, id: &str, label: &str, more: &str) -> String {
    format!("<input type={kind} id={id} data-mhtml-switch {ADDED} aria-label=\"{label}\"{more}>")
}

fn mark_panels(fold: &Fold, name: &str, edits: &mut Edits) {
    for panel in &fold.panels {
        edits.at(panel.tag).attributes.push(Attribute::new(name, ""));
    }
}

/// Matches `panel` while a switch anywhere in its scope is in this `state`.
fn searching_selector(fold: &Fold, panel: &str, state: &str) -> String {
    match fold.shadow_root {
        None => format!(":root:has({state}) {panel}"),
        // A shadow root has no element around all of it.
        Some(_) => format!(
            "{panel}:is(:has({state}) *,:has({state})~*,:has(~{state}),:has(~{state}) *,:has(~* {state}),:has(~* {state}) *,:has({state}))"
        ),
    }
}

/// The same by the way from the box that holds the switch, which is in `place`, to the panel.
fn nearby_selector(panel: &Panel, name: &str, place: TagRange, state: &str) -> Option<String> {
    let (offset, _) = panel.nearby.boxes.iter().find(|(_, bytes)| bytes.contains(&place.start))?;
    let around = match *offset {
        1.. => format!(":has(+* {state})"),
        _ => format!(":has({state}){}", "+*".repeat(offset.unsigned_abs())),
    };
    Some(format!("{around}{}{name}", ">*".repeat(panel.nearby.depth)))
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
