//! What Servo's `selectors` needs to know to parse a page's selectors.

use std::borrow::Borrow;
use std::fmt;

use cssparser::{CowRcStr, ParseError, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{self, Component, SelectorParseErrorKind};

pub type Selector = parser::Selector<Syntax>;
pub type SelectorList = parser::SelectorList<Syntax>;

#[derive(Clone, Debug)]
pub struct Syntax;

/// A name or a value in a selector.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word(pub Box<str>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PseudoClass {
    Link,
    Checked,
    Disabled,
    Enabled,
    Open,
    PlaceholderShown,
    /// Without scripts no custom element is `:defined`, but it was when the page was saved.
    Always,
    Hover,
    /// Any other state that needs a user, such as `:focus`.
    Never,
    /// A name that Chrome may lack. It would then drop the whole rule.
    Unknown,
    Language(Word),
    Direction(Word),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PseudoElement {
    Before,
    After,
    Marker,
    Other,
    Unknown,
}

/// The other pseudo-classes and pseudo-elements of Chrome's, apart from those that start with `-webkit-`.
const STATES: &str = "active autofill default focus focus-visible focus-within fullscreen in-range \
    indeterminate invalid modal optional out-of-range picture-in-picture popover-open read-only read-write \
    required state target user-invalid user-valid valid visited host-context";
const PARTS: &str = "backdrop cue details-content file-selector-button first-letter first-line highlight \
    placeholder selection target-text";

fn is_among(known: &str, name: &str) -> bool {
    name.starts_with("-webkit-") || known.split(' ').any(|own| own.eq_ignore_ascii_case(name))
}

fn other_class(name: &str) -> PseudoClass {
    if is_among(STATES, name) { PseudoClass::Never } else { PseudoClass::Unknown }
}

fn other_element(name: &str) -> PseudoElement {
    if is_among(PARTS, name) { PseudoElement::Other } else { PseudoElement::Unknown }
}

/// Whether Chrome may drop the rule that has this selector. `:is()` and `:where()` forgive any name.
pub fn has_unknown_name(selector: &Selector) -> bool {
    selector.iter_raw_match_order().any(|component| match component {
        Component::NonTSPseudoClass(class) => *class == PseudoClass::Unknown,
        Component::PseudoElement(element) => *element == PseudoElement::Unknown,
        Component::Is(_) | Component::Where(_) => false,
        _ => inner_selectors(component).into_iter().any(has_unknown_name),
    })
}

pub fn needs_pointer(selector: &Selector) -> bool {
    selector.iter_raw_match_order().any(|component| match component {
        Component::NonTSPseudoClass(class) => *class == PseudoClass::Hover,
        Component::Negation(_) => false,
        _ => inner_selectors(component).into_iter().any(needs_pointer),
    })
}

pub fn inner_selectors(component: &Component<Syntax>) -> Vec<&Selector> {
    match component {
        Component::Is(list) | Component::Where(list) | Component::Negation(list) => {
            list.slice().iter().collect()
        }
        Component::NthOf(nth) => nth.selectors().iter().collect(),
        Component::Has(list) => list.iter().map(|one| &one.selector).collect(),
        Component::Slotted(one) | Component::Host(Some(one)) => vec![one],
        _ => Vec::new(),
    }
}

/// The same for names that differ in letter case alone, as they may in a page with no doctype.
pub fn hash_of(name: &str) -> u32 {
    hash_of_bytes(name.bytes())
}

pub fn hash_of_bytes(name: impl Iterator<Item = u8>) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte | 0x20)).wrapping_mul(0x0100_0193);
    let hash = name.fold(0x811C_9DC5, step);
    // `selectors` keeps 24 bits, and takes zero for none.
    ((hash ^ hash >> 24) & 0xFF_FFFF).max(1)
}

impl parser::SelectorImpl for Syntax {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = str;
    type BorrowedLocalName = str;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = PseudoElement;
}

type Parsed<T> = Result<T, ParseError<SelectorParseErrorKind>>;

/// A browser drops a whole rule for a name that belongs to another browser.
fn unless_foreign<T>(name: &str, known: T) -> Parsed<T> {
    if ["-moz-", "-ms-", "-o-"].iter().any(|prefix| name.starts_with(prefix)) {
        Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
    } else {
        Ok(known)
    }
}

impl<'i> parser::Parser<'i> for Syntax {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_slotted(&self) -> bool {
        true
    }

    fn parse_part(&self) -> bool {
        true
    }

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn is_is_alias(&self, name: &str) -> bool {
        name == "-webkit-any"
    }

    fn parse_non_ts_pseudo_class(&self, name: CowRcStr<'i>) -> Parsed<PseudoClass> {
        let class = match &*name.to_ascii_lowercase() {
            "link" | "any-link" | "-webkit-any-link" => PseudoClass::Link,
            "checked" => PseudoClass::Checked,
            "disabled" => PseudoClass::Disabled,
            "enabled" => PseudoClass::Enabled,
            "open" => PseudoClass::Open,
            "placeholder-shown" => PseudoClass::PlaceholderShown,
            "hover" => PseudoClass::Hover,
            "defined" => PseudoClass::Always,
            other => other_class(other),
        };
        unless_foreign(&name, class)
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: CowRcStr<'i>,
        input: &mut cssparser::Parser<'i>,
        _: bool,
    ) -> Parsed<PseudoClass> {
        let word = input.expect_ident_or_string().map(|word| Word::from(&**word));
        while input.next().is_ok() {}
        let class = match (&*name, word) {
            ("lang", Ok(word)) => PseudoClass::Language(word),
            ("dir", Ok(word)) => PseudoClass::Direction(word),
            _ => other_class(&name),
        };
        unless_foreign(&name, class)
    }

    fn parse_pseudo_element(&self, name: CowRcStr<'i>) -> Parsed<PseudoElement> {
        let element = match &*name.to_ascii_lowercase() {
            "before" => PseudoElement::Before,
            "after" => PseudoElement::After,
            "marker" => PseudoElement::Marker,
            other => other_element(other),
        };
        unless_foreign(&name, element)
    }

    fn parse_functional_pseudo_element(
        &self,
        name: CowRcStr<'i>,
        input: &mut cssparser::Parser<'i>,
    ) -> Parsed<PseudoElement> {
        while input.next().is_ok() {}
        unless_foreign(&name, other_element(&name))
    }
}

impl parser::NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        matches!(self, Self::Hover | Self::Never)
    }

    fn is_user_action_state(&self) -> bool {
        matches!(self, Self::Hover | Self::Never)
    }
}

impl parser::PseudoElement for PseudoElement {
    fn accepts_state_pseudo_classes(&self) -> bool {
        matches!(self, Self::Other | Self::Unknown)
    }

    fn valid_after_slotted(&self) -> bool {
        true
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Borrow<str> for Word {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        hash_of(&self.0)
    }
}

/// `selectors` asks for this, and we never write a selector out.
macro_rules! written_as_debug {
    ($($kind:ty),*) => {$(
        impl ToCss for $kind {
            fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
                write!(out, "{self:?}")
            }
        }
    )*};
}

written_as_debug!(Word, PseudoClass, PseudoElement);
