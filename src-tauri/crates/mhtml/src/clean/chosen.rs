//! Marks the elements that the user's selectors match. This is done before the rewriter, while each still has the
//! addresses and the attributes that were saved.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::options::CleanOptions;
use crate::base::Budget;
use crate::base::text::TextSink;
use crate::markup::{self, Attribute, Edits, Event, NodeRef, Tree};
use crate::rewrite::Marker;
use crate::style::Query;
use crate::{Error, Result};

pub const CHOSEN: &str = "data-mhtml-chosen";

/// Each selector, and whether it has matched.
pub struct Chooser<'a>(Vec<(&'a str, Query, AtomicBool)>);

impl<'a> Chooser<'a> {
    pub fn new(options: &'a CleanOptions) -> Result<Self> {
        Ok(Self(
            options
                .queries()?
                .into_iter()
                .map(|(text, query)| (text, query, false.into()))
                .collect(),
        ))
    }

    pub fn as_marker(&self) -> Option<&dyn Marker> {
        (!self.0.is_empty()).then_some(self)
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(.., has_matched)| !has_matched.load(Relaxed)).map(|(text, ..)| *text)
    }
}

impl Marker for Chooser<'_> {
    fn mark(&self, html: &str, _: bool, out: &mut TextSink) -> Result<()> {
        let (mut tree, mut edits, budget) = (Tree::new(), Edits::default(), Budget::default());
        markup::parse_str(html, &mut |event| {
            match event {
                Event::Open(tag) => tree.open(&tag),
                Event::Close { at, .. } => tree.close(at),
                Event::Text(text) => tree.add_text(text),
                Event::Doctype(_) => tree.has_doctype = true,
                Event::Comment(_) | Event::StrayEnd(_) => {}
            }
            Ok(())
        })?;
        tree.finish();
        for (text, query, has_matched) in &self.0 {
            let nodes = tree.node(0).descendants().inspect(|_| budget.earn_for_element());
            for node in query.among(nodes, &budget) {
                has_matched.store(true, Relaxed);
                choose(node, &mut edits);
            }
            if budget.is_exhausted() {
                return Err(Error::NotClean(format!("the selector {text:?} takes too long")));
            }
        }
        edits.apply(|sink| sink(html), out)
    }
}

/// An element that the page has no tag for, such as many a `tbody`, goes with its children.
fn choose(node: NodeRef, edits: &mut Edits) {
    match node.tag_range() {
        // The rewriter takes this element away from around its content.
        Some(tag) if node.kind() == "noscript" => {
            edits.at(tag).prefix = format!("<mhtml-chosen {CHOSEN}>");
            edits.insert(node.ends_at(), "</mhtml-chosen>");
        }
        Some(tag) => edits.at(tag).attributes.push(Attribute::new(CHOSEN, "")),
        None => node.elements().for_each(|child| choose(child, edits)),
    }
}
