//! Pictures as pixels. This crate knows nothing of archives.

#![forbid(unsafe_code)]

// None of these imports one that comes after it.
mod pixels;

mod canvas;
mod files;

mod metadata;

pub use canvas::{Canvas, Type};
pub use files::{decode, png, portable};
pub use image::{DynamicImage, RgbImage};
pub use metadata::{place_of, without_metadata};
pub use pixels::fit;
