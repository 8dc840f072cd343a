//! The styles of one page: its sheets are pruned together, and then each is written.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use super::chosen::CHOSEN;
use super::draft::Draft;
use super::resources::Resources;
use super::sheet::{Item, parse_declarations, parse_sheet};
use super::spelling::without_words;
use super::styles::{Kept, Needs, Place, Pruner, Start, declares, masks};
use super::values::{Values, quoted, strings_in};
use super::words::Words;
use crate::base::Budget;
use crate::markup::{NodeId, NodeRef};
use crate::reading::sight::Sight;
use crate::style::is_css_type;
use crate::{Error, Result};

/// Sheets that import each other. What lies deeper is left out.
const DEEPEST_IMPORT: usize = 48;

/// Few elements have the attribute that a test is about.
const TESTS_PER_STEP: usize = 8;

/// A sheet is told from the others by where it lies in memory.
type SheetKey = *const Vec<Item>;

pub struct Css<'a> {
    pub needs: Needs,
    pub values: Values<'a>,
    /// The sheet of each `style` and `link` element.
    of_elements: HashMap<NodeId, SheetKey>,
    /// Each sheet is held too, so that no other gets its place.
    sheets: HashMap<SheetKey, (Rc<Vec<Item>>, Vec<Kept>)>,
    of_attributes: HashMap<NodeId, Vec<Kept>>,
    /// The addresses of those that are written. It is `None` while one is being written.
    addresses: RefCell<HashMap<SheetKey, Option<String>>>,
}

/// The elements that bring a sheet. One in a hidden box counts too, unless that is a tree of its own.
fn sheet_elements(draft: &Draft) -> impl Iterator<Item = NodeRef<'_>> {
    let is_sheet = |node: &NodeRef| match node.kind() {
        "link" => node.get("rel") == Some("stylesheet") && !node.has("disabled"),
        kind => kind == "style" && is_css_type(node.get("type")),
    };
    draft.nodes().filter(is_sheet).filter(|node| !node.has(CHOSEN)).filter(|node| {
        let tree = node.ancestors().find(|around| around.kind() == "template");
        tree.is_none_or(|root| root.is_shadow_root() && draft.sight(root) >= Sight::Blank)
    })
}

impl<'a> Css<'a> {
    pub fn new(
        draft: &Draft,
        words: &'a Words,
        resources: &'a dyn Resources,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut pruner, failure) = (Pruner::new(draft, budget), RefCell::new(None));
        let found = RefCell::new(Vec::new());
        let find = |address: &str| {
            let sheet =
                resources.sheet(address).map_err(|error| failure.replace(Some(error))).ok()??;
            found.borrow_mut().push(Rc::clone(&sheet));
            Some(sheet)
        };
        let (mut of_elements, mut sheets) = (HashMap::new(), HashMap::new());
        for node in sheet_elements(draft) {
            let own = match node.get("href") {
                Some(address) if node.kind() == "link" => find(address),
                _ => Some(Rc::clone(
                    found.borrow_mut().push_mut(parse_sheet(draft.sheet_in(node)).into()),
                )),
            };
            of_elements.extend(own.map(|sheet| (node.id, Rc::as_ptr(&sheet))));
        }
        while let Some(sheet) = { found.borrow_mut().pop() } {
            sheets
                .entry(Rc::as_ptr(&sheet))
                .or_insert_with(|| (Rc::clone(&sheet), pruner.prune(&sheet, Place::TOP, &find)));
        }
        let mut of_attributes = HashMap::new();
        for node in draft.nodes().filter(|node| draft.sight(*node) >= Sight::Blank) {
            if let Some(style) = node.get("style") {
                let declarations = parse_declarations(style);
                if declares(&declarations, &masks) {
                    pruner.needs.masked.insert(node.id);
                }
                of_attributes.insert(
                    node.id,
                    pruner.prune(&declarations, Place::of_attribute(node, draft), &find),
                );
            }
            let is_styling = |(name, value): &(&str, &str)| {
                matches!(*name, "face" | "font-family") || value.contains("var(")
            };
            node.attributes()
                .filter(|own| own.0 != "style" && is_styling(own))
                .for_each(|(_, value)| pruner.needs.note_value(value, None));
        }
        failure.take().map_or(Ok(()), Err)?;
        // Each element's attributes are later held against these tests.
        let tests: usize = pruner.needs.tests.values().map(Vec::len).sum();
        if !budget.spend(tests.saturating_mul(draft.tree.len() as usize) / TESTS_PER_STEP) {
            return Err(Error::NotClean(
                "the style sheets are too complex to tell which of their rules apply".into(),
            ));
        }
        let added = draft
            .shown()
            .filter_map(|node| draft.facts.added.get(&node.id))
            .flat_map(|value| strings_in(value));
        let values = Values { words, resources, added: added.collect() };
        Ok(Self {
            needs: pruner.needs,
            values,
            of_elements,
            sheets,
            of_attributes,
            addresses: RefCell::default(),
        })
    }

