//! What the reading of one archive may cost beyond its size. A few bytes of selectors can ask for
//! any amount of work, and a few references for any number of copies. All pages, frames, sheets and
//! drawings draw on one budget, since an archive could multiply an allowance for each.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::warning::{Warning, WarningKind};

/// In steps of about ten nanoseconds. The heaviest real pages need a third of this for each element.
const STEPS_AT_FIRST: u64 = 30_000_000;
const STEPS_PER_ELEMENT: u64 = 1_500;
/// All copies together may have so many bytes, and a multiple of the archive's own.
const COPIES_AT_FIRST: u64 = 16 << 20;
const COPIES_PER_BYTE: u64 = 4;

/// What a reading holds more often than the archive does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repeated {
    /// A style sheet that is parsed again for a frame of another width.
    Sheet,
    /// The styles, symbols and pictures that a drawing takes from its page.
    Drawing,
    /// The text that `::before` and `::after` add.
    AddedText,
    /// The base address of links.
    Base,
}

#[derive(Default)]
pub struct Budget {
    spent: Cell<u64>,
    earned: Cell<u64>,
    is_exhausted: Cell<bool>,
    bytes_left: Cell<u64>,
    refused: RefCell<BTreeSet<Repeated>>,
}

impl Budget {
    pub fn for_archive(size: u64) -> Self {
        let bytes = COPIES_AT_FIRST.saturating_add(size.saturating_mul(COPIES_PER_BYTE));
        Self { bytes_left: bytes.into(), ..Self::default() }
    }

    pub fn earn_for_element(&self) {
        self.earned.update(|earned| earned + STEPS_PER_ELEMENT);
    }

    /// Returns whether the work may go on.
    pub fn spend(&self, steps: usize) -> bool {
        self.spent.update(|spent| spent + steps as u64);
        if self.spent.get() > STEPS_AT_FIRST + self.earned.get() {
            self.give_up();
        }
        !self.is_exhausted()
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn give_up(&self) {
        self.is_exhausted.set(true);
    }

    /// Whether the steps are used up. Style sheets hide nothing from then on.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted.get()
    }

    /// Returns whether there is room for a copy of so many bytes.
    pub fn copy(&self, what: Repeated, bytes: usize) -> bool {
        let left = self.bytes_left.get().checked_sub(bytes as u64);
        match left {
            Some(left) => self.bytes_left.set(left),
            None => _ = self.refused.borrow_mut().insert(what),
        }
        left.is_some()
    }

    /// Whether such a copy has been refused, so that working out another is not worth the time.
    pub fn has_refused(&self, what: Repeated) -> bool {
        self.refused.borrow().contains(&what)
    }

    /// Says what the result lacks.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if self.is_exhausted() || self.has_refused(Repeated::Sheet) {
            warnings.push(WarningKind::StylesIgnored.into());
        }
        for (what, detail) in [
            (Repeated::Drawing, "what drawings repeat of the rest of their page"),
            (Repeated::AddedText, "the end of long texts that a style sheet repeats"),
            (Repeated::Base, "links whose base is longer than any real one"),
        ] {
            if self.has_refused(what) {
                warnings.push(Warning::detailed(WarningKind::PastLimit, None, detail));
            }
        }
        warnings
    }
}
