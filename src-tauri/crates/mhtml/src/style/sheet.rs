//! A style sheet. Most of its rules are for elements that the page lacks, so a plain rule is only
//! filed under its id or class, and is parsed when an element has that.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::declarations::Wanted;
use super::plain;
use super::rule_parser::{Body, MOST_RULES, OWN_AT_RULES, ParsedRules};
use super::rules::{Place, Reach, Rule};
use crate::base::Budget;

/// Each group that lies in another is skimmed once more, so deeper ones go to the parser.
const DEEPEST_GROUP: u8 = 4;

#[derive(Default)]
pub struct Sheet {
    pub parsed: ParsedRules,
    pub source: Arc<String>,
    /// The same source read for the paint of drawings, which few pages need.
    paint: OnceLock<Box<Self>>,
    waiting: Vec<Waiting>,
    /// For each id or class, its last entry among the waiting rules.
    last_waiting: FxHashMap<u32, u32>,
}

/// A plain rule under one of its ids or classes.
struct Waiting {
    source: Range<usize>,
    place: Place,
    /// The entry before it that has the same key.
    previous: Option<u32>,
    /// In the last entry of a key, the rules of all its entries.
    rules: OnceLock<Box<[Rule]>>,
}

impl Sheet {
    /// `width` is that of the window or the frame, for `@media`.
    pub fn parse(source: Arc<String>, width: u32, budget: &Budget) -> Self {
        let sheet = Self::parse_for(&source, width, Wanted::Reading, budget);
        Self { source, ..sheet }
    }

    fn parse_for(source: &str, width: u32, wanted: Wanted, budget: &Budget) -> Self {
        let sheet =
            Self { parsed: ParsedRules { width, ..ParsedRules::default() }, ..Self::default() };
        let mut filing = Filing { sheet, source, wanted, budget, keys: Vec::new() };
        filing.read(0..source.len(), Place::default(), 0);
        filing.sheet
    }

    pub fn has_key(&self, key: u32) -> bool {
        self.last_waiting.contains_key(&key) || !self.parsed.rules.with_key(key).is_empty()
    }

    /// The rules that are filed under a key, or else those that have none.
    pub fn rules_for(
        &self,
        wanted: Wanted,
        key: Option<u32>,
        reach: Reach,
        budget: &Budget,
    ) -> [&[Rule]; 2] {
        let sheet = if wanted == Wanted::Paint { self.paint(budget) } else { Some(self) };
        match (sheet, key) {
            (None, _) => [&[], &[]],
            (Some(sheet), None) => [sheet.parsed.rules.keyless(reach), &[]],
            (Some(sheet), Some(key)) => {
                [sheet.waiting_rules(key, &self.source, wanted), sheet.parsed.rules.with_key(key)]
            }
        }
    }

    fn paint(&self, budget: &Budget) -> Option<&Self> {
        if self.paint.get().is_none() && !budget.is_exhausted() {
            let paint = Self::parse_for(&self.source, self.parsed.width, Wanted::Paint, budget);
            // Later readings must not get a sheet that this one had no time to finish.
            if !budget.is_exhausted() {
                self.paint.get_or_init(|| paint.into());
            }
        }
        self.paint.get().map(Box::as_ref)
    }

    fn waiting_rules(&self, key: u32, source: &str, wanted: Wanted) -> &[Rule] {
        let entry = |at: u32| &self.waiting[at as usize];
        let Some(last) = self.last_waiting.get(&key).copied().map(entry) else { return &[] };
        last.rules.get_or_init(|| {
            let entries: Vec<_> =
                std::iter::successors(Some(last), |one| one.previous.map(entry)).collect();
            // They were paid for when they were filed.
            let (mut parsed, budget) = (ParsedRules::default(), Budget::default());
            for Waiting { source: range, place, .. } in entries.into_iter().rev() {
                parsed.order = place.order;
                Body::new(&mut parsed, *place, wanted, &budget)
                    .first_rule(&source[range.clone()], false);
            }
            parsed.rules.into_inside().into()
        })
    }
}

/// The first pass over a sheet.
struct Filing<'a> {
    sheet: Sheet,
    source: &'a str,
    wanted: Wanted,
    budget: &'a Budget,
    keys: Vec<u32>,
}

impl Filing<'_> {
    /// Reads the sheet, or the inside of a group that lies `depth` levels deep in it.
    fn read(&mut self, Range { start: mut at, end }: Range<usize>, place: Place, depth: u8) {
        loop {
            at += plain::gap_len(&self.source[at..end]);
            if at == end {
                return;
            }
            let (rest, is_in_group) = (&self.source[at..end], depth > 0);
            let len = self
                .file_plain_rule(at..end, place)
                .or_else(|| self.read_group(at..end, place, depth));
            at += len.unwrap_or_else(|| self.body(place).first_rule(rest, is_in_group));
        }
    }

    fn body(&mut self, place: Place) -> Body<'_> {
        Body::new(&mut self.sheet.parsed, place, self.wanted, self.budget)
    }

    /// Gives the length of the rule that `rest` starts with, if that is plain.
    fn file_plain_rule(&mut self, rest: Range<usize>, place: Place) -> Option<usize> {
        let Sheet { parsed, waiting, last_waiting, .. } = &mut self.sheet;
        if parsed.rules.count >= MOST_RULES / plain::MOST_KEYS {
            return None;
        }
        let start = rest.start;
        let len = plain::first_rule(&self.source[rest], &mut self.keys)?;
        for key in &self.keys {
            let previous = last_waiting.insert(*key, waiting.len() as u32);
            let place = Place { order: parsed.order, ..place };
            waiting.push(Waiting {
                source: start..start + len,
                place,
                previous,
                rules: OnceLock::new(),
            });
        }
        parsed.rules.count += self.keys.len();
        parsed.order += 1;
        Some(len)
    }

    /// The same for a group, and for an at-rule that has nothing for us.
    fn read_group(&mut self, rest: Range<usize>, place: Place, depth: u8) -> Option<usize> {
        let start = rest.start;
        let plain::AtRule { name, prelude, inside } = plain::first_at_rule(&self.source[rest])?;
        let name = name.to_ascii_lowercase();
        if depth == DEEPEST_GROUP || OWN_AT_RULES.contains(&name.as_str()) {
            return None;
        }
        if let Some(place) = self.body(place).enter_group(&name, prelude) {
            self.read(start + inside.start..start + inside.end, place, depth + 1);
        }
        Some(inside.end + "}".len())
    }
}
