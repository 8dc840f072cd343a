//! What becomes of an `@font-face` rule of which no file was saved.

use super::blank_font;
use crate::markup::css::{self, Style};

const ICON_FAMILIES: [&str; 5] = ["icon", "symbols", "awesome", "glyph", "icomoon"];
/// These make an icon of its name. Any other may stand before a text's font, and must leave letters to that.
const LIGATURE_FAMILIES: [&str; 3] = ["material icons", "material symbols", "google symbols"];
/// In percent. Arial has to be this much larger to be as wide as a fixed-width font.
const LEAST_STRETCH_FOR_CODE: f64 = 125.0;

/// The declarations to end the rule with, if it needs any. `rule` is all that follows its keyword.
pub fn declarations(rule: &str) -> Option<String> {
    let rule = rule.to_ascii_lowercase();
    let is_any = |text: &str, names: &[&str]| names.iter().any(|name| text.contains(name));
    // A page in Chinese has hundreds of rules for ranges of its letters, and these are not even parsed.
    if rule.contains("unicode-range") && !is_any(&rule, &ICON_FAMILIES) {
        return None;
    }
    let style = Style::parse(rule.trim_start().trim_start_matches('{'));
    let family = style.get("font-family")?;
    if !rule.contains("url(") {
        return is_stand_in_for_code(family, &style).then(|| ";unicode-range:U+0".to_owned());
    }
    // Any font may have icons in the private area, where no other font has a glyph to stand in for them.
    let may_be_for_icons =
        is_any(family, &ICON_FAMILIES) || (!rule.contains("local(") && is_regular(&style));
    let letters = if is_any(family, &LIGATURE_FAMILIES) { ",U+21-7E" } else { "" };
    may_be_for_icons
        .then(|| format!(";src:url({});unicode-range:U+E000-F8FF{letters}", *blank_font::URL))
}

fn is_regular(style: &Style) -> bool {
    matches!(style.get("font-weight"), None | Some("normal" | "400"))
        && matches!(style.get("font-style"), None | Some("normal"))
}

/// Sites stretch Arial to hold the place of their font for code while that loads. With no letters of its
/// own, it gives way to the next font of the list.
fn is_stand_in_for_code(family: &str, style: &Style) -> bool {
    let stretch = style.get("size-adjust").and_then(css::quantity).map(|(percent, _)| percent);
    let is_for_code = family.contains("mono") || family.contains("code");
    style.get("src").is_some_and(|source| source.contains("arial"))
        && stretch.is_some_and(|percent| is_for_code || percent >= LEAST_STRETCH_FOR_CODE)
}
