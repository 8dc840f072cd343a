//! Blocks of code, however a highlighter or an editor has wrapped their lines.

// None of these imports one that comes after it.
pub mod language;

pub mod boxes;

mod block;

pub mod banner;

pub mod gutter;

pub use block::Code;
