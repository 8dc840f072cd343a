//! A list of selectors that is asked for by itself, outside any cascade.

use cssparser::Parser;
use selectors::matching::{SelectorCaches, matches_selector};
use selectors::parser::ParseRelative;

use super::cascade::context_for;
use super::matching::Candidate;
use super::selector::{SelectorList, Syntax, has_unknown_name};
use crate::base::Budget;
use crate::markup::NodeRef;

/// Brackets inside each other.
const DEEPEST: u8 = 16;

pub struct Query(SelectorList);

impl Query {
    /// `None` if Chrome may not take it.
    pub fn parse(text: &str) -> Option<Self> {
        let mut input = Parser::new(text);
        input.set_nested_block_limit(DEEPEST);
        let list = SelectorList::parse(&Syntax, &mut input, ParseRelative::No).ok()?;
        (!list.slice().iter().any(has_unknown_name)).then_some(Self(list))
    }

    /// Those of `nodes` that it selects, or whose pseudo-element it selects. Some are missed once the budget is used up.
    pub fn among<'a>(
        &self,
        nodes: impl Iterator<Item = NodeRef<'a>>,
        budget: &'a Budget,
    ) -> impl Iterator<Item = NodeRef<'a>> {
        let mut caches = SelectorCaches::default();
        nodes.take_while(|_| budget.spend(1)).filter(|node| node.is_element()).filter(move |node| {
            let element = Candidate { node: *node, slot: None, budget, is_hovered: false };
            let mut context = context_for(*node, &mut caches);
            self.0.slice().iter().any(|selector| {
                // A selector is stored from its end, so this passes over a pseudo-element and its combinator.
                let offset = if selector.has_pseudo_element() { 2 } else { 0 };
                offset >= selector.len()
                    || matches_selector(selector, offset, None, &element, &mut context)
            })
        })
    }
}
