//! HTML as a stream of events, for the layers that have to understand a page. Nothing here makes a
//! page safe: whatever is shown goes through the rewriter afterwards.

pub mod css;
mod edits;
mod element;
mod event;
mod kinds;
pub mod math;
mod nesting;
mod serialize;
mod tag;
mod tokens;
mod tree;
mod weight_limit;
pub mod xml;

pub use edits::Edits;
pub use element::{Element, Node, Piece, gather};
pub use event::{Event, EventSink, Events};
pub use kinds::{belongs_in_head, is_block, is_heading, is_literal, is_void};
pub use serialize::serialize;
pub use tag::{Attribute, Tag, TagRange};
pub use tree::{DOCUMENT_SCOPE, NodeId, NodeRef, ScopeId, Tree};
pub use weight_limit::{HEAVIEST_PARTIAL_TREE, WeightLimit};

use crate::Result;
use crate::base::text::TextSink;

/// Parses the text that `feed` produces, as it comes.
pub fn parse<T>(feed: impl FnOnce(&mut TextSink) -> Result<T>, out: &mut EventSink) -> Result<T> {
    let (mut tokenizer, mut nesting) = (tokens::Tokenizer::new(), nesting::Nesting::default());
    let result = feed(&mut |text| tokenizer.push(text, &mut |token| nesting.token(token, out)))?;
    tokenizer.finish(&mut |token| nesting.token(token, out))?;
    nesting.finish(out)?;
    Ok(result)
}

pub fn parse_str(html: &str, out: &mut EventSink) -> Result<()> {
    parse(|sink| sink(html), out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(pieces: &[&str]) -> String {
        let mut outline = String::new();
        let mut note = |event: Event| {
            match event {
                Event::Open(tag) => tag.write_start(false, &mut outline),
                Event::Close { kind, .. } => outline.extend(["</", kind, ">"]),
                Event::Text(text) | Event::Doctype(text) => outline.push_str(text),
                Event::Comment(text) => outline.extend(["{", text, "}"]),
                Event::StrayEnd(_) => {}
            }
            Ok(())
        };
        parse(|sink| pieces.iter().try_for_each(|piece| sink(piece)), &mut note).unwrap();
        outline
    }

    #[test]
    fn end_tags_are_implied_as_in_a_browser() {
        for (html, expected) in [
            ("<p>a<p>b<div>c", "<p>a</p><p>b</p><div>c</div>"),
            ("<li>a<ul><li>b<li>c</ul><li>d", "<li>a<ul><li>b</li><li>c</li></ul></li><li>d</li>"),
            (
                "<table><tr><td><b>a<td>b</div><tr><th>c</table>d",
                "<table><tr><td><b>a</b></td><td>b</td></tr><tr><th>c</th></tr></table>d",
            ),
            ("<b><p>a</b>b</p>c", "<b><p>ab</p></b>c"),
            ("<head><title>a<b></title>c", "<head><title>a<b></title></head>c"),
            ("<p><v:a><v:b/><div>a</div></v:a>b", "<p><v:a><v:b></v:b><div>a</div></v:a>b</p>"),
        ] {
            assert_eq!(outline(&[html]), expected);
        }
    }

    #[test]
    fn it_does_not_matter_where_the_text_is_cut() {
        let html = "<!DOCTYPE html PUBLIC 'a b'><p a='x &amp y &notin; >' b>é&eacute;&a <!-- c > -->\
                    <![if !x]><script>a < b </ x</script>&#x41; <textarea>&lt; </textarea>&é池";
        for (at, _) in html.char_indices() {
            assert_eq!(outline(&[&html[..at], &html[at..]]), outline(&[html]), "{at}");
        }
    }
}
