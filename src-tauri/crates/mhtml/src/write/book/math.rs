//! MathML as a book's schema wants it, which is stricter than any browser.

use quick_xml::events::{BytesStart, Event};

use crate::base::text::escape;

const NAMESPACE: &str = "http://www.w3.org/1998/Math/MathML";
const TOKENS: [&str; 5] = ["mi", "mn", "mo", "ms", "mtext"];
/// Each of these takes any number of children.
const ROWS: [&str; 8] =
    ["mrow", "mstyle", "mpadded", "mphantom", "msqrt", "menclose", "mfenced", "merror"];
const VARIANTS: &str = "normal bold italic bold-italic double-struck bold-fraktur script bold-script fraktur \
    sans-serif bold-sans-serif sans-serif-italic sans-serif-bold-italic monospace";

#[derive(Default)]
struct Open {
    kind: String,
    attributes: String,
    /// Each with its kind.
    children: Vec<(String, String)>,
    text: String,
}

/// `None` if it cannot be made valid, and then the formula is given as text.
pub fn valid(mathml: &str, is_displayed: bool) -> Option<String> {
    let (mut reader, mut open) = (quick_xml::Reader::from_str(mathml), Vec::<Open>::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) => open.push(Open::of(&tag)),
            Event::Text(text) => open.last_mut()?.text += &text,
            Event::GeneralRef(name) => {
                open.last_mut()?.text += &htmlize::unescape(format!("&{};", &*name))
            }
            Event::End(_) => {
                let closed = open.pop()?;
                let Some(parent) = open.last_mut() else {
                    let display = if is_displayed { " display=\"block\"" } else { "" };
                    let row =
                        Open { kind: "mrow".into(), attributes: String::new(), ..closed }.xml()?;
                    return Some(format!("<math xmlns=\"{NAMESPACE}\"{display}>{row}</math>"));
                };
                if TOKENS.contains(&parent.kind.as_str()) {
                    parent.text += &closed.text;
                } else if !closed.kind.starts_with("annotation") {
                    parent.children.push((closed.kind.clone(), closed.xml()?));
                }
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn is_length(value: &str) -> bool {
    let number = ["em", "ex", "px", "pt", "%"].iter().find_map(|unit| value.strip_suffix(unit));
    let digits = number.unwrap_or(value).trim_start_matches('-');
    digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        && digits.parse::<f32>().is_ok()
        && !digits.ends_with('.')
}

fn is_allowed(kind: &str, name: &str, value: &str) -> bool {
    let is_flag = matches!(value, "true" | "false");
    match (kind, name) {
        (_, "mathvariant") => TOKENS.contains(&kind) && VARIANTS.split(' ').any(|it| it == value),
        ("mo", "stretchy" | "fence" | "separator" | "largeop" | "movablelimits" | "accent") => {
            is_flag
        }
        ("mo", "form") => matches!(value, "prefix" | "infix" | "postfix"),
        ("mover" | "munderover", "accent") | ("munder" | "munderover", "accentunder") => is_flag,
        ("mstyle" | "mtable", "displaystyle") => is_flag,
        ("mfrac", "linethickness") | ("mspace", "width") => is_length(value),
        ("menclose", "notation") | ("mfenced", "open" | "close" | "separators") => true,
        ("mtd", "columnalign") => matches!(value, "left" | "center" | "right"),
        ("mtd", "columnspan" | "rowspan") => value.parse::<u8>().is_ok_and(|count| count > 0),
        _ => false,
    }
}

impl Open {
    fn of(tag: &BytesStart) -> Self {
        let kind = tag.local_name().as_ref().to_owned();
        let attributes = tag.attributes().flatten().filter_map(|one| {
            let (name, value) = (one.key.as_ref(), htmlize::unescape(one.value));
            is_allowed(&kind, name, &value).then(|| format!(" {name}=\"{}\"", escape(&value)))
        });
        Self { attributes: attributes.collect(), kind, ..Self::default() }
    }

    fn xml(self) -> Option<String> {
        let Self { kind, attributes, mut children, text } = self;
        if !TOKENS.contains(&kind.as_str()) && !text.trim().is_empty() {
            children.push(("mtext".into(), format!("<mtext>{}</mtext>", escape(&text))));
        }
        let holds_only = |wanted: &str| children.iter().all(|(kind, _)| kind == wanted);
        let is_special = |(kind, _): &(String, String)| {
            matches!(&**kind, "mtr" | "mtd" | "none" | "mprescripts")
        };
        let is_plain = !children.iter().any(is_special);
        let (kind, is_valid) = match kind.as_str() {
            kind if TOKENS.contains(&kind) => {
                return Some(format!("<{kind}{attributes}>{}</{kind}>", escape(&text)));
            }
            kind @ ("mspace" | "none" | "mprescripts") => (kind, children.is_empty()),
            kind @ ("mfrac" | "mroot" | "msub" | "msup" | "munder" | "mover") => {
                (kind, is_plain && children.len() == 2)
            }
            kind @ ("msubsup" | "munderover") => (kind, is_plain && children.len() == 3),
            "mmultiscripts" => ("mmultiscripts", has_paired_scripts(&children)),
            "mtable" => ("mtable", holds_only("mtr")),
            "mtr" => ("mtr", holds_only("mtd")),
            kind if kind == "mtd" || ROWS.contains(&kind) => (kind, is_plain),
            _ => ("mrow", is_plain),
        };
        let inner: String = children.into_iter().map(|(_, xml)| xml).collect();
        is_valid.then(|| format!("<{kind}{attributes}>{inner}</{kind}>"))
    }
}

fn has_paired_scripts(children: &[(String, String)]) -> bool {
    let Some(((base, _), scripts)) = children.split_first() else { return false };
    let sides: Vec<_> = scripts.split(|(kind, _)| kind == "mprescripts").collect();
    !matches!(&**base, "none" | "mprescripts")
        && sides.len() <= 2
        && sides.iter().all(|side| side.len() % 2 == 0)
        && children.iter().all(|(kind, _)| !matches!(&**kind, "mtr" | "mtd"))
}
