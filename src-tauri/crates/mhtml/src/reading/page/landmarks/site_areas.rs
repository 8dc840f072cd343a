//! The areas of a page that belong to the site or to the account, and not to the content: navigation,
//! the site's header, side bars and drawers. What is closed in them is nothing to read on in.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::callouts::callout_kind;
use crate::markup::{NodeId, NodeRef, Tree};
use crate::reading::conventions;
use crate::reading::names::{self, Words};

#[derive(Default)]
pub struct SiteAreas {
    /// The elements that say that they hold the content, in the order of the page.
    content: Vec<NodeId>,
    has_main: bool,
    known: RefCell<FxHashMap<NodeId, bool>>,
}

pub fn is_main(node: NodeRef) -> bool {
    node.kind() == "main" || node.get("role") == Some("main")
}

fn is_named(node: NodeRef, wanted: &Words) -> bool {
    let custom_tag = Some(node.kind()).filter(|kind| kind.contains('-'));
    let mut words = Vec::new();
    node.classes().chain(node.get("id")).chain(custom_tag).any(|name| {
        words.clear();
        names::add_words_in(name, &mut words);
        wanted.has_any(&words) && !conventions::LAYOUT_WORDS.has_any(&words)
    })
}

fn has_form_of_side_bar(node: NodeRef) -> bool {
    let is_aside = node.kind() == "aside" || node.get("role") == Some("complementary");
    (is_aside && callout_kind(node).is_none()) || is_named(node, &conventions::SIDE_BAR_WORDS)
}

/// Whether the element itself is a side bar. Apps put theirs into `main` too.
pub fn is_side_bar(node: NodeRef) -> bool {
    has_form_of_side_bar(node) && node.ancestors().all(|one| one.kind() != "article")
}

impl SiteAreas {
    pub fn of(tree: &Tree) -> Self {
        let mains =
            tree.node(0).descendants().filter(|one| is_main(*one) || one.kind() == "article");
        let content: Vec<_> = mains.map(|one| one.id).collect();
        let has_main = content.iter().any(|id| is_main(tree.node(*id)));
        Self { content, has_main, known: RefCell::default() }
    }

    /// Whether the element is such an area, or lies in one.
    pub fn contains(&self, node: NodeRef) -> bool {
        [node].into_iter().chain(node.ancestors()).any(|one| self.is_one(one))
    }

    /// The same without the site's header, where a headline or a picture may wait to fade in.
    pub fn contains_outside_header(&self, node: NodeRef) -> bool {
        let is_header = |one: NodeRef| one.kind() == "header" || one.get("role") == Some("banner");
        [node].into_iter().chain(node.ancestors()).any(|one| self.is_one(one) && !is_header(one))
    }

    fn is_one(&self, node: NodeRef) -> bool {
        *self.known.borrow_mut().entry(node.id).or_insert_with(|| self.judge(node))
    }

    fn judge(&self, node: NodeRef) -> bool {
        let (kind, role) = (node.kind(), node.get("role").unwrap_or_default());
        if kind == "nav" || role == "navigation" {
            return true;
        }
        let is_beside_content = match (kind, role) {
            (_, "banner") => true,
            (_, "region") => false,
            _ if is_named(node, &conventions::MENU_WORDS) => true,
            _ if is_named(node, &conventions::SIDE_BAR_WORDS) => is_side_bar(node),
            // An article has its own header and its own boxes at the side.
            _ if kind == "header"
                || has_form_of_side_bar(node)
                || is_named(node, &conventions::DRAWER_WORDS) =>
            {
                let is_content = |one: NodeRef| {
                    is_main(one)
                        || one.kind() == "article"
                        || (kind == "header" && one.kind() == "section")
                };
                !node.ancestors().any(is_content)
            }
            _ => false,
        };
        is_beside_content && !self.may_wrap_content(node)
    }

    /// The box around both the content and a side bar is often named after the side bar.
    fn may_wrap_content(&self, node: NodeRef) -> bool {
        let next = self.content.partition_point(|id| *id < node.id);
        let holds_content = self.content.get(next).is_some_and(|id| *id < node.end());
        let is_most_of_page = node.text_size() * 2 > node.tree.node(0).text_size();
        let is_beside_main = self.has_main && !node.ancestors().any(is_main);
        holds_content || (is_most_of_page && !is_beside_main)
    }
}
