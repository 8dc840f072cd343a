//! The properties that we read, and what each declaration gives them.

use super::values::{self, Value, keyword, length, words};
use super::{font, highlight, office};
use crate::markup::css;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Display,
    Visibility,
    Opacity,
    ContentVisibility,
    Animation,
    Position,
    Float,
    Left,
    Top,
    Right,
    Bottom,
    Transform,
    Translate,
    Scale,
    GridRows,
    Clip,
    ClipPath,
    Overflow,
    OverflowX,
    Width,
    Height,
    MinWidth,
    MinHeight,
    MaxWidth,
    MaxHeight,
    LineClamp,
    FlexDirection,
    FlexGrow,
    FlexBasis,
    GridColumns,
    GridSpan,
    GridPlace,
    MarginLeft,
    MarginRight,
    PaddingLeft,
    PaddingRight,
    PaddingTop,
    PaddingBottom,
    FontWeight,
    FontStyle,
    FontFamily,
    Background,
    TextDecoration,
    VerticalAlign,
    WhiteSpace,
    Direction,
    UserSelect,
    ListStyle,
    Content,
    CounterReset,
    CounterIncrement,
    CounterSet,
    OfficeList,
    OfficeBullet,
    OfficeRaise,
    NumberFormat,
}

impl Property {
    pub const COUNT: usize = Self::NumberFormat as usize + 1;
}

/// What a drawing needs to look by itself as it does in its page.
pub fn is_paint(name: &str) -> bool {
    let starts = ["fill", "stroke", "stop-", "font", "marker", "flood-", "paint-order"];
    starts.iter().any(|start| name.starts_with(start))
        || matches!(name, "color" | "opacity" | "text-anchor" | "dominant-baseline" | "transform")
        || matches!(name, "display" | "visibility" | "text-align" | "white-space" | "line-height")
}

macro_rules! names {
    ($($($name:literal)|+ => $($property:ident)+,)*) => {
        /// The properties that a declaration sets, with its name. That has to be in lower case.
        pub fn set_by(name: &str) -> Option<(&'static str, &'static [Property])> {
            use Property::*;
            match name {
                $($($name)|+ => {
                    Some(([$($name),+].into_iter().find(|own| *own == name)?, &[$($property),+]))
                })*
                _ => None,
            }
        }
    };
}

names! {
    "display" => Display,
    "visibility" => Visibility,
    "opacity" => Opacity,
    "content-visibility" => ContentVisibility,
    "animation" | "animation-name" => Animation,
    "position" => Position,
    "float" => Float,
    "left" | "inset-inline-start" => Left,
    "top" => Top,
    "right" | "inset-inline-end" => Right,
    "bottom" => Bottom,
    "inset" => Left Top Right Bottom,
    "transform" | "-webkit-transform" => Transform,
    "translate" => Translate,
    "scale" => Scale,
    "grid-template-rows" => GridRows,
    "grid-column" | "grid-column-end" => GridSpan,
    "grid-row" | "grid-row-start" | "grid-row-end" | "grid-area" | "grid-auto-flow" => GridPlace,
    "grid-template-columns" => GridColumns,
    "clip" => Clip,
    "clip-path" | "-webkit-clip-path" => ClipPath,
    "overflow" => Overflow OverflowX,
    "overflow-y" => Overflow,
    "overflow-x" => OverflowX,
    "width" | "inline-size" => Width,
    "height" | "block-size" => Height,
    "min-width" | "min-inline-size" => MinWidth,
    "min-height" | "min-block-size" => MinHeight,
    "max-width" | "max-inline-size" => MaxWidth,
    "max-height" | "max-block-size" => MaxHeight,
    "flex" | "-webkit-flex" => FlexGrow FlexBasis,
    "flex-grow" | "-webkit-box-flex" => FlexGrow,
    "flex-basis" => FlexBasis,
    "-webkit-line-clamp" | "line-clamp" => LineClamp,
    "flex-direction" | "flex-flow" | "-webkit-flex-direction" | "-webkit-box-orient" => FlexDirection,
    "margin" | "margin-inline" => MarginLeft MarginRight,
    "margin-left" | "margin-inline-start" => MarginLeft,
    "margin-right" | "margin-inline-end" => MarginRight,
    "padding" => PaddingLeft PaddingRight PaddingTop PaddingBottom,
    "padding-inline" => PaddingLeft PaddingRight,
    "padding-top" | "padding-block-start" => PaddingTop,
    "padding-bottom" | "padding-block-end" => PaddingBottom,
    "padding-left" | "padding-inline-start" => PaddingLeft,
    "padding-right" | "padding-inline-end" => PaddingRight,
    "font" => FontWeight FontStyle FontFamily,
    "font-family" => FontFamily,
    "background" | "background-color" => Background,
    "font-weight" => FontWeight,
    "font-style" => FontStyle,
    "text-decoration" | "text-decoration-line" => TextDecoration,
    "vertical-align" => VerticalAlign,
    "white-space" | "white-space-collapse" => WhiteSpace,
    "direction" => Direction,
    "user-select" | "-webkit-user-select" => UserSelect,
    "list-style" | "list-style-type" => ListStyle,
    "content" => Content,
    "counter-reset" => CounterReset,
    "counter-increment" => CounterIncrement,
    "counter-set" => CounterSet,
    "mso-list" => OfficeList,
    "mso-special-format" => OfficeBullet,
    "mso-text-raise" => OfficeRaise,
    "mso-number-format" => NumberFormat,
    "all" => Display Visibility Opacity Position Float FontWeight FontStyle TextDecoration
        VerticalAlign WhiteSpace ListStyle MarginLeft MarginRight PaddingLeft PaddingRight,
}

