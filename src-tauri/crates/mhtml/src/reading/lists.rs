//! The lists and quotations that are open, and the labels of items.

use std::rc::Rc;

use super::block::{Container, Item};
use crate::markup::Tag;

/// Parsers of Markdown give up on containers that nest much deeper.
const DEEPEST: usize = 9;
const ROMAN: [(u32, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

struct List {
    /// The `type` of an `<ol>`.
    numbering: Option<char>,
    next: i64,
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
    flat: Vec<(u8, Rc<Item>)>,
    last_id: usize,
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

    pub fn open_list(&mut self, tag: &Tag) {
        // A list that stands right inside another belongs to the item before it.
        let outer = self.lists.last().filter(|outer| outer.depth == self.open.len());
        self.open.extend(outer.and_then(|outer| outer.latest.clone()));
        let start = tag.get("start").and_then(|start| start.trim().parse::<i32>().ok());
        self.lists.push(List {
            numbering: (tag.kind == "ol")
                .then(|| tag.get("type").and_then(|kind| kind.chars().next()).unwrap_or('1')),
            next: start.map_or(1, i64::from),
            // Without a start, the first number of a reversed list is not known until its end.
            step: if tag.get("reversed").and(start).is_some() { -1 } else { 1 },
            latest: None,
            depth: self.open.len(),
        });
    }

    pub fn close_list(&mut self) {
        self.lists.pop();
    }

    /// Counts an `<li>`, and returns it for the caller to push.
    pub fn item(&mut self, tag: &Tag) -> Container {
        let id = self.new_id();
        let mut item = Item { id, label: String::new(), number: None };
        let Some(list) = self.lists.last_mut() else { return Container::Item(item.into()) };
        if let Some(numbering) = list.numbering {
            let own = tag.get("value").and_then(|value| value.trim().parse::<i32>().ok());
            let number = own.map_or(list.next, i64::from);
            list.next = number + list.step;
            item.number = u32::try_from(number).ok().filter(|number| *number < 1_000_000_000);
            item.label = label(numbering, number) + ".";
        }
        list.latest.insert(Container::Item(item.into())).clone()
    }

    /// The containers of a block, which may be an item with a level and a label.
    pub fn of_block(&mut self, item: Option<(u8, String)>) -> Vec<Container> {
        match item {
            Some((level, label)) => {
                let before = self
                    .flat
                    .iter()
                    .find(|(own, _)| *own == level)
                    .and_then(|(_, item)| item.number);
                self.flat.retain(|(own, _)| *own < level);
                let (id, number) = (self.new_id(), position(&label, before));
                self.flat.push((level, Item { id, label, number }.into()));
            }
            None => self.flat.clear(),
        }
        self.of_continued_block()
    }

    pub fn of_continued_block(&self) -> Vec<Container> {
        let flat = self.flat.iter().map(|(_, item)| Container::Item(Rc::clone(item)));
        let mut all: Vec<_> = self.open.iter().cloned().chain(flat).collect();
        // The innermost stays, so that an item is still an item.
        all.drain(
            all.len().min(DEEPEST - 1)..all.len().saturating_sub(1).max(all.len().min(DEEPEST - 1)),
        );
        all
    }
}

fn label(numbering: char, number: i64) -> String {
    let label = match (numbering.to_ascii_lowercase(), u32::try_from(number)) {
        ('a', Ok(number @ 1..=26)) => char::from(b'a' + number as u8 - 1).into(),
        ('i', Ok(number @ 1..4000)) => roman(number),
        _ => number.to_string(),
    };
    if numbering.is_uppercase() { label.to_uppercase() } else { label }
}

fn roman(mut number: u32) -> String {
    let digits = |(value, digits): (u32, &str)| {
        let times = number / value;
        number %= value;
        digits.repeat(times as usize)
    };
    ROMAN.into_iter().map(digits).collect()
}

/// The 2 in `2.`, `(b)` or `ii.`. The number `before` tells the letter `i` from the numeral.
fn position(label: &str, before: Option<u32>) -> Option<u32> {
    let core = label.trim_start_matches('(').trim_end_matches(['.', ')']).to_ascii_lowercase();
    if core.len() < 10 && core.bytes().all(|byte| byte.is_ascii_digit()) {
        return core.parse().ok();
    }
    // A letter alone, such as `o`, is a bullet.
    if core.len() == label.len() || core.len() > 7 {
        return None;
    }
    let letter = match core.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(u32::from(letter - b'a') + 1),
        _ => None,
    };
    let numeral = || (1..40).find(|number| roman(*number) == core);
    letter.filter(|letter| before == Some(letter - 1)).or_else(numeral).or(letter)
}
