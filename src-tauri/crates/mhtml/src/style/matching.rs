//! Our tree as Servo's `selectors` wants to see it. Each step through it is paid for.

use std::fmt;

use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{ElementSelectorFlags, MatchingContext};
use selectors::{Element, OpaqueElement};

use super::selector::{PseudoClass, PseudoElement, Syntax, Word};
use crate::base::Budget;
use crate::markup::NodeRef;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub node: NodeRef<'a>,
    /// The slot that shows it.
    pub slot: Option<NodeRef<'a>>,
    pub budget: &'a Budget,
    /// Whether the pointer is taken to be over it, and over any other element.
    pub is_hovered: bool,
}

impl<'a> Candidate<'a> {
    /// The first element among `nodes`. Once the work is exhausted there is none, which ends any search.
    fn first(&self, nodes: impl Iterator<Item = NodeRef<'a>>) -> Option<Self> {
        let node = nodes.take_while(|_| self.budget.spend(1)).find(|node| node.is_element())?;
        Some(Self { node, slot: None, ..*self })
    }

    /// A long value takes as long to look through as many short ones.
    fn get(&self, name: &str) -> Option<&'a str> {
        let value = self.node.get(name);
        let cost = 1 + self.node.attributes().size_hint().0 / 4 + value.map_or(0, str::len) / 32;
        let value = value?;
        self.budget.spend(cost).then_some(value)
    }

    fn inherited(&self, name: &str) -> Option<&'a str> {
        let mut around = [self.node].into_iter().chain(self.node.ancestors());
        around.find_map(|node| Self { node, ..*self }.get(name))
    }
}

impl fmt::Debug for Candidate<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.node.kind())
    }
}

impl Element for Candidate<'_> {
    type Impl = Syntax;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.node.address())
    }

    fn parent_element(&self) -> Option<Self> {
        self.first(self.node.parent().into_iter())
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        self.node.parent().is_some_and(NodeRef::is_shadow_root)
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        let mut around = self.node.ancestors().take_while(|_| self.budget.spend(1));
        self.first(around.find(|node| node.is_shadow_root())?.parent().into_iter())
    }

    fn assigned_slot(&self) -> Option<Self> {
        self.first(self.slot.into_iter())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first(self.node.earlier_siblings())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first(self.node.later_siblings())
    }

    fn first_element_child(&self) -> Option<Self> {
        if self.node.kind() == "template" { None } else { self.first(self.node.children()) }
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.kind() == name
    }

    fn has_namespace(&self, _: &str) -> bool {
        true
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.node.kind() == other.node.kind()
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Word>,
        name: &Word,
        operation: &AttrSelectorOperation<&Word>,
    ) -> bool {
        self.get(&name.0).is_some_and(|value| operation.eval_str(value))
    }

    fn match_non_ts_pseudo_class(
        &self,
        class: &PseudoClass,
        _: &mut MatchingContext<Syntax>,
    ) -> bool {
        let has = |name| self.get(name).is_some();
        let is_field =
            matches!(self.node.kind(), "input" | "button" | "select" | "textarea" | "option");
        match class {
            PseudoClass::Link => self.is_link(),
            PseudoClass::Checked => is_field && (has("checked") || has("selected")),
            PseudoClass::Disabled => is_field && has("disabled"),
            PseudoClass::Enabled => is_field && !has("disabled"),
            PseudoClass::Open => has("open"),
            PseudoClass::PlaceholderShown => {
                has("placeholder") && self.get("value").is_none_or(str::is_empty)
            }
            PseudoClass::Always => true,
            PseudoClass::Hover => self.is_hovered,
            PseudoClass::Never | PseudoClass::Unknown => false,
            PseudoClass::Language(Word(wanted)) => self.inherited("lang").is_some_and(|own| {
                own.split_at_checked(wanted.len()).is_some_and(|(start, rest)| {
                    start.eq_ignore_ascii_case(wanted) && (rest.is_empty() || rest.starts_with('-'))
                })
            }),
            PseudoClass::Direction(Word(wanted)) => {
                (self.inherited("dir") == Some("rtl")) == (&**wanted == "rtl")
            }
        }
    }

    fn is_link(&self) -> bool {
        matches!(self.node.kind(), "a" | "area") && self.get("href").is_some()
    }

    fn is_html_slot_element(&self) -> bool {
        self.node.kind() == "slot"
    }

    fn has_id(&self, id: &Word, case: CaseSensitivity) -> bool {
        self.get("id").is_some_and(|own| case.eq(own.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, name: &Word, case: CaseSensitivity) -> bool {
        let mut classes = self.get("class").unwrap_or_default().split_ascii_whitespace();
        classes.any(|own| case.eq(own.as_bytes(), name.0.as_bytes()))
    }

    fn is_part(&self, name: &Word) -> bool {
        self.get("part").unwrap_or_default().split_ascii_whitespace().any(|own| own == &*name.0)
    }

    fn is_empty(&self) -> bool {
        let mut children = self.node.children();
        [children.next(), children.next()].into_iter().flatten().all(NodeRef::is_shadow_root)
    }

    fn is_root(&self) -> bool {
        self.node.parent().is_some_and(|parent| parent.id == 0)
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &PseudoElement, _: &mut MatchingContext<Syntax>) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Word) -> bool {
        false
    }

    fn imported_part(&self, _: &Word) -> Option<Word> {
        None
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    /// Declining keeps `:has` from making a filter of 4 KiB for each element.
    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
