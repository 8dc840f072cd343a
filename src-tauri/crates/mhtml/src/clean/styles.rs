//! Keeps of a page's style sheets the rules that can apply to what stays of it, and what those need.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use cssparser::Token;

use super::draft::Draft;
use super::drawings::ids_in;
use super::selector::{Name, Selector, Test};
use super::sheet::{GROUPS, Item};
use super::values::{has_address, is_property, names_in};
use crate::base::Budget;
use crate::markup::css::{selectors, tokens};
use crate::markup::{NodeId, NodeRef};
use crate::reading::sight::Sight;
use crate::style::Query;

/// The at-rules that define something under a name, and are needed only if that is used.
const NAMED: [&str; 4] = ["font-face", "keyframes", "property", "counter-style"];

/// In bytes, for a nested selector if each of its characters stood for the rule around it.
const LONGEST_RESOLVED: usize = 64 << 10;

/// An item that may stay. It does if all of its `names` turn out to be used.
pub enum Kept {
    Declaration { name: String, value: String, has_files: bool },
    Block { start: Start, names: Vec<String>, items: Vec<Kept> },
    Statement { name: String, prelude: String },
    Import { sheet: Rc<Vec<Item>>, conditions: String },
}

pub enum Start {
    Selectors(String),
    At { name: String, prelude: String },
}

/// What the rules that stay ask for.
#[derive(Default)]
pub struct Needs {
    pub names: HashSet<Name>,
    /// By their attributes.
    pub tests: HashMap<String, Vec<Test>>,
    /// The fields whose letters a style turns into dots.
    pub masked: HashSet<NodeId>,
    /// Those that a `url(#id)` names.
    pub ids: BTreeSet<String>,
    known_tests: HashSet<Test>,
    /// The custom properties, fonts, animations and counters.
    used: HashSet<String>,
    /// What each of those uses in its turn.
    waiting: HashMap<String, Vec<String>>,
}

impl Needs {
    /// Notes the names in a value. With an `owner` they count only if that is used.
    pub fn note_value(&mut self, value: &str, owner: Option<&str>) {
        let mut names = names_in(value);
        if let Some(owner) = owner.filter(|owner| !self.is_used(owner)) {
            return self.waiting.entry(owner.to_lowercase()).or_default().append(&mut names);
        }
        while let Some(name) = names.pop() {
            names.extend(self.waiting.remove(&name).unwrap_or_default());
            self.used.insert(name);
        }
    }

    pub fn is_used(&self, name: &str) -> bool {
        self.used.contains(&name.to_lowercase())
    }

    fn note_selector(&mut self, selector: &Selector) {
        self.names.extend(selector.names().cloned());
        for test in selector.tests.iter().filter(|test| self.known_tests.insert((*test).clone())) {
            self.tests.entry(test.attribute.clone()).or_default().push(test.clone());
        }
    }
}

/// Where an item stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// Whether the pictures of its rule are on something that shows.
    has_files: bool,
    /// The same for the pictures in its custom properties, which may be meant for an element further in.
    passes_on_files: bool,
    /// The selectors of the rule around it, with those of the rules around that written into them.
    around: Option<&'a str>,
    /// The name that all in it depends on.
    owner: Option<&'a str>,
}

impl Place<'_> {
    pub const TOP: Self =
        Self { has_files: true, passes_on_files: true, around: None, owner: None };

    pub fn of_attribute(node: NodeRef, draft: &Draft) -> Self {
        let passes_on_files = !draft.around_removed.contains(&node.id);
        Self { has_files: draft.sight(node) == Sight::Shown, passes_on_files, ..Self::TOP }
    }
}

pub type FindSheet<'a> = dyn Fn(&str) -> Option<Rc<Vec<Item>>> + 'a;

pub struct Pruner<'a> {
    draft: &'a Draft,
    budget: &'a Budget,
    /// The elements that have a box, by their names.
    with_box: HashMap<Name, Vec<NodeId>>,
    boxless: HashSet<Name>,
    pub needs: Needs,
}

