//! Finds formulas, which KaTeX, MathJax and Wikipedia each write two or three times over. They are
//! taken whatever their styles say, since the copy that has their meaning is the hidden one.

mod address;
pub mod equations;
mod katex;
mod mathjax;
mod mathml;
mod source;
mod tex;
pub mod untypeset;

use crate::document::Formula;
use crate::markup::math::linear;
use crate::markup::{Element, NodeRef, is_block};
use crate::reading::conventions;
use crate::reading::text::words;
use source::{has_command, unstyled};

/// So many boxes around a formula may state its TeX, or that it stands on a line of its own.
const BOXES_WITH_SOURCE: usize = 3;
const BOXES_WITH_STYLE: usize = 2;
/// Another copy of a formula is among so many siblings.
const NEIGHBOURS: usize = 3;

pub enum Found {
    Formula(Formula),
    /// The element after this one has the same formula in a better form.
    Copy,
}

fn has_class(node: NodeRef, wanted: &[&str]) -> bool {
    node.classes().any(|class| wanted.contains(&class))
}

pub fn is_held_by(node: NodeRef) -> bool {
    match node.kind() {
        "math" | "mjx-container" => true,
        "svg" => is_drawn_by_mathjax(node) || source_around(node).is_some(),
        "span" | "div" => has_class(node, conventions::FORMULA_CLASSES),
        "img" => has_tex_as_alt(node),
        _ => false,
    }
}

fn has_tex_as_alt(picture: NodeRef) -> bool {
    let alt = picture.get("alt").unwrap_or_default();
    let is_named = || {
        let mut names = ["class", "src"].into_iter().filter_map(|name| picture.get(name));
        names.any(|name| {
            conventions::FORMULA_PICTURE_SUBSTRINGS.iter().any(|part| name.contains(part))
        })
    };
    // The path of a file on Windows has backslashes too.
    let is_tex = has_command(alt) && !alt.contains(":\\") && is_named();
    !alt.is_empty() && (is_tex || has_class(picture, conventions::FORMULA_PICTURE_CLASSES))
}

/// Editors for newsletters keep MathJax's drawing and drop the elements around it.
fn is_drawn_by_mathjax(svg: NodeRef) -> bool {
    const REACH: usize = 6;
    svg.elements().take(REACH).filter(|one| one.kind() == "g").any(|group| {
        group.descendants().take(REACH).any(|one| one.get("data-mml-node") == Some("math"))
    })
}

/// The TeX that an element states for the drawing in it, and whether it stands on a line of its own.
fn source_around(svg: NodeRef<'_>) -> Option<(&str, bool)> {
    let mut wrappers = svg
        .ancestors()
        .take(BOXES_WITH_SOURCE)
        .take_while(|one| one.text_size() == svg.text_size());
    wrappers.find_map(|wrapper| {
        let source = conventions::TEX_ATTRIBUTES
            .iter()
            .find_map(|name| wrapper.get(name))
            .filter(|it| !it.trim().is_empty())?;
        let is_displayed = match wrapper.get("data-formula-type") {
            Some(kind) => kind.starts_with("block"),
            None => is_block(wrapper.kind()),
        };
        Some((source, is_displayed))
    })
}

/// The formula that is next among these siblings, with nothing but white space before it.
fn beside<'a>(siblings: impl Iterator<Item = NodeRef<'a>>) -> Option<NodeRef<'a>> {
    siblings
        .take(NEIGHBOURS)
        .find(|one| one.is_element() || one.text_size() > 0)
        .filter(|one| is_held_by(*one))
}

/// MathJax 2 writes a preview, the formula and its source one after another.
pub fn in_element(node: NodeRef) -> Option<Found> {
    if node.kind() == "img" && !is_held_by(node) {
        let tex = unstyled(&address::tex_in(node.get("src")?)?);
        return Some(Found::Formula(from_tex(tex, false)));
    }
    // What lies deep in something that has turned out to be no formula is not tried again and again.
    if !is_held_by(node)
        || node.is_open()
        || node.ancestors().filter(|one| is_held_by(*one)).count() > 2
    {
        return None;
    }
    let is_preview = |one: NodeRef| has_class(one, conventions::FORMULA_PREVIEW_CLASSES);
    let next = beside(node.later_siblings());
    if next
        .is_some_and(|next| is_preview(node) || (next.has("data-source") && node.kind() != "math"))
    {
        return Some(Found::Copy);
    }
    let own = read(node)?;
    let drawn = beside(node.earlier_siblings())
        .filter(|one| node.has("data-source") && one.kind() != "math");
    Some(Found::Formula(match drawn.and_then(read) {
        Some(Formula { text, mathml, .. }) => Formula { text, mathml, ..own },
        None => own,
    }))
}

fn from_tex(tex: String, is_displayed: bool) -> Formula {
    Formula { text: tex.clone(), tex, mathml: None, is_displayed }
}

/// `None` if the element holds only what a formula looks like.
fn read(node: NodeRef) -> Option<Formula> {
    let whole = &node.to_element();
    let around = || [node].into_iter().chain(node.ancestors().take(BOXES_WITH_STYLE));
    let (source_around, is_block) =
        if node.kind() == "svg" { source_around(node).unzip() } else { (None, None) };
    let is_displayed = is_block == Some(true)
        || whole.descendants().any(|one| matches!(one.get("display"), Some("block" | "true")))
        || around().any(|one| has_class(one, conventions::DISPLAYED_FORMULA_CLASSES));
    let found = whole.descendants().find(|one| one.kind() == "math");
    let rebuilt = found
        .map_or_else(|| mathjax::to_mathml(whole).or_else(|| katex::to_mathml(whole)), |_| None);
    let Some(math) = found.or(rebuilt.as_ref()) else {
        let alt = source_around.or_else(|| whole.descendants().find_map(|one| one.get("alt")))?;
        return Some(from_tex(unstyled(alt), is_displayed));
    };
    if math.get("data-source").is_some() {
        return Some(from_tex(words(&math.raw_text()), is_displayed));
    }
    let is_source = |one: &&Element| {
        one.kind() == "annotation"
            && one.get("encoding").is_some_and(|kind| kind.to_ascii_lowercase().ends_with("tex"))
    };
    let source = math.descendants().find(is_source).map(Element::raw_text);
    let stated = || {
        source_around
            .or_else(|| {
                whole.descendants().find_map(|one| one.get(conventions::TEX_ATTRIBUTE_INSIDE))
            })
            .or_else(|| around().find_map(|one| one.get(conventions::TEX_ATTRIBUTE_AROUND)))
            .or(math.get("alttext").filter(|alt| alt.contains('\\')))
    };
    let tex = source.as_deref().or_else(stated).map_or_else(|| words(&tex::of(math)), unstyled);
    let text = words(&linear(math));
    // HTML in a `<math>` means that its end tag is missing.
    let is_formula = math.descendants().all(|one| !matches!(one.kind(), "p" | "div" | "table"));
    let mathml = || Some(mathml::of(math, is_displayed));
    (is_formula && !tex.is_empty()).then(|| Formula { tex, mathml: mathml(), text, is_displayed })
}
