//! Loads a page: its tree, its style sheets, where its references lead, and what its elements say
//! about each other. Nothing here knows yet what shows.

// None of these imports one that comes after it.
pub mod discourse;
mod references;

pub mod landmarks;

mod loaded_page;

pub mod loader;

pub mod driver;

pub use loaded_page::Page;
