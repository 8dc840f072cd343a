//! Tells which files of a folder a page leads to. Others were put there later, or were never the page's, and
//! must not end up in an export.
//!
//! It is enough that the page, or a file that it leads to, has the file's name anywhere. Names are compared by
//! their words, so that it does not matter how a saver escaped them.

use std::collections::HashMap;

use aho_corasick::AhoCorasick;
use encoding_rs::{Encoding, UTF_8};
use percent_encoding::percent_decode;
use unicode_normalization::UnicodeNormalization;

use super::folder::FoundFile;
use super::html::Html;
use super::message::is_script;
use crate::base::source::{CHUNK, Source};
use crate::unwrap::job::Job;
use crate::{Error, Result};

/// In bytes. A name has at most 255, and each of them may be escaped.
const LONGEST_NAME: usize = 2048;
/// The bytes by which a text is told from a picture or a font.
const HEAD_LEN: usize = 512;

/// Those of `files` that `page` leads to.
pub fn used(page: &Html, files: Vec<FoundFile>, job: &Job) -> Result<Vec<FoundFile>> {
    let mut by_words: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        by_words.entry(words(name)).or_default().push(index);
    }
    let (names, namesakes): (Vec<_>, Vec<_>) = by_words.into_iter().unzip();
    let finder = AhoCorasick::builder()
        .kind(Some(aho_corasick::AhoCorasickKind::NoncontiguousNFA))
        .build(&names);
    let finder = finder.map_err(|error| Error::broken("page's folder", error))?;
    let mut search = Search {
        finder,
        namesakes,
        found: Vec::new(),
        total: files.len(),
        legacy: page.encoding,
        job,
    };
    search.read(page.source())?;
    let mut next = 0;
    while let Some(file) = search.found.get(next).map(|index| &files[*index]) {
        next += 1;
        if search.found.len() < files.len()
            && !is_script(&file.name)
            && let Some(source) = Source::of_regular_file(&file.path)
        {
            let text = Html::new(&source, job)?;
            if !text.source().head(&(0..text.source().len()), HEAD_LEN)?.contains(&0) {
                search.read(text.source())?;
            }
        }
    }
    search.found.sort_unstable();
    let is_found = |index: &usize| search.found.binary_search(index).is_ok();
    Ok(files
        .into_iter()
        .enumerate()
        .filter(|(index, _)| is_found(index))
        .map(|(_, file)| file)
        .collect())
}

struct Search<'a> {
    finder: AhoCorasick,
    /// For each name, the files that have it and are not found yet.
    namesakes: Vec<Vec<usize>>,
    found: Vec<usize>,
    total: usize,
    legacy: &'static Encoding,
    job: &'a Job<'a>,
}

impl Search<'_> {
    fn read(&mut self, text: &Source) -> Result<()> {
        for start in (0..text.len()).step_by(CHUNK) {
            if self.found.len() == self.total {
                break;
            }
            self.job.progress.advance(0)?;
            let window = text.head(&(start..text.len()), CHUNK + LONGEST_NAME)?;
            let bytes: Vec<u8> = percent_decode(&window).collect();
            self.look_into(&UTF_8.decode_without_bom_handling(&bytes).0);
            if self.legacy != UTF_8 && !bytes.is_ascii() {
                self.look_into(&self.legacy.decode_without_bom_handling(&bytes).0);
            }
        }
        Ok(())
    }

    fn look_into(&mut self, text: &str) {
        for found in self.finder.find_overlapping_iter(&words(&htmlize::unescape_attribute(text))) {
            self.found.append(&mut self.namesakes[found.pattern()]);
        }
    }
}

/// The words of `text` in lower case, with one space before and after each.
fn words(text: &str) -> String {
    let composed: String = if text.is_ascii() { text.into() } else { text.nfc().collect() };
    let mut words = String::from(" ");
    for word in composed.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        words.push_str(word);
        words.push(' ');
    }
    words.to_lowercase()
}
