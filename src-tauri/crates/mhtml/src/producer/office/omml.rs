//! Office's equations (ECMA-376, part 1, section 22.1) as MathML.

use crate::markup::Element;

/// Each equation under `tree`.
pub fn equations(tree: &Element) -> Vec<Element> {
    let math = |equation: &Element| Element::new("math").holding_all(content(equation));
    let of = |one: &Element| match one.kind() {
        "m:omath" => vec![math(one)],
        "m:omathpara" => {
            named(one, "m:omath").map(|line| math(line).with("display", "block")).collect()
        }
        _ => Vec::new(),
    };
    children(tree).into_iter().flat_map(of).collect()
}

/// The OMML elements next below `parent`. Word puts HTML for their fonts in between.
fn children(parent: &Element) -> Vec<&Element> {
    parent
        .elements()
        .flat_map(|one| if one.kind().starts_with("m:") { vec![one] } else { children(one) })
        .collect()
}

fn named<'a>(parent: &'a Element, kind: &'a str) -> impl Iterator<Item = &'a Element> {
    children(parent).into_iter().filter(move |one| one.kind() == kind)
}

/// A setting of `element`. One that has no value is a switch that is on.
fn setting<'a>(element: &'a Element, name: &'a str) -> Option<&'a str> {
    let settings = children(element).into_iter().find(|one| one.kind().ends_with("pr"))?;
    named(settings, name).next().map(|one| one.get("m:val").unwrap_or("on"))
}

fn is_on(element: &Element, name: &str) -> bool {
    matches!(setting(element, name), Some("on" | "1" | "true"))
}

fn content(parent: &Element) -> Vec<Element> {
    children(parent).into_iter().flat_map(convert).collect()
}

fn node(kind: &str, children: impl IntoIterator<Item = Element>) -> Element {
    Element::new(kind).holding_all(children)
}

fn operator(sign: &str) -> Element {
    Element::new("mo").holding(sign)
}

fn convert(element: &Element) -> Vec<Element> {
    let part = |kind| node("mrow", named(element, kind).flat_map(content));
    let sign = |usual| operator(setting(element, "m:chr").unwrap_or(usual));
    let cell = |one: &Element| node("mtd", content(one));
    let is_above = setting(element, "m:pos") == Some("top");
    let beside = if is_above { "mover" } else { "munder" };
    vec![match element.kind() {
        "m:r" => return run(element),
        "m:f" => match setting(element, "m:type") {
            Some("lin" | "skw") => node("mrow", [part("m:num"), operator("/"), part("m:den")]),
            Some("noBar") => node("mfrac", [part("m:num"), part("m:den")]).with("linethickness", 0),
            _ => node("mfrac", [part("m:num"), part("m:den")]),
        },
        "m:ssup" => node("msup", [part("m:e"), part("m:sup")]),
        "m:ssub" => node("msub", [part("m:e"), part("m:sub")]),
        "m:ssubsup" => node("msubsup", [part("m:e"), part("m:sub"), part("m:sup")]),
        "m:spre" => node(
            "mmultiscripts",
            [part("m:e"), node("mprescripts", []), part("m:sub"), part("m:sup")],
        ),
        "m:rad" => match part("m:deg") {
            degree if degree.children.is_empty() => node("msqrt", [part("m:e")]),
            degree => node("mroot", [part("m:e"), degree]),
        },
        "m:nary" => {
            node("mrow", [limits(element, sign("∫"), part("m:sub"), part("m:sup")), part("m:e")])
        }
        "m:d" => brackets(element),
        "m:func" => node("mrow", [part("m:fname"), operator("\u{2061}"), part("m:e")]),
        "m:limlow" => node("munder", [part("m:e"), part("m:lim")]),
        "m:limupp" => node("mover", [part("m:e"), part("m:lim")]),
        "m:acc" => node("mover", [part("m:e"), sign("\u{302}")]).with("accent", "true"),
        "m:bar" => node(beside, [part("m:e"), operator(if is_above { "‾" } else { "_" })]),
        "m:groupchr" => node(beside, [part("m:e"), sign("⏟")]),
        "m:m" => node(
            "mtable",
            named(element, "m:mr").map(|row| node("mtr", named(row, "m:e").map(cell))),
        ),
        "m:eqarr" => node("mtable", named(element, "m:e").map(|row| node("mtr", [cell(row)]))),
        "m:borderbox" => node("menclose", [part("m:e")]).with("notation", "box"),
        kind if kind.ends_with("pr") => return Vec::new(),
        _ => return content(element),
    }]
}

/// A sum or an integral with its bounds.
fn limits(element: &Element, sign: Element, lower: Element, upper: Element) -> Element {
    let [both, below, above] = match setting(element, "m:limloc") {
        Some("undOvr") => ["munderover", "munder", "mover"],
        _ => ["msubsup", "msub", "msup"],
    };
    match (lower.children.is_empty(), upper.children.is_empty()) {
        (true, true) => sign,
        (false, true) => node(below, [sign, lower]),
        (true, false) => node(above, [sign, upper]),
        (false, false) => node(both, [sign, lower, upper]),
    }
}

fn brackets(element: &Element) -> Element {
    // A sign that is longer than a character would be repeated between all the items.
    let sign = |name, usual: &str| {
        setting(element, name).unwrap_or(usual).chars().next().map(String::from)
    };
    let [first, between, last] =
        [sign("m:begchr", "("), sign("m:sepchr", "|"), sign("m:endchr", ")")];
    let mut row = node("mrow", first.as_deref().map(operator));
    for (at, item) in named(element, "m:e").enumerate() {
        if at > 0 {
            row = row.holding_all(between.as_deref().map(operator));
        }
        row = row.holding(node("mrow", content(item)));
    }
    row.holding_all(last.as_deref().map(operator))
}

/// Splits text into numbers, names and operators.
fn run(element: &Element) -> Vec<Element> {
    let text = element.raw_text().replace('\n', " ");
    if is_on(element, "m:nor") {
        return vec![Element::new("mtext").holding(text)];
    }
    let is_upright = matches!(setting(element, "m:sty"), Some("p" | "b"));
    let mut tokens: Vec<(&str, String)> = Vec::new();
    let mut characters = text.chars().peekable();
    while let Some(c) = characters.next() {
        let is_decimal_point = c == '.' && characters.peek().is_some_and(char::is_ascii_digit);
        let kind = match c {
            // Word marks with these how far an argument reaches, and does not show them.
            '〖' | '〗' | ' ' => continue,
            _ if c.is_ascii_digit() || is_decimal_point => "mn",
            _ if c.is_alphabetic() => "mi",
            _ if c.is_whitespace() => "mtext",
            _ => "mo",
        };
        match tokens.last_mut() {
            Some((last, word)) if *last == kind && kind != "mo" && (kind != "mi" || is_upright) => {
                word.push(c)
            }
            _ => tokens.push((kind, c.into())),
        }
    }
    let token = |(kind, word): (&str, String)| match Element::new(kind).holding(word) {
        name if kind == "mi" && is_upright => name.with("mathvariant", "normal"),
        other => other,
    };
    tokens.into_iter().map(token).collect()
}
