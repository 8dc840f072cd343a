//! A sheet's rules, filed under the id, class, attribute or name that their element must have.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use selectors::parser::{Combinator, Component};

use super::declarations::Declarations;
use super::selector::{PseudoClass, PseudoElement, Selector, Syntax, hash_of, inner_selectors};
use crate::markup::NodeRef;

type AncestorKeys = [u32; 6];

pub struct Rule {
    pub selector: Selector,
    /// What it styles, if that is not the element itself.
    pub pseudo_element: Option<PseudoElement>,
    /// The keys that have to be around its element, and then zeros.
    pub ancestors: AncestorKeys,
    /// Whether it asks about siblings or children, which a partial tree may lack.
    pub looks_around: bool,
    /// The number of its simple selectors, with those of the rules that it is nested in.
    pub size: usize,
    pub place: Place,
    pub declarations: Arc<Declarations>,
}

/// Where a rule stands in its sheet.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub order: u32,
    /// Its index among the sheet's layers.
    pub layer: Option<u16>,
    /// Whether it stands under a condition that we can only guess at.
    pub is_unsure: bool,
}

/// Whose rules they are: those for a scope's own elements, or those that reach across its edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Inside,
    Host,
    Slotted,
    Part,
}

/// A Bloom filter of the names around an element, which turns down most rules at once.
#[derive(Clone, Copy, Default)]
pub struct Ancestors([u64; 32]);

impl Ancestors {
    pub fn with(mut self, hashes: impl IntoIterator<Item = u32>) -> Self {
        hashes.into_iter().flat_map(bits_of).for_each(|(word, bit)| self.0[word] |= bit);
        self
    }

    /// `wanted` may end in zeros, which stand for no key.
    pub fn may_have(&self, wanted: &[u32]) -> bool {
        let has = |hash| bits_of(hash).iter().all(|(word, bit)| self.0[*word] & bit != 0);
        wanted.iter().take_while(|hash| **hash != 0).all(|hash| has(*hash))
    }
}

/// A deep element of a real page has some hundred names around it, so the filter has 2,048 bits.
fn bits_of(hash: u32) -> [(usize, u64); 2] {
    [hash, hash >> 12].map(|half| (half as usize >> 6 & 31, 1 << (half & 63)))
}

#[derive(Default)]
pub struct Rules {
    keyed: FxHashMap<u32, Vec<Rule>>,
    /// Those that name nothing, for each [`Reach`].
    others: [Vec<Rule>; 4],
    pub count: usize,
}

impl Rules {
    pub fn add(
        &mut self,
        selector: Selector,
        size: usize,
        place: Place,
        declarations: Arc<Declarations>,
    ) {
        let pseudo_element = selector.pseudo_element().copied();
        let mut components = selector.iter();
        if pseudo_element.is_some() {
            // Nothing after a pseudo-element can hold, as in `::before:where(.a)`, and matching
            // counts on there being nothing.
            if components.by_ref().count() > 1 {
                return;
            }
            components.next_sequence();
        }
        let subject: Vec<_> = components.collect();
        let reach = if selector.is_slotted() {
            Reach::Slotted
        } else if selector.is_part() {
            Reach::Part
        } else if subject.iter().any(|one| one.is_host()) {
            Reach::Host
        } else {
            Reach::Inside
        };
        let key = if reach == Reach::Inside {
            subject.iter().filter_map(|one| key_of(one)).max()
        } else {
            None
        };
        let (ancestors, looks_around) = (ancestor_keys(&selector), looks_around(&selector));
        let list = match key {
            Some((_, hash)) => self.keyed.entry(hash).or_insert_with(|| Vec::with_capacity(1)),
            None => &mut self.others[reach as usize],
        };
        list.push(Rule {
            selector,
            pseudo_element,
            ancestors,
            looks_around,
            size,
            place,
            declarations,
        });
        self.count += 1;
    }

    /// All that reach a scope's own elements.
    pub fn into_inside(self) -> Vec<Rule> {
        let [inside, ..] = self.others;
        self.keyed.into_values().flatten().chain(inside).collect()
    }

