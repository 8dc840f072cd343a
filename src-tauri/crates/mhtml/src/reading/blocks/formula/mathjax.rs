//! Gets the MathML back out of what MathJax has drawn, for pages that were saved without any.

use crate::Result;
use crate::markup::{self, Element, EventSink};

const KINDS: &str = "math mi mn mo mtext mspace mrow mstyle mpadded mphantom mfrac msqrt mroot msub msup \
    msubsup munder mover munderover mtable mtr mtd menclose texatom";

pub fn to_mathml(drawn: &Element) -> Option<Element> {
    // Version 2 keeps it in an attribute.
    if let Some(source) = drawn.descendants().find_map(|one| one.get("data-mathml")) {
        let tree: Result<_> = Element::of(|out: &mut EventSink| markup::parse_str(source, out));
        return tree.ok()?.child("math").cloned();
    }
    nodes_in(drawn).into_iter().find(|node| node.kind() == "math")
}

/// Version 3 names its elements after MathML's, and in SVG it marks its groups.
fn kind_of(element: &Element) -> Option<String> {
    let kind =
        element.get("data-mml-node").or(element.kind().strip_prefix("mjx-"))?.to_ascii_lowercase();
    KINDS.split(' ').any(|known| known == kind).then_some(kind)
}

fn nodes_in(element: &Element) -> Vec<Element> {
    let nodes = |child: &Element| match kind_of(child) {
        Some(kind) => vec![node(&kind, child)],
        None if child.kind() == "mjx-surd" => Vec::new(),
        None => nodes_in(child),
    };
    element.elements().flat_map(nodes).collect()
}

fn node(kind: &str, drawn: &Element) -> Element {
    if matches!(kind, "mi" | "mn" | "mo" | "mtext") {
        let code = |one: &Element| {
            let digits = one.get("data-c").or_else(|| {
                one.get("class")?.split(' ').find_map(|class| class.strip_prefix("mjx-c"))
            })?;
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        };
        let text = Some(drawn.raw_text()).filter(|text| !text.trim().is_empty());
        return Element::new(kind)
            .holding(text.unwrap_or_else(|| drawn.descendants().filter_map(code).collect()));
    }
    // The pieces come in the order in which they are drawn.
    let mut pieces = nodes_in(drawn);
    match (kind, drawn.kind() == "g", pieces.len()) {
        ("msubsup", _, 3) => pieces.swap(1, 2),
        ("munderover", false, 3) => pieces.rotate_left(1),
        ("mover" | "mroot", false, 2) => pieces.swap(0, 1),
        ("msqrt" | "mroot", true, _) => _ = pieces.pop(),
        _ => {}
    }
    Element::new(kind).holding_all(pieces)
}
