//! A note as W3C's Web Annotation (<https://www.w3.org/TR/annotation-model/>). Fields that we do not know are kept.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};

use chrono::{DateTime, SecondsFormat};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::note::{Note, Passage, View};
use crate::Quote;
use crate::base::is_unseen;

/// In characters. More of another program's context would only cost time.
const LONGEST_CONTEXT: usize = 256;

/// Names this run of the program among those that have changed a note.
static WRITER: LazyLock<String> = LazyLock::new(|| format!("{:012x}", random() >> 16));

/// How often each writer has changed a note. Of two copies, one is the later if it is behind in no count.
pub type Edits = BTreeMap<String, u64>;

pub fn includes(later: &Edits, earlier: &Edits) -> bool {
    earlier.iter().all(|(writer, count)| later.get(writer) >= Some(count))
}

pub fn united(mut one: Edits, other: &Edits) -> Edits {
    for (writer, count) in other {
        let own = one.entry(writer.clone()).or_default();
        *own = (*own).max(*count);
    }
    one
}

pub fn with_one_more(mut edits: Edits) -> Edits {
    let count = edits.entry(WRITER.clone()).or_default();
    *count = count.saturating_add(1);
    edits
}

fn random() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}

fn now() -> String {
    let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let time = DateTime::from_timestamp(since.as_secs().cast_signed(), 0).unwrap_or_default();
    time.to_rfc3339_opts(SecondsFormat::Secs, true)
}

/// A random UUID (RFC 9562, version 4).
fn new_id() -> String {
    let digits = format!("{:016x}{:016x}", random(), random());
    let [a, b, c, d, e] = [0..8, 8..12, 13..16, 17..20, 20..32].map(|range| &digits[range]);
    format!("urn:uuid:{a}-{b}-4{c}-8{d}-{e}")
}

/// The model allows one value wherever it allows a list.
fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(all) => all,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

fn parsed<T: DeserializeOwned + Default>(value: &Value) -> T {
    T::deserialize(value).unwrap_or_default()
}

/// Text from a file, without what could drive a terminal or turn the text around it.
fn plain(value: &Value) -> String {
    let text = value.as_str().unwrap_or_default().replace("\r\n", "\n");
    text.replace(|c| is_unseen(c) && c != '\n' && c != '\t', "")
}

fn is_comment(body: &Value) -> bool {
    body["value"].is_string() && body["purpose"] != "tagging"
}

/// It is always a JSON object with an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation(Value);

impl Annotation {
    pub fn new(note: &Note, file_name: &str, sha256: Option<&str>) -> Self {
        let mut target = json!({ "source": file_name });
        let mut own =
            json!({ "id": new_id(), "type": "Annotation", "created": now(), "sha256": sha256 });
        if let Some(Passage {
            quote: Quote { exact, prefix, suffix, position }, least_fit, ..
        }) = &note.passage
        {
            target["selector"] = json!([
                { "type": "TextQuoteSelector", "exact": exact, "prefix": prefix, "suffix": suffix, "leastFit": least_fit },
                { "type": "TextPositionSelector", "start": position, "end": position.saturating_add(exact.chars().count()) },
            ]);
            (own["colour"], own["view"], own["section"]) =
                (json!(note.colour), json!(note.view), json!(note.section));
        }
        own["target"] = target;
        let mut annotation = Self(own);
        annotation.set_text(&note.text);
        annotation
    }

    /// `id` is for one that has none of its own, or shares that with another.
    pub fn of(mut fields: serde_json::Map<String, Value>, id: String) -> Self {
        fields.insert("id".to_owned(), id.into());
        Self(fields.into())
    }

    pub fn json(&self) -> &Value {
        &self.0
    }

    pub fn id(&self) -> &str {
        self.0["id"].as_str().unwrap_or_default()
    }

    /// That of the archive when the note was made.
    pub fn sha256(&self) -> Option<&str> {
        self.0["sha256"].as_str()
    }

    pub fn edits(&self) -> Edits {
        parsed(&self.0["edits"])
    }

    pub fn modified(&self) -> &str {
        self.0["modified"].as_str().unwrap_or_default()
    }

    pub fn set(&mut self, field: &str, value: Value) {
        self.0[field] = value;
    }

    /// Counts a change that comes after all of `edits`.
    pub fn touch(&mut self, edits: &Edits) {
        self.set("edits", json!(with_one_more(united(self.edits(), edits))));
        self.set("modified", now().into());
    }

    /// For an archive that has been renamed.
    pub fn set_source(&mut self, file_name: &str) {
        if self.sha256().is_some() && self.0["target"]["source"].is_string() {
            self.0["target"]["source"] = file_name.into();
        }
    }

    pub fn text(&self) -> String {
        let comments =
            each(&self.0["body"]).iter().filter(|body| is_comment(body)).map(|body| &body["value"]);
        comments.chain(each(&self.0["bodyValue"])).map(plain).collect::<Vec<_>>().join("\n\n")
    }

    pub fn set_text(&mut self, text: &str) {
        let (comments, mut others): (Vec<_>, Vec<_>) =
            each(&self.0["body"]).iter().cloned().partition(is_comment);
        if !text.is_empty() {
            let mut comment =
                comments.into_iter().next().unwrap_or(json!({ "type": "TextualBody" }));
            comment["value"] = text.into();
            others.insert(0, comment);
        }
        self.set("body", others.into());
        self.0.as_object_mut().map(|fields| fields.remove("bodyValue"));
        if matches!(self.0["motivation"].as_str(), None | Some("highlighting" | "commenting")) {
            self.set(
                "motivation",
                if text.is_empty() { "highlighting" } else { "commenting" }.into(),
            );
        }
    }

    /// `sha256` is that of the archive as it is now.
    pub fn note(&self, sha256: Option<&str>) -> Note {
        let selectors =
            || each(&self.0["target"]).iter().flat_map(|target| each(&target["selector"]));
        let of_type = |kind: &str| selectors().find(|selector| selector["type"] == kind);
        let passage = of_type("TextQuoteSelector").map(|selector| {
            let prefix = plain(&selector["prefix"]);
            let quote = Quote {
                exact: plain(&selector["exact"]),
                prefix: prefix
                    .chars()
                    .skip(prefix.chars().count().saturating_sub(LONGEST_CONTEXT))
                    .collect(),
                suffix: plain(&selector["suffix"]).chars().take(LONGEST_CONTEXT).collect(),
                position: of_type("TextPositionSelector")
                    .map_or(0, |selector| parsed(&selector["start"])),
            };
            let least_fit = parsed::<Option<u16>>(&selector["leastFit"]).map(usize::from);
            Passage {
                quote,
                least_fit,
                is_of_same_file: sha256.is_some() && sha256 == self.sha256(),
            }
        });
        let optional = |field: &str| Some(plain(&self.0[field])).filter(|text| !text.is_empty());
        Note {
            id: self.id().to_owned(),
            passage: passage.filter(|passage| !passage.quote.exact.trim().is_empty()),
            text: self.text(),
            colour: parsed(&self.0["colour"]),
            view: parsed::<View>(&self.0["view"]),
            section: optional("section"),
            created: optional("created"),
        }
    }
}

/// One text that has all that two writers have written.
pub fn both(newer: &str, older: &str) -> String {
    if newer.contains(older) {
        newer.to_owned()
    } else if older.contains(newer) {
        older.to_owned()
    } else {
        format!("{older}\n\n{newer}")
    }
}
