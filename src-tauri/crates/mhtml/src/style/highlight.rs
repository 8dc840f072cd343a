//! Tells the colours of a highlighter pen from other backgrounds.

use cssparser::color::{parse_hash_color, parse_named_color};

use super::values::{Value, call, words};

// These are on the scale of a colour's channels, up to 255.
const LEAST_BRIGHTNESS: f32 = 230.0;
const LEAST_COLOURFULNESS: f32 = 48.0;
/// Black text can be read on this.
const LEAST_LUMA: f32 = 140.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    #[default]
    Unknown,
    /// A rule says that there is none.
    Clear,
    Highlight,
}

impl Background {
    pub(super) fn of(keyword: &str) -> Self {
        match keyword {
            "clear" => Self::Clear,
            "highlight" => Self::Highlight,
            _ => Self::Unknown,
        }
    }
}

/// `None` for any background that is neither clear nor a highlight's.
pub fn background(source: &str) -> Option<Value> {
    if matches!(source, "none" | "transparent") {
        return Some(Value::Keyword("clear"));
    }
    if source.contains("url(") || source.contains("var(") {
        return None;
    }
    // A stroke under the lower half of a line is drawn as a gradient from clear to its colour.
    if let Some(("linear-gradient", stops)) = words(source).first().and_then(|first| call(first)) {
        let has = |wanted| {
            words(stops)
                .into_iter()
                .filter(|stop| !stop.contains("gradient"))
                .any(|stop| background(stop) == Some(Value::Keyword(wanted)))
        };
        return (has("clear") && has("highlight")).then_some(Value::Keyword("highlight"));
    }
    let (channels, opacity) = words(source).into_iter().find_map(colour)?;
    if opacity <= 0.0 {
        return Some(Value::Keyword("clear"));
    }
    let [red, green, blue] = channels.map(|own| own * opacity + 255.0 * (1.0 - opacity));
    let (brightest, darkest) = (red.max(green).max(blue), red.min(green).min(blue));
    let is_highlight = brightest >= LEAST_BRIGHTNESS
        && brightest - darkest >= LEAST_COLOURFULNESS
        && 0.299 * red + 0.587 * green + 0.114 * blue >= LEAST_LUMA;
    is_highlight.then_some(Value::Keyword("highlight"))
}

/// The red, the green and the blue of a colour, and its opacity.
fn colour(word: &str) -> Option<([f32; 3], f32)> {
    if let Some(digits) = word.strip_prefix('#') {
        let (red, green, blue, opacity) = parse_hash_color(digits.as_bytes()).ok()?;
        return Some(([red, green, blue].map(f32::from), opacity));
    }
    if let Some(("rgb" | "rgba", arguments)) = call(word) {
        let arguments = arguments.split([',', ' ', '/']).filter(|it| !it.is_empty());
        let mut numbers = arguments.map(|it| it.parse::<f32>().ok());
        let channels = [numbers.next()??, numbers.next()??, numbers.next()??];
        return Some((channels, numbers.next().unwrap_or(Some(1.0))?));
    }
    let (red, green, blue) = parse_named_color(word).ok()?;
    Some(([red, green, blue].map(f32::from), 1.0))
}
