//! The plain rules of a sheet. Each is parsed when an element first has what one of its selectors needs.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::declarations::Wanted;
use super::plain::Needs;
use super::rule_parser::{Body, ParsedRules};
use super::rules::{Ancestors, Place, Rule};
use crate::base::Budget;

/// So many entries are checked against an element's ancestors in one step of the budget.
const ENTRIES_PER_STEP: usize = 2;

#[derive(Default)]
pub struct WaitingRules {
    rules: Vec<WaitingRule>,
    entries: Vec<Entry>,
    /// For each key, the place of its last entry and the number of its entries.
    by_key: FxHashMap<u32, (u32, u32)>,
}

struct WaitingRule {
    source: Range<usize>,
    place: Place,
    /// One for each of its selectors.
    parsed: OnceLock<Box<[Rule]>>,
}

/// One selector of a rule.
struct Entry {
    rule: u32,
    ancestors: [u32; 2],
    /// The place of the entry before it that has the same key.
    previous: Option<u32>,
}

impl WaitingRules {
    /// `source` is where the rule stands in its sheet.
    pub fn add(&mut self, source: Range<usize>, place: Place, all_needs: &[Needs]) {
        if all_needs.is_empty() {
            return;
        }
        let rule = self.rules.len() as u32;
        self.rules.push(WaitingRule { source, place, parsed: OnceLock::new() });
        for Needs { key, ancestors } in all_needs.iter().copied() {
            let (last, count) = self.by_key.entry(key).or_default();
            let previous = (*count > 0).then_some(*last);
            (*last, *count) = (self.entries.len() as u32, *count + 1);
            self.entries.push(Entry { rule, ancestors, previous });
        }
    }

    pub fn has_key(&self, key: u32) -> bool {
        self.by_key.contains_key(&key)
    }

    /// Adds those that may match an element with this key and these ancestors. `sheet` is the whole text.
    pub fn find<'a>(
        &'a self,
        key: u32,
        ancestors: &Ancestors,
        (sheet, wanted): (&str, Wanted),
        budget: &Budget,
        found: &mut Vec<&'a [Rule]>,
    ) {
        let Some((last, count)) = self.by_key.get(&key).copied() else { return };
        if !budget.spend(count as usize / ENTRIES_PER_STEP) {
            return;
        }
        let (mut next, mut latest_rule) = (Some(last), None);
        while let Some(entry) = next.map(|at| &self.entries[at as usize]) {
            // Two selectors of one rule can have the same key.
            if latest_rule != Some(entry.rule) && ancestors.may_have(&entry.ancestors) {
                latest_rule = Some(entry.rule);
                found.push(self.rules[entry.rule as usize].parsed(sheet, wanted));
            }
            next = entry.previous;
        }
    }
}

impl WaitingRule {
    fn parsed(&self, sheet: &str, wanted: Wanted) -> &[Rule] {
        self.parsed.get_or_init(|| {
            // It was paid for when it was filed.
            let budget = Budget::default();
            let mut parsed = ParsedRules { order: self.place.order, ..ParsedRules::default() };
            Body::new(&mut parsed, self.place, wanted, &budget)
                .first_rule(&sheet[self.source.clone()], false);
            parsed.rules.into_inside().into()
        })
    }
}
