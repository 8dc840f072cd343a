//! Finds the rules of one page that apply to an element.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use selectors::Element;
use selectors::matching::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches, matches_selector,
};

use super::computed::Style;
use super::conditions::{Holds, media_holds};
use super::declarations::{Declarations, Wanted};
use super::matching::Candidate;
use super::priority::{self, Match, Priority, Source};
use super::properties::Property;
use super::rule_parser::{self, ParsedRules};
use super::rules::{self, Ancestors, Reach, Rule};
use super::scope::{Lead, NO_LAYER, Scope, Use};
use super::selector::{PseudoElement, Syntax};
use super::sheets::Sheets;
use super::variables;
use crate::Result;
use crate::base::Budget;
use crate::markup::{DOCUMENT_SCOPE, NodeRef, ScopeId, Tag};
use crate::resolve::Origin;

static DEFAULTS: LazyLock<ParsedRules> =
    LazyLock::new(|| rule_parser::all_rules(include_str!("defaults.css")));
/// What `selectors` has found out is dropped after so much work, which bounds its memory.
const WORK_PER_CACHE: u64 = 1 << 20;
const MOST_KEPT_ATTRIBUTES: usize = 1024;
/// In bytes. A longer `style` attribute is parsed anew each time.
const LONGEST_KEPT_ATTRIBUTE: usize = 4096;
/// Few elements match more rules than this.
const USUAL_MATCHES: usize = 16;

/// The styles of an element and of the text that its rules add.
#[derive(Default)]
pub struct Styled {
    pub own: Style,
    pub before: Option<Box<Style>>,
    pub after: Option<Box<Style>>,
    pub marker: Option<Box<Style>>,
}

/// A `<link>`, or a `<style>` with its text.
pub struct SheetElement {
    pub scope: ScopeId,
    pub tag: Tag,
    pub text: String,
    pub origin: Arc<Origin>,
}

impl SheetElement {
    /// About the bytes that it takes.
    pub fn weight(&self) -> usize {
        let attributes = self
            .tag
            .attributes
            .iter()
            .map(|one| size_of_val(one) + one.name.len() + one.value.len());
        size_of::<Self>() + self.text.len() + attributes.sum::<usize>()
    }
}

pub struct Cascade<'a> {
    sheets: &'a Sheets<'a>,
    width: u32,
    scopes: FxHashMap<ScopeId, Scope>,
    /// Office repeats a few `style` attributes all through a page.
    attributes: RefCell<HashMap<Box<str>, Arc<Declarations>>>,
    caches: RefCell<SelectorCaches>,
    cached_since: Cell<u64>,
    /// Room for the work on one element.
    keys: RefCell<Vec<u32>>,
    leads: RefCell<Vec<Lead>>,
}

impl<'a> Cascade<'a> {
    /// `width` is that of the window, or of the frame that the page stands in.
    pub fn new(sheets: &'a Sheets<'a>, width: u32) -> Self {
        let (scopes, attributes, caches, cached_since, keys, leads) = Default::default();
        Self { sheets, width, scopes, attributes, caches, cached_since, keys, leads }
    }

    pub fn add_sheet(
        &mut self,
        SheetElement { scope, tag, text, origin }: &SheetElement,
    ) -> Result<()> {
        let rel = tag.get("rel").unwrap_or_default().to_ascii_lowercase();
        let has = |wanted| rel.split_ascii_whitespace().any(|word| word == wanted);
        let is_css = is_css_type(tag.get("type"));
        let holds = media_holds(tag.get("media").unwrap_or_default(), self.width);
        if !is_css || holds == Holds::No || self.sheets.budget.is_exhausted() {
            return Ok(());
        }
        let found = match tag.get("href") {
            _ if tag.kind == "style" => Some(self.sheets.of_text(text, self.width)),
            Some(href)
                if has("stylesheet") && !has("alternate") && tag.get("disabled").is_none() =>
            {
                self.sheets.find(href, origin, self.width)?
            }
            _ => None,
        };
        let Some(found) = found else { return Ok(()) };
        let place = Use { origin, width: self.width, is_unsure: holds == Holds::Maybe, layer: "" };
        self.scopes.entry(*scope).or_default().add(found, place, self.sheets)
    }

    pub fn sheets(&self) -> &'a Sheets<'a> {
        self.sheets
    }

