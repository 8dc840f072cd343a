//! The sheets of a document or of one shadow root, in their order and in their layers.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::rules::Rule;
use super::sheet::Sheet;
use super::sheets::{Found, Sheets};
use crate::Result;
use crate::resolve::Origin;

const DEEPEST_IMPORT: usize = 16;
const MOST_KNOWN_KEYS: usize = 1 << 14;

/// For a layer and those that it lies in, when each was declared. Rules in no layer come last.
pub type Layer = [u16; 4];
pub const NO_LAYER: Layer = [u16::MAX; 4];

pub struct UsedSheet {
    pub sheet: Arc<Sheet>,
    /// Whether it stands under a condition that only may hold.
    pub is_unsure: bool,
    /// That of its rules that name none, and then that for each of its own.
    pub layer: Layer,
    pub layers: Vec<Layer>,
}

impl UsedSheet {
    pub fn layer_of(&self, rule: &Rule) -> Layer {
        *rule.place.layer.and_then(|own| self.layers.get(usize::from(own))).unwrap_or(&self.layer)
    }
}

#[derive(Default)]
pub struct Scope {
    pub sheets: Vec<UsedSheet>,
    layers: HashMap<String, u16>,
    /// For each key that has been met, the places of the sheets that have rules for it.
    with_key: RefCell<FxHashMap<u32, Box<[u32]>>>,
    /// The places of those that have rules with no key.
    with_keyless: Vec<u32>,
}

/// Where to look for rules: in the sheet with this place in its scope, under a key or among those with none.
#[derive(Clone, Copy)]
pub struct Lead {
    pub sheet: u32,
    pub key: Option<u32>,
}

/// Where a sheet is used.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub origin: &'a Origin,
    /// That of the window or the frame.
    pub width: u32,
    pub is_unsure: bool,
    /// The layer that an import puts it in.
    pub layer: &'a str,
}

impl Scope {
    pub fn add(&mut self, found: Found, place: Use, sheets: &Sheets) -> Result<()> {
        self.add_within(&mut Vec::new(), found, place, sheets)
    }

    /// Each sheet that may have a rule for an element with these keys, with each key that it has rules
    /// for. They come in the order of the sheets. A page can have a hundred sheets, of which few concern
    /// any one element.
    pub fn leads_for(&self, keys: &[u32], leads: &mut Vec<Lead>) {
        let mut known = self.with_key.borrow_mut();
        if known.len() > MOST_KNOWN_KEYS {
            known.clear();
        }
        leads.clear();
        for key in keys {
            let all = self.sheets.iter().zip(0..);
            let find =
                || all.filter(|(used, _)| used.sheet.has_key(*key)).map(|(_, at)| at).collect();
            let sheets = known.entry(*key).or_insert_with(find);
            leads.extend(sheets.iter().map(|sheet| Lead { sheet: *sheet, key: Some(*key) }));
        }
        leads.extend(self.with_keyless.iter().map(|sheet| Lead { sheet: *sheet, key: None }));
        leads.sort_by_key(|lead| lead.sheet);
    }

    /// The same for the paint of drawings, whose rules are parsed too late to be known here.
    pub fn all_leads(&self, keys: &[u32], leads: &mut Vec<Lead>) {
        leads.clear();
        for sheet in 0..self.sheets.len() as u32 {
            let keys = keys.iter().copied().map(Some).chain([None]);
            leads.extend(keys.map(|key| Lead { sheet, key }));
        }
    }

    /// `chain` has the sheets that import this one.
    fn add_within(
        &mut self,
        chain: &mut Vec<Arc<Sheet>>,
        Found { sheet, is_unsure, part }: Found,
        place: Use,
        sheets: &Sheets,
    ) -> Result<()> {
        let is_cycle = chain.iter().any(|one| Arc::ptr_eq(one, &sheet));
        let cost = 100 * (1 + sheet.parsed.imports.len() + sheet.parsed.layers.len());
        if is_cycle || chain.len() > DEEPEST_IMPORT || !sheets.budget.spend(cost) {
            return Ok(());
        }
        let (outer, is_unsure) = (place.layer, is_unsure || place.is_unsure);
        let name_of =
            |own: &str| if outer.is_empty() { own.to_owned() } else { format!("{outer}.{own}") };
        let layers = sheet.parsed.layers.iter().map(|own| self.layer(&name_of(own))).collect();
        let own_origin = match part {
            Some(part) if !sheet.parsed.imports.is_empty() => Some(sheets.origin_of(part)?),
            _ => None,
        };
        let origin = own_origin.as_ref().unwrap_or(place.origin);
        chain.push(Arc::clone(&sheet));
        for import in &sheet.parsed.imports {
            let layer = &import
                .layer
                .map_or(outer.to_owned(), |at| name_of(&sheet.parsed.layers[usize::from(at)]));
            if let Some(inner) = sheets.find(&import.url, origin, place.width)? {
                let is_unsure = is_unsure || import.is_unsure;
                self.add_within(chain, inner, Use { origin, is_unsure, layer, ..place }, sheets)?;
            }
        }
        chain.pop();
        let layer = self.layer(outer);
        self.with_key.get_mut().clear();
        if sheet.parsed.rules.has_keyless() {
            self.with_keyless.push(self.sheets.len() as u32);
        }
        self.sheets.push(UsedSheet { sheet, is_unsure, layer, layers });
        Ok(())
    }

    fn layer(&mut self, name: &str) -> Layer {
        let mut layer = NO_LAYER;
        if name.is_empty() {
            return layer;
        }
        let ends = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
        for (rank, end) in layer.iter_mut().zip(ends) {
            let next = self.layers.len().min(usize::from(u16::MAX - 1)) as u16;
            *rank = *self.layers.entry(name[..end].to_owned()).or_insert(next);
        }
        layer
    }
}
