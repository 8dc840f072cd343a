//! Whether each element is shown, folded or hidden, and which control opens what.

// None of these imports one that comes after it.
mod waiting;

mod closed_boxes;

pub mod state;

mod editor_lines;
pub mod walk;

pub mod folds;
