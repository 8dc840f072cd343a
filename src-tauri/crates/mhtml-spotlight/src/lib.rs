//! The importer that lets Spotlight find an archive by its words. [`attributes`] works on any system,
//! and the plug-in around it is for macOS.

mod attributes;
#[cfg(target_os = "macos")]
mod plug_in;

pub use attributes::{Value, attributes};
