//! A clean copy that is being edited. Each change makes a new one from the archive itself, so the window shows what is saved.

use std::path::Path;
use std::sync::{Arc, Mutex};

use mhtml::clean::{CleanOptions, Edit, Words};
use mhtml::{Archive, CleanCopy, Error, Existing, OutputFormat, Progress, Warning, WarningKind};
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::memory::Memory;
use super::sync::lock;
use super::wording;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum CopyChange {
    Add(Edit),
    Undo,
    Redo,
    ToggleOrigin,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CleaningView {
    pub can_undo: bool,
    pub can_redo: bool,
    pub has_origin: bool,
    pub warnings: Option<String>,
}

pub struct Cleaning {
    /// It stays open, since the names of the boxes hold only for the file as it was.
    original: Arc<Files>,
    options: CleanOptions,
    undone: Vec<Edit>,
    /// The place and the zoom of the copy before it.
    pub memory: Memory,
    /// The preview, if it has been made ahead.
    made: Mutex<Option<CleanCopy>>,
}

impl Cleaning {
    pub fn new(original: Arc<Files>) -> Self {
        let (options, undone, memory, made) = Default::default();
        Self { original, options, undone, memory, made }
    }

    /// The next one, with its preview made. An edit that cannot be carried out, or that finds nothing, is an error.
    pub fn changed(
        &self,
        change: CopyChange,
        memory: Memory,
        progress: &Progress,
    ) -> mhtml::Result<Self> {
        let (options, undone) = (self.options.clone(), self.undone.clone());
        let mut next = Self { options, undone, memory, ..Self::new(Arc::clone(&self.original)) };
        match change {
            CopyChange::Add(edit) => {
                next.options.edits.push(edit);
                next.undone.clear();
            }
            CopyChange::Undo => next.undone.extend(next.options.edits.pop()),
            CopyChange::Redo => next.options.edits.extend(next.undone.pop()),
            CopyChange::ToggleOrigin => next.options.no_origin ^= true,
        }
        let preview = next.make(true, progress)?;
        if preview.warnings.iter().any(|warning| warning.kind == WarningKind::NoMatch) {
            return Err(Error::NotClean("those words are nowhere in the archive".to_owned()));
        }
        next.made = Some(preview).into();
        Ok(next)
    }

    pub fn preview(&self, progress: &Progress) -> mhtml::Result<(Archive, CleaningView)> {
        let made = lock(&self.made).take();
        let copy = made.map_or_else(|| self.make(true, progress), Ok)?;
        let view = CleaningView {
            can_undo: !self.options.edits.is_empty(),
            can_redo: !self.undone.is_empty(),
            has_origin: !self.options.no_origin,
            warnings: wording::of_warnings(&copy.warnings),
        };
        Ok((copy.into_archive(), view))
    }

    pub fn save(
        &self,
        format: OutputFormat,
        path: &Path,
        progress: &Progress,
    ) -> mhtml::Result<Vec<Warning>> {
        let copy = self.make(false, progress)?;
        self.original.archive.save(path, Existing::Replace, |file| copy.write(format, file))?;
        Ok(copy.warnings)
    }

    pub fn words(&self) -> Words {
        self.options.words()
    }

    fn make(&self, is_preview: bool, progress: &Progress) -> mhtml::Result<CleanCopy> {
        let mut options = self.options.clone();
        (options.marks_boxes, options.progress) = (is_preview, progress.clone());
        self.original.archive.clean_copy(&options)
    }
}
