//! Transfer decoding, streamed, that loses no byte which can be read.

use encodify::base64;

use super::lines::{indent_len, line_end_len};
use crate::Result;
use crate::base::source::{ByteSink, Source, Span, span_len};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransferEncoding {
    Base64,
    QuotedPrintable,
    /// `7bit`, `8bit`, `binary` or an unknown name: the bytes as they are.
    Identity(Box<str>),
}

impl TransferEncoding {
    pub fn from_label(label: &str) -> Self {
        match label.trim_matches([' ', ';', '"']).to_ascii_lowercase().as_str() {
            "base64" => Self::Base64,
            "quoted-printable" => Self::QuotedPrintable,
            "" => Self::Identity("7bit".into()),
            other => Self::Identity(other.into()),
        }
    }

    pub fn label(&self) -> &str {
        match self {
            Self::Base64 => "base64",
            Self::QuotedPrintable => "quoted-printable",
            Self::Identity(label) => label,
        }
    }

    pub fn is_identity(&self) -> bool {
        matches!(self, Self::Identity(_))
    }

    /// Whether the bytes are surely right as we decode them. Some programs write the part's type or
    /// its charset here, which names no encoding that would have to be undone.
    pub fn is_known(&self) -> bool {
        let label = self.label();
        !self.is_identity()
            || matches!(label, "7bit" | "8bit" | "7-bit" | "8-bit" | "binary")
            || label.contains('/')
            || encoding_rs::Encoding::for_label(label.as_bytes()).is_some()
    }

    /// Streams the decoded `span` to `sink`. Returns whether the input broke the encoding's rules.
    pub fn decode(&self, source: &Source, span: &Span, sink: &mut ByteSink) -> Result<bool> {
        let step = match self {
            Self::Base64 => Decoder::base64,
            Self::QuotedPrintable => Decoder::quoted_printable,
            Self::Identity(_) => return source.stream(span, sink).map(|()| false),
        };
        let mut decoder = Decoder::default();
        let mut carried = Vec::new();
        let mut remaining = span_len(span);
        source.stream(span, &mut |chunk| {
            remaining -= chunk.len() as u64;
            decoder.out.clear();
            carried = if carried.is_empty() {
                step(&mut decoder, chunk, remaining == 0)
            } else {
                carried.extend_from_slice(chunk);
                step(&mut decoder, &carried, remaining == 0)
            };
            sink(&decoder.out)
        })?;
        Ok(decoder.is_damaged)
    }
}

/// Each step decodes into `out`, and returns the input that has to wait for the next chunk.
#[derive(Default)]
struct Decoder {
    out: Vec<u8>,
    is_damaged: bool,
    /// Base64 symbols and padding decoded so far, modulo 4.
    symbols: usize,
}

/// The longest soft line break that is looked for: `=`, padding and a line end.
const LONGEST_ESCAPE: usize = 80;

impl Decoder {
    fn base64(&mut self, input: &[u8], is_last: bool) -> Vec<u8> {
        let mut whole = input;
        let mut carried = Vec::new();
        if !is_last {
            let after_padding = memchr::memrchr(b'=', input).map_or(0, |at| at + 1);
            for _ in 0..count_visible(&input[after_padding..]) % 4 {
                let at = whole.iter().rposition(|byte| *byte > b' ').unwrap_or(0);
                carried.insert(0, whole[at]);
                whole = &whole[..at];
            }
        }
        let is_symbol = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
        if !carried.iter().all(is_symbol)
            || base64::MIME.decode_append(whole, &mut self.out).is_err()
        {
            self.is_damaged = true;
            let symbols: Vec<u8> = input.iter().copied().filter(is_symbol).collect();
            return self.base64(&symbols, is_last);
        }
        self.symbols = (self.symbols + count_visible(whole)) % 4;
        self.is_damaged |= is_last && self.symbols != 0;
        carried
    }

    /// Unlike RFC 2045 and like Chromium, this keeps spaces at the end of a line, and raw bytes.
    fn quoted_printable(&mut self, input: &[u8], is_last: bool) -> Vec<u8> {
        self.out.reserve(input.len() + RUN);
        let mut rest = input;
        while let Some(at) = copy_until(b'=', rest, &mut self.out) {
            let after = &rest[at + 1..];
            rest = match after {
                [b'\r', b'\n', next_line @ ..] => next_line,
                _ if !is_last && after.len() < LONGEST_ESCAPE => return rest[at..].to_vec(),
                _ => &after[self.unescape(&after[..after.len().min(LONGEST_ESCAPE)])..],
            };
        }
        Vec::new()
    }

    /// Decodes what follows an `=`, and returns how many bytes that took.
    fn unescape(&mut self, after: &[u8]) -> usize {
        let digit = |at: usize| char::from(*after.get(at)?).to_digit(16);
        if let (Some(high), Some(low)) = (digit(0), digit(1)) {
            self.out.push((high * 16 + low) as u8);
            return 2;
        }
        let padding = indent_len(after);
        match line_end_len(&after[padding..]) {
            0 if !after.is_empty() => {
                self.is_damaged = true;
                self.out.push(b'=');
                0
            }
            line_end => padding + line_end,
        }
    }
}

/// So many bytes are searched and copied at once.
const RUN: usize = size_of::<u128>();

/// Copies `input` up to the first `stop`, and says where that is. Escapes lie so close together that
/// this is a third quicker than `memchr` and a copy.
fn copy_until(stop: u8, input: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    const ONES: u128 = u128::from_ne_bytes([1; RUN]);
    let ((runs, rest), start) = (input.as_chunks::<RUN>(), out.len());
    for run in runs {
        out.extend_from_slice(run);
        // A stop becomes a zero, and the first zero is the first byte whose top bit is set below.
        let bytes = u128::from_le_bytes(*run) ^ (ONES * u128::from(stop));
        let zeros = bytes.wrapping_sub(ONES) & !bytes & (ONES << 7);
        if zeros != 0 {
            out.truncate(out.len() - RUN + zeros.trailing_zeros() as usize / 8);
            return Some(out.len() - start);
        }
    }
    let found = rest.iter().position(|byte| *byte == stop);
    out.extend_from_slice(&rest[..found.unwrap_or(rest.len())]);
    found.map(|_| out.len() - start)
}

/// Counts in bytes, 255 at most at a time, which lets the compiler vectorise the loop.
fn count_visible(bytes: &[u8]) -> usize {
    let count =
        |block: &[u8]| block.iter().map(|byte| u8::from(*byte > b' ')).fold(0, u8::wrapping_add);
    bytes.chunks(224).map(|block| usize::from(count(block))).sum()
}
