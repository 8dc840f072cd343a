//! The notes of an open archive, with what can be undone.

mod shown_text;

pub use shown_text::{NotePlace, ShownText};

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use mhtml::Archive;
use mhtml::notes::{Change, Colour, Note, Notes, View};
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::sync::lock;
use super::wording;
use shown_text::WholeText;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NotesView {
    pub revision: u64,
    pub notes: Vec<Note>,
    /// The ids of those that were made in an earlier save of the archive, or by another program.
    pub from_elsewhere: Vec<String>,
    /// What the user has to know about where they are kept.
    pub notice: Option<String>,
}

/// What the window asks to be done to the notes.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum NoteEdit {
    /// `offsets` are those of the selection.
    Highlight {
        shown: ShownText,
        offsets: [usize; 2],
        colour: Colour,
        view: View,
        section: Option<String>,
    },
    /// With no id it adds a note on the whole archive. `before` is the text as the window had it.
    SetText {
        id: Option<String>,
        before: String,
        text: String,
    },
    SetColour {
        id: String,
        colour: Colour,
    },
    Remove {
        id: String,
    },
    Undo,
    Redo,
}

#[derive(Default)]
pub struct OpenNotes {
    /// It goes up with each change, also with one that another window or program has made.
    pub revision: AtomicU64,
    state: Mutex<State>,
    /// The findable text of each section that has been asked for, by its part.
    section_texts: Mutex<HashMap<usize, Arc<str>>>,
}

#[derive(Default)]
struct State {
    /// `None` until they are asked for, and again when their files have changed.
    notes: Option<Notes>,
    stamp: Option<u64>,
    undo: Vec<Change>,
    redo: Vec<Change>,
}

impl State {
    fn notes(&mut self, archive: &Archive) -> &Notes {
        self.notes.get_or_insert_with(|| {
            let notebook = archive.notebook();
            self.stamp = notebook.stamp();
            let notes = notebook.read();
            let settled = notes.is_stray.then(|| notebook.change(Change::Settle).ok()).flatten();
            if settled.is_some() {
                self.stamp = notebook.stamp();
            }
            settled.map_or(notes, |(notes, _)| notes)
        })
    }

    /// Gives the change that undoes it.
    fn apply(&mut self, archive: &Archive, change: Change) -> mhtml::Result<Change> {
        let (notes, undo) = archive.notebook().change(change)?;
        (self.notes, self.stamp) = (Some(notes), archive.notebook().stamp());
        Ok(undo)
    }
}

impl OpenNotes {
    pub fn all(&self, archive: &Archive) -> Vec<Note> {
        lock(&self.state).notes(archive).all.clone()
    }

    pub fn view(&self, archive: &Archive) -> NotesView {
        const KEPT_APART: &str = "These notes cannot be saved beside the archive, so they are kept in the app’s own data on this computer.";
        let mut state = lock(&self.state);
        let Notes { all, problem, is_kept_apart, .. } = state.notes(archive);
        let problem = problem
            .as_deref()
            .map(|problem| wording::as_sentence(problem) + " That file is left as it is.");
        let sentences: Vec<_> =
            problem.into_iter().chain(is_kept_apart.then(|| KEPT_APART.to_owned())).collect();
        let is_from_elsewhere =
            |note: &&Note| note.passage.as_ref().is_some_and(|passage| !passage.is_of_same_file);
        NotesView {
            revision: self.revision.load(Relaxed),
            notes: all.clone(),
            from_elsewhere: all
                .iter()
                .filter(is_from_elsewhere)
                .map(|note| note.id.clone())
                .collect(),
            notice: (!sentences.is_empty()).then(|| sentences.join(" ")),
        }
    }

    /// Gives the id of the note if one was added.
    pub fn edit(&self, files: &Files, edit: NoteEdit) -> mhtml::Result<Option<String>> {
        let (archive, mut note) = (&files.archive, Note::default());
        let change = match edit {
            NoteEdit::Highlight { shown, offsets, colour, view, section } => {
                note.passage = self.whole_text(files, &shown).passage(offsets);
                if note.passage.is_none() {
                    return Ok(None);
                }
                (note.colour, note.view, note.section) = (colour, view, section);
                Change::Add(note)
            }
            NoteEdit::SetText { id: None, text, .. } => {
                note.text = text;
                Change::Add(note)
            }
            NoteEdit::SetText { id: Some(id), before, text } => {
                let mut note =
                    self.all(archive).into_iter().find(|note| note.id == id).unwrap_or(note);
                (note.id, note.text) = (id, before);
                Change::SetText { note, text }
            }
            NoteEdit::SetColour { id, colour } => Change::SetColour { id, colour },
            NoteEdit::Remove { id } => Change::Remove(id),
            NoteEdit::Undo => return self.undo(archive, false).map(|()| None),
            NoteEdit::Redo => return self.undo(archive, true).map(|()| None),
        };
        self.change(archive, change)
    }

    pub fn places(&self, files: &Files, shown: &ShownText) -> Vec<NotePlace> {
        self.whole_text(files, shown).places(&self.all(&files.archive))
    }

    fn whole_text<'a>(&self, files: &Files, shown: &'a ShownText) -> WholeText<'a> {
        let long_page = files.long_page(&shown.file);
        let piece =
            |number| long_page.as_ref().and_then(|page| page.text(number).ok()).unwrap_or_default();
        WholeText::new(shown, piece, |part| self.section_text(&files.archive, part))
    }

    fn change(&self, archive: &Archive, change: Change) -> mhtml::Result<Option<String>> {
        let mut state = lock(&self.state);
        let undo = state.apply(archive, change)?;
        let added = if let Change::Remove(id) = &undo { Some(id.clone()) } else { None };
        // A text is saved key by key, and is undone as a whole.
        if let (Some(Change::SetText { note: earlier, .. }), Change::SetText { note, .. }) =
            (state.undo.last_mut(), &undo)
            && earlier.id == note.id
        {
            earlier.clone_from(note);
        } else {
            state.undo.push(undo);
        }
        state.redo.clear();
        self.revision.fetch_add(1, Relaxed);
        Ok(added)
    }

    fn undo(&self, archive: &Archive, is_redo: bool) -> mhtml::Result<()> {
        let mut state = lock(&self.state);
        let Some(change) = if is_redo { &state.redo } else { &state.undo }.last().cloned() else {
            return Ok(());
        };
        let opposite = state.apply(archive, change)?;
        let State { undo, redo, .. } = &mut *state;
        let (from, to) = if is_redo { (redo, undo) } else { (undo, redo) };
        from.pop();
        to.push(opposite);
        self.revision.fetch_add(1, Relaxed);
        Ok(())
    }

    /// Gives whether something else has changed the notes since they were read.
    pub fn notice_change(&self, archive: &Archive) -> bool {
        let Ok(mut state) = self.state.try_lock() else { return false };
        let has_changed = state.notes.is_some() && state.stamp != archive.notebook().stamp();
        if has_changed {
            state.notes = None;
            self.revision.fetch_add(1, Relaxed);
        }
        has_changed
    }

    fn section_text(&self, archive: &Archive, part: usize) -> Arc<str> {
        let read = || {
            archive.part(part).and_then(|part| part.findable_text().ok()).unwrap_or_default().into()
        };
        Arc::clone(lock(&self.section_texts).entry(part).or_insert_with(read))
    }
}
