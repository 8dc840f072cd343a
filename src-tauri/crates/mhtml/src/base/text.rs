//! Streams of text: decoding bytes piece by piece, and escaping for markup.

use std::borrow::Cow;

use encoding_rs::{Decoder, DecoderResult, Encoding};
use unicode_normalization::UnicodeNormalization;

use crate::Result;

/// Receives a stream of text, piece by piece.
pub type TextSink<'a> = dyn FnMut(&str) -> Result<()> + 'a;

/// How the policy starts that each page of our making has, and by which we know such a page.
pub const POLICY_START: &str = "default-src 'none'; script-src 'none'; img-src ";

pub const BOM: &str = "\u{FEFF}";

/// encoding_rs's streaming decoder, with a count of the replacement characters that it made.
pub struct Transcoder {
    decoder: Decoder,
    text: String,
    pub malformed: u64,
}

impl Transcoder {
    pub fn new(encoding: &'static Encoding) -> Self {
        Self { decoder: encoding.new_decoder_with_bom_removal(), text: String::new(), malformed: 0 }
    }

    pub fn decode(&mut self, mut bytes: &[u8], is_last: bool) -> &str {
        self.text.clear();
        loop {
            // The decoder touches every page of spare room on each call, so keep that small.
            self.text.reserve(bytes.len() + 16);
            let (result, read) =
                self.decoder.decode_to_string_without_replacement(bytes, &mut self.text, is_last);
            bytes = &bytes[read..];
            match result {
                DecoderResult::InputEmpty => return &self.text,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    self.malformed += 1;
                    self.text.push(char::REPLACEMENT_CHARACTER);
                }
            }
        }
    }
}

/// Turns every kind of line end into LF, so that output does not depend on how a file was saved.
#[derive(Default)]
pub struct LineEnds {
    pending_returns: usize,
    text: String,
}

impl LineEnds {
    pub fn normalise<'a>(&'a mut self, text: &'a str, is_last: bool) -> &'a str {
        if self.pending_returns == 0 && memchr::memchr(b'\r', text.as_bytes()).is_none() {
            return text;
        }
        self.text.clear();
        self.text.reserve(text.len());
        let mut start = 0;
        for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
            self.push_run(&text[start..at], false);
            self.pending_returns += 1;
            start = at + 1;
        }
        self.push_run(&text[start..], is_last);
        &self.text
    }

    fn push_run(&mut self, run: &str, is_last: bool) {
        if !run.is_empty() || is_last {
            let returns = std::mem::take(&mut self.pending_returns);
            let lone_returns = if run.starts_with('\n') { 0 } else { returns };
            self.text.extend(std::iter::repeat_n('\n', lone_returns));
            self.text.push_str(run);
        }
    }
}

/// The encoding that a WHATWG label or a Windows code page, such as `cp932`, names.
pub fn encoding_for_label(label: &str) -> Option<&'static Encoding> {
    let label = label.trim_matches(['"', '\'', ' ']).to_ascii_lowercase();
    Encoding::for_label_no_replacement(label.as_bytes()).or_else(|| {
        let prefixes = ["cp", "windows", "x-cp", "x-windows", "ms", "x-ms-cp"];
        let number =
            |prefix| label.strip_prefix(prefix)?.trim_start_matches(['-', '_']).parse().ok();
        codepage::to_encoding_no_replacement(prefixes.into_iter().find_map(number)?)
    })
}

/// A key that is equal for all names that some file system takes for the same.
///
/// ```
/// assert_eq!(mhtml::caseless_name("CAFÉ"), mhtml::caseless_name("cafe\u{301}"));
/// ```
pub fn caseless_name(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.to_uppercase().to_lowercase().nfd().collect()
}

/// Text that is safe between tags and inside double quotes, in HTML and in XML.
pub fn escape(text: &str) -> Cow<'_, str> {
    htmlize::escape_attribute(text)
}

/// A superscript or a subscript: in Unicode's own digits where there are any, and else after `^` or `_`.
pub fn shifted(text: &str, is_raised: bool) -> String {
    const PLAIN: &str = "0123456789+-−=()";
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾";
    const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎";
    let (forms, sign) = if is_raised { (RAISED, '^') } else { (LOWERED, '_') };
    let form = |c: char| forms.chars().nth(PLAIN.chars().position(|plain| plain == c)?);
    match text.chars().map(form).collect() {
        // Signs such as ® and [1] stand apart as they are.
        _ if !text.contains(char::is_alphanumeric) || text.starts_with('[') => text.to_owned(),
        Some(forms) => forms,
        None if text.chars().count() == 1 => format!("{sign}{text}"),
        None => format!("{sign}({text})"),
    }
}

/// The places of the bytes that are wanted. A run without any is passed over with vector instructions.
pub fn places_of(
    bytes: &[u8],
    is_wanted: impl Fn(u8) -> bool + Copy,
) -> impl Iterator<Item = usize> {
    const RUN: usize = 16;
    let mut at = 0;
    std::iter::from_fn(move || {
        let has_none =
            |run: &[u8; RUN]| !run.iter().fold(false, |has, byte| has | is_wanted(*byte));
        while bytes[at..].first_chunk().is_some_and(has_none) {
            at += RUN;
        }
        at += bytes[at..].iter().position(|byte| is_wanted(*byte))? + 1;
        Some(at - 1)
    })
}
