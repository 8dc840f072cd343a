//! Whether an element stands among words.

use crate::markup::{NodeRef, is_block};

/// The words of a sentence are looked for among so many nodes on each side, and so many levels up.
const SENTENCE_REACH: usize = 3;

fn is_words(node: NodeRef) -> bool {
    node.as_text().is_some() && node.text_size() > 0
}

fn has_words_beside(node: NodeRef) -> bool {
    node.earlier_siblings().take(SENTENCE_REACH).any(is_words)
        || node.later_siblings().take(SENTENCE_REACH).any(is_words)
}

/// Whether words stand beside the element, or beside the inline elements around it.
pub fn is_in_sentence(node: NodeRef) -> bool {
    let around = node
        .ancestors()
        .take(SENTENCE_REACH)
        .take_while(|one| !is_block(one.kind()) && one.kind() != "td");
    [node].into_iter().chain(around).any(has_words_beside)
}
