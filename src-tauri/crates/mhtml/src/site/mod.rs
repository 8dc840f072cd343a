//! An archive seen as a web site: which parts its pages use, and under which file names.

// None of these imports one that comes after it.
mod kept;
mod names;
mod survey;

mod overview;

mod whole;

mod inlined;

pub use inlined::Inlined;
pub use kept::{KeptPage, Loaded};
pub use names::Names;
pub use whole::Site;
