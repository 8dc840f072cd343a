//! What the markup alone says of a page's elements: which are controls, tabs, notes, callouts or parts
//! of the site.

// None of these imports one that comes after it.
pub mod callouts;
mod runs;

pub mod controls;
pub mod site_parts;

pub mod named_panels;
mod side_notes;
mod tabs;

pub mod notes;

mod all;

pub use all::Landmarks;
