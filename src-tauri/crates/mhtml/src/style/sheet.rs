//! A style sheet. Most of its rules are for elements that the page lacks, so a plain rule is only
//! filed under what its element needs, and is parsed when an element has that.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::declarations::Wanted;
use super::plain::{self, Needs};
use super::rule_parser::{Body, MOST_RULES, OWN_AT_RULES, ParsedRules};
use super::rules::{Ancestors, Place, Reach, Rule};
use super::waiting::WaitingRules;
use crate::base::Budget;

/// Each group that lies in another is skimmed once more, so deeper ones go to the parser.
const DEEPEST_GROUP: u8 = 4;
/// Past so many selectors all rules go to the parser, which holds the limit for a sheet.
const MOST_WAITING: usize = MOST_RULES / 4;

#[derive(Default)]
pub struct Sheet {
    pub parsed: ParsedRules,
    pub source: Arc<String>,
    /// The same source read for the paint of drawings, which few pages need.
    paint: OnceLock<Box<Self>>,
    waiting: WaitingRules,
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
        let mut filing = Filing { sheet, source, wanted, budget, needs: Vec::new() };
        filing.read(0..source.len(), Place::default(), 0);
        filing.sheet
    }

    pub fn has_key(&self, key: u32) -> bool {
        self.waiting.has_key(key) || !self.parsed.rules.with_key(key).is_empty()
    }

    /// Adds the rules that may match an element with these ancestors: those that are filed under a
    /// key, or else those that have none.
    pub fn find<'a>(
        &'a self,
        wanted: Wanted,
        (key, reach): (Option<u32>, Reach),
        ancestors: &Ancestors,
        budget: &Budget,
        found: &mut Vec<&'a [Rule]>,
    ) {
        let sheet = if wanted == Wanted::Paint { self.paint(budget) } else { Some(self) };
        match (sheet, key) {
            (None, _) => {}
            (Some(sheet), None) => found.push(sheet.parsed.rules.keyless(reach)),
            (Some(sheet), Some(key)) => {
                sheet.waiting.find(key, ancestors, (&self.source, wanted), budget, found);
                found.push(sheet.parsed.rules.with_key(key));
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
}

/// The first pass over a sheet.
struct Filing<'a> {
    sheet: Sheet,
    source: &'a str,
    wanted: Wanted,
    budget: &'a Budget,
    needs: Vec<Needs>,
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
        let Sheet { parsed, waiting, .. } = &mut self.sheet;
        if parsed.rules.count >= MOST_WAITING {
            return None;
        }
        let start = rest.start;
        let len = plain::first_rule(&self.source[rest], &mut self.needs)?;
        waiting.add(start..start + len, Place { order: parsed.order, ..place }, &self.needs);
        parsed.rules.count += self.needs.len();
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
