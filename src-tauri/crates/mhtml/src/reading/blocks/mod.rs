//! Turns the elements that a walk meets into blocks: paragraphs, code, lists, tables, formulas, notes
//! and pictures. `builder.rs` says what each element does.

// None of these imports one that comes after it.
pub mod drawing;
pub mod formula;
mod labels;
mod media;
mod office;
mod repeats;
mod sentence;
mod split_tables;
mod weight;

mod box_lists;
mod code;
mod generated;
mod grid;
mod line;
mod lists;
pub mod replaced;

mod prices;
mod role;
pub mod tables;

mod box_tables;

pub mod flow;

pub mod holding;
mod marks;

pub mod decorations;

pub mod builder;
