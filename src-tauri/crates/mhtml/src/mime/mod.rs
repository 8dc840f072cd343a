//! MIME structure as byte spans, headers, transfer decoding, and a writer. Nothing here knows about HTML.

mod boundary;
mod envelope;
mod headers;
mod input;
mod lines;
mod outside;
mod structure;
mod transfer;
pub mod write;

pub use envelope::{is_message, is_page, is_sure_start};
pub use headers::{Headers, RawValue};
pub use input::Unwrapped;
pub use outside::is_evident;
pub use structure::{Message, MimePart};
pub use transfer::TransferEncoding;
