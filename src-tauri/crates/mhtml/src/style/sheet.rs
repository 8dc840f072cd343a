//! Parses a style sheet, and keeps the rules that hold on our screen and set something that we read.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};
use rustc_hash::FxHashMap;
use selectors::parser::ParseRelative;

use super::conditions;
use super::declarations::{Declarations, Wanted};
use super::plain;
use super::properties::words;
use super::rules::{self, Place, Reach, Rule, Rules};
use super::selector::{SelectorList, Syntax};

/// Nesting can double a selector at each level, so its size has a limit.
const LARGEST_SELECTOR: usize = 8192;
const MOST_RULES: usize = 500_000;
/// Parsing recurses for each block and bracket, and Quick Look's thread has a small stack.
const DEEPEST: u8 = 32;
const LONGEST_LAYER_NAME: usize = 256;

#[derive(Default)]
pub struct Sheet {
    pub rules: Rules,
    pub imports: Vec<Import>,
    /// The full name of each layer, in the order in which they are declared.
    pub layers: Vec<String>,
    /// Whether a rule had to be left out for its size.
    pub is_past_limit: bool,
    source: String,
    /// That of the pages which it was parsed for.
    pub width: u32,
    paint: OnceLock<Box<Self>>,
    waiting: FxHashMap<u32, Waiting>,
}

/// The plain rules for one id or class, which are parsed only when an element has that.
#[derive(Default)]
struct Waiting {
    /// Where each stands in the source, and its order.
    places: Vec<(Range<usize>, u32)>,
    rules: OnceLock<Vec<Rule>>,
}

pub struct Import {
    pub url: String,
    pub layer: Option<u16>,
}

impl Sheet {
    /// `width` is that of the window or the frame, for `@media`.
    pub fn parse(source: String, width: u32) -> Self {
        let sheet = Self::parse_for(&source, width, Wanted::Reading);
        Self { source, ..sheet }
    }

    fn parse_for(source: &str, width: u32, wanted: Wanted) -> Self {
        let (mut sheet, mut order, mut at) = (Self { width, ..Self::default() }, 0, 0);
        let mut keys = Vec::new();
        while at < source.len() {
            let has_room = sheet.rules.count < MOST_RULES / plain::MOST_KEYS;
            let Some(len) = plain::first_rule(&source[at..], &mut keys).filter(|_| has_room) else {
                at += sheet.parse_first_rule(&source[at..], &mut order, wanted);
                continue;
            };
            for key in &keys {
                sheet.waiting.entry(*key).or_default().places.push((at..at + len, order));
            }
            (sheet.rules.count, order, at) = (sheet.rules.count + keys.len(), order + 1, at + len);
        }
        sheet
    }

    /// Gives the length of that rule, with the white space after it.
    fn parse_first_rule(&mut self, source: &str, order: &mut u32, wanted: Wanted) -> usize {
        let mut input = Parser::new(source);
        input.set_nested_block_limit(DEEPEST);
        StyleSheetParser::new(&mut input, &mut Body::new(self, order, wanted)).next();
        // This also passes over the block of a rule that was refused.
        input.skip_whitespace();
        input.position().byte_index()
    }

    /// The rules that may match an element with these keys.
    pub fn candidates<'a>(
        &'a self,
        wanted: Wanted,
        keys: &[u32],
        reach: Reach,
    ) -> impl Iterator<Item = &'a Rule> {
        let Self { rules, waiting, .. } = match wanted {
            Wanted::Reading => self,
            Wanted::Paint => {
                self.paint.get_or_init(|| Self::parse_for(&self.source, self.width, wanted).into())
            }
        };
        let parse = move |places: &[(Range<usize>, u32)]| {
            let mut sheet = Self::default();
            for (place, mut order) in places.iter().cloned() {
                sheet.parse_first_rule(&self.source[place], &mut order, wanted);
            }
            sheet.rules.into_inside()
        };
        let own = if reach == Reach::Inside && !waiting.is_empty() { keys } else { &[] };
        let due = own.iter().filter_map(|key| waiting.get(key));
        due.flat_map(move |one| one.rules.get_or_init(|| parse(&one.places)))
            .chain(rules.candidates(keys, reach))
    }

    /// Reads a `style` attribute.
    pub fn declarations(source: &str, wanted: Wanted) -> Declarations {
        let (mut sheet, mut order, mut input) = (Self::default(), 0, Parser::new(source));
        input.set_nested_block_limit(DEEPEST);
        let mut body = Body { is_in_rule: true, ..Body::new(&mut sheet, &mut order, wanted) };
        RuleBodyParser::new(&mut input, &mut body).for_each(drop);
        body.declarations
    }
}

