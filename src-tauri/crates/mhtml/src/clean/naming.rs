//! The classes, the ids and the elements' names of a clean copy. One stays if something needs it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::allowed::{Value, value_of};
use super::draft::Draft;
use super::drawings::{decoded, ids_in};
use super::selector::Name;
use super::spelling::is_keyword;
use super::styles::Needs;
use super::words::Words;
use crate::markup::NodeRef;
use crate::reading::known_names::known_part_of;
use crate::reading::sight::Sight;

/// An element that a page has made up, and that nothing asks for, gets this name.
const NAMELESS: &str = "x-x";

pub struct Naming<'a> {
    needs: &'a Needs,
    words: &'a Words,
    /// The ids that something refers to, of the elements that stay.
    targets: HashSet<String>,
    known: RefCell<HashMap<String, Option<String>>>,
}

impl<'a> Naming<'a> {
    /// `wanted` are the ids that something outside the markup refers to.
    pub fn new(
        draft: &Draft,
        wanted: &BTreeSet<String>,
        needs: &'a Needs,
        words: &'a Words,
    ) -> Self {
        let mut referred: HashSet<_> = wanted.iter().cloned().collect();
        for (name, value) in draft.shown().flat_map(NodeRef::attributes) {
            referred.extend(ids_in(value));
            if name.ends_with("href") {
                referred.extend(value.strip_prefix('#').map(decoded));
            } else if value_of(name) == Some(Value::Ids) {
                referred.extend(
                    value.split_ascii_whitespace().map(|id| id.trim_start_matches('#').to_owned()),
                );
            }
        }
        let staying = draft.nodes().filter(|node| {
            draft.sight(*node) == Sight::Shown
                || (node.kind() == "input" && draft.sight(*node) > Sight::Gone)
        });
        let ids = staying.flat_map(|node| {
            let name = if node.kind() == "a" { node.get("name") } else { None };
            node.get("id").into_iter().chain(name)
        });
        let targets = ids.filter(|id| referred.contains(*id)).map(str::to_owned).collect();
        Self { needs, words, targets, known: RefCell::default() }
    }

    pub fn is_target(&self, id: &str) -> bool {
        self.targets.contains(id)
    }

    pub fn id(&self, id: &str, sight: Sight) -> Option<String> {
        let is_needed = self.is_target(id)
            || self.needs.names.contains(&Name::Id(id.to_lowercase()))
            || self.is_tested("id", id);
        self.name(id, is_needed, sight)
    }

    /// With `keeps_all`, each is needed.
    pub fn classes(&self, classes: &str, sight: Sight, keeps_all: bool) -> String {
        let kept = classes.split_ascii_whitespace().enumerate().filter_map(|(at, class)| {
            let is_needed = keeps_all
                || self.needs.names.contains(&Name::Class(class.to_lowercase()))
                || self.is_tested("class", class);
            // The next must not become the first, for a selector that asks how the classes start.
            let stand_in =
                (at == 0 && self.needs.tests.contains_key("class")).then(|| "_".to_owned());
            self.name(class, is_needed, sight).or(stand_in)
        });
        kept.collect::<Vec<_>>().join(" ")
    }

    /// With `is_needed`, it stays although no selector has it.
    pub fn element(&self, name: &str, is_needed: bool) -> String {
        if is_keyword(name) && !name.contains(':') {
            return name.to_owned();
        }
        let is_needed = is_needed || self.needs.names.contains(&Name::Element(name.to_lowercase()));
        let is_name = |new: &String| {
            new.starts_with(|c: char| c.is_ascii_alphabetic()) && (is_needed || new.contains('-'))
        };
        self.name(name, is_needed, Sight::Shown)
            .filter(is_name)
            .unwrap_or_else(|| NAMELESS.to_owned())
    }

    fn is_tested(&self, attribute: &str, name: &str) -> bool {
        self.needs
            .tests
            .get(attribute)
            .is_some_and(|tests| tests.iter().any(|test| test.may_need(name)))
    }

    fn name(&self, name: &str, is_needed: bool, sight: Sight) -> Option<String> {
        if is_needed {
            return Some(self.words.out_of_name(name).into());
        }
        if sight < Sight::Shown {
            return None;
        }
        let known = || known_part_of(name).map(|part| self.words.out_of_name(&part).into());
        self.known.borrow_mut().entry(name.to_owned()).or_insert_with(known).clone()
    }
}
