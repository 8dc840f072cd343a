#![doc = include_str!("../README.md")]
#![warn(missing_docs)]
#![forbid(unsafe_code)]

// None of these imports one that comes after it.
mod address;
mod cloud;
mod error;
mod order;
mod words;

mod files;
mod query;

mod fingerprint;

mod belongings;
mod entry;
mod snippet;

mod hit;
mod reading;
mod schema;

mod home;
mod snapshot;

mod writing;

mod index;

pub use belongings::files_under;
pub use entry::Entry;
pub use error::{Error, Result};
pub use files::FoundFile;
pub use fingerprint::Fingerprint;
pub use hit::Hit;
pub use index::{Index, Step};
pub use order::natural_order;
pub use query::Query;
pub use snapshot::Snapshot;
pub use snippet::Snippet;
pub use words::respellings;
