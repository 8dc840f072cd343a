//! What the style sheets say about each class. This is no cascade: a rule counts for the last class
//! of its selector, wherever it stands. That is enough to keep words and lines apart, and nothing
//! is ever hidden because of it.

use std::cell::RefCell;
use std::collections::HashMap;

use super::look::{Kinds, Look};
use crate::Progress;
use crate::Result;
use crate::archive::{Contents, Syntax};
use crate::markup::Tag;
use crate::markup::css::Style;

/// A rule that has none of these is not parsed.
const CLUES: [&str; 7] =
    ["display", "white-space", "float", "absolute", "vertical-align", "mso-", "line-through"];

#[derive(Debug, Default)]
pub struct Classes(HashMap<String, Look>);

impl Classes {
    /// Those of all style sheets that are parts, whichever page uses them.
    pub fn of_archive(contents: &Contents, progress: &Progress) -> Result<Self> {
        let mut classes = Self::default();
        for part in (0..contents.len()).filter(|part| contents.format(*part).syntax == Syntax::Css)
        {
            classes.read(&contents.read_text(part, progress)?.0);
        }
        Ok(classes)
    }

    pub fn read(&mut self, sheet: &str) {
        let clues = CLUES.map(memchr::memmem::Finder::new);
        // Cutting at braces also finds the rules inside `@media`, and is quicker than tokenizing.
        for (before, declarations) in sheet.split('}').filter_map(|rule| rule.rsplit_once('{')) {
            if !clues.iter().any(|clue| clue.find(declarations.as_bytes()).is_some()) {
                continue;
            }
            let look = Look::of_rule(&Style::parse(declarations));
            if look == Look::default() {
                continue;
            }
            let selectors = before.rsplit(['{', ';']).next().unwrap_or_default();
            let selectors = selectors.rsplit("*/").next().unwrap_or_default();
            for selector in selectors.trim_start().trim_start_matches("<!--").split(',') {
                self.note(selector.trim(), &look);
            }
        }
    }

    fn note(&mut self, selector: &str, look: &Look) {
        let is_combinator = |c: char| c.is_ascii_whitespace() || "+>~".contains(c);
        let mut compounds = selector.rsplit(is_combinator).filter(|compound| !compound.is_empty());
        let Some(last) = compounds.next().filter(|last| {
            !last.contains("::") && !last.ends_with(":before") && !last.ends_with(":after")
        }) else {
            return;
        };
        let (name, look) = match name_in(last) {
            Some(name)
                if selector.split_once('.').is_some_and(|(kind, class)| {
                    class == name && !kind.contains(is_combinator)
                }) =>
            {
                (name, look.clone())
            }
            Some(name) => (name, look.layout_alone()),
            None if look.is_apart
                && let Some(parent) = compounds.find(|one| *one != last).and_then(name_in) =>
            {
                let kinds = Kinds::named(last);
                let start = selector.strip_suffix(last).unwrap_or_default().trim_end();
                let before = start
                    .strip_suffix('>')
                    .and_then(|start| start.trim_end().rsplit(is_combinator).next());
                match before.is_some_and(|before| before != last) {
                    true => (parent, Look { apart_children: kinds, ..Look::default() }),
                    false => (parent, Look { apart_descendants: kinds, ..Look::default() }),
                }
            }
            None => return,
        };
        match self.0.get_mut(name) {
            Some(known) => known.add(&look),
            None => _ = self.0.insert(name.to_owned(), look),
        }
    }
}

/// The last class of a compound selector, or the name of a custom element.
fn name_in(compound: &str) -> Option<&str> {
    let compound = compound.split([':', '[', ')']).next()?;
    match compound.rsplit_once('.') {
        Some((_, class)) => Some(class),
        None => Some(compound).filter(|kind| kind.contains('-') && !kind.contains('#')),
    }
}

/// The classes of the archive's style sheets, and of the `<style>` elements that have been read.
pub struct AllClasses<'a> {
    pub shared: &'a Classes,
    pub own: RefCell<Classes>,
}

impl AllClasses<'_> {
    pub fn look_of(&self, tag: &Tag) -> Look {
        let (own, mut look) = (self.own.borrow(), Look::default());
        let custom = tag.kind.contains('-').then_some(tag.kind.as_str());
        for name in tag.get("class").unwrap_or_default().split_ascii_whitespace().chain(custom) {
            [self.shared, &own]
                .iter()
                .filter_map(|one| one.0.get(name))
                .for_each(|one| look.add(one));
        }
        // A web component puts this into a place of its own.
        look.is_apart |= tag.get("slot").is_some();
        if let Some(style) = tag.get("style") {
            look.add(&Look::of_element(&Style::parse(style)));
        }
        look
    }
}
