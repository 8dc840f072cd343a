//! What the markup alone says of a page's elements: which are controls, tabs, notes, callouts or areas
//! of the site.

// None of these imports one that comes after it.
pub mod callouts;
pub mod descriptions;
mod note_starts;
mod runs;

pub mod choices;
pub mod controls;
pub mod site_areas;

pub mod named_panels;
pub mod named_rows;
mod side_notes;
mod tabs;
mod unlinked_notes;

pub mod notes;

mod whole_page;

pub use whole_page::Landmarks;
