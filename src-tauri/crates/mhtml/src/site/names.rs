//! File names that are short, readable, the same on every run, and valid and unique on any disk.
//! Only letters and digits come from the archive.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::archive::Contents;
use crate::base::text::caseless_name;
use crate::resolve::Resolver;

const LONGEST_STEM: usize = 40;
/// Names have no ASCII that needs encoding, and all else is encoded whatever the set.
const IN_URL: &AsciiSet = CONTROLS;

#[derive(Debug)]
pub struct Names {
    /// The root page's, or that of the page that we generate in its place.
    pub index: String,
    parts: Vec<String>,
}

impl Names {
    /// Names every part, keeping clear of the `existing` names.
    pub fn new(
        contents: &Contents,
        resolver: &Resolver,
        existing: impl Iterator<Item = String>,
    ) -> Self {
        let mut taken = Taken(existing.map(|name| (caseless_name(&name), 1)).collect());
        let index = taken.claim("index", "html");
        let name = |part: usize| {
            if part == contents.root && contents.has_root_page() {
                return index.clone();
            }
            let format = contents.format(part);
            let stem = stem(&wished_name(contents, resolver, part));
            taken.claim(
                if stem.is_empty() { format.category.name() } else { &stem },
                format.extension,
            )
        };
        let parts = (0..contents.len()).map(name).collect();
        Self { index, parts }
    }

    pub fn of(&self, part: usize) -> &str {
        &self.parts[part]
    }

    pub fn url_of(&self, part: usize) -> String {
        utf8_percent_encode(self.of(part), IN_URL).collect()
    }
}

/// Each folded name in use, with the last suffix that was tried after it.
struct Taken(HashMap<String, usize>);

impl Taken {
    fn claim(&mut self, stem: &str, extension: &str) -> String {
        let mut name = format!("{stem}.{extension}");
        let first_key = caseless_name(&name);
        let mut suffix = 1;
        if let Some(last) = self.0.get(&first_key) {
            suffix = *last;
            loop {
                suffix += 1;
                name = format!("{stem}-{suffix}.{extension}");
                if !self.0.contains_key(&caseless_name(&name)) {
                    break;
                }
            }
            self.0.insert(caseless_name(&name), 1);
        }
        self.0.insert(first_key, suffix);
        name
    }
}

fn wished_name(contents: &Contents, resolver: &Resolver, part: usize) -> String {
    let from_location = || {
        let url = resolver
            .location(part)
            .filter(|url| !matches!(url.scheme(), "cid" | "data" | "about" | "blob"))?;
        let segment =
            url.path().rsplit('/').find(|segment| !segment.is_empty()).or(url.host_str())?;
        Some(percent_decode_str(segment).decode_utf8_lossy().into_owned())
    };
    let from_name = || {
        let name = contents.header_text(contents.mime_part(part).name.as_ref()?);
        name.rsplit(['/', '\\']).next().map(str::to_owned)
    };
    from_location().or_else(from_name).unwrap_or_default()
}

fn stem(wished: &str) -> String {
    let has_extension = |(stem, extension): &(&str, &str)| !stem.is_empty() && extension.len() <= 5;
    let wished = wished.rsplit_once('.').filter(has_extension).map_or(wished, |(stem, _)| stem);
    let words =
        wished.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let joined = words.flat_map(|word| ['-'].into_iter().chain(word.chars()));
    let stem: String = joined.skip(1).take(LONGEST_STEM).collect();
    let stem = stem.trim_end_matches('-');
    if is_windows_device(stem) { format!("{stem}_") } else { stem.to_owned() }
}

fn is_windows_device(stem: &str) -> bool {
    let lower = stem.to_ascii_lowercase();
    let is_port = |prefix| {
        lower
            .strip_prefix(prefix)
            .is_some_and(|n| n.chars().count() == 1 && n.starts_with(char::is_numeric))
    };
    matches!(lower.as_str(), "con" | "prn" | "aux" | "nul") || is_port("com") || is_port("lpt")
}
