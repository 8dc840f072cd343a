//! The values that have won the cascade for one element.

use std::sync::Arc;

use super::properties::Property;
use super::values::Value;

/// The value that has won for each property. `Revert` has been replaced, and `Unresolved` resolved.
pub struct Winners<'a> {
    pub values: &'a [Option<&'a Value>; Property::COUNT],
    /// What the browser's own sheet says.
    pub default_display: &'static str,
    pub default_alignment: &'static str,
}

impl Winners<'_> {
    pub fn get(&self, property: Property) -> Option<&Value> {
        self.values[property as usize]
    }

    pub fn keyword(&self, property: Property) -> &'static str {
        if let Some(Value::Keyword(word)) = self.get(property) { word } else { "" }
    }

    pub fn number(&self, property: Property) -> Option<f32> {
        if let Some(Value::Number(number)) = self.get(property) { Some(*number) } else { None }
    }

    pub fn text(&self, property: Property) -> Option<Arc<str>> {
        if let Some(Value::Text(text)) = self.get(property) { Some(Arc::clone(text)) } else { None }
    }

    /// For a property that is inherited: `own`, unless the element leaves it to its parent.
    pub fn or_inherited<T>(&self, property: Property, own: T, parents: T) -> T {
        match self.get(property) {
            None | Some(Value::Inherit | Value::Unset) => parents,
            Some(_) => own,
        }
    }
}
