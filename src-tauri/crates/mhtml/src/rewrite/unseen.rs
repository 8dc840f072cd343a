//! What a page holds and can never show. It may be a secret, so a file for passing on is without it.

use std::borrow::Cow;

use crate::markup::Tag;
use crate::markup::css::{Style, replace_comments};

/// The `meta` elements that change how a page looks, or say what it is. Any other may hold a token.
const PLAIN_META: &str = "viewport color-scheme supported-color-schemes theme-color format-detection \
    referrer robots generator progid author description keywords og:title og:site_name og:description \
    og:type article:published_time article:modified_time datepublished datemodified dcterms.source dcterms.date";

/// Takes the values out of a tag. The element stays, since the page's selectors may count it.
pub fn clear(tag: &mut Tag) {
    match tag.kind.as_str() {
        "input" if is_hidden_field(tag) => {
            tag.attributes.retain(|it| it.key() != "value" && !it.key().starts_with("data-"))
        }
        "input" if kind_of_field(tag) == "password" => {
            if let Some(length) = tag.get("value").map(|value| value.chars().count()) {
                tag.set("value", "*".repeat(length));
            }
        }
        "meta" if !is_plain_meta(tag) => {
            let is_name = |name: &str| matches!(name, "name" | "property" | "itemprop" | "charset");
            tag.attributes.retain(|attribute| is_name(&attribute.key()));
        }
        _ => {}
    }
}

/// Whether an `input` or a `textarea` says itself that it is not shown. The value of a box that can be
/// checked is the page's own, and a selector may ask for it.
pub fn is_hidden_field(tag: &Tag) -> bool {
    let kind = kind_of_field(tag);
    let has_no_box = tag.get("hidden").is_some()
        || Style::parse(tag.get("style").unwrap_or_default()).is("display", "none");
    let is_panel = tag.attributes.iter().any(|it| it.name.starts_with("data-mhtml-fold"));
    kind == "hidden" || (has_no_box && !is_panel && !matches!(&*kind, "checkbox" | "radio"))
}

fn kind_of_field(tag: &Tag) -> String {
    tag.get("type").unwrap_or_default().trim().to_ascii_lowercase()
}

/// The rewriter lets only harmless pragmas through.
fn is_plain_meta(tag: &Tag) -> bool {
    let mut names = ["name", "property", "itemprop"].into_iter().filter_map(|key| tag.get(key));
    tag.get("http-equiv").is_some()
        || names.any(|name| PLAIN_META.split(' ').any(|own| own.eq_ignore_ascii_case(name.trim())))
}

/// An empty comment stays in the place of each, as it may be all that parts two tokens.
pub fn without_comments(css: &str) -> Cow<'_, str> {
    replace_comments(css, "/**/")
}
