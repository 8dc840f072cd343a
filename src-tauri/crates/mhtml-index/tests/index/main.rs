//! The index through its public API, on folders of small archives.

#![allow(clippy::unwrap_used)]

#[allow(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../../mhtml/tests/library/build.rs"]
mod build;
mod keeping;
mod listing;
mod searching;
mod shelf;
