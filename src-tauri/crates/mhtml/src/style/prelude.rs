//! The selectors before a rule's block, which are parsed only if something in the block is wanted.

use std::borrow::Cow;
use std::cell::OnceCell;

use cssparser::Parser;
use selectors::parser::ParseRelative;

use super::rules;
use super::selector::{Selector, SelectorList, Syntax, has_unknown_name, needs_pointer};
use crate::base::Budget;

/// Parsing recurses for each block and bracket, and Quick Look's thread has a small stack.
pub const DEEPEST: u8 = 32;
/// Nesting can double a selector at each level, so its size has a limit.
const LARGEST_SELECTOR: usize = 8192;

pub struct Selectors<'a> {
    source: &'a str,
    /// Those of the rule or the `@scope` that this rule stands in.
    outer: Option<&'a Self>,
    parsed: OnceCell<Option<Parsed>>,
}

pub struct Parsed {
    list: SelectorList,
    /// The number of simple selectors in the whole list.
    size: usize,
    /// Those that can match, each with its size.
    pub usable: Vec<(Selector, usize)>,
    /// Those that hold only under the pointer.
    pub under_pointer: Vec<(Selector, usize)>,
    /// Whether Chrome may drop the whole rule.
    pub has_unknown_name: bool,
}

impl<'a> Selectors<'a> {
    pub fn new(source: &'a str, outer: Option<&'a Self>) -> Self {
        Self { source, outer, parsed: OnceCell::new() }
    }

    /// `None` if they are invalid or too large.
    pub fn get(&self, budget: &Budget) -> Option<&Parsed> {
        self.parsed.get_or_init(|| self.parse(budget)).as_ref()
    }

    fn parse(&self, budget: &Budget) -> Option<Parsed> {
        let (outer, source, relative) = match self.outer {
            // Under `@scope`, `:scope` is the element that `&` is.
            Some(outer) => (
                Some(outer.get(budget)?),
                Cow::from(self.source.replace(":scope", "&")),
                ParseRelative::ForNesting,
            ),
            None => (None, self.source.into(), ParseRelative::No),
        };
        let mut input = Parser::new(&source);
        input.set_nested_block_limit(DEEPEST);
        let own = SelectorList::parse(&Syntax, &mut input, relative).ok()?;
        let of_parent = outer.map_or(1, |outer| outer.size);
        let sizes: Vec<_> = own.slice().iter().map(|one| rules::size_of(one, of_parent)).collect();
        if sizes.iter().any(|size| *size > LARGEST_SELECTOR) {
            budget.give_up();
            return None;
        }
        let size = sizes.iter().sum();
        let has_unknown_name = own.slice().iter().any(has_unknown_name)
            || outer.is_some_and(|outer| outer.has_unknown_name);
        let list = match outer {
            // Each of these gets a copy of the selectors around it.
            Some(_) if !budget.spend(size) => return None,
            Some(outer) => own.replace_parent_selector(&outer.list),
            None => own,
        };
        let those = |is_wanted: fn(&Selector) -> bool| {
            let sized = list.slice().iter().zip(&sizes).filter(|(selector, _)| is_wanted(selector));
            sized.map(|(selector, size)| (selector.clone(), *size)).collect()
        };
        let (usable, under_pointer) = (those(rules::can_match), those(needs_pointer));
        Some(Parsed { list, size, usable, under_pointer, has_unknown_name })
    }
}