impl<'a> Pruner<'a> {
    pub fn new(draft: &'a Draft, budget: &'a Budget) -> Self {
        let (mut with_box, mut boxless) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for node in
            draft.nodes().filter(|node| node.is_element() && draft.sight(*node) > Sight::Gone)
        {
            let classes = node.get("class").unwrap_or_default().split_ascii_whitespace();
            let of_attributes = node.attributes().flat_map(|(name, value)| {
                let value = (!value.starts_with("data:"))
                    .then(|| Name::Value(name.to_lowercase(), value.to_lowercase()));
                value.into_iter().chain([Name::Attribute(name.to_lowercase())])
            });
            let names = classes.map(|class| Name::Class(class.to_lowercase())).chain(of_attributes);
            let names = names
                .chain(node.get("id").map(|id| Name::Id(id.to_lowercase())))
                .chain([Name::Element(node.kind().to_owned())]);
            match draft.sight(node) {
                Sight::Boxless => boxless.extend(names),
                _ => names.for_each(|name| with_box.entry(name).or_default().push(node.id)),
            }
        }
        Self { draft, budget, with_box, boxless, needs: Needs::default() }
    }

    pub fn prune(&mut self, items: &[Item], place: Place, find: &FindSheet) -> Vec<Kept> {
        items.iter().filter_map(|item| self.item(item, place, find)).collect()
    }

    fn item(&mut self, item: &Item, place: Place, find: &FindSheet) -> Option<Kept> {
        self.budget.spend(1);
        match item {
            Item::Declaration { name, value } if is_property(name) => {
                self.needs.ids.extend(ids_in(value));
                let is_custom = name.starts_with("--");
                self.needs.note_value(value, if is_custom { Some(name) } else { place.owner });
                Some(Kept::Declaration {
                    name: name.clone(),
                    value: value.clone(),
                    has_files: place.has_files && (place.passes_on_files || !is_custom),
                })
            }
            Item::Declaration { .. } => None,
            Item::Rule { selectors, items } => self.rule(selectors, items, place, find),
            Item::At { name, prelude, items: Some(items) } => {
                self.at_rule(name, prelude, items, place, find)
            }
            Item::At { name, prelude, items: None } if name == "import" => {
                let (address, conditions) = split_import(prelude)?;
                Some(Kept::Import { sheet: find(&address)?, conditions: conditions.to_owned() })
            }
            Item::At { name, prelude, items: None } => (name == "layer")
                .then(|| Kept::Statement { name: name.clone(), prelude: prelude.clone() }),
        }
    }

    fn rule(
        &mut self,
        all: &[Selector],
        items: &[Item],
        place: Place,
        find: &FindSheet,
    ) -> Option<Kept> {
        let text_of = |selectors: &[&Selector]| {
            Vec::from_iter(selectors.iter().map(|one| one.text.as_str())).join(",")
        };
        let all: Vec<_> = all.iter().collect();
        // The steps of an animation are no selectors.
        if place.owner.is_some() {
            return Some(Kept::Block {
                start: Start::Selectors(text_of(&all)),
                names: Vec::new(),
                items: self.prune(items, place, find),
            });
        }
        let mut selectors: Vec<_> = all.iter().copied().filter(|one| self.may_match(one)).collect();
        if selectors.is_empty() {
            return None;
        }
        let whole = |selector: &Selector| resolved(&selector.text, place.around);
        let has_files = !declares(items, &|_, value| has_address(value))
            || selectors
                .iter()
                .any(|one| self.shown_by(one, whole(one)).is_none_or(|found| !found.is_empty()));
        if declares(items, &masks) {
            let masked: Vec<_> = selectors
                .iter()
                .filter_map(|one| self.shown_by(one, whole(one)))
                .flatten()
                .collect();
            self.needs.masked.extend(masked);
        }
        let has_rules = items.iter().any(|item| !matches!(item, Item::Declaration { .. }));
        let around =
            if has_rules { resolved(&text_of(&selectors), place.around) } else { String::new() };
        selectors.iter().for_each(|one| self.needs.note_selector(one));
        // One selector that a browser does not know voids the whole rule, which must not come to life.
        if selectors.len() < all.len() {
            let is_foreign =
                |one: &&Selector| place.around.is_none() && Query::parse(&one.text).is_none();
            selectors
                .extend(all.iter().copied().filter(|one| !self.may_match(one)).find(is_foreign));
        }
        let items =
            self.prune(items, Place { has_files, around: Some(&around), ..Place::TOP }, find);
        Some(Kept::Block { start: Start::Selectors(text_of(&selectors)), names: Vec::new(), items })
    }

