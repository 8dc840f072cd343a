//! Which of the declarations for an element wins. <https://drafts.csswg.org/css-cascade-5/#cascade-sort>

use std::rc::Rc;
use std::sync::Arc;

use super::computed::Style;
use super::declarations::Declarations;
use super::properties::{self, Property};
use super::scope::Layer;
use super::selector::PseudoElement;
use super::values::Value;
use super::variables::{self, Variables};
use super::winners::Winners;
use crate::base::Budget;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Browser,
    /// A shadow root's rules for its host and for what its slots show.
    InnerScope,
    OwnScope,
    /// The rules for a `::part`.
    OuterScope,
}

/// The fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    pub is_important: bool,
    pub source: Source,
    pub is_attribute: bool,
    pub layer: Layer,
    pub specificity: u32,
    /// The sheet's place in its scope, and the rule's in its sheet.
    pub order: [u32; 2],
}

/// A rule that applies to an element.
pub struct Match<'a> {
    pub priority: Priority,
    pub declarations: &'a Arc<Declarations>,
    pub pseudo_element: Option<PseudoElement>,
    /// It may or may not apply, so it can show the element and do nothing else.
    pub is_unsure: bool,
}

impl Priority {
    /// Importance turns the order of scopes and of layers around.
    pub fn with_importance(self, is_important: bool) -> Self {
        let source = match self.source {
            Source::InnerScope => Source::OuterScope,
            Source::OuterScope => Source::InnerScope,
            other => other,
        };
        let layer = self.layer.map(|rank| !rank);
        if is_important { Self { is_important, source, layer, ..self } } else { self }
    }
}

/// Whether a value is one of those that can keep an element from being seen.
fn may_conceal(property: Property, value: &Value) -> bool {
    use Property::*;
    match (property, value) {
        (Display | Visibility | Opacity, Value::Unresolved { .. }) => true,
        (Display, Value::Keyword(word)) => *word == "none",
        (Visibility | ContentVisibility, Value::Keyword(word)) => {
            matches!(*word, "hidden" | "collapse")
        }
        (Opacity, Value::Number(opacity)) => *opacity <= 0.0,
        (Position, Value::Keyword(word)) => matches!(*word, "absolute" | "fixed"),
        (Width | Height | MaxWidth | MaxHeight, Value::Number(pixels)) => *pixels <= 1.0,
        (Left | Top | Right | Transform | Translate, Value::Number(pixels)) => *pixels != 0.0,
        (Left | Right, Value::Keyword(word)) => *word == "beyond",
        (Clip | ClipPath | Transform | Translate | Scale | GridRows, Value::Keyword(word)) => {
            *word != "none"
        }
        _ => false,
    }
}

/// The style that `matches` give an element, or one of its pseudo-elements.
pub fn style_of(
    matches: &[Match],
    target: Option<PseudoElement>,
    parent: &Style,
    budget: &Budget,
) -> Style {
    let matches = || matches.iter().filter(|one| one.pseudo_element == target);
    let mut values: [Option<&Value>; Property::COUNT] = [None; Property::COUNT];
    let mut defaults = values;
    // The rule that each value is from, and whether it is important there.
    let mut sources: [Option<(&Match, bool)>; Property::COUNT] = [None; Property::COUNT];
    let outdoes = |own: (&Match, bool), other: (&Match, bool)| {
        other.0.priority.with_importance(other.1) <= own.0.priority.with_importance(own.1)
    };
    for one in matches().filter(|one| !one.is_unsure) {
        for (property, value, is_important) in &one.declarations.values {
            let (source, at) = ((one, *is_important), *property as usize);
            if sources[at].is_none_or(|other| outdoes(source, other)) {
                (values[at], sources[at]) = (Some(value), Some(source));
            }
            if one.priority.source == Source::Browser && *value != Value::Keyword("none") {
                defaults[at] = Some(value);
            }
        }
    }
    for one in matches().filter(|one| one.is_unsure) {
        for (property, value, is_important) in &one.declarations.values {
            let (source, at) = ((one, *is_important), *property as usize);
            let uncovers = values[at].is_some_and(|winner| may_conceal(*property, winner))
                && !may_conceal(*property, value);
            if uncovers && sources[at].is_some_and(|other| outdoes(source, other)) {
                (values[at], sources[at]) = (Some(value), Some(source));
            }
        }
    }

    let variables = variables_of(matches(), parent);
    let mut resolved = Vec::new();
    for (property, ..) in matches().flat_map(|one| &one.declarations.values) {
        let at = *property as usize;
        match values[at] {
            Some(Value::Revert) => values[at] = defaults[at],
            Some(Value::Unresolved { name, source }) => {
                let source = variables::substitute(source, variables.as_deref(), budget);
                let value =
                    source.and_then(|source| properties::value_of(name, *property, &source));
                resolved.extend(value.map(|value| (at, value)));
                values[at] = None;
            }
            _ => {}
        }
    }
    for (at, value) in &resolved {
        values[*at] = Some(value);
    }
    let [default_display, default_alignment] =
        [Property::Display, Property::VerticalAlign].map(|one| {
            if let Some(Value::Keyword(word)) = defaults[one as usize] { *word } else { "" }
        });
    let winners = Winners { values: &values, default_display, default_alignment };
    Style { variables, ..Style::new(&winners, parent) }
}

fn variables_of<'a>(
    matches: impl Iterator<Item = &'a Match<'a>>,
    parent: &Style,
) -> Option<Rc<Variables>> {
    let mut own: Vec<_> =
        matches.filter(|one| !one.is_unsure && !one.declarations.named.is_empty()).collect();
    if own.is_empty() {
        return parent.variables.clone();
    }
    own.sort_unstable_by_key(|one| std::cmp::Reverse(one.priority));
    let own = own.into_iter().map(|one| Arc::clone(one.declarations)).collect();
    Some(Variables { own, outer: parent.variables.clone() }.into())
}
