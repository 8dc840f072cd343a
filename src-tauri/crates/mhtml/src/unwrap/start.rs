//! Tells from a file's first bytes whether it is a wrapper, an archive or neither.

use std::io::Read;

use crate::base::source::CHUNK;
use crate::{Error, Limits, Result, mime};

/// The bytes that tell a wrapper.
pub const HEAD_LEN: usize = 512;

#[derive(Clone, Copy)]
pub enum Wrapper {
    Gzip,
    Zip,
    Safari,
}

impl Wrapper {
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ if is_self_extracting(head) => Some(Self::Zip),
            _ => is_property_list(&head[..head.len().min(HEAD_LEN)]).then_some(Self::Safari),
        }
    }
}

pub fn is_wrapper(head: &[u8]) -> bool {
    Wrapper::of(head).is_some()
}

/// SingleFile's ZIP file inside a page whose script unpacks it. A picture of the page may stand around both.
pub fn is_self_extracting(head: &[u8]) -> bool {
    let head = &head[..head.len().min(HEAD_LEN)];
    let text = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
    (text.starts_with(b"<") || head.starts_with(b"\x89PNG"))
        && memchr::memmem::find(text, b"<html data-sfz").is_some()
}

fn is_property_list(head: &[u8]) -> bool {
    let text = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
    head.starts_with(b"bplist00")
        || (text.starts_with(b"<?xml") && memchr::memmem::find(text, b"<plist").is_some())
}

/// Reads as much of a stream as it takes to tell that it is an archive, and refuses any other.
pub fn read_start(reader: &mut dyn Read, limits: &Limits) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    loop {
        // Twice a chunk is a chunk of characters in UTF-16 too.
        let wanted = start.len().max(2 * CHUNK);
        let count = reader.take(wanted as u64).read_to_end(&mut start).map_err(Error::Read)?;
        if count < wanted || is_wrapper(&start) || mime::is_sure_start(&start, limits)? {
            return Ok(start);
        }
    }
}
