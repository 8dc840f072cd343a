//! Parses rules with cssparser, and keeps those that hold on our screen and set something that we read.

use std::sync::Arc;

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};

use super::conditions::{self, Holds, SCREEN_WIDTH};
use super::declarations::{Declarations, Wanted};
use super::prelude::{DEEPEST, Selectors};
use super::rules::{Place, Rules};
use super::values::words;
use crate::base::Budget;
use crate::markup::css;

/// These at-rules are more than a condition or a layer around other rules.
pub const OWN_AT_RULES: [&str; 4] = ["import", "scope", "property", "charset"];
pub const MOST_RULES: usize = 500_000;
const LONGEST_LAYER_NAME: usize = 256;
/// About the bytes that a parsed selector takes, and a declaration.
const WEIGHT_OF_SELECTOR: usize = 128;
const WEIGHT_OF_DECLARATION: usize = 96;

/// What has been parsed of a sheet.
#[derive(Default)]
pub struct ParsedRules {
    pub rules: Rules,
    /// Those that make an element opaque while the pointer is over it or near it.
    pub under_pointer: Rules,
    pub imports: Vec<Import>,
    /// The full name of each layer, in the order in which they are declared.
    pub layers: Vec<String>,
    /// What `@property` gives custom properties that no rule sets.
    pub initial_values: Arc<Declarations>,
    /// That of the pages which it was parsed for, and whether that made any difference.
    pub width: u32,
    pub depends_on_width: bool,
    /// About the bytes that its rules take.
    pub weight: usize,
    /// That of the latest rule.
    pub order: u32,
}

pub struct Import {
    pub url: String,
    pub layer: Option<u16>,
    /// Whether its condition only may hold.
    pub is_unsure: bool,
}

/// Reads the browser's own sheet.
pub fn all_rules(source: &str) -> ParsedRules {
    let (mut sheet, budget) =
        (ParsedRules { width: SCREEN_WIDTH, ..ParsedRules::default() }, Budget::default());
    let mut body = Body::new(&mut sheet, Place::default(), Wanted::Reading, &budget);
    StyleSheetParser::new(&mut Parser::new(source), &mut body).for_each(drop);
    sheet
}

/// Reads a `style` attribute.
pub fn declarations(source: &str, wanted: Wanted) -> Declarations {
    let (mut sheet, mut input) = (ParsedRules::default(), Parser::new(source));
    input.set_nested_block_limit(DEEPEST);
    // An attribute has no selectors, which are all that parsing has to pay for.
    let budget = Budget::default();
    let mut body =
        Body { is_in_rule: true, ..Body::new(&mut sheet, Place::default(), wanted, &budget) };
    RuleBodyParser::new(&mut input, &mut body).for_each(drop);
    body.declarations
}

/// What stands between one pair of braces, or in the sheet itself.
pub struct Body<'a> {
    sheet: &'a mut ParsedRules,
    wanted: Wanted,
    budget: &'a Budget,
    selectors: Option<&'a Selectors<'a>>,
    is_in_rule: bool,
    place: Place,
    declarations: Declarations,
}

