//! A copy of an archive that holds only what its pages show, and none of what the user takes out.
//!
//! It is built anew from the archive's own MHTML export, in which each page is contained and each reference is a part or a
//! `data:` URL. Nothing is searched for: an element, an attribute, a rule or a part gets in only if a list here lets it.
//!
//! ```
//! use mhtml::clean::{CleanOptions, Edit};
//!
//! let archive = mhtml::Archive::from_bytes("<html><nav>Chats</nav><p>Ann Lee wrote.<p hidden>ann@ponds.example")?;
//! let mut options = CleanOptions::default();
//! options.edits = vec![Edit::Remove("nav".into()), Edit::Redact("ann lee".into())];
//! let mut file = Vec::new();
//! archive.clean_copy(&options)?.write(mhtml::OutputFormat::Mhtml, &mut file)?;
//! let blocks = mhtml::Archive::from_bytes(file)?.root().text()?;
//! assert!(blocks.contains("█████ wrote.") && !blocks.contains("Chats") && !blocks.contains("ponds"));
//! # Ok::<(), mhtml::Error>(())
//! ```

// None of these imports one that comes after it.
mod blank;
mod language;
mod options;
mod words;

mod address;
mod chosen;
mod files;
mod selector;
mod spelling;

mod origin;
mod sheet;

mod draft;
mod resources;

mod blacking;
mod drawings;
mod removal;

mod values;

mod styles;

mod css;

mod allowed;
mod naming;

mod attributes;

mod markup;
mod read_back;

mod copier;

pub(crate) use chosen::Chooser;
pub(crate) use copier::write_copy;
pub use options::{BOX_MARK, CleanOptions, Edit, Point};
pub use origin::EDITED_COPY;
pub(crate) use origin::Origin;
pub(crate) use read_back::place_of_words;
pub use words::Words;
