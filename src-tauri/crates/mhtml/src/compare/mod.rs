//! What has changed between two saves. [`Archive::compare`](crate::Archive::compare) finds it.
//!
//! ```
//! let old = mhtml::Archive::from_bytes("<html><p>Boots cost 80 pounds.")?;
//! let new = mhtml::Archive::from_bytes("<html><p>Boots cost 95 pounds.")?;
//! let change = &old.compare(&new, &Default::default())?.changes[0];
//! assert_eq!([&change.before, &change.old, &change.new], ["Boots cost ", "80", "95"]);
//! # Ok::<(), mhtml::Error>(())
//! ```
//!
//! Words and pictures are compared. Type, spacing and the addresses of links are not.

// None of these imports one that comes after it.
mod marks;
mod words;

mod align;
mod changes;
mod version;

mod lines;
mod page;
mod tables;

mod merge;

pub(crate) use changes::list_changes;
pub use changes::{Change, ChangeKind};
pub(crate) use merge::merge;
pub use page::Provenance;
pub(crate) use page::{Heading, write_page};
pub(crate) use version::{MainContent, Version};
pub(crate) use words::digest;
