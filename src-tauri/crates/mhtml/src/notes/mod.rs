//! Highlights and notes. They lie beside their archive in `NAME.notes.json`, as W3C's Web Annotations, and
//! [`Archive::notebook`](crate::Archive::notebook) reads and changes them.
//!
//! ```
//! use mhtml::notes::{Change, Note, SearchedText};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("pond.html"), "<html><p>The pond lies east of the mill.")?;
//! let archive = mhtml::Archive::open(folder.path().join("pond.html"))?;
//! let notebook = archive.notebook().with_data_folder(folder.path().join("data"));
//!
//! let text = archive.root().findable_text()?;
//! let mut note = Note::default();
//! (note.passage, note.text) = (SearchedText::new(&text).passage(14..30), "Check this.".into());
//! notebook.change(Change::Add(note))?;
//! assert_eq!(notebook.read().all[0].quote(), "east of the mill");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A file of notes can come with a download, so escape its text before showing it.

// None of these imports one that comes after it.
mod link;
mod note;
mod squeezed;

mod annotation;
mod search;

mod runs;
mod sheet;

mod change;
mod in_blocks;
mod in_html;
mod places;
mod report;

mod notebook;

pub use change::{Change, Removed};
pub(crate) use in_blocks::{locate, mark_blocks};
pub(crate) use in_html::HtmlMarker;
pub use link::link_to;
pub use note::{Colour, Note, Passage, View};
pub use notebook::{Notebook, Notes};
pub use places::NoteFiles;
pub(crate) use report::closing_section;
pub use report::{ListedNote, NoteReport};
pub use search::SearchedText;
pub use sheet::VERSION;
