//! Finds formulas, which KaTeX, MathJax and Wikipedia each write two or three times over, and makes
//! one `<math>` element of each that holds it as TeX and as plain text.

mod linear;
mod mathjax;
mod tex;

use super::block::Formula;
use super::line::words;
use crate::Result;
use crate::markup::{Element, EventSink, Events, Piece, Tag, gather};

const WRAPPERS: [&str; 11] = [
    "katex",
    "mwe-math-element",
    "MathJax",
    "MathJax_Display",
    "MathJax_CHTML",
    "MathJax_SVG",
    "MathJax_SVG_Display",
    "MathJax_MathML",
    "MathJax_Preview",
    "MJXc-display",
    "mjx-chtml",
];

fn has_class(tag: &Tag, wanted: &[&str]) -> bool {
    tag.get("class")
        .is_some_and(|own| own.split_ascii_whitespace().any(|class| wanted.contains(&class)))
}

fn holds_formula(tag: &Tag) -> bool {
    match tag.kind.as_str() {
        "math" | "mjx-container" => true,
        "span" | "div" => has_class(tag, &WRAPPERS),
        "img" => {
            has_class(tag, &["tex", "latex"]) && tag.get("alt").is_some_and(|alt| !alt.is_empty())
        }
        _ => false,
    }
}

pub fn pass(events: impl Events, out: &mut EventSink) -> Result<()> {
    // MathJax 2 writes a preview, the formula and its source one after another.
    let mut waiting: Option<Element> = None;
    let mut has_space = false;
    gather(events, holds_formula, |piece| match piece {
        Piece::Event(event) if waiting.is_some() && event.is_blank() => {
            has_space = true;
            Ok(())
        }
        Piece::Event(event) => {
            emit_waiting(&mut waiting, &mut has_space, out)?;
            out(event)
        }
        Piece::Whole(whole) => {
            let is_preview = |one: &mut Element| has_class(&one.tag, &["MathJax_Preview"]);
            waiting.take_if(is_preview);
            if whole.get("data-source").is_some()
                && let Some(shown) = waiting.take_if(|one| one.kind() != "math")
            {
                let tex = words(&whole.raw_text());
                let own = read(&whole).unwrap_or(from_tex(tex.clone(), false));
                return emit(
                    Formula { tex, text: read(&shown).map_or(own.text, |one| one.text), ..own },
                    out,
                );
            }
            emit_waiting(&mut waiting, &mut has_space, out)?;
            waiting = Some(whole);
            Ok(())
        }
    })?;
    emit_waiting(&mut waiting, &mut has_space, out)
}

fn emit_waiting(
    waiting: &mut Option<Element>,
    has_space: &mut bool,
    out: &mut EventSink,
) -> Result<()> {
    let Some(whole) = waiting.take() else { return Ok(()) };
    match read(&whole) {
        Some(formula) => emit(formula, out)?,
        None => whole.emit(out)?,
    }
    if std::mem::take(has_space) { out(crate::markup::Event::Text(" ")) } else { Ok(()) }
}

fn emit(Formula { tex, text, is_displayed }: Formula, out: &mut EventSink) -> Result<()> {
    let math = Element::new("math").with("alttext", tex).with("aria-label", &text).holding(text);
    match is_displayed {
        true => Element::new("div").holding(math.with("display", "block")).emit(out),
        false => math.emit(out),
    }
}

/// The formula in an element that [`pass`] has made.
pub fn in_tag(tag: &Tag) -> Option<Formula> {
    let (tex, text) = (words(tag.get("alttext")?), words(tag.get("aria-label")?));
    Some(Formula { tex, text, is_displayed: tag.get("display").is_some() })
}

fn from_tex(tex: String, is_displayed: bool) -> Formula {
    Formula { text: tex.clone(), tex, is_displayed }
}

/// `None` if the element holds only what a formula looks like.
fn read(whole: &Element) -> Option<Formula> {
    let is_displayed =
        whole.descendants().any(|one| matches!(one.get("display"), Some("block" | "true")))
            || has_class(&whole.tag, &["MathJax_Display", "MathJax_SVG_Display", "MJXc-display"]);
    let found = whole.descendants().find(|one| one.kind() == "math");
    let rebuilt = found.map_or_else(|| mathjax::to_mathml(whole), |_| None);
    let Some(math) = found.or(rebuilt.as_ref()) else {
        let alt = whole.descendants().find_map(|one| one.get("alt"))?;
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
        whole
            .descendants()
            .find_map(|one| one.get("data-latex"))
            .or(math.get("alttext").filter(|alt| alt.contains('\\')))
    };
    let tex = source.as_deref().or_else(stated).map_or_else(|| words(&tex::of(math)), unstyled);
    let text = words(&linear::of(math));
    // HTML in a `<math>` means that its end tag is missing.
    let is_formula = math.descendants().all(|one| !matches!(one.kind(), "p" | "div" | "table"));
    (is_formula && !tex.is_empty()).then_some(Formula { tex, text, is_displayed })
}

/// TeX on one line, without its comments and the style that Wikipedia wraps it in.
fn unstyled(source: &str) -> String {
    let code = |line: &'_ str| {
        let comment = line.match_indices('%').find(|(at, _)| !line[..*at].ends_with('\\'));
        line[..comment.map_or(line.len(), |(at, _)| at)].to_owned()
    };
    let tex = words(&source.lines().map(code).collect::<Vec<_>>().join(" "));
    let inner = ["{\\displaystyle ", "{\\textstyle "]
        .iter()
        .find_map(|start| tex.strip_prefix(start)?.strip_suffix('}'));
    inner.map_or(tex.clone(), |inner| inner.trim().to_owned())
}

/// The arguments of a MathML element.
fn arguments(element: &Element) -> Vec<&Element> {
    element.elements().filter(|one| !one.kind().starts_with("annotation")).collect()
}

/// The text of a name, a number or an operator, with letters in place of their italic forms.
fn token(element: &Element) -> String {
    let plain = |c: char| match c {
        '\u{2061}'..='\u{2064}' => String::new(),
        'ℎ' | '\u{1D400}'..='\u{1D7FF}' => {
            unicode_normalization::UnicodeNormalization::nfkc(c).collect()
        }
        _ => c.into(),
    };
    element.raw_text().chars().map(plain).collect()
}

/// An `<mfenced>` with its brackets and separators written out.
fn unfenced(fenced: &Element, write: fn(&Element) -> String) -> [String; 3] {
    let between = fenced
        .get("separators")
        .unwrap_or(",")
        .chars()
        .next()
        .map(String::from)
        .unwrap_or_default();
    let inner = arguments(fenced).into_iter().map(write).collect::<Vec<_>>().join(&between);
    [
        fenced.get("open").unwrap_or("(").to_owned(),
        inner,
        fenced.get("close").unwrap_or(")").to_owned(),
    ]
}
