//! What one rule or one `style` attribute declares.

use std::collections::HashMap;

use cssparser::{Delimiter, Parser};

use super::properties::{self, Property};
use super::values::{Value, without_comments};

/// Which declarations are kept. Few pages have a drawing, so its paint is read only when needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Reading,
    Paint,
}

#[derive(Default)]
pub struct Declarations {
    /// Each with whether it is `!important`. None is there twice with the same importance.
    pub values: Vec<(Property, Value, bool)>,
    /// Custom properties, or else the paint of a drawing, by their names.
    pub named: HashMap<Box<str>, (Box<str>, bool)>,
}

impl Declarations {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.named.is_empty()
    }

    pub fn sets(&self, property: Property) -> bool {
        self.values.iter().any(|(own, ..)| *own == property)
    }

    pub fn makes_opaque(&self) -> bool {
        let is_opaque = |value: &Value| matches!(value, Value::Number(1.0..));
        self.values.iter().any(|(own, value, _)| *own == Property::Opacity && is_opaque(value))
    }

    /// Reads the value that `input` is at, if it is wanted.
    pub fn add(&mut self, name: &str, input: &mut Parser, wanted: Wanted) -> bool {
        let lower;
        let is_custom = name.starts_with("--");
        let name = if !is_custom && name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            lower = name.to_ascii_lowercase();
            &lower
        } else {
            name
        };
        let is_named = if wanted == Wanted::Paint { properties::is_paint(name) } else { is_custom };
        let known = if wanted == Wanted::Reading { properties::set_by(name) } else { None };
        let Some((source, is_important)) = read_value(input, is_custom) else { return false };
        if !is_named && known.is_none() {
            return true;
        }
        // The signs of a comment can be a part of a number format.
        let source =
            &*if name.starts_with("mso-number") { source.into() } else { without_comments(source) };
        if is_named && self.named.get(name).is_none_or(|(_, was)| is_important || !was) {
            self.named.insert(name.into(), (source.into(), is_important));
        }
        for (name, property) in
            known.into_iter().flat_map(|(name, all)| all.iter().map(move |one| (name, *one)))
        {
            if let Some(value) = properties::value_of(name, property, source) {
                self.values.retain(|(own, _, was)| (*own, *was) != (property, is_important));
                self.values.push((property, value, is_important));
            }
        }
        true
    }
}

/// `None` if this is no declaration but a nested rule, as `a:hover { … }` is.
fn read_value<'i>(input: &mut Parser<'i>, may_have_braces: bool) -> Option<(&'i str, bool)> {
    let start = input.position();
    let stops = if may_have_braces {
        Delimiter::Bang
    } else {
        Delimiter::Bang | Delimiter::CurlyBracketBlock
    };
    // Failing at once is the quickest way to pass over the value.
    let _ = input.parse_until_before(stops, |_| {
        Err::<(), _>(cssparser::ParseError::<()>::unexpected_token())
    });
    let source = input.slice_from(start).trim();
    let is_important = input.try_parse(cssparser::parse_important).is_ok();
    input.is_exhausted().then_some((source, is_important))
}
