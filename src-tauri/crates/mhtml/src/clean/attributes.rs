//! The attributes of one element of a clean copy.

use super::address;
use super::allowed::{Value, is_namespace, value_of};
use super::blank::blank_for;
use super::css::Css;
use super::draft::{Draft, Kind};
use super::drawings::decoded;
use super::language::{is_path, is_plain};
use super::naming::Naming;
use super::selector::least_value;
use super::values::{NOTHING, fragment};
use crate::Result;
use crate::markup::{Attribute, NodeRef};
use crate::reading::conventions::TEX_ATTRIBUTES;
use crate::reading::known_names::{is_known_attribute, is_language};
use crate::reading::sight::Sight;
use crate::resolve::srcset;
use crate::rewrite::DEAD_END;

/// Inside a formula these have its letters and its TeX.
const OF_FORMULAS: [&str; 5] =
    ["alttext", "data-c", "data-mml-node", "data-mathml", "data-formula-type"];
/// The fields of these types do not show their value.
const WITH_UNSEEN_VALUE: [&str; 5] = ["checkbox", "radio", "hidden", "image", "file"];

pub struct Attributes<'a> {
    pub draft: &'a Draft,
    pub css: &'a Css<'a>,
    pub naming: &'a Naming<'a>,
}

impl Attributes<'_> {
    pub fn of(&self, node: NodeRef, is_in_formula: bool) -> Result<Vec<Attribute>> {
        let mut kept = Vec::new();
        for (name, value) in node.attributes() {
            let key = Attribute::new(name, "").key().into_owned();
            let own = match self.for_any(node, &key, value, is_in_formula)? {
                None if self.draft.sight(node) == Sight::Shown => {
                    self.for_shown(node, &key, value, is_in_formula)?
                }
                own => own,
            };
            let new = own.or_else(|| self.for_selectors(&key, value));
            // Its prefix is of no use without the namespace that it stands for.
            let name = if name.ends_with(":href") { "href" } else { name };
            if !(name == "href" && kept.iter().any(|one: &Attribute| one.name == name)) {
                kept.extend(new.map(|value| Attribute::new(name, value)));
            }
        }
        Ok(kept)
    }

    /// What a hidden element may have too, since the look of others can depend on it.
    fn for_any(
        &self,
        node: NodeRef,
        key: &str,
        value: &str,
        is_in_formula: bool,
    ) -> Result<Option<String>> {
        let (sight, words) = (self.draft.sight(node), self.css.values.words);
        Ok(match (key, value_of(key)) {
            ("class", _) => Some(self.naming.classes(value, sight, is_in_formula))
                .filter(|kept| !kept.is_empty()),
            ("id", _) => self.naming.id(value, sight),
            ("style", _) => Some(self.css.attribute_of(node)?).filter(|css| !css.is_empty()),
            ("xmlns", _) => is_namespace(value).then(|| value.to_owned()),
            ("name", _) if matches!(node.kind(), "slot" | "map" | "frame") => {
                Some(words.out_of_name(value).into())
            }
            ("slot", _) => Some(words.out_of_name(value).into()),
            (_, Some(Value::Plain)) if is_plain(value) => Some(value.to_owned()),
            // An attribute such as `hidden` works with any value.
            (_, Some(Value::Plain)) if !self.css.needs.tests.contains_key(key) => {
                Some(String::new())
            }
            _ => None,
        })
    }

    fn for_shown(
        &self,
        node: NodeRef,
        key: &str,
        value: &str,
        is_in_formula: bool,
    ) -> Result<Option<String>> {
        let (values, kind) = (&self.css.values, node.kind());
        let words = values.words;
        let amount = || (is_plain(value) && !words.are_in(value)).then(|| value.to_owned());
        Ok(match (key, value_of(key)) {
            ("href", _) if matches!(kind, "a" | "area") => Some(self.link(node, value)?),
            ("href", _) if let Some(id) = value.strip_prefix('#') => Some(fragment(id, words)),
            ("href", _) if matches!(kind, "image" | "feimage" | "use") => {
                values.resources.file(value)?
            }
            ("target", _) if node.get("href").is_some_and(|href| href.starts_with("cid:")) => {
                Some(words.out_of_name(value).into())
            }
            ("name", _) if kind == "a" && self.naming.is_target(value) => {
                Some(words.out_of_name(value).into())
            }
            ("src" | "srcdoc", _) if matches!(kind, "iframe" | "frame") => {
                self.frame(node, key, value)?
            }
            ("alt", _) if self.draft.facts.placeholders.contains(&node.id) => {
                Some(blank_for(value))
            }
            ("srcset", _) => self.candidates(value)?,
            ("value", _) if matches!(kind, "li" | "progress" | "meter") => amount(),
            ("value", _)
                if self.is_read(node, key, false) && self.css.needs.masked.contains(&node.id) =>
            {
                Some("*****".to_owned())
            }
            ("value", _) if self.is_read(node, key, false) => {
                Some(words.out_of(self.draft.text(node)).into())
            }
            (_, Some(Value::Amount)) if kind == "input" && node.get("type") != Some("range") => {
                None
            }
            (_, Some(Value::Amount)) => amount(),
            (_, Some(Value::File)) => {
                Some(values.resources.file(value)?.unwrap_or(NOTHING.to_owned()))
            }
            (_, Some(Value::Outline)) => is_path(value).then(|| value.to_owned()),
            (_, Some(Value::Css)) => Some(values.written(key, value, true)?),
            (_, Some(Value::Names)) => Some(words.out_of_name(value).into()),
            (_, Some(Value::Ids)) => {
                let ids = value
                    .split_ascii_whitespace()
                    .filter(|id| self.naming.is_target(id.trim_start_matches('#')));
                Some(Vec::from_iter(ids.map(|id| words.out_of_name(id))).join(" "))
            }
            _ if self.is_read(node, key, is_in_formula) && self.may_have_name(key) => {
                Some(words.out_of(value).into())
            }
            _ if is_known_attribute(key) => {
                let is_keyword =
                    (is_plain(value) || is_language(value)) && !words.are_in_name(value);
                self.may_have_name(key)
                    .then(|| if is_keyword { value.to_owned() } else { "_".to_owned() })
            }
            _ => None,
        })
    }

    /// Whether an attribute's text is on the page, or stands for something that is. A tooltip is neither.
    fn is_read(&self, node: NodeRef, key: &str, is_in_formula: bool) -> bool {
        let facts = &self.draft.facts;
        let is_added = || {
            facts
                .added
                .get(&node.id)
                .is_some_and(|content| content.contains(&format!("attr({key}")))
        };
        let is_tex = TEX_ATTRIBUTES.contains(&key);
        match (key, node.kind()) {
            ("alt", "img" | "image" | "area" | "input") | ("label", "optgroup" | "option") => true,
            ("value", "input") => !WITH_UNSEEN_VALUE.iter().any(|kind| node.has_type(kind)),
            ("placeholder", "input" | "textarea") => {
                node.get("value").is_none_or(str::is_empty) && node.text_size() == 0
            }
            _ if self.draft.around_bars.contains(&node.id) => false,
            ("title" | "aria-label", _) if facts.labelled.contains(&node.id) => true,
            _ if is_in_formula && (is_tex || OF_FORMULAS.contains(&key)) => true,
            _ if is_tex => node.descendants().any(|inner| facts.formulas.contains_key(&inner.id)),
            _ => is_added(),
        }
    }

    fn may_have_name(&self, key: &str) -> bool {
        is_plain(key) || !self.css.values.words.are_in_name(key.trim_start_matches("data-"))
    }

    fn for_selectors(&self, key: &str, value: &str) -> Option<String> {
        // What is left of an address could still be taken for one.
        let is_address =
            matches!(key, "href" | "src" | "srcset" | "srcdoc" | "poster" | "background" | "style");
        let tests = self.css.needs.tests.get(key)?;
        if is_address || !self.may_have_name(key) {
            return None;
        }
        Some(self.css.values.words.out_of_name(&least_value(value, tests)).into())
    }

    fn link(&self, node: NodeRef, href: &str) -> Result<String> {
        let values = &self.css.values;
        let new = match href.strip_prefix('#') {
            _ if self.draft.around_bars.contains(&node.id) => None,
            Some(id) if self.naming.is_target(&decoded(id)) => Some(fragment(id, values.words)),
            Some("") => Some(href.to_owned()),
            Some(_) => None,
            None if href.starts_with("cid:") && self.draft.kind != Kind::Svg => {
                values.resources.linked(href)?
            }
            None => address::of_link(href, || self.draft.shown_text(node), values.words)
                .map(String::from),
        };
        Ok(new.unwrap_or_else(|| DEAD_END.to_owned()))
    }

    fn frame(&self, node: NodeRef, key: &str, value: &str) -> Result<Option<String>> {
        let (name, resources) = (&self.draft.name_of_box(node), self.css.values.resources);
        let width = self.draft.facts.widths.get(&node.id).copied().unwrap_or(self.draft.width);
        if key == "src" {
            resources.framed(value, name, width)
        } else {
            resources.framed_html(value, name, width).map(Some)
        }
    }

    fn candidates(&self, set: &str) -> Result<Option<String>> {
        let mut kept = Vec::new();
        for (address, size) in srcset::split(set) {
            kept.extend(
                self.css.values.resources.file(address)?.map(|new| format!("{new} {size}")),
            );
        }
        Ok((!kept.is_empty()).then(|| kept.join(", ")))
    }
}
