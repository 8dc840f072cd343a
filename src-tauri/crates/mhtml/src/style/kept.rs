//! The sheets of an archive that have been parsed, for all of its readings.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sha2::{Digest, Sha256};

use super::sheet::Sheet;
use crate::archive::{Contents, TextFacts};
use crate::base::Budget;
use crate::{Progress, Result};

const STEPS_PER_RULE: usize = 40;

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
    #[cfg(test)]
    pub parses: std::sync::atomic::AtomicUsize,
}

impl KeptSheets {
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
        lock(&self.of_parts).insert(part, (text.clone(), facts));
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
        self.parses.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        let before = budget.spent();
        let sheet = Arc::new(Sheet::parse(Arc::clone(&source.text), width, budget));
        // A sheet that has used up the budget may lack rules.
        if budget.spend(STEPS_PER_RULE * sheet.rules.count) {
            let steps = (budget.spent() - before) as usize;
            lock(&self.parsed).insert((source.hash, width), (Arc::clone(&sheet), steps));
        }
        sheet
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
