//! What was looked for, and what was found.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::Warning;

/// Of each kind, so many are listed. The rest are counted.
const MOST_LISTED: usize = 200;
/// In characters.
const LONGEST_VALUE: usize = 200;

/// What [`Archive::privacy`](crate::Archive::privacy) has found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Privacy {
    /// Each kind that was looked for, also if there is none of it.
    pub looked_for: Vec<Sought>,
    /// By their kinds, and at most 200 of each.
    pub findings: Vec<Finding>,
    /// About the pages that could not be examined.
    pub warnings: Vec<Warning>,
}

/// One kind of thing that was looked for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sought {
    /// Which kind.
    pub kind: FindingKind,
    /// The same in words, as a heading.
    pub name: String,
    /// How many different ones were found.
    pub count: usize,
}

/// One thing that the archive would give away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The index of the first part that has it, or `None` for the archive's own headers.
    pub part: Option<usize>,
    /// Its start, on one line. It comes from the archive, so escape it before showing it.
    pub value: String,
}

/// What a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// An e-mail address that no page shows.
    EmailAddress,
    /// A value that is named as a token, a key or a password, or that has the form of a well-known one.
    Token,
    /// The value of a field that is hidden, or of a password.
    HiddenField,
    /// The path of a user's own folder.
    LocalPath,
    /// Someone who wrote, saved or reviewed a document of Office, or their company.
    Author,
    /// A comment in a document of Office.
    Comment,
    /// Text that was deleted with changes tracked.
    DeletedText,
    /// The latitude and the longitude that a photo states.
    PhotoPlace,
    /// A saved frame or a sheet of a workbook that is hidden.
    HiddenFrame,
    /// Text that a page hides, or a comment or a script's data in its markup.
    HiddenText,
    /// A part that no page leads to.
    UnusedPart,
}

const NAMES: [(FindingKind, &str); 11] = [
    (FindingKind::EmailAddress, "E-mail addresses"),
    (FindingKind::Token, "Tokens and keys"),
    (FindingKind::HiddenField, "Values of hidden fields"),
    (FindingKind::LocalPath, "Local paths with a user’s name"),
    (FindingKind::Author, "Authors in Office"),
    (FindingKind::Comment, "Comments in Office"),
    (FindingKind::DeletedText, "Deleted text"),
    (FindingKind::PhotoPlace, "Places in photos"),
    (FindingKind::HiddenFrame, "Hidden frames and sheets"),
    (FindingKind::HiddenText, "Hidden text"),
    (FindingKind::UnusedPart, "Parts that nothing uses"),
];

#[derive(Default)]
pub struct Findings(BTreeMap<FindingKind, (HashSet<String>, Vec<Finding>)>);

impl Findings {
    /// Takes each value once, and none that is empty.
    pub fn add(&mut self, kind: FindingKind, part: Option<usize>, value: &str) {
        let spaced = value.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        let value = spaced.take(LONGEST_VALUE).collect::<String>().trim_end().to_owned();
        let (known, listed) = self.0.entry(kind).or_default();
        if !value.is_empty() && known.insert(value.clone()) && listed.len() < MOST_LISTED {
            listed.push(Finding { kind, part, value });
        }
    }

    pub fn finish(self, warnings: Vec<Warning>) -> Privacy {
        let count = |kind| self.0.get(&kind).map_or(0, |(known, _)| known.len());
        let looked_for = NAMES
            .map(|(kind, name)| Sought { kind, name: name.to_owned(), count: count(kind) })
            .into();
        Privacy {
            looked_for,
            findings: self.0.into_values().flat_map(|(_, listed)| listed).collect(),
            warnings,
        }
    }
}
