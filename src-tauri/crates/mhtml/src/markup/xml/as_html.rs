//! XML in the syntax of HTML.

use super::nodes::{Node, Nodes, text_to_end};
use crate::base::text::escape;

/// XHTML or SVG in HTML's syntax, still to be rewritten; `None` if it is not well formed.
pub fn to_html(xhtml: &str) -> Option<String> {
    const VOID: [&str; 13] = [
        "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source",
        "track", "wbr",
    ];
    let local = |name: &str| name.rsplit(':').next().unwrap_or(name).to_owned();
    // XML has no quirks mode.
    let mut html = String::from("<!DOCTYPE html>");
    let (mut nodes, mut open_drawings) = (Nodes::new(xhtml), 0);
    while let Some(node) = nodes.next() {
        match node {
            Node::Open(mut tag) => {
                tag.name = local(&tag.name);
                // HTML knows XLink under one prefix only.
                for link in tag.attributes.iter_mut().filter(|one| one.name.ends_with(":href")) {
                    link.name = "xlink:href".to_owned();
                }
                tag.write_start(false, &mut html);
                open_drawings += usize::from(tag.name == "svg");
                if tag.kind == "style" && open_drawings == 0 {
                    html.push_str(&text_to_end(&mut nodes));
                    tag.write_end(&mut html);
                }
            }
            Node::Close(name) if VOID.contains(&local(&name).as_str()) => {}
            Node::Close(name) => {
                open_drawings -= usize::from(local(&name) == "svg");
                html.extend(["</", &local(&name), ">"]);
            }
            Node::Text(text) => html.push_str(&escape(&text)),
            Node::StyleSheet(href) => {
                html.extend(["<link rel=\"stylesheet\" href=\"", &escape(&href), "\">"])
            }
            Node::Comment(_) => {}
        }
    }
    nodes.fault.is_none().then_some(html)
}