    pub fn budget(&self) -> &'a Budget {
        self.sheets.budget
    }

    /// Has to be called when the tree has changed.
    pub fn forget_tree(&self) {
        self.caches.take();
        self.cached_since.set(self.sheets.budget.spent());
    }

    /// `parent` is the style of the element that shows `node`, which is `slot` if it has one.
    pub fn style(&self, node: NodeRef, slot: Option<NodeRef>, parent: &Style) -> Styled {
        let budget = self.sheets.budget;
        budget.earn_for_element();
        let attribute = node.get("style").map(|source| self.attribute(source));
        let (mut matches, ancestors) = self.matches(node, slot, parent, Wanted::Reading);
        matches.extend(attribute.as_ref().map(of_attribute));
        if node.kind() == "html" {
            matches.extend(self.initial_values());
        }
        let mut own = priority::style_of(&matches, None, parent, budget);
        own.ancestors = ancestors;
        if budget.is_exhausted() {
            own.conceal_nothing();
            // A rule that was passed over could have given it a format.
            own.number_format.get_or_insert_default();
        }
        let [before, after, marker] =
            [PseudoElement::Before, PseudoElement::After, PseudoElement::Marker].map(|target| {
                let adds_text = |one: &Match| {
                    one.pseudo_element == Some(target) && one.declarations.sets(Property::Content)
                };
                matches
                    .iter()
                    .any(adds_text)
                    .then(|| priority::style_of(&matches, Some(target), &own, budget).into())
            });
        Styled { own, before, after, marker }
    }

    /// Whether a rule makes a transparent element opaque while the pointer is over it or near it.
    pub fn shows_under_pointer(&self, node: NodeRef) -> bool {
        let (budget, mut keys, mut caches) =
            (self.sheets.budget, Vec::new(), SelectorCaches::default());
        rules::keys_of(node, &mut keys);
        let mut context = context_for(node, &mut caches);
        let element = Candidate { node, slot: None, budget, is_hovered: true };
        let sheets = self.scopes.get(&node.scope()).into_iter().flat_map(|scope| &scope.sheets);
        let sheets = sheets.take_while(|_| budget.spend(1 + keys.len() / 4));
        let candidates = sheets.flat_map(|used| used.sheet.parsed.under_pointer.candidates(&keys));
        candidates.take_while(|rule| budget.spend(1 + rule.size / 8)).any(|rule| {
            rule.pseudo_element.is_none()
                && matches_selector(&rule.selector, 0, None, &element, &mut context)
        })
    }

    /// The declarations that an element of a drawing needs outside its page. `style` is its own.
    pub fn paint(&self, node: NodeRef, style: &Style) -> String {
        let attribute =
            node.get("style").map(|source| rule_parser::declarations(source, Wanted::Paint).into());
        let (mut matches, _) = self.matches(node, None, style, Wanted::Paint);
        matches.retain(|one| {
            one.pseudo_element.is_none() && !one.is_unsure && one.priority.source != Source::Browser
        });
        matches.extend(attribute.as_ref().map(of_attribute));
        let mut best = BTreeMap::new();
        for one in &matches {
            for (name, (value, is_important)) in &one.declarations.named {
                let own = (one.priority.with_importance(*is_important), &**value);
                best.entry(&**name).and_modify(|known| *known = own.max(*known)).or_insert(own);
            }
            self.sheets.budget.spend(10 * one.declarations.named.len());
        }
        let written = |(name, (_, value)): (&str, (Priority, &str))| {
            let value =
                variables::substitute(value, style.variables.as_deref(), self.sheets.budget)?;
            Some(format!("{name}:{value};"))
        };
        best.into_iter().filter_map(written).collect()
    }

    /// The custom properties that the page registers, as rules that lose to all others.
    fn initial_values(&self) -> impl Iterator<Item = Match<'_>> {
        let sheets = self.scopes.get(&DOCUMENT_SCOPE).into_iter().flat_map(|scope| &scope.sheets);
        sheets.map(|used| {
            let own = of_attribute(&used.sheet.parsed.initial_values);
            Match { priority: Priority { source: Source::Browser, ..own.priority }, ..own }
        })
    }

    fn attribute(&self, source: &str) -> Arc<Declarations> {
        let mut known = self.attributes.borrow_mut();
        if let Some(declarations) = known.get(source) {
            return Arc::clone(declarations);
        }
        if known.len() == MOST_KEPT_ATTRIBUTES {
            known.clear();
        }
        let declarations = Arc::new(rule_parser::declarations(source, Wanted::Reading));
        if source.len() < LONGEST_KEPT_ATTRIBUTE {
            known.insert(source.into(), Arc::clone(&declarations));
        }
        declarations
    }

    /// The rules that apply, and the filter for the element's children.
    fn matches(
        &self,
        node: NodeRef,
        slot: Option<NodeRef>,
        parent: &Style,
        wanted: Wanted,
    ) -> (Vec<Match<'_>>, Ancestors) {
        let budget = self.sheets.budget;
        if budget.spent() - self.cached_since.get() > WORK_PER_CACHE {
            self.forget_tree();
        }
        let (mut keys, mut caches) = (self.keys.borrow_mut(), self.caches.borrow_mut());
        rules::keys_of(node, &mut keys);
        let mut context = context_for(node, &mut caches);
        let mut matches = Vec::with_capacity(USUAL_MATCHES);
        let found = |rule: &'_ Rule, source, layer, sheet| Priority {
            is_important: false,
            source,
            is_attribute: false,
            layer,
            specificity: rule.selector.specificity(),
            order: [sheet, rule.place.order],
        };
        // The browser's own rules hold even when the page's have used up the work.
        let element = Candidate { node, slot, budget: &Budget::default(), is_hovered: false };
        for rule in DEFAULTS.rules.candidates(&keys) {
            if matches_selector(&rule.selector, offset(rule), None, &element, &mut context) {
                matches.push(of_rule(rule, found(rule, Source::Browser, NO_LAYER, 0), false));
            }
        }
        let (element, mut leads) = (Candidate { budget, ..element }, self.leads.borrow_mut());
        let mut lists = Vec::with_capacity(USUAL_MATCHES);
        for (scope, reach, source, host) in self.scopes_of(element) {
            context.current_host = host.map(|host| host.opaque());
            if !budget.spend(scope.sheets.len() * (1 + keys.len() / 4)) {
                break;
            }
            let own_keys = if reach == Reach::Inside { &keys[..] } else { &[] };
            match wanted {
                Wanted::Reading => scope.leads_for(own_keys, &mut leads),
                Wanted::Paint => scope.all_leads(own_keys, &mut leads),
            }
            for Lead { sheet: at, key } in leads.iter().copied() {
                let used = &scope.sheets[at as usize];
                used.sheet.find(wanted, (key, reach), &parent.ancestors, budget, &mut lists);
                for rules in lists.drain(..) {
                    if !budget.spend(rules.len()) {
                        break;
                    }
                    for rule in rules {
                        let may_match =
                            reach != Reach::Inside || parent.ancestors.may_have(&rule.ancestors);
                        if !may_match || !budget.spend(rule.size / 8) {
                            continue;
                        }
                        let is_guess = rule.looks_around && node.tree.is_partial;
                        if is_guess
                            || matches_selector(
                                &rule.selector,
                                offset(rule),
                                None,
                                &element,
                                &mut context,
                            )
                        {
                            budget.spend(rule.declarations.values.len());
                            let priority = found(rule, source, used.layer_of(rule), at);
                            let is_unsure = is_guess || used.is_unsure || rule.place.is_unsure;
                            matches.push(of_rule(rule, priority, is_unsure));
                        }
                    }
                }
            }
        }
        (matches, parent.ancestors.with(keys.iter().copied()))
    }

    /// Each scope whose rules can reach the element, with its host.
    fn scopes_of<'t>(
        &self,
        element: Candidate<'t>,
    ) -> impl Iterator<Item = (&Scope, Reach, Source, Option<Candidate<'t>>)> {
        let Candidate { node, slot, .. } = element;
        let host_of = |node: NodeRef<'t>| {
            if node.scope() == DOCUMENT_SCOPE {
                return None;
            }
            Candidate { node, ..element }.containing_shadow_host()
        };
        let host = host_of(node);
        let reaches = [
            Some((node.scope(), Reach::Inside, Source::OwnScope, host)),
            node.shadow_root()
                .map(|root| (root.scope(), Reach::Host, Source::InnerScope, Some(element))),
            slot.map(|slot| (slot.scope(), Reach::Slotted, Source::InnerScope, host_of(slot))),
            match host {
                Some(host) if node.has("part") => {
                    Some((host.node.scope(), Reach::Part, Source::OuterScope, host_of(host.node)))
                }
                _ => None,
            },
        ];
        reaches.into_iter().flatten().filter_map(|(id, reach, source, host)| {
            Some((self.scopes.get(&id)?, reach, source, host))
        })
    }
}

