//! What pages saved by Chrome and Edge need, to look as they did while their scripts ran.

use crate::markup::Tag;

/// Without scripts no custom element is ever `:defined`. This matches every element instead, at
/// the same specificity.
pub const ALWAYS_DEFINED: &str = "nth-child(n)";

/// Turns Blink's private attributes into declarative shadow DOM. Roots are open, for Find.
pub fn revive_shadow_root(tag: &mut Tag) {
    if tag.take("shadowmode").is_some() || tag.get("shadowrootmode").is_some() {
        tag.set("shadowrootmode", "open");
    }
    if tag.take("shadowdelegatesfocus").is_some() {
        tag.set("shadowrootdelegatesfocus", "");
    }
}
