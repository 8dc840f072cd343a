//! MathML written out again, with nothing in it but what says how a formula is set.

use crate::base::is_unseen;
use crate::base::text::escape;
use crate::markup::{Element, Node};

const KINDS: &str = "mi mn mo ms mtext mspace mrow mstyle mpadded mphantom mfrac msqrt mroot msub msup msubsup \
    munder mover munderover mmultiscripts mprescripts none mtable mtr mtd menclose mfenced merror";
/// In a page, an element inside one of these is HTML.
const TOKENS: [&str; 5] = ["mi", "mn", "mo", "ms", "mtext"];
const ATTRIBUTES: &str = "mathvariant linethickness accent accentunder stretchy fence separator form largeop \
    movablelimits displaystyle scriptlevel notation open close separators columnalign columnspan rowspan width";

pub fn of(math: &Element, is_displayed: bool) -> String {
    let mut xml = String::from(if is_displayed { "<math display=\"block\">" } else { "<math>" });
    write_children(math, false, &mut xml);
    xml.replace(is_unseen, " ") + "</math>"
}

fn write_children(element: &Element, is_token: bool, xml: &mut String) {
    for child in &element.children {
        match child {
            Node::Text(text) => xml.push_str(&escape(text.trim_ascii())),
            Node::Element(one) if one.kind().starts_with("annotation") => {}
            Node::Element(one) if is_token => write_children(one, true, xml),
            Node::Element(one) => write(one, xml),
            _ => {}
        }
    }
}

fn write(element: &Element, xml: &mut String) {
    let kind = KINDS.split(' ').find(|kind| *kind == element.kind()).unwrap_or("mrow");
    xml.extend(["<", kind]);
    for one in element
        .tag
        .attributes
        .iter()
        .filter(|one| ATTRIBUTES.split(' ').any(|name| name == one.name))
    {
        xml.extend([" ", &one.name, "=\"", &escape(&one.value), "\""]);
    }
    xml.push('>');
    write_children(element, TOKENS.contains(&kind), xml);
    xml.extend(["</", kind, ">"]);
}