/// Whether a `style` or `link` element with this `type` holds CSS.
pub fn is_css_type(stated: Option<&str>) -> bool {
    stated.is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
}

pub(super) fn context_for<'a>(
    node: NodeRef,
    caches: &'a mut SelectorCaches,
) -> MatchingContext<'a, Syntax> {
    MatchingContext::new(
        MatchingMode::Normal,
        None,
        caches,
        if node.tree.has_doctype { QuirksMode::NoQuirks } else { QuirksMode::Quirks },
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    )
}

/// A selector is stored from its end, so this passes over a pseudo-element and its combinator.
fn offset(rule: &Rule) -> usize {
    if rule.pseudo_element.is_some() { 2 } else { 0 }
}

fn of_rule(rule: &Rule, priority: Priority, is_unsure: bool) -> Match<'_> {
    Match {
        priority,
        declarations: &rule.declarations,
        pseudo_element: rule.pseudo_element,
        is_unsure,
    }
}

fn of_attribute(declarations: &Arc<Declarations>) -> Match<'_> {
    let (source, layer) = (Source::OwnScope, NO_LAYER);
    let priority = Priority {
        is_important: false,
        source,
        is_attribute: true,
        layer,
        specificity: 0,
        order: [0; 2],
    };
    Match { priority, declarations, pseudo_element: None, is_unsure: false }
}
