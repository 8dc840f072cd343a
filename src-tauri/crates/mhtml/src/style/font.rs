//! Tells from a list of font families whether its letters all have one width.

const FIXED_WIDTH_NAMES: [&str; 7] =
    ["mono", "courier", "consol", "menlo", "monaco", " code", "lucida typewriter"];
/// These have "mono" in their names, and are not of one width.
const LOOKALIKES: [&str; 2] = ["monotype", "monoton"];
const PROPORTIONAL_NAMES: [&str; 5] = ["serif", "arial", "helvetica", "system-ui", "yahei"];

/// `families` may be the whole value of the `font` shorthand. A site's own font can have any name, and
/// then the fonts that stand in for it tell its kind.
pub fn is_fixed_width(families: &str) -> bool {
    let families = families.to_ascii_lowercase();
    let first = families.split(',').next().unwrap_or_default();
    let has_any = |text: &str, names: &[&str]| names.iter().any(|name| text.contains(name));
    (has_any(first, &FIXED_WIDTH_NAMES) && !has_any(first, &LOOKALIKES))
        || (families.contains("monospace") && !has_any(&families, &PROPORTIONAL_NAMES))
}
