//! What can be done to an archive's notes, and how each is undone.

use serde_json::json;

use super::annotation::{Annotation, Edits, both, with_one_more};
use super::note::{Colour, Note};
use super::sheet::{MOST_NOTES, Sheet};

/// One change to an archive's notes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Adds a note. It gets an id and the time.
    Add(Note),
    /// Changes the text of a note.
    SetText {
        /// The note as its writer saw it. What another has written since is kept, and so is the text of a note
        /// that another has removed.
        note: Note,
        /// The new text.
        text: String,
    },
    /// Changes the colour of a highlight.
    SetColour {
        /// That of the note.
        id: String,
        /// The new colour.
        colour: Colour,
    },
    /// Removes the note with this id. Nothing of its words stays in the file.
    Remove(String),
    /// Brings back a note, as the change that undoes its removal has it.
    Restore(Removed),
    /// Only writes the notes to where they belong, as is due when [`Notes::is_stray`](super::Notes::is_stray).
    Settle,
}

/// A note that was removed, with all of its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removed(Annotation);

impl Change {
    /// Gives the change that undoes it, or the reason why it cannot be made.
    pub(super) fn apply(
        self,
        sheet: &mut Sheet,
        file_name: &str,
        sha256: Option<&str>,
    ) -> Result<Self, String> {
        let place_of = |id: &str| sheet.items.iter().position(|item| item.id() == id);
        match self {
            Self::Add(note) => {
                check_len(note.quote(), "highlight")?;
                check_len(&note.text, "note")?;
                add(sheet, Annotation::new(&note, file_name, sha256))
            }
            Self::SetText { note, text } => {
                check_len(&text, "note")?;
                let Some(place) = place_of(&note.id) else {
                    let mut item =
                        Annotation::new(&Note { text, ..note.clone() }, file_name, sha256);
                    item.set("id", note.id.into());
                    return add(sheet, item);
                };
                let item = &mut sheet.items[place];
                let before = item.text();
                item.set_text(&if before == note.text { text } else { both(&text, &before) });
                item.touch(&Edits::new());
                Ok(Self::SetText { note: item.note(sha256), text: before })
            }
            Self::SetColour { id, colour } => {
                let Some(place) = place_of(&id) else { return Ok(Self::Settle) };
                let item = &mut sheet.items[place];
                let before = item.note(None).colour;
                item.set("colour", json!(colour));
                item.touch(&Edits::new());
                Ok(Self::SetColour { id, colour: before })
            }
            Self::Remove(id) => {
                let Some(place) = place_of(&id) else { return Ok(Self::Settle) };
                let item = sheet.items.remove(place);
                sheet.removed.insert(id, with_one_more(item.edits()));
                Ok(Self::Restore(Removed(item)))
            }
            Self::Restore(Removed(item)) if place_of(item.id()).is_none() => add(sheet, item),
            Self::Restore(_) | Self::Settle => Ok(Self::Settle),
        }
    }
}

fn add(sheet: &mut Sheet, mut item: Annotation) -> Result<Change, String> {
    if sheet.items.len() >= MOST_NOTES {
        return Err(format!("an archive can have at most {MOST_NOTES}"));
    }
    let id = item.id().to_owned();
    item.touch(&sheet.removed.remove(&id).unwrap_or_default());
    sheet.items.push(item);
    Ok(Change::Remove(id))
}

fn check_len(text: &str, what: &str) -> Result<(), String> {
    if text.chars().count() > Note::LONGEST_TEXT {
        return Err(format!("a {what} can have at most {} characters", Note::LONGEST_TEXT));
    }
    Ok(())
}