const DISPLAYS: &str = "none contents inline block inline-block list-item flow-root flex inline-flex \
    -webkit-flex -webkit-inline-flex -webkit-box -webkit-inline-box grid inline-grid table inline-table \
    table-row table-cell table-caption table-row-group table-header-group table-footer-group \
    table-column table-column-group ruby ruby-text math";
const WHITE_SPACES: &str =
    "normal nowrap collapse pre pre-wrap break-spaces preserve pre-line preserve-breaks";
const OVERFLOWS: &str = "visible hidden clip auto scroll overlay";
/// What the counters and the style of a list may take, in bytes. Each element that a rule matches pays for it.
const LONGEST_TEXT: usize = 1024;

/// What the declaration `name: source` gives `property`. `None` if a browser would drop it.
pub fn value_of(name: &'static str, property: Property, source: &str) -> Option<Value> {
    use Property::*;
    let wide = [
        ("inherit", Value::Inherit),
        ("initial", Value::Initial),
        ("unset", Value::Unset),
        ("revert", Value::Revert),
        ("revert-layer", Value::Revert),
    ];
    if let Some((_, value)) = wide.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(source)) {
        return Some(value);
    }
    // Very many rules set a background, and only the few that may be a highlight's are worth keeping.
    if property == Background {
        return highlight::background(source);
    }
    if source.contains('(') && source.contains("var(") && property != NumberFormat {
        return Some(Value::Unresolved { name, source: source.into() });
    }
    let one_of = |keywords: &'static str| keyword(keywords, source).map(Value::Keyword);
    let any_of = |keywords: &'static str| {
        Some(
            words(source)
                .into_iter()
                .find_map(|word| keyword(keywords, word))
                .map_or(Value::Other, Value::Keyword),
        )
    };
    let text = |text: &str| (text.len() <= LONGEST_TEXT).then(|| Value::Text(text.into()));
    match property {
        _ if name == "all" || source.is_empty() => None,
        Display => one_of(DISPLAYS).or_else(|| display_of_two_words(source)),
        Visibility => one_of("visible hidden collapse"),
        Opacity | LineClamp => {
            Some(css::quantity(source).map_or(Value::Other, |it| Value::Number(it.0 as f32)))
        }
        ContentVisibility => one_of("visible auto hidden"),
        Position => one_of("static relative absolute fixed sticky"),
        Float => one_of("none left right inline-start inline-end"),
        Animation if name == "animation-name" => any_of("none"),
        // Any other animation has no effect once it is over.
        Animation => match any_of("forwards both infinite")? {
            Value::Keyword(_) => Some(Value::Other),
            _ => Some(Value::Keyword("none")),
        },
        Scale | GridRows => {
            let is_zero =
                |word: &&str| css::quantity(word).is_some_and(|(number, _)| number == 0.0);
            Some(Value::Keyword(if words(source).iter().all(is_zero) { "empty" } else { "none" }))
        }
        Overflow => keyword(OVERFLOWS, words(source).last()?).map(Value::Keyword),
        OverflowX => keyword(OVERFLOWS, words(source).first()?).map(Value::Keyword),
        Clip if values::is_empty_rectangle(source) => Some(Value::Keyword("empty")),
        ClipPath if values::is_empty_shape(source) => Some(Value::Keyword("empty")),
        Clip | ClipPath => Some(Value::Other),
        Width | Height | MinWidth | MinHeight | MaxWidth | MaxHeight => Some(length(source)),
        Left | Top | Right | Bottom => Some(values::inset(side(name, property, source)?)),
        MarginLeft | MarginRight | PaddingLeft | PaddingRight | PaddingTop | PaddingBottom => {
            Some(length(side(name, property, source)?))
        }
        Transform => Some(values::transform(source)),
        Translate => {
            let moves = words(source);
            Some(values::translation(moves.first()?, moves.get(1).unwrap_or(&"0")))
        }
        FlexGrow | FlexBasis if source == "none" => Some(Value::Number(0.0)),
        FlexGrow => {
            Some(if *words(source).first()? == "0" { Value::Number(0.0) } else { Value::Other })
        }
        FlexBasis => Some(length(words(source).last()?)),
        FlexDirection if name == "-webkit-box-orient" => one_of("vertical"),
        FlexDirection => any_of("column column-reverse"),
        FontWeight => {
            let lightest = if name == "font" { 100.0 } else { 1.0 };
            let weight = |word: &str| match keyword("normal lighter bold bolder", word) {
                Some("bold" | "bolder") => Some(700.0),
                Some(_) => Some(400.0),
                // In the shorthand, a small number is the height of a line.
                None => word.parse().ok().filter(|weight| (lightest..=1000.0).contains(weight)),
            };
            let found = words(source).into_iter().filter_map(weight).reduce(f32::max);
            found.or((name == "font").then_some(400.0)).map(Value::Number)
        }
        FontStyle => any_of("italic oblique"),
        FontFamily if font::is_fixed_width(source) => Some(Value::Keyword("monospace")),
        GridSpan => Some(Value::Number(values::grid_span(source).into())),
        GridPlace => one_of("auto row").or(Some(Value::Other)),
        FontFamily | Background => Some(Value::Other),
        GridColumns => {
            Some(values::track_count(source).map_or(Value::Other, |it| Value::Number(it.into())))
        }
        TextDecoration => any_of("line-through"),
        VerticalAlign => any_of("super sub"),
        WhiteSpace => keyword(WHITE_SPACES, words(source).first()?).map(Value::Keyword),
        Direction => one_of("ltr rtl"),
        UserSelect => one_of("none text all auto"),
        ListStyle => {
            let is_type = |word: &&str| !word.contains('(') || word.starts_with(['"', '\'']);
            let mut types = words(source);
            types.retain(|word| is_type(word) && keyword("inside outside", word).is_none());
            // Beside a type, `none` is about the picture.
            types.sort_by_key(|word| *word == "none");
            text(types.first().unwrap_or(&"disc"))
        }
        Content => one_of("none normal").or_else(|| Some(Value::Text(source.into()))),
        CounterReset | CounterIncrement | CounterSet => {
            one_of("none normal").or_else(|| text(source))
        }
        OfficeList => {
            one_of("ignore").or(office::list_level(source).map(|level| Value::Number(level.into())))
        }
        OfficeBullet => source.contains("bullet").then_some(Value::Other),
        OfficeRaise => Some(Value::Number(office::raise(source))),
        NumberFormat => Some(Value::Text(office::number_format(source).into())),
    }
}

/// The word of a declaration that is for one side of a box.
fn side<'a>(name: &str, property: Property, source: &'a str) -> Option<&'a str> {
    use Property::*;
    let sides = words(source);
    let is_left = matches!(property, Left | MarginLeft | PaddingLeft);
    let at = match property {
        Top | PaddingTop => 0,
        Bottom | PaddingBottom => 2,
        _ if name.ends_with("inline") => usize::from(!is_left),
        _ if is_left && sides.len() == 4 => 3,
        _ => 1,
    };
    sides.get(at).or(sides.first()).copied()
}

fn display_of_two_words(source: &str) -> Option<Value> {
    let words = words(source);
    let has = |word| words.contains(&word);
    let keyword =
        match (has("inline"), ["list-item", "flex", "grid", "table", "flow-root"].map(has)) {
            _ if words.len() < 2 => return None,
            (_, [true, ..]) => "list-item",
            (false, [_, true, ..]) => "flex",
            (false, [_, _, true, ..]) => "grid",
            (false, [.., true, _]) => "table",
            (false, _) => "block",
            (true, [_, false, false, false, false]) => "inline",
            (true, _) => "inline-flex",
        };
    Some(Value::Keyword(keyword))
}