/// The selectors of a rule, which are parsed only if something in it is wanted.
struct Selectors<'a> {
    source: &'a str,
    outer: Option<&'a Self>,
    /// With the size of each, or `None` if they are invalid.
    parsed: std::cell::OnceCell<Option<(SelectorList, Vec<usize>)>>,
}

impl Selectors<'_> {
    fn get(&self, is_past_limit: &mut bool) -> Option<&(SelectorList, Vec<usize>)> {
        let parse = || {
            let outer = match self.outer {
                Some(outer) => Some(outer.get(is_past_limit)?),
                None => None,
            };
            let mut input = Parser::new(self.source);
            input.set_nested_block_limit(DEEPEST);
            let relative =
                if outer.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
            let list = SelectorList::parse(&Syntax, &mut input, relative).ok()?;
            let of_parent = outer.map_or(1, |(_, sizes)| sizes.iter().sum());
            let sizes: Vec<_> =
                list.slice().iter().map(|one| rules::size_of(one, of_parent)).collect();
            if sizes.iter().any(|size| *size > LARGEST_SELECTOR) {
                *is_past_limit = true;
                return None;
            }
            Some((
                outer.map_or(list.clone(), |(outer, _)| list.replace_parent_selector(outer)),
                sizes,
            ))
        };
        self.parsed.get_or_init(parse).as_ref()
    }
}

/// What stands between one pair of braces, or in the sheet itself.
struct Body<'a> {
    sheet: &'a mut Sheet,
    order: &'a mut u32,
    wanted: Wanted,
    selectors: Option<&'a Selectors<'a>>,
    is_in_rule: bool,
    place: Place,
    declarations: Declarations,
}

enum AtRule<'i> {
    /// With whether it is only a guess that its condition holds.
    Group(bool),
    Layer(&'i str),
    Scope(&'i str),
    Import(CowRcStr<'i>, &'i str),
}

type Parsed<T> = Result<T, ParseError<()>>;

impl<'a> Body<'a> {
    fn new(sheet: &'a mut Sheet, order: &'a mut u32, wanted: Wanted) -> Self {
        let (selectors, is_in_rule, place, declarations) = Default::default();
        Self { sheet, order, wanted, selectors, is_in_rule, place, declarations }
    }

    /// Reads a block. `source` has its selectors, if it has any of its own.
    fn nest(&mut self, source: Option<&str>, place: Place, input: &mut Parser) -> Parsed<()> {
        let own = source.map(|source| Selectors {
            source,
            outer: self.selectors,
            parsed: Default::default(),
        });
        let selectors = own.as_ref().or(self.selectors);
        let mut body = Body::new(self.sheet, self.order, self.wanted);
        (body.selectors, body.is_in_rule, body.place) = (selectors, selectors.is_some(), place);
        RuleBodyParser::new(input, &mut body).for_each(drop);
        body.flush();
        Ok(())
    }

    /// Makes a rule of the declarations so far, so that a nested rule comes after them.
    fn flush(&mut self) {
        let Some(selectors) = self.selectors.filter(|_| !self.declarations.is_empty()) else {
            return;
        };
        let declarations = Arc::new(std::mem::take(&mut self.declarations));
        let Some((list, sizes)) = selectors.get(&mut self.sheet.is_past_limit) else { return };
        *self.order += 1;
        let place = Place { order: *self.order, ..self.place };
        self.sheet.is_past_limit |= self.sheet.rules.count + sizes.len() > MOST_RULES;
        for (selector, size) in list.slice().iter().zip(sizes).filter(|_| !self.sheet.is_past_limit)
        {
            self.sheet.rules.add(selector.clone(), *size, place, Arc::clone(&declarations));
        }
    }

    fn declare_layer(&mut self, name: &str) -> Option<u16> {
        let layers = &mut self.sheet.layers;
        let outer = self.place.layer.map(|outer| format!("{}.", layers[usize::from(outer)]));
        // No name has a space, so no other can be taken for one that has none.
        let own = if name.is_empty() { format!(" {}", layers.len()) } else { name.to_owned() };
        let (at, name) = (u16::try_from(layers.len()).ok()?, outer.unwrap_or_default() + &own);
        layers.push(name[..name.floor_char_boundary(LONGEST_LAYER_NAME)].to_owned());
        Some(at)
    }

    fn import(&mut self, url: &str, conditions: &str) {
        let (mut layer, mut media) = (None, Vec::new());
        for word in words(conditions) {
            match word.split_once('(') {
                Some(("layer", name)) => {
                    layer = self.declare_layer(name.trim_end_matches(')').trim())
                }
                Some(("supports", rest)) if !conditions::supports_holds(&format!("({rest}")) => {
                    return;
                }
                Some(("supports", _)) => {}
                _ if word == "layer" => layer = self.declare_layer(""),
                _ => media.push(word),
            }
        }
        if conditions::media_holds(&media.join(" "), self.sheet.width) {
            self.sheet.imports.push(Import { url: url.to_owned(), layer });
        }
    }
}

fn rest_of<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}

