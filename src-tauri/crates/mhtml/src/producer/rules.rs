//! The changes that are small enough for the rewriter to make as it passes. They go by marks in
//! the markup itself, so they hold for every page, whoever saved it.

use super::{PageUse, blink, confluence};
use crate::markup::{Element, Tag};

/// Whether [`amend`] has anything to do with elements of this kind.
pub fn concerns(kind: &str) -> bool {
    kind == "template"
}

pub fn amend(tag: &mut Tag) {
    if concerns(&tag.kind) {
        blink::revive_shadow_root(tag);
    }
}

pub const DEFINED: &str = "defined";

/// What takes the place of a pseudo-class, by its name.
pub fn pseudo_class(name: &str) -> Option<&'static str> {
    name.eq_ignore_ascii_case(DEFINED).then_some(blink::ALWAYS_DEFINED)
}

/// Whether the text after a colon may start with such a name.
pub fn starts_with_pseudo_class(text: &str) -> bool {
    text.get(..DEFINED.len()).and_then(pseudo_class).is_some()
}

/// Turns a `<script>` that only holds text for the reader into the element that shows it. Returns
/// the function that gets that text out of the script's content.
pub fn script_as_text(script: &mut Tag, page_use: PageUse) -> Option<fn(&str) -> String> {
    // MathJax 2 keeps the source of each formula in a script.
    let kind = script
        .get("type")
        .filter(|kind| page_use == PageUse::Content && kind.starts_with("math/tex"));
    if let Some(display) =
        kind.map(|kind| if kind.contains("display") { "block" } else { "inline" })
    {
        *script = Element::new("math").with("data-source", "tex").with("display", display).tag;
        return Some(str::to_owned);
    }
    confluence::make_code_block(script).then_some(confluence::code)
}
