//! One module for each subcommand, with its flags and its `run`.

pub mod cat;
pub mod check;
pub mod completions;
pub mod convert;
pub mod diff;
pub mod find;
pub mod info;
pub mod list;
pub mod man;
pub mod notes;
pub mod search;
pub mod text;
pub mod thumbnail;
pub mod unpack;

pub type Outcome = Result<crate::failure::Status, crate::failure::Failure>;
