//! SVG, XHTML and other XML. A browser runs scripts in any of them that is opened as a document,
//! and no CSP meta holds there, so each is written anew from what the rules let through.

use super::context::Context;
use super::css;
use super::element::Rules;
use super::policy::Usage;
use super::verdict::Verdict;
use crate::Result;
use crate::base::source::{ByteSink, CHUNK};
use crate::base::text::escape;
use crate::markup::Tag;
use crate::markup::xml::{Fault, Node, Nodes, text_to_end};

/// The namespaces whose elements a browser acts on. Without them, XML is only data.
const LIVE_NAMESPACES: [&str; 4] = [
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/1998/Math/MathML",
    "http://www.w3.org/1999/xlink",
];

/// Returns the fault at which reading had to stop, if there was one.
pub fn rewrite(context: &Context, xml: &str, out: &mut ByteSink) -> Result<Option<Fault>> {
    let mut nodes = Nodes::new(xml);
    let mut rules = Rules::new(context);
    let mut is_live = false;
    let mut markup = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    while let Some(node) = nodes.next() {
        match node {
            Node::Open(mut tag) => {
                is_live |=
                    tag.attributes.iter().any(|one| LIVE_NAMESPACES.contains(&one.value.trim()));
                let verdict = if is_live { rules.apply(&mut tag)? } else { Verdict::Keep };
                if verdict == Verdict::Keep && !(is_live && tag.kind == "style") {
                    tag.write_xml_start(&mut markup);
                } else {
                    write_whole(context, &tag, verdict, &text_to_end(&mut nodes), &mut markup)?;
                }
            }
            Node::Close(name) => markup.extend(["</", &name, ">"]),
            Node::Text(text) => markup.push_str(&escape(&text)),
            Node::Comment(_) if context.rewriter.policy.drops_unseen() => {}
            Node::Comment(text) if text.contains("--") || text.ends_with('-') => {}
            Node::Comment(text) => markup.extend(["<!--", &text, "-->"]),
            Node::StyleSheet(href) => {
                if let Some(url) = context.resource(&href, Usage::Style)? {
                    markup.extend([
                        "<?xml-stylesheet type=\"text/css\" href=\"",
                        &escape(&url),
                        "\"?>",
                    ]);
                }
            }
        }
        if markup.len() >= CHUNK {
            out(markup.as_bytes())?;
            markup.clear();
        }
    }
    out(markup.as_bytes())?;
    Ok(nodes.fault)
}

fn write_whole(
    context: &Context,
    tag: &Tag,
    verdict: Verdict,
    text: &str,
    markup: &mut String,
) -> Result<()> {
    if verdict != Verdict::Remove {
        tag.write_xml_start(markup);
        if tag.kind == "style" {
            markup.push_str(&escape(&css::rewrite(context, text)?));
        }
        tag.write_end(markup);
    }
    Ok(())
}
