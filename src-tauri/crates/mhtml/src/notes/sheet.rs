//! All notes of one archive as they stand in a file, and the merging of two such files.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::annotation::{Annotation, Edits, both, includes, united};

/// The version of the format. A file of a later one is neither read nor written.
pub const VERSION: u64 = 1;
pub const MOST_NOTES: usize = 10_000;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Sheet {
    /// Those of the file that are not ours to change.
    fields: Map<String, Value>,
    pub items: Vec<Annotation>,
    /// What stands among the items and is no object, such as the address of an annotation on the web.
    others: Vec<Value>,
    /// The notes that were removed, by their ids, so that an older copy does not bring them back.
    pub removed: BTreeMap<String, Edits>,
}

pub fn hex_digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Sheet {
    /// The error says what is wrong with the file.
    pub fn of(json: Value) -> Result<Self, String> {
        let Value::Object(mut fields) = json else { return Err("it holds no notes".to_owned()) };
        if fields
            .get("version")
            .is_some_and(|version| version.as_u64().is_none_or(|number| number > VERSION))
        {
            return Err("a later version of this program has written it".to_owned());
        }
        let Some(Value::Array(items)) = fields.remove("items") else {
            return Err("it has no list of notes".to_owned());
        };
        if items.len() > MOST_NOTES {
            return Err(format!("it has more than {MOST_NOTES} notes"));
        }
        let removed = fields.remove("removed").map(serde_json::from_value).transpose();
        let removed =
            removed.map_err(|_| "its list of removed notes is damaged")?.unwrap_or_default();
        let (mut sheet, mut taken) =
            (Self { fields, removed, ..Self::default() }, std::collections::HashSet::new());
        for item in items {
            let by_content = format!("urn:sha256:{}", hex_digest(item.to_string().as_bytes()));
            let Value::Object(item) = item else {
                sheet.others.push(item);
                continue;
            };
            let own = item.get("id").and_then(Value::as_str).map(str::to_owned);
            // Only an item that is the same as another in every field finds no id.
            if let Some(id) =
                own.into_iter().chain([by_content]).find(|id| taken.insert(id.clone()))
            {
                sheet.items.push(Annotation::of(item, id));
            }
        }
        Ok(sheet)
    }

    pub fn json(&self) -> Value {
        let mut fields = self.fields.clone();
        fields.entry("@context").or_insert("http://www.w3.org/ns/anno.jsonld".into());
        fields.entry("type").or_insert("AnnotationPage".into());
        fields.insert("version".to_owned(), VERSION.into());
        let items = self.items.iter().map(Annotation::json).chain(&self.others);
        fields.insert("items".to_owned(), items.cloned().collect());
        if !self.removed.is_empty() {
            fields.insert("removed".to_owned(), json!(self.removed));
        }
        fields.into()
    }

    /// Takes in what another copy knows. Where neither has changed a note after the other, this one counts,
    /// so that what was edited by hand stays.
    pub fn merge(&mut self, other: Self) {
        let places: HashMap<_, _> =
            self.items.iter().map(|item| item.id().to_owned()).zip(0..).collect();
        for theirs in other.items {
            match places.get(theirs.id()) {
                Some(place) => merge_item(&mut self.items[*place], theirs),
                None => self.items.push(theirs),
            }
        }
        for (id, edits) in other.removed {
            let own = self.removed.entry(id).or_default();
            *own = united(edits, own);
        }
        // A note that was changed in one copy and removed in the other stays.
        let is_removed = |item: &Annotation| {
            self.removed.get(item.id()).is_some_and(|edits| includes(edits, &item.edits()))
        };
        self.items.retain(|item| !is_removed(item));
        for (name, value) in other.fields {
            self.fields.entry(name).or_insert(value);
        }
        if self.others.is_empty() {
            self.others = other.others;
        }
    }
}

fn merge_item(own: &mut Annotation, mut theirs: Annotation) {
    let (own_edits, their_edits) = (own.edits(), theirs.edits());
    if includes(&own_edits, &their_edits) {
        return;
    }
    if includes(&their_edits, &own_edits) {
        *own = theirs;
        return;
    }
    if theirs.modified() > own.modified() {
        std::mem::swap(own, &mut theirs);
    }
    own.set_text(&both(&own.text(), &theirs.text()));
    own.set("edits", json!(united(own_edits, &their_edits)));
}
