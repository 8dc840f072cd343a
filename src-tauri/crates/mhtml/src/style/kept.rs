//! The sheets of an archive that have been parsed, for all of its readings.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sha2::{Digest, Sha256};

use super::sheet::Sheet;
use crate::archive::{Contents, TextFacts};
use crate::base::Budget;
use crate::{Progress, Result};

const STEPS_PER_RULE: usize = 40;
/// In bytes, of all texts and rules together. A sheet past this is read anew by each reading.
const HEAVIEST: usize = 64 << 20;

pub type Hash = [u8; 32];

#[derive(Clone)]
pub struct SheetText {
    pub text: Arc<String>,
    pub hash: Hash,
}

impl SheetText {
    pub fn new(text: String) -> Self {
        Self { hash: Sha256::digest(&text).into(), text: text.into() }
    }
}

/// With the steps that parsing it took.
type Parsed = (Arc<Sheet>, usize);

#[derive(Default)]
pub struct KeptSheets {
    of_parts: Mutex<HashMap<usize, (SheetText, TextFacts)>>,
    /// By their text and the width of their page.
    parsed: Mutex<HashMap<(Hash, u32), Parsed>>,
    weight: AtomicUsize,
    #[cfg(test)]
    pub parses: AtomicUsize,
}

impl KeptSheets {
    fn take_room(&self, bytes: usize) -> bool {
        let grown = |weight: usize| Some(weight + bytes).filter(|sum| *sum <= HEAVIEST);
        self.weight.fetch_update(Relaxed, Relaxed, grown).is_ok()
    }

    pub(super) fn has_read(&self, part: usize) -> bool {
        lock(&self.of_parts).contains_key(&part)
    }

    pub(super) fn text_of(
        &self,
        contents: &Contents,
        part: usize,
        progress: &Progress,
    ) -> Result<SheetText> {
        if let Some((known, _)) = lock(&self.of_parts).get(&part) {
            return Ok(known.clone());
        }
        let (text, facts) = contents.read_text(part, &progress.uncounted())?;
        let text = SheetText::new(text);
        if self.take_room(text.text.len()) {
            lock(&self.of_parts).insert(part, (text.clone(), facts));
        }
        Ok(text)
    }

    /// The text of a part, if a reading has decoded it.
    pub fn known_text(&self, part: usize) -> Option<(Arc<String>, TextFacts)> {
        lock(&self.of_parts)
            .get(&part)
            .map(|(known, facts)| (Arc::clone(&known.text), facts.clone()))
    }

    /// Paying for each rule and byte bounds the memory that all sheets take together. A sheet that is
    /// there already costs the same, so that no result depends on what was read before.
    pub(super) fn parse(&self, source: &SheetText, width: u32, budget: &Budget) -> Arc<Sheet> {
        if !budget.spend(source.text.len() / 8) {
            return Arc::default();
        }
        if let Some((sheet, steps)) = lock(&self.parsed).get(&(source.hash, width)) {
            budget.spend(*steps);
            return Arc::clone(sheet);
        }
        #[cfg(test)]
        self.parses.fetch_add(1, Relaxed);
        let before = budget.spent();
        let sheet = Arc::new(Sheet::parse(Arc::clone(&source.text), width, budget));
        // A sheet that has used up the budget may lack rules.
        let is_whole = budget.spend(STEPS_PER_RULE * sheet.parsed.rules.count);
        if is_whole && self.take_room(source.text.len() + sheet.parsed.weight) {
            let steps = (budget.spent() - before) as usize;
            lock(&self.parsed).insert((source.hash, width), (Arc::clone(&sheet), steps));
        }
        sheet
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
