//! Makes parts of the pictures, fonts and style sheets that a page has as `data:` URLs in base64.
//!
//! One such URL can be most of a large file, and a parser holds a whole tag in memory. So each is replaced
//! with a short stand-in before the page is parsed. Where a stand-in turns out to be a reference it becomes
//! the address of a part, and anywhere else, such as in a sample of code, the URL is put back.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use memchr::memmem::Finder;
use sha2::{Digest, Sha256};

use crate::base::source::{ByteSink, CHUNK, Source, Span, span_len};
use crate::mime::write::{Label, Parts};
use crate::unwrap::job::Job;
use crate::{Limit, Result};

const SCHEME: &[u8] = b"data:";
const BASE64: &[u8] = b";base64,";
/// In bytes, from the scheme to the word `base64`.
const LONGEST_TYPE: u64 = 120;
/// The digits of a stand-in's number.
const DIGITS: usize = 12;
/// What may follow a whole URL.
const ENDS: &[u8] = b"\"') >,#&\\";

struct DataUrl {
    whole: Span,
    base64: Span,
    media_type: String,
    charset: String,
}

pub struct Embedded<'a> {
    page: &'a Source,
    job: &'a Job<'a>,
    /// Tells the parts of this page from those of its frames.
    page_number: usize,
    /// What each stand-in starts with. No page can know it.
    prefix: String,
    urls: RefCell<Vec<DataUrl>>,
    /// The first URL with each content, and the number of its part. A page repeats its icons many times.
    parts: RefCell<HashMap<Vec<u8>, (usize, usize)>>,
}

impl<'a> Embedded<'a> {
    pub fn new(page: &'a Source, page_number: usize, job: &'a Job) -> Self {
        let prefix = format!("Z{:016x}", RandomState::new().hash_one(0));
        Self { page, job, page_number, prefix, urls: RefCell::default(), parts: RefCell::default() }
    }

    /// Writes the page with stand-ins.
    pub fn shorten(&self, out: &mut ByteSink) -> Result<()> {
        let (needle, mut copied, mut searched) = (Finder::new(BASE64), 0, 0);
        while let Some(at) = self.page.find(&needle, searched)? {
            self.job.progress.advance(0)?;
            searched = at + BASE64.len() as u64;
            let Some(url) = self.url_around(copied, at)? else { continue };
            self.page.stream(&(copied..url.whole.start), out)?;
            (copied, searched) = (url.whole.end, url.whole.end);
            let number = self.urls.borrow().len();
            self.job.limits.check(Limit::Parts, number as u64)?;
            self.urls.borrow_mut().push(url);
            out(format!("{}{number:0DIGITS$}", self.prefix).as_bytes())?;
        }
        self.page.stream(&(copied..self.page.len()), out)
    }

    /// The URL that has the word `base64` at `at`, if it is well formed and holds no page.
    fn url_around(&self, earliest: u64, at: u64) -> Result<Option<DataUrl>> {
        let from = earliest.max(at.saturating_sub(LONGEST_TYPE));
        let before = self.page.head(&(from..at), usize::MAX)?;
        let Some(start) = memchr::memmem::rfind(&before, SCHEME) else { return Ok(None) };
        let stated = String::from_utf8_lossy(&before[start + SCHEME.len()..]).to_ascii_lowercase();
        let is_plain = stated.chars().all(|c| c.is_ascii_alphanumeric() || "/+-._;= ".contains(c));
        if !is_plain || stated.contains("html") {
            return Ok(None);
        }
        let Some(base64) = self.base64_from(at + BASE64.len() as u64)? else { return Ok(None) };
        let mut fields = stated.split(';').map(str::trim);
        Ok(Some(DataUrl {
            whole: from + start as u64..base64.end,
            base64,
            media_type: fields.next().unwrap_or_default().to_owned(),
            charset: fields
                .find_map(|one| one.strip_prefix("charset="))
                .unwrap_or_default()
                .to_owned(),
        }))
    }

    /// `None` if there is none, or if it goes on after a line end or an escape.
    fn base64_from(&self, start: u64) -> Result<Option<Span>> {
        let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
        let (mut end, mut step) = (start, 1024);
        while end < self.page.len() {
            let window = self.page.head(&(end..self.page.len()), step)?;
            let len = window.iter().take_while(|byte| is_digit(byte)).count();
            end += len as u64;
            if len < window.len() {
                let next = self.page.head(&(end..self.page.len()), 2)?;
                let is_whole =
                    next.first().is_some_and(|byte| ENDS.contains(byte)) && next != b"&#";
                return Ok((is_whole && end > start).then_some(start..end));
            }
            step = CHUNK.min(4 * step);
        }
        Ok(None)
    }

    pub fn is_in(&self, text: &str) -> bool {
        text.contains(&self.prefix)
    }

    /// `text`, which is made of references, with the address of a part for each stand-in.
    pub fn with_addresses(&self, text: &str) -> Result<String> {
        let mut pieces = text.split(&self.prefix);
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for (number, rest) in pieces.filter_map(|piece| piece.split_at_checked(DIGITS)) {
            if let Some(part) = number.parse().ok().map(|url| self.part_for(url)).transpose()? {
                result += &format!("cid:{}", self.content_id(part));
            }
            result += rest;
        }
        Ok(result)
    }

    fn part_for(&self, url: usize) -> Result<usize> {
        let whole = self.urls.borrow().get(url).map(|url| url.whole.clone()).unwrap_or_default();
        let mut hasher = Sha256::new();
        self.page.stream(&whole, &mut |bytes| {
            hasher.update(bytes);
            Ok(())
        })?;
        let mut parts = self.parts.borrow_mut();
        let next = parts.len() + 1;
        Ok(parts.entry(hasher.finalize().to_vec()).or_insert((next, url)).0)
    }

    fn content_id(&self, part: usize) -> String {
        format!("embedded-{part}@page-{}", self.page_number)
    }

    /// Writes `shortened` with the URL in place of each stand-in that is left.
    pub fn restore(&self, shortened: &Source, out: &mut ByteSink) -> Result<()> {
        let (needle, mut copied) = (Finder::new(&self.prefix), 0);
        while let Some(at) = shortened.find(&needle, copied)? {
            shortened.stream(&(copied..at), out)?;
            let start = at + self.prefix.len() as u64;
            let digits = shortened.head(&(start..shortened.len()), DIGITS)?;
            let number = String::from_utf8_lossy(&digits).parse::<usize>().ok();
            if let Some(url) =
                number.and_then(|number| Some(self.urls.borrow().get(number)?.whole.clone()))
            {
                self.page.stream(&url, out)?;
            }
            copied = start + digits.len() as u64;
        }
        shortened.stream(&(copied..shortened.len()), out)
    }

    /// Adds the parts that have been given an address.
    pub fn add_parts(&self, out: &mut Parts) -> Result<()> {
        let (urls, mut parts) =
            (self.urls.borrow(), Vec::from_iter(self.parts.take().into_values()));
        parts.sort_unstable();
        for (part, url) in parts {
            let Some(DataUrl { base64, media_type, charset, .. }) = urls.get(url) else { continue };
            let content_id = &self.content_id(part);
            self.job.progress.advance(span_len(base64))?;
            out.add_base64(Label { media_type, charset, content_id, ..Label::default() }, |out| {
                self.page.stream(base64, out)?;
                // A URL may do without the padding.
                out(&b"==="[..(span_len(base64).wrapping_neg() % 4) as usize])
            })?;
        }
        Ok(())
    }
}
