//! Gets MathML back out of what KaTeX has drawn, for pages that have it draw nothing else.

use crate::markup::css::{self, Style};
use crate::markup::{Element, Node};

const VARIANTS: [(&str, &str); 5] = [
    ("mathbb", "double-struck"),
    ("mathbf", "bold"),
    ("mathcal", "script"),
    ("mathfrak", "fraktur"),
    ("mathsf", "sans-serif"),
];
/// In em. A script that stands alone is above the line if it is moved up further than this.
const HIGHEST_SUBSCRIPT: f64 = -2.7;

fn has_class(element: &Element, wanted: &str) -> bool {
    element
        .get("class")
        .is_some_and(|own| own.split_ascii_whitespace().any(|class| class == wanted))
}

pub fn to_mathml(drawn: &Element) -> Option<Element> {
    let html = drawn.descendants().find(|one| has_class(one, "katex-html"))?;
    Some(Element::new("math").holding_all(row(html)))
}

fn row(element: &Element) -> Vec<Element> {
    let (mut all, mut has_scripts) = (Vec::new(), false);
    for child in &element.children {
        match child {
            Node::Text(text) => all.extend(token(text, element)),
            Node::Element(scripts) if has_class(scripts, "msupsub") && !has_scripts => {
                has_scripts = true;
                let base = grouped(std::mem::take(&mut all));
                all.push(with_scripts(base, scripts));
            }
            Node::Element(one) => all.extend(nodes(one)),
            Node::Comment(_) => {}
        }
    }
    all
}

fn nodes(element: &Element) -> Vec<Element> {
    let has = |class| has_class(element, class);
    let is_special = ["mfrac", "sqrt", "op-limits", "accent", "mtable"].into_iter().any(has);
    if !is_special {
        return row(element);
    }
    if has("mtable") {
        return vec![table(element)];
    }
    // KaTeX stacks the layers from the bottom up.
    let mut layers: Vec<_> = layers(element).into_iter().map(|(_, layer)| layer).collect();
    let index = element.elements().find(|one| has_class(one, "root"));
    let kind = match layers.len() {
        2 if has("mfrac") => {
            layers.reverse();
            "mfrac"
        }
        _ if has("sqrt") && index.is_some() => "mroot",
        _ if has("sqrt") => "msqrt",
        2 if has("accent") => "mover",
        2 if has("op-limits") => {
            layers.reverse();
            "munder"
        }
        3 if has("op-limits") => {
            layers.swap(0, 1);
            "munderover"
        }
        _ => "mrow",
    };
    layers.extend(index.map(|index| grouped(row(index))));
    vec![Element::new(kind).holding_all(layers)]
}

/// What stands on top of each other in an element, each with how far it is moved down.
fn layers(element: &Element) -> Vec<(f64, Element)> {
    let beside_index =
        element.elements().filter(|one| !has_class(one, "root")).flat_map(Element::descendants);
    let stack = beside_index.into_iter().find(|one| has_class(one, "vlist"));
    let layer = |one: &Element| {
        let top =
            Style::parse(one.get("style").unwrap_or_default()).get("top").and_then(css::quantity);
        Some((
            top.map_or(0.0, |(top, _)| top),
            grouped(Some(row(one)).filter(|row| !row.is_empty())?),
        ))
    };
    stack.into_iter().flat_map(Element::elements).filter_map(layer).collect()
}

fn with_scripts(base: Element, scripts: &Element) -> Element {
    let mut layers = layers(scripts);
    let kind = match layers[..] {
        [_, _] => "msubsup",
        [(top, _)] if top > HIGHEST_SUBSCRIPT => "msub",
        [] => {
            layers.push((0.0, grouped(row(scripts))));
            "msup"
        }
        _ => "msup",
    };
    Element::new(kind).holding(base).holding_all(layers.into_iter().map(|(_, layer)| layer))
}

/// A matrix is drawn column by column.
fn table(element: &Element) -> Element {
    let mut rows: Vec<Element> = Vec::new();
    for column in element.elements().map(layers) {
        rows.resize(rows.len().max(column.len()), Element::new("mtr"));
        for (row, (_, cell)) in rows.iter_mut().zip(column) {
            row.children.push(Element::new("mtd").holding(cell).into());
        }
    }
    Element::new("mtable").holding_all(rows)
}

fn grouped(mut all: Vec<Element>) -> Element {
    match all.pop() {
        Some(only) if all.is_empty() => only,
        last => Element::new("mrow").holding_all(all).holding_all(last),
    }
}

fn token(text: &str, around: &Element) -> Vec<Element> {
    let text = text.trim_matches(['\u{200B}', ' ', '\n']);
    let variant =
        VARIANTS.iter().find(|(class, _)| has_class(around, class)).map(|(_, variant)| *variant);
    let letter = |c: char| {
        variant
            .into_iter()
            .fold(Element::new("mi"), |mi, it| mi.with("mathvariant", it))
            .holding(c.to_string())
    };
    let kind = match text.chars().next() {
        None => return Vec::new(),
        Some(_) if variant.is_some() || has_class(around, "mathnormal") => {
            return text.chars().map(letter).collect();
        }
        Some(first) if first.is_ascii_digit() => "mn",
        Some(first) if first.is_alphabetic() && text.contains(char::is_whitespace) => "mtext",
        Some(first) if first.is_alphabetic() => "mi",
        Some(_) => "mo",
    };
    vec![Element::new(kind).holding(text)]
}