    pub fn has_sheet(&self, node: NodeRef) -> bool {
        self.of_elements.contains_key(&node.id)
    }

    /// The text of a `style` element.
    pub fn text_of(&self, node: NodeRef) -> Result<String> {
        self.of_elements.get(&node.id).map_or(Ok(String::new()), |key| self.sheet(*key, 0))
    }

    /// The address for a `link` element.
    pub fn address_of(&self, node: NodeRef) -> Result<Option<String>> {
        self.of_elements.get(&node.id).map_or(Ok(None), |key| self.address(*key, 0))
    }

    pub fn attribute_of(&self, node: NodeRef) -> Result<String> {
        let mut css = String::new();
        self.write(self.of_attributes.get(&node.id).map_or(&[], |items| items), 0, &mut css)?;
        Ok(css.trim_end().to_owned())
    }

    fn sheet(&self, key: SheetKey, depth: usize) -> Result<String> {
        let mut css = String::new();
        self.write(self.sheets.get(&key).map_or(&[], |(_, items)| items), depth, &mut css)
            .map(|()| css)
    }

    fn address(&self, key: SheetKey, depth: usize) -> Result<Option<String>> {
        if let Some(known) = self.addresses.borrow().get(&key) {
            return Ok(known.clone());
        }
        self.addresses.borrow_mut().insert(key, None);
        let css = if depth < DEEPEST_IMPORT { self.sheet(key, depth + 1)? } else { String::new() };
        let address =
            (!css.is_empty()).then(|| self.values.resources.add_sheet(css)).transpose()?;
        self.addresses.borrow_mut().insert(key, address.clone());
        Ok(address)
    }

    fn write(&self, items: &[Kept], depth: usize, css: &mut String) -> Result<()> {
        let spelled = |text: &str, is_selector| without_words(text, is_selector, self.values.words);
        for item in items {
            let _ = match item {
                Kept::Declaration { name, .. }
                    if name.starts_with("--") && !self.needs.is_used(name) =>
                {
                    continue;
                }
                Kept::Declaration { name, value, has_files } => {
                    let value = self.values.written(name, value, *has_files)?;
                    let _ = cssparser::serialize_identifier(
                        &if name.starts_with("--") {
                            self.values.words.out_of_name(name)
                        } else {
                            name.into()
                        },
                        css,
                    );
                    write!(css, ":{value}; ")
                }
                Kept::Statement { name, prelude } => {
                    write!(css, "@{name} {};", spelled(prelude, false))
                }
                Kept::Import { sheet, conditions } => match self
                    .address(Rc::as_ptr(sheet), depth)?
                {
                    Some(address) => {
                        write!(css, "@import {} {};", quoted(&address), spelled(conditions, false))
                    }
                    None => continue,
                },
                Kept::Block { names, .. } if !names.iter().all(|name| self.needs.is_used(name)) => {
                    continue;
                }
                Kept::Block { start, items, .. } => {
                    let mut inner = String::new();
                    self.write(items, depth, &mut inner)?;
                    match start {
                        Start::Selectors(_) if inner.is_empty() => continue,
                        Start::Selectors(text) => {
                            writeln!(css, "{}{{{inner}}}", spelled(text, true))
                        }
                        Start::At { name, prelude } => writeln!(
                            css,
                            "@{name} {}{{{inner}}}",
                            spelled(prelude, name == "scope")
                        ),
                    }
                }
            };
        }
        Ok(())
    }
}
