//! What a page states about itself for programs, in meta tags and in JSON-LD.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::markup::NodeRef;
use crate::reading::text::words;

/// Of schema.org's types, those whose names end so are the page itself and not a thing in it.
const WORKS: [&str; 8] =
    ["Article", "Posting", "Page", "Recipe", "HowTo", "Report", "Question", "Episode"];
/// So many values of one list, such as the authors, are read.
pub const MOST_NAMES: usize = 16;

#[derive(Default)]
pub struct Stated<'a> {
    /// The contents of the meta tags, by their names in lower case.
    metas: BTreeMap<String, Vec<&'a str>>,
    /// The things that JSON-LD describes, without those that they hold.
    things: Vec<Value>,
}

impl<'a> Stated<'a> {
    pub fn note_meta(&mut self, meta: NodeRef<'a>) {
        let Some(content) = meta.get("content").filter(|content| !content.trim().is_empty()) else {
            return;
        };
        for name in ["name", "property", "itemprop"].iter().filter_map(|name| meta.get(name)) {
            self.metas.entry(name.to_ascii_lowercase()).or_default().push(content);
        }
    }

    pub fn note_linked_data(&mut self, json: &str) {
        let mut waiting = Vec::from_iter(serde_json::from_str(json).ok());
        while let Some(value) = waiting.pop() {
            match value {
                Value::Array(all) => waiting.extend(all.into_iter().rev()),
                Value::Object(mut thing) => {
                    waiting
                        .extend(["mainEntity", "@graph"].iter().filter_map(|it| thing.remove(*it)));
                    self.things.push(thing.into());
                }
                _ => {}
            }
        }
    }

    /// The contents of the meta tags with this name.
    pub fn all(&self, name: &str) -> impl Iterator<Item = String> {
        self.metas.get(name).into_iter().flatten().map(|content| words(content))
    }

    /// The first content for each of these names, which have spaces between them.
    pub fn metas(&self, names: &str) -> impl Iterator<Item = String> {
        names.split(' ').filter_map(|name| self.all(name).next())
    }

    /// The name and the first content of each meta tag, in the order of the names.
    pub fn every_meta(&self) -> impl Iterator<Item = (&str, &str)> {
        self.metas.iter().filter_map(|(name, contents)| Some((name.as_str(), *contents.first()?)))
    }

    /// A property of the page in JSON-LD. A person or a company is given by name.
    pub fn linked(&self, property: &str) -> Vec<String> {
        let is_work = |thing: &&Value| {
            let mut types = listed(&thing["@type"]).iter().filter_map(Value::as_str);
            types.any(|name| WORKS.iter().any(|end| name.ends_with(end)))
        };
        let value = self.things.iter().filter(is_work).find_map(|thing| thing.get(property));
        let text = |value: &Value| {
            let is_meant = |thing: &&Value| value.get("@id").is_some_and(|id| thing["@id"] == *id);
            let named =
                || value.get("name").or_else(|| self.things.iter().find(is_meant)?.get("name"));
            Some(words(&htmlize::unescape(value.as_str().or_else(|| named()?.as_str())?)))
        };
        value.map(listed).unwrap_or_default().iter().take(MOST_NAMES).filter_map(text).collect()
    }
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
