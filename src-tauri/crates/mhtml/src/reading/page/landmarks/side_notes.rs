//! Notes whose text stands inside the sentence that they belong to. A style moves that text into the
//! margin, or shows it under the pointer.

use super::controls::mentions;
use crate::markup::NodeRef;
use crate::reading::conventions;

/// In bytes of text.
const LONGEST_MARK: usize = 4;
/// So many nodes may stand between a sentence, a mark and its note.
const REACH: usize = 4;

pub struct SideNote<'a> {
    /// What the sentence shows of it, unless a style draws that.
    pub mark: Option<NodeRef<'a>>,
    pub text: NodeRef<'a>,
}

/// The note that an element is the text of, or that it holds together with its mark.
pub fn at(node: NodeRef<'_>) -> Option<SideNote<'_>> {
    let is_inline = matches!(node.kind(), "span" | "small");
    if !is_inline || node.text_size() <= LONGEST_MARK || !mentions(node, &["note"]) {
        return None;
    }
    // The checkbox between them opens the note on a narrow screen.
    let is_seen =
        |one: &NodeRef| one.text_size() > 0 || (one.is_element() && one.kind() != "input");
    let before = node.earlier_siblings().take(REACH).find(is_seen)?;
    // An exponent or the label of a field can stand before any remark, so the name has to say more.
    if is_mark(before) && follows_words(before) && mentions(node, conventions::SIDE_NOTE_SUBSTRINGS)
    {
        return Some(SideNote { mark: Some(before), text: node });
    }
    if !follows_words(node) {
        return None;
    }
    let mut inside = node.children().filter(is_seen);
    if let (Some(mark), Some(text)) = (inside.next(), inside.next())
        && text.is_element()
        && mark.text_size() + text.text_size() == node.text_size()
        && is_mark(mark)
    {
        return Some(SideNote { mark: Some(mark), text });
    }
    // After a link to a footnote it is a copy of that, and with a link at its start it is only the mark.
    let is_link = |one: NodeRef| one.text_size() <= LONGEST_MARK && one.has("href");
    let has_link = [before, node].into_iter().any(|one| one.descendants().take(REACH).any(is_link));
    let is_named_so =
        node.classes().any(|class| conventions::SIDE_NOTE_SUBSTRINGS.contains(&class));
    (is_named_so && !has_link && node.text_size() > 2 * LONGEST_MARK)
        .then_some(SideNote { mark: None, text: node })
}

/// A mark that is a link leads to a footnote, of which this text would be a copy.
fn is_mark(node: NodeRef) -> bool {
    (node.kind() == "sup"
        || (node.kind() == "label" && node.has("for"))
        || (node.kind() == "span" && mentions(node, &["note-num", "note-ref", "note-mark"])))
        && node.text_size() <= LONGEST_MARK
        && !node.descendants().take(REACH).any(|one| one.has("href"))
}

fn follows_words(node: NodeRef) -> bool {
    let earlier = node.earlier_siblings().take(REACH).take_while(|one| one.kind() != "br");
    earlier.into_iter().any(|one| one.text_size() > 0)
}
