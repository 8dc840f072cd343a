//! Turns the elements that a walk meets into blocks: paragraphs, code, lists, tables, formulas, notes
//! and pictures. `builder.rs` says what each element does.

// None of these imports one that comes after it.
pub mod drawing;
mod formula;
mod labels;
mod media;
mod office;
mod weight;

mod code;
mod generated;
mod grid;
mod line;
mod lists;
pub mod replaced;

mod role;
pub mod tables;

pub mod flow;
pub mod holding;

pub mod builder;