impl<'i> QualifiedRuleParser<'i> for Body<'_> {
    type Prelude = &'i str;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<&'i str> {
        Ok(rest_of(input))
    }

    fn parse_block(
        &mut self,
        source: &'i str,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<()> {
        self.flush();
        self.nest(Some(source), self.place, input)
    }
}

impl<'i> AtRuleParser<'i> for Body<'_> {
    type Prelude = AtRule<'i>;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Parsed<AtRule<'i>> {
        let name = name.to_ascii_lowercase();
        if name == "import" {
            return Ok(AtRule::Import(input.expect_url_or_string()?, rest_of(input)));
        }
        let prelude = rest_of(input);
        match &*name {
            "media" if conditions::media_holds(prelude, self.sheet.width) => {
                Ok(AtRule::Group(false))
            }
            "supports" if conditions::supports_holds(prelude) => Ok(AtRule::Group(false)),
            "container" if conditions::container_may_hold(prelude, self.sheet.width) => {
                Ok(AtRule::Group(true))
            }
            "layer" => Ok(AtRule::Layer(prelude)),
            "scope" => Ok(AtRule::Scope(prelude)),
            _ => Err(ParseError::unexpected_token()),
        }
    }

    fn rule_without_block(&mut self, rule: AtRule<'i>, _: &ParserState) -> Result<(), ()> {
        match rule {
            AtRule::Import(url, conditions) => self.import(&url, conditions),
            AtRule::Layer(names) => {
                names.split(',').for_each(|name| _ = self.declare_layer(name.trim()))
            }
            AtRule::Group(_) | AtRule::Scope(_) => {}
        }
        Ok(())
    }

    fn parse_block(
        &mut self,
        rule: AtRule<'i>,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<()> {
        self.flush();
        let (mut place, mut source) = (self.place, None);
        match rule {
            AtRule::Group(is_unsure) => place.is_unsure |= is_unsure,
            AtRule::Layer(name) => place.layer = self.declare_layer(name),
            // A scope is read as a rule around its own, which ignores where it ends.
            AtRule::Scope(prelude) => {
                let root =
                    words(prelude).first().and_then(|it| it.strip_prefix('(')?.strip_suffix(')'));
                (source, place.is_unsure) =
                    (Some(root.ok_or(ParseError::unexpected_token())?), true);
            }
            AtRule::Import(..) => return Err(ParseError::unexpected_token()),
        }
        self.nest(source, place, input)
    }
}

impl<'i> DeclarationParser<'i> for Body<'_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Parsed<()> {
        self.declarations
            .add(&name, input, self.wanted)
            .then_some(())
            .ok_or(ParseError::unexpected_token())
    }
}

impl RuleBodyItemParser<'_, (), ()> for Body<'_> {
    fn parse_declarations(&self) -> bool {
        self.is_in_rule
    }

    fn parse_qualified(&self) -> bool {
        self.selectors.is_some() || !self.is_in_rule
    }
}
