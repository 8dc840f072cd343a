//! What an archive lacks, and what had to be repaired or guessed.

use std::collections::{HashSet, VecDeque};

use serde::Serialize;
use url::Url;

use crate::archive::{Category, CharsetOrigin, Contents, OfficeData};
use crate::rewrite::Findings;
use crate::{Limit, Result, Warning, WarningKind};

/// What an archive lacks, and what had to be repaired or guessed.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Health {
    /// Resources that a page or style sheet asks for and that were never saved, each once.
    pub missing: Vec<Missing>,
    /// How many scripts, event handlers and `javascript:` links were removed.
    pub scripts: u64,
    /// Repairs, guesses and losses, in the order of their parts.
    pub warnings: Vec<Warning>,
    /// How each text part was decoded.
    pub texts: Vec<TextPart>,
    /// Parts with Office macros or embedded objects.
    pub office: Vec<OfficePart>,
}

/// A resource that was never saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Missing {
    /// Its address: absolute, unless the archive gives no base.
    pub url: String,
    /// The host in that address, if it has one.
    pub host: Option<String>,
    /// What it was wanted as.
    pub category: Category,
    /// The first part that asks for it.
    pub part: usize,
}

/// How a text part was decoded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TextPart {
    /// The part's index.
    pub part: usize,
    /// The charset, by its WHATWG name.
    pub charset: String,
    /// Where that charset came from.
    pub charset_origin: CharsetOrigin,
    /// U+FFFD that the source holds: damage from before the archive was saved.
    pub replacements_in_source: u64,
    /// U+FFFD that decoding made: a wrong charset, or damage to the archive.
    pub replacements_made: u64,
}

/// A part in which Office keeps active content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OfficePart {
    /// The part's index.
    pub part: usize,
    /// What it can hold.
    pub holds: OfficeData,
}

impl Health {
    /// Whether content may be lost or wrong. Resources that were never saved do not count: nearly
    /// every saved page lacks a font or a picture that it did not use.
    pub fn is_damaged(&self) -> bool {
        self.warnings.iter().any(|warning| warning.kind.is_damage())
    }

    /// Sums up the `findings`, which are in the order of their parts. `None` is a page of ours.
    pub(super) fn new(
        contents: &Contents,
        findings: Vec<(Option<usize>, Findings)>,
    ) -> Result<Self> {
        check_nesting(contents, &findings)?;
        let mut health = Self { warnings: contents.warnings(), ..Self::default() };
        let mut is_first = first_mentions(&findings).into_iter();
        for (own, found) in findings {
            let part = own.unwrap_or(contents.root);
            health.scripts += found.scripts;
            health.warnings.extend(found.warnings);
            for (url, category) in found.missing {
                if is_first.next() != Some(true) {
                    continue;
                }
                let host = Url::parse(&url).ok().and_then(|url| url.host_str().map(str::to_owned));
                health.missing.push(Missing { url, host, category, part });
            }
            if own.is_some()
                && let Some(facts) = found.text
            {
                let charset = contents.charset(part)?;
                health.texts.push(TextPart {
                    part,
                    charset: charset.encoding.name().to_owned(),
                    charset_origin: charset.origin,
                    replacements_in_source: facts.replacements_in_source,
                    replacements_made: facts.replacements_made,
                });
            }
        }
        let is_other = |part: &usize| contents.format(*part).category != Category::Image;
        let office = |part| Some(OfficePart { part, holds: contents.office_data(part)? });
        health.office = (0..contents.len()).filter(is_other).filter_map(office).collect();
        if contents.is_blank(contents.root)? {
            health.warnings.push(Warning::new(WarningKind::EmptyPage, Some(contents.root)));
        }
        health.warnings.sort();
        health.warnings.dedup();
        Ok(health)
    }
}

/// Whether each missing address is named for the first time. They can be many, so none is copied.
fn first_mentions(findings: &[(Option<usize>, Findings)]) -> Vec<bool> {
    let mut seen = HashSet::new();
    let missing = findings.iter().flat_map(|(_, found)| &found.missing);
    missing.map(|(url, _)| seen.insert(url)).collect()
}

/// Holds the shortest chain of frames and imports to each part against the limit.
fn check_nesting(contents: &Contents, findings: &[(Option<usize>, Findings)]) -> Result<()> {
    let mut reached = HashSet::from([contents.root]);
    let mut queue = VecDeque::from([(contents.root, 0)]);
    while let Some((part, depth)) = queue.pop_front() {
        contents.limits.check(Limit::FrameDepth, depth)?;
        if let Ok(at) = findings.binary_search_by_key(&Some(part), |(part, _)| *part) {
            let used = findings[at].1.uses.iter().filter(|(used, _)| reached.insert(*used));
            queue.extend(used.map(|(used, _)| (*used, depth + 1)));
        }
    }
    Ok(())
}
