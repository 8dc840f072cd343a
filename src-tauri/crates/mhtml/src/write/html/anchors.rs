//! Links from one place of a page to another.

use std::collections::HashSet;
use std::fmt::Write;

use percent_encoding::percent_decode_str;

#[derive(Default)]
pub struct Anchors {
    /// How a link starts that leads to a place in the original page.
    own_address: String,
    /// The ids that have been written, and those that wait for an element.
    written: HashSet<String>,
    waiting: Vec<String>,
}

/// A page's names may be anything, and must neither clash with ours nor break XML's rules.
fn id_of(name: &str) -> String {
    let mut id = "at-".to_owned();
    for byte in percent_decode_str(name) {
        if byte.is_ascii_alphanumeric() || byte == b'-' {
            id.push(byte.into());
        } else {
            let _ = write!(id, "_{byte:02x}");
        }
    }
    id
}

impl Anchors {
    /// `url` is the address of the original page.
    pub fn of_page(url: &str) -> Self {
        let own_address = format!("{}#", url.split('#').next().unwrap_or_default());
        Self { own_address, ..Self::default() }
    }

    pub fn add(&mut self, names: &[String]) {
        let new = names.iter().map(|name| id_of(name)).filter(|id| self.written.insert(id.clone()));
        self.waiting.extend(new);
    }

    /// An empty element for each that waits.
    pub fn take_markup(&mut self) -> String {
        self.waiting.drain(..).map(|id| format!("<span id=\"{id}\"></span>")).collect()
    }

    /// Where a link leads from what we write. `None` for one that only a script would have answered.
    pub fn href(&self, link: &str) -> Option<String> {
        match link.strip_prefix('#').or_else(|| link.strip_prefix(&self.own_address)) {
            Some(name) if name.is_empty() || name.starts_with(['!', '/']) => None,
            Some(name) => Some(format!("#{}", id_of(name))),
            None => Some(link.to_owned()),
        }
    }
}