    pub fn with_key(&self, key: u32) -> &[Rule] {
        self.keyed.get(&key).map_or(&[], Vec::as_slice)
    }

    pub fn keyless(&self, reach: Reach) -> &[Rule] {
        &self.others[reach as usize]
    }

    pub fn has_keyless(&self) -> bool {
        self.others.iter().any(|rules| !rules.is_empty())
    }

    /// Those that may match one of a scope's own elements that has these keys.
    pub fn candidates<'a>(&'a self, keys: &[u32]) -> impl Iterator<Item = &'a Rule> {
        keys.iter().flat_map(|key| self.with_key(*key)).chain(self.keyless(Reach::Inside))
    }
}

/// Many of a sheet's rules wait for the pointer or the focus, or style something that has no text.
pub fn can_match(selector: &Selector) -> bool {
    let never_holds = |one: &Component<Syntax>| {
        matches!(
            one,
            Component::NonTSPseudoClass(
                PseudoClass::Hover | PseudoClass::Never | PseudoClass::Unknown
            ) | Component::PseudoElement(PseudoElement::Other | PseudoElement::Unknown)
        )
    };
    !selector.iter_raw_match_order().any(never_holds)
}

/// The hashes of an element's name, id and classes, and then those of its attributes' names.
pub fn keys_of(node: NodeRef, keys: &mut Vec<u32>) {
    keys.clear();
    let classes = node.get("class").unwrap_or_default().split_ascii_whitespace();
    keys.extend([node.kind()].into_iter().chain(node.get("id")).chain(classes).map(hash_of));
    keys.sort_unstable();
    keys.dedup();
    keys.extend(node.attributes().map(|(name, _)| !hash_of(name)));
}

/// The rarest keys of the elements that the selector wants around its own.
fn ancestor_keys(selector: &Selector) -> AncestorKeys {
    let (mut ranked, mut is_ancestor) = (Vec::new(), false);
    for component in selector.iter_raw_match_order() {
        match component {
            Component::Combinator(combinator) => {
                is_ancestor = matches!(combinator, Combinator::Child | Combinator::Descendant)
            }
            _ if is_ancestor => ranked.extend(key_of(component)),
            _ => {}
        }
    }
    ranked.sort_unstable();
    ranked.dedup();
    std::array::from_fn(|_| ranked.pop().map_or(0, |(_, key)| key))
}

/// A key with its rank. The rarer the name, the fewer elements have to try the rule.
fn key_of(component: &Component<Syntax>) -> Option<(u8, u32)> {
    match component {
        Component::ID(id) => Some((4, hash_of(&id.0))),
        Component::Class(class) => Some((3, hash_of(&class.0))),
        Component::AttributeInNoNamespace { local_name, .. }
        | Component::AttributeInNoNamespaceExists { local_name, .. } => {
            Some((2, !hash_of(&local_name.0)))
        }
        Component::LocalName(name) => Some((1, hash_of(&name.lower_name.0))),
        Component::Root => Some((1, hash_of("html"))),
        Component::Is(list) | Component::Where(list) if let [only] = list.slice() => {
            only.iter().filter_map(key_of).max()
        }
        _ => None,
    }
}

/// The number of simple selectors, where `&` counts for `of_parent`.
pub fn size_of(selector: &Selector, of_parent: usize) -> usize {
    let size = |component: &Component<Syntax>| match component {
        Component::ParentSelector => of_parent,
        // Matching recurses at each of these, so they weigh enough to keep the stack small.
        Component::Combinator(_) => 16,
        _ => inner_selectors(component)
            .into_iter()
            .map(|one| size_of(one, of_parent))
            .fold(1, usize::saturating_add),
    };
    selector.iter_raw_match_order().map(size).fold(0, usize::saturating_add)
}

fn looks_around(selector: &Selector) -> bool {
    selector.iter_raw_match_order().any(|component| match component {
        Component::Nth(_) | Component::NthOf(_) | Component::Has(_) | Component::Empty => true,
        Component::Combinator(Combinator::NextSibling | Combinator::LaterSibling) => true,
        _ => inner_selectors(component).into_iter().any(looks_around),
    })
}
