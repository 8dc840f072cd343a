//! What MathML says.

// None of these imports one that comes after it.
mod tokens;

mod linear;

pub use linear::of as linear;
pub use tokens::{arguments, in_alphabet, is_stacked, token, unfenced};
