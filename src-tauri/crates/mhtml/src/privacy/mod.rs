//! What an archive holds that its pages do not show.
//!
//! This is a search, so it can miss things. A [clean copy](crate::clean) does not rest on it.
//!
//! ```
//! use mhtml::privacy::FindingKind;
//!
//! let archive = mhtml::Archive::from_bytes("<html><p data-user=ann@ponds.example>Newts")?;
//! let found = &archive.privacy(&Default::default())?.findings[0];
//! assert_eq!((found.kind, found.value.as_str()), (FindingKind::EmailAddress, "ann@ponds.example"));
//! # Ok::<(), mhtml::Error>(())
//! ```

// None of these imports one that comes after it.
mod finding;
mod reach;

mod pages;
mod signs;

mod examine;

pub(crate) use examine::examine;
pub use finding::{Finding, FindingKind, Privacy, Sought};