    fn at_rule(
        &mut self,
        name: &str,
        prelude: &str,
        items: &[Item],
        place: Place,
        find: &FindSheet,
    ) -> Option<Kept> {
        let family = items.iter().find_map(|item| match item {
            Item::Declaration { name, value } if name == "font-family" => Some(value.as_str()),
            _ => None,
        });
        let names = match name {
            "font-face" => names_in(family?),
            _ if NAMED.contains(&name) => names_in(prelude),
            _ if GROUPS.contains(&name) => Vec::new(),
            _ => return None,
        };
        // A font's own declarations must not count as a use of it.
        let owner =
            if name == "font-face" { Some(name) } else { names.first().map(String::as_str) };
        let items = self.prune(items, Place { owner: owner.or(place.owner), ..place }, find);
        if items.is_empty() && name != "layer" {
            return None;
        }
        match name {
            "container" => self.needs.note_value(prelude, None),
            "scope" => self.needs.note_selector(&Selector::parse(prelude)),
            _ => {}
        }
        Some(Kept::Block {
            start: Start::At { name: name.to_owned(), prelude: prelude.to_owned() },
            names,
            items,
        })
    }

    fn may_match(&self, selector: &Selector) -> bool {
        let has_box = |name| self.with_box.contains_key(name);
        selector.of_subject.iter().all(has_box)
            && selector.of_others.iter().all(|name| has_box(name) || self.boxless.contains(name))
    }

    /// The elements that are shown and that a selector really matches. `None` if that cannot be told.
    fn shown_by(&self, selector: &Selector, whole: String) -> Option<Vec<NodeId>> {
        let crosses_shadow =
            [":host", "::slotted", "::part"].iter().any(|word| whole.contains(word));
        if crosses_shadow {
            return None;
        }
        let (query, draft) = (Query::parse(&whole)?, self.draft);
        let found: Vec<_> = match selector
            .of_subject
            .iter()
            .filter_map(|name| self.with_box.get(name))
            .min_by_key(|ids| ids.len())
        {
            Some(ids) => {
                let shown = ids
                    .iter()
                    .map(|id| draft.tree.node(*id))
                    .filter(|node| draft.sight(*node) == Sight::Shown);
                query.among(shown, self.budget).collect()
            }
            None => query.among(draft.shown(), self.budget).collect(),
        };
        Some(found.iter().map(|node| node.id).collect())
    }
}

/// A nested selector as one that stands alone. It is empty if it would be too long.
fn resolved(selector: &str, around: Option<&str>) -> String {
    let Some(around) = around else { return selector.to_owned() };
    let copies = selector.len() * (around.len() + 1);
    if around.is_empty() || copies > LONGEST_RESOLVED {
        return String::new();
    }
    let with_parent = |one: &str| {
        if one.contains('&') {
            one.replace('&', &format!(":is({around})"))
        } else {
            format!(":is({around}) {one}")
        }
    };
    Vec::from_iter(selectors(selector).map(with_parent)).join(",")
}

/// Whether a rule has such a declaration for its own elements, also under a condition.
pub fn declares(items: &[Item], is_it: &dyn Fn(&str, &str) -> bool) -> bool {
    items.iter().any(|item| match item {
        Item::Declaration { name, value } => is_it(name, value),
        Item::At { items: Some(inner), .. } => declares(inner, is_it),
        _ => false,
    })
}

pub fn masks(property: &str, value: &str) -> bool {
    property.ends_with("text-security") && !value.contains("none")
}

/// The address of an `@import`, and what follows it.
fn split_import(prelude: &str) -> Option<(String, &str)> {
    let (address, end) = tokens(prelude).find_map(|(token, span)| match token {
        Token::UnquotedUrl(address) | Token::QuotedString(address) => {
            Some((address.to_string(), span.end))
        }
        _ => None,
    })?;
    let rest = prelude[end..].trim_start();
    Some((address, rest.strip_prefix(')').unwrap_or(rest)))
}
