//! Internet Explorer's conditional comments. `<!--[if a]>…<![endif]-->` hides its content from other
//! browsers, and `<![if !a]>…<![endif]>` marks what only those are to show.

use crate::Result;
use crate::markup::{self, Element, Event, EventSink};

/// The markup that `event` hides, if it is a comment whose condition starts with `condition`.
pub fn hidden<'a>(event: &Event<'a>, condition: &str) -> Option<&'a str> {
    let Event::Comment(text) = event else { return None };
    let (own, content) = text.strip_prefix("[if ")?.split_once("]>")?;
    own.starts_with(condition).then(|| content.strip_suffix("<![endif]").unwrap_or(content))
}

/// The condition of the block that `event` starts.
pub fn start<'a>(event: &Event<'a>) -> Option<&'a str> {
    let Event::Comment(text) = event else { return None };
    text.strip_prefix("[if ")?.strip_suffix(']').filter(|condition| !condition.contains('>'))
}

pub fn is_end(event: &Event) -> bool {
    matches!(event, Event::Comment("[endif]"))
}

/// The tree of hidden markup.
pub fn tree(content: &str) -> Result<Element> {
    Element::of(|out: &mut EventSink| markup::parse_str(&with_comments(content), out))
}

/// A comment cannot hold another, so Office writes hidden blocks inside one as if they were shown.
/// This makes comments of them again.
fn with_comments(content: &str) -> String {
    const END: &str = "endif]>";
    let mut pieces = content.split("<![");
    let mut restored = pieces.next().unwrap_or_default().to_owned();
    let mut depth = 0_usize;
    for piece in pieces {
        let condition = piece.strip_prefix("if ");
        if depth == 0 && condition.is_some_and(|condition| !condition.starts_with('!')) {
            depth = 1;
            restored.extend(["<!--[", piece]);
        } else if depth == 1 && piece.starts_with(END) {
            depth = 0;
            restored.extend(["<![endif]-->", &piece[END.len()..]]);
        } else {
            if depth > 0 {
                depth =
                    depth + usize::from(condition.is_some()) - usize::from(piece.starts_with(END));
            }
            restored.extend(["<![", piece]);
        }
    }
    restored
}
