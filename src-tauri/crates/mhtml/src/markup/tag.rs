//! A start tag with its entities decoded: the form in which HTML and XML share their rules.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::base::text::escape;

#[derive(Clone, Debug)]
pub struct Attribute {
    /// As it is written.
    pub name: String,
    pub value: String,
}

impl Attribute {
    pub fn new(name: &str, value: impl Into<String>) -> Self {
        Self { name: name.to_owned(), value: value.into() }
    }

    /// The name in lower case. XML lets any prefix stand for XLink, so every `*:href` is `href`.
    pub fn key(&self) -> Cow<'_, str> {
        let has_capitals = self.name.bytes().any(|byte| byte.is_ascii_uppercase());
        let key: Cow<str> = if has_capitals {
            self.name.to_ascii_lowercase().into()
        } else {
            self.name.as_str().into()
        };
        if key.ends_with(":href") { "href".into() } else { key }
    }
}

/// The bytes of a page's text that a tag was read from. It is empty for one of our own making.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TagRange {
    pub start: u64,
    pub end: u64,
}

#[derive(Clone, Debug)]
pub struct Tag {
    /// As it is written.
    pub name: String,
    /// What the element is: its local name in lower case.
    pub kind: String,
    pub attributes: Vec<Attribute>,
    pub span: TagRange,
}

impl Tag {
    /// Keeps the first of attributes that share a name, as a browser does.
    pub fn new(name: String, kind: String, attributes: impl Iterator<Item = Attribute>) -> Self {
        let is_plain =
            |name: &str| !name.is_empty() && !name.contains(['"', '\'', '<', '>', '=', '/']);
        let mut attributes: Vec<_> = attributes.filter(|one| is_plain(&one.name)).collect();
        let is_same = |a: &Attribute, b: &Attribute| a.name.eq_ignore_ascii_case(&b.name);
        let is_surely_distinct = attributes.len() <= 8
            && (1..attributes.len())
                .all(|at| !attributes[..at].iter().any(|a| is_same(a, &attributes[at])));
        if !is_surely_distinct {
            let mut seen = HashSet::new();
            attributes.retain(|one| seen.insert(one.name.to_ascii_lowercase()));
        }
        Self { name, kind, attributes, span: TagRange::default() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|one| one.name.eq_ignore_ascii_case(name));
        found.map(|one| one.value.as_str())
    }

    /// Removes the attribute and returns its value.
    pub fn take(&mut self, name: &str) -> Option<String> {
        let at = self.attributes.iter().position(|one| one.name.eq_ignore_ascii_case(name))?;
        Some(self.attributes.remove(at).value)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.attributes.iter_mut().find(|one| one.name.eq_ignore_ascii_case(name)) {
            Some(attribute) => attribute.value = value.into(),
            None => self.attributes.push(Attribute::new(name, value)),
        }
    }

    pub fn rename(&mut self, kind: &str) {
        (self.name, self.kind) = (kind.to_owned(), kind.to_owned());
    }

    pub fn write_start(&self, is_self_closing: bool, out: &mut String) {
        self.write_escaping(&['\r'], out);
        out.push_str(if is_self_closing { "/>" } else { ">" });
    }

    pub fn write_xml_start(&self, out: &mut String) {
        self.write_escaping(&['\r', '\n', '\t'], out);
        out.push('>');
    }

    /// A parser would turn the `fragile` white space into another kind, which CSS can tell apart.
    fn write_escaping(&self, fragile: &[char], out: &mut String) {
        let len: usize =
            self.attributes.iter().map(|one| one.name.len() + one.value.len() + 16).sum();
        out.reserve(self.name.len() + len + 3);
        out.extend(["<", &self.name]);
        for Attribute { name, value } in &self.attributes {
            let mut value = escape(value);
            for c in fragile {
                if value.contains(*c) {
                    value = value.replace(*c, &format!("&#{};", u32::from(*c))).into();
                }
            }
            out.extend([" ", name, "=\"", &value, "\""]);
        }
    }

    pub fn write_end(&self, out: &mut String) {
        out.extend(["</", &self.name, ">"]);
    }
}
