//! The lists, quotations, callouts and notes that are open, and the labels of items.

use super::labels::{is_bullet, number_in, numeral};
use crate::document::Container;
use crate::markup::NodeRef;
use crate::reading::text::words;
use crate::style::{Concealment, Style};

/// Parsers of Markdown give up on containers that nest much deeper.
const DEEPEST: usize = 9;
/// In bytes. Each block of an item has a copy of its label.
pub const LONGEST_LABEL: usize = 128;

struct List {
    /// The number of its latest item.
    number: i64,
    step: i64,
    /// Its latest item, and how many containers are open outside that.
    latest: Option<Container>,
    depth: usize,
}

#[derive(Default)]
pub struct Containers {
    open: Vec<Container>,
    lists: Vec<List>,
    /// The items of a list that Office wrote as paragraphs, each with its level.
    flat: Vec<(u8, Container)>,
    last_id: usize,
    /// The newest container that has had a block.
    last_filled: usize,
}

impl Containers {
    pub fn new_id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn is_in_note(&self) -> bool {
        self.open.iter().any(|one| matches!(one, Container::Note { .. }))
    }

    pub fn push(&mut self, container: Container) {
        self.open.push(container);
    }

    pub fn close_to(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    pub fn open_list(&mut self, node: NodeRef) {
        // A list that stands right inside another belongs to the item before it.
        let outer = self.lists.last().filter(|outer| outer.depth == self.open.len());
        self.open.extend(outer.and_then(|outer| outer.latest.clone()));
        let step = if node.has("reversed") { -1 } else { 1 };
        let count = || node.elements().filter(|child| child.kind() == "li").count() as i64;
        let start = number(node, "start").unwrap_or_else(|| if step < 0 { count() } else { 1 });
        self.lists.push(List { number: start - step, step, latest: None, depth: self.open.len() });
    }

    pub fn close_list(&mut self) {
        self.lists.pop();
    }

    /// Counts an item, and returns the label that its list's style gives it.
    pub fn count_item(&mut self, node: NodeRef, style: &Style) -> String {
        let Some(list) = self.lists.last_mut() else { return String::new() };
        if style.concealment == Some(Concealment::Removed) {
            return String::new();
        }
        list.number = number(node, "value").unwrap_or(list.number + list.step);
        match style.list_style.as_deref().unwrap_or("disc") {
            quoted if quoted.starts_with(['"', '\'']) && !quoted.contains('\\') => {
                words(quoted.trim_matches(['"', '\'']))
            }
            other if is_bullet(other) || other.starts_with(['"', '\'']) => String::new(),
            numbering => numeral(list.number, numbering) + ".",
        }
    }

    pub fn item_number(&self) -> i64 {
        self.lists.last().map_or(0, |list| list.number)
    }

    /// An item of the innermost list, for the caller to push.
    pub fn item(&mut self, label: &str) -> Container {
        let item = self.new_item(label);
        if let Some(list) = self.lists.last_mut() {
            list.latest = Some(item.clone());
        }
        item
    }

    /// Opens an item that no list counts. An item that has just started takes this label, after its tick if it has one.
    pub fn open_box_item(&mut self, label: &str) {
        let fresh = self
            .open
            .last()
            .filter(|last| matches!(last, Container::Item { .. }) && last.id() > self.last_filled);
        let label = match fresh.map(Container::label) {
            Some(own @ ("" | "☐" | "☒")) => {
                let both = words(&format!("{own} {label}"));
                self.open.pop();
                both
            }
            _ => label.to_owned(),
        };
        let item = self.new_item(&label);
        self.open.push(item);
    }

    fn new_item(&mut self, label: &str) -> Container {
        let label = &label[..label.floor_char_boundary(LONGEST_LABEL)];
        Container::Item { id: self.new_id(), label: label.into(), number: number_in(label) }
    }

    /// The containers of a block, which may be an item with a level and a label.
    pub fn of_block(&mut self, item: Option<(u8, String)>) -> Vec<Container> {
        self.last_filled = self.last_id;
        match item {
            Some((level, label)) => {
                self.flat.retain(|(own, _)| *own < level);
                let item = self.new_item(&label);
                self.flat.push((level, item));
            }
            None => self.flat.clear(),
        }
        self.of_continued_block()
    }

    pub fn of_continued_block(&self) -> Vec<Container> {
        let all = || self.open.iter().chain(self.flat.iter().map(|(_, item)| item));
        // The innermost stays, so that an item is still an item.
        all().take(DEEPEST - 1).chain(all().skip(DEEPEST - 1).last()).cloned().collect()
    }
}

fn number(node: NodeRef, attribute: &str) -> Option<i64> {
    node.get(attribute)?.trim().parse::<i32>().ok().map(i64::from)
}
