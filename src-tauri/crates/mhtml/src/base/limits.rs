//! Bounds on what an archive may cost.

use serde::{Deserialize, Serialize};

use crate::{Error, Limit, Result};

/// Bounds on what an archive may cost. Past one, the result is [`Error::Limit`].
///
/// ```
/// let mut options = mhtml::OpenOptions::default();
/// options.limits.max_parts = 500;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes of all decoded parts together, and bytes written by one export. Default: 32 GiB.
    pub max_size: u64,
    /// Number of parts, multiparts included. Default: 1,000,000.
    pub max_parts: u64,
    /// Multiparts inside each other. Default: 32.
    pub max_depth: u64,
    /// Bytes of one part's headers. Default: 16 MiB.
    pub max_header_size: u64,
    /// Frames and style sheet imports inside each other. Default: 16.
    pub max_frame_depth: u64,
    /// Bytes that one export copies into pages as `data:` URLs, not counting the first copy of
    /// each picture or font. It stops frames that multiply each other, and also bounds the empty
    /// places and repeated cells of [`Archive::tables`](crate::Archive::tables). Default: 512 MiB.
    pub max_inline_size: u64,
    /// How many times its own size a ZIP file, a gzip file or a Safari archive may unpack to, once
    /// that is more than 256 MiB. Default: 200.
    pub max_ratio: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_size: 32 << 30,
            max_parts: 1_000_000,
            max_depth: 32,
            max_header_size: 16 << 20,
            max_frame_depth: 16,
            max_inline_size: 512 << 20,
            max_ratio: 200,
        }
    }
}

/// Nesting is followed by recursion, so the stack bounds it whatever the caller allows.
const DEEPEST_MULTIPART: u64 = 256;
const DEEPEST_FRAME: u64 = 48;

impl Limits {
    /// Fails as an export does that has more bytes than [`max_size`](Self::max_size) allows.
    pub fn check_size(&self, bytes: u64) -> Result<()> {
        self.check(Limit::Size, bytes)
    }

    pub(crate) fn check(&self, limit: Limit, amount: u64) -> Result<()> {
        let value = match limit {
            Limit::Size => self.max_size,
            Limit::Parts => self.max_parts,
            Limit::Depth => self.max_depth.min(DEEPEST_MULTIPART),
            Limit::HeaderSize => self.max_header_size,
            Limit::FrameDepth => self.max_frame_depth.min(DEEPEST_FRAME),
            Limit::InlineSize => self.max_inline_size,
            Limit::Ratio => self.max_ratio,
        };
        if amount > value { Err(Error::Limit { limit, value }) } else { Ok(()) }
    }

    /// Refuses a bomb long before it has filled the disk. No real archive packs that tightly.
    pub(crate) fn check_ratio(&self, packed: u64, unpacked: u64) -> Result<()> {
        const HARMLESS: u64 = 256 << 20;
        self.check(Limit::Ratio, if unpacked > HARMLESS { unpacked / packed.max(1) } else { 0 })
    }

    /// Refuses, without reading it, a file that no transfer encoding could shrink to `max_size`.
    pub(crate) fn check_file_size(&self, bytes: u64) -> Result<()> {
        const ROOM_FOR_HEADERS: u64 = 64 << 20;
        const WORST_ENCODING_GROWTH: u64 = 4;
        self.check(Limit::Size, bytes.saturating_sub(ROOM_FOR_HEADERS) / WORST_ENCODING_GROWTH)
    }
}
