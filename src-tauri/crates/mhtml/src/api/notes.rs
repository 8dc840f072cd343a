//! An archive's notes, by themselves and in its exports.

use super::Archive;
use crate::document::Block;
use crate::notes::{self, HtmlMarker, Note, NoteReport, Notebook};
use crate::reading::{self, BlockSink, Extent, ReadHidden, words};
use crate::rewrite::Marker;
use crate::{Converted, Error, Progress, Result, Warning, WarningKind};

/// The containers of the closing section get ids from here on, above those of any page.
const FIRST_OWN_ID: usize = usize::MAX / 2;

impl Archive {
    /// For reading and changing its [notes](crate::notes).
    pub fn notebook(&self) -> Notebook<'_> {
        Notebook::new(self.path.as_deref(), self.site.contents.message.file(), || {
            self.sha256().ok()
        })
    }

    /// Its notes in the order of the page, each with its source. It fails if there are notes and none can be read.
    pub fn note_report(&self, progress: &Progress) -> Result<NoteReport> {
        let ((all, warnings), metadata) = (self.readable_notes()?, self.metadata_with(progress)?);
        let file_name = || Some(words(&self.path.as_ref()?.file_name()?.to_string_lossy()));
        let title = metadata.title.clone().or_else(file_name).unwrap_or_default();
        let starts = self.locate(&all, progress)?;
        Ok(NoteReport { warnings, ..NoteReport::new(metadata, title, all, starts) })
    }

    fn readable_notes(&self) -> Result<(Vec<Note>, Vec<Warning>)> {
        let notes = self.notebook().read();
        match notes.problem {
            Some(problem) if notes.all.is_empty() => Err(Error::Notes(problem)),
            problem => {
                let warning = problem
                    .map(|problem| Warning::detailed(WarningKind::NotesUnread, None, problem));
                Ok((notes.all, Vec::from_iter(warning)))
            }
        }
    }

    fn locate(&self, all: &[Note], progress: &Progress) -> Result<Vec<Option<usize>>> {
        let mut blocks = Vec::new();
        if all.iter().any(|note| note.passage.is_some()) {
            let options = reading::Options {
                extent: Extent::Archive,
                hidden: ReadHidden::Nothing,
                has_pictures: false,
            };
            reading::read_never_blank(
                &self.site,
                options,
                &progress.uncounted(),
                &mut collect(&mut blocks),
            )?;
        }
        Ok(notes::locate(&blocks, all))
    }

    /// Calls `write` with what marks the highlights in pages, if they are wanted and there are any.
    pub(super) fn with_marker<T>(
        &self,
        is_wanted: bool,
        progress: &Progress,
        write: impl FnOnce(Option<&dyn Marker>) -> Result<T>,
    ) -> Result<(T, Vec<Warning>)> {
        let (all, warnings) = if is_wanted { self.readable_notes()? } else { Default::default() };
        let starts = self.locate(&all, progress)?;
        let listed = to_list(&all, &starts, |index| starts[index].is_some());
        let marker = (!all.is_empty()).then_some(HtmlMarker { notes: all, listed });
        Ok((write(marker.as_ref().map(|marker| marker as &dyn Marker))?, warnings))
    }

    /// Hands on what `read` gives with the highlights marked, and then the notes.
    pub(super) fn read_with_notes(
        &self,
        read: impl FnOnce(&mut BlockSink) -> Result<Converted>,
        out: &mut BlockSink,
    ) -> Result<Converted> {
        let (all, warnings) = self.readable_notes()?;
        if all.is_empty() {
            return read(out);
        }
        let mut blocks = Vec::new();
        let report = read(&mut collect(&mut blocks))?;
        let (starts, is_marked) =
            (notes::locate(&blocks, &all), notes::mark_blocks(&mut blocks, &all));
        let closing =
            notes::closing_section(&to_list(&all, &starts, |index| is_marked[index]), FIRST_OWN_ID);
        blocks.into_iter().chain(closing).try_for_each(out)?;
        Ok(report.with(warnings))
    }
}

fn collect(blocks: &mut Vec<Block>) -> impl FnMut(Block) -> Result<()> {
    |block| {
        blocks.push(block);
        Ok(())
    }
}

/// The notes that marks alone would not show in full, in the order of the page.
fn to_list(all: &[Note], starts: &[Option<usize>], is_marked: impl Fn(usize) -> bool) -> Vec<Note> {
    let is_listed = |index: &usize| {
        !all[*index].text.is_empty() || (all[*index].passage.is_some() && !is_marked(*index))
    };
    let mut listed: Vec<_> = (0..all.len()).filter(is_listed).collect();
    listed.sort_by_key(|index| {
        (all[*index].passage.is_some(), starts[*index].is_none(), starts[*index])
    });
    listed.into_iter().map(|index| all[index].clone()).collect()
}