pub enum AtRule<'i> {
    Group(Place),
    Property(&'i str),
    Layer(&'i str),
    Scope(&'i str),
    Import(CowRcStr<'i>, &'i str),
}

type Parsed<T> = Result<T, ParseError<()>>;

impl<'a> Body<'a> {
    pub fn new(
        sheet: &'a mut ParsedRules,
        place: Place,
        wanted: Wanted,
        budget: &'a Budget,
    ) -> Self {
        let (selectors, is_in_rule, declarations) = Default::default();
        Self { sheet, wanted, budget, selectors, is_in_rule, place, declarations }
    }

    /// Reads the first rule of a sheet, or of the inside of an at-rule. Gives its length, with the white
    /// space after it.
    pub fn first_rule(&mut self, source: &str, is_in_group: bool) -> usize {
        let mut input = Parser::new(source);
        input.set_nested_block_limit(DEEPEST);
        if is_in_group {
            RuleBodyParser::new(&mut input, self).next();
        } else {
            StyleSheetParser::new(&mut input, self).next();
        }
        // This also passes over the block of a rule that was refused.
        input.skip_whitespace();
        input.position().byte_index()
    }

    /// The place of the rules inside an at-rule that only groups them. `None` if they do not hold.
    pub fn enter_group(&mut self, name: &str, prelude: &str) -> Option<Place> {
        let holds = match name {
            "layer" => return Some(Place { layer: self.declare_layer(prelude), ..self.place }),
            "media" => self.media_holds(prelude),
            "supports" => conditions::supports_holds(prelude),
            // The size of a container is not known without layout.
            "container" => Holds::Maybe,
            _ => Holds::No,
        };
        let is_unsure = self.place.is_unsure || holds == Holds::Maybe;
        (holds != Holds::No).then_some(Place { is_unsure, ..self.place })
    }

    /// Reads a block. `source` has its selectors, if it has any of its own.
    fn nest(&mut self, source: Option<&str>, place: Place, input: &mut Parser) -> Parsed<()> {
        let own = source.map(|source| Selectors::new(source, self.selectors));
        let selectors = own.as_ref().or(self.selectors);
        let mut body = Body::new(self.sheet, place, self.wanted, self.budget);
        (body.selectors, body.is_in_rule) = (selectors, selectors.is_some());
        RuleBodyParser::new(input, &mut body).for_each(drop);
        body.flush();
        Ok(())
    }

    /// Makes a rule of the declarations so far, so that a nested rule comes after them.
    fn flush(&mut self) {
        let Some(selectors) = self.selectors else { return };
        if self.declarations.is_empty() {
            return;
        }
        let declarations = Arc::new(std::mem::take(&mut self.declarations));
        let Some(parsed) = selectors.get(self.budget) else { return };
        self.sheet.order += 1;
        let is_unsure = self.place.is_unsure || parsed.has_unknown_name;
        let place = Place { order: self.sheet.order, is_unsure, ..self.place };
        if self.sheet.rules.count + parsed.usable.len() > MOST_RULES {
            self.budget.give_up();
        }
        if !self.budget.spend(parsed.usable.len()) {
            return;
        }
        self.sheet.weight += WEIGHT_OF_SELECTOR * parsed.usable.len()
            + WEIGHT_OF_DECLARATION * (declarations.values.len() + declarations.named.len());
        if declarations.makes_opaque()
            && self.budget.spend(WEIGHT_OF_SELECTOR * parsed.under_pointer.len())
        {
            for (selector, size) in &parsed.under_pointer {
                self.sheet.under_pointer.add(
                    selector.clone(),
                    *size,
                    place,
                    Arc::clone(&declarations),
                );
            }
        }
        for (selector, size) in &parsed.usable {
            self.sheet.rules.add(selector.clone(), *size, place, Arc::clone(&declarations));
        }
    }

    /// Reads the `body` of an `@property` rule.
    fn register(&mut self, name: &str, body: &str) {
        if let Some(value) = css::Style::parse(body).get("initial-value")
            && let Some(known) = Arc::get_mut(&mut self.sheet.initial_values)
        {
            known.named.insert(name.into(), (value.into(), false));
        }
    }

    fn media_holds(&mut self, list: &str) -> Holds {
        self.sheet.depends_on_width |= conditions::asks_for_width(list);
        conditions::media_holds(list, self.sheet.width)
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
        let (mut layer, mut media, mut holds) = (None, Vec::new(), Holds::Yes);
        for word in words(conditions) {
            match word.split_once('(') {
                Some(("layer", name)) => {
                    layer = self.declare_layer(name.trim_end_matches(')').trim())
                }
                Some(("supports", rest)) => holds = conditions::supports_holds(&format!("({rest}")),
                _ if word == "layer" => layer = self.declare_layer(""),
                _ => media.push(word),
            }
        }
        let holds = holds.min(self.media_holds(&media.join(" ")));
        if holds != Holds::No {
            let is_unsure = holds == Holds::Maybe;
            self.sheet.imports.push(Import { url: url.to_owned(), layer, is_unsure });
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
            "layer" => Ok(AtRule::Layer(prelude)),
            "scope" => Ok(AtRule::Scope(prelude)),
            "property" => Ok(AtRule::Property(prelude)),
            _ => self
                .enter_group(&name, prelude)
                .map(AtRule::Group)
                .ok_or(ParseError::unexpected_token()),
        }
    }

    fn rule_without_block(&mut self, rule: AtRule<'i>, _: &ParserState) -> Result<(), ()> {
        match rule {
            AtRule::Import(url, conditions) => self.import(&url, conditions),
            AtRule::Layer(names) => {
                names.split(',').for_each(|name| _ = self.declare_layer(name.trim()))
            }
            AtRule::Group(_) | AtRule::Property(_) | AtRule::Scope(_) => {}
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
            AtRule::Group(inner) => place = inner,
            AtRule::Property(name) => {
                self.register(name, rest_of(input));
                return Ok(());
            }
            AtRule::Layer(name) => place.layer = self.declare_layer(name),
            // A scope is read as a rule around its own, which ignores where it ends.
            AtRule::Scope(prelude) => {
                let root =
                    words(prelude).first().and_then(|it| it.strip_prefix('(')?.strip_suffix(')'));
                (source, place.is_unsure) = (Some(root.unwrap_or("*")), true);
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
