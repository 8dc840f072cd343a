//! Cookie boxes and dialogs that lay over a page when it was saved, and the buttons that close them.

use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::page::landmarks::controls::{is_popup, mentions};
use crate::reading::page::landmarks::site_areas::is_main;
use crate::reading::visibility::walk::Visit;

/// In nodes, and in bytes of text. A consent box may hold a long list of partners, but then its name tells.
const LARGEST_NOTICE: u32 = 5000;
const LONGEST_UNNAMED: usize = 2000;
const LONGEST_BUTTON: usize = 64;
const MOST_BUTTONS: usize = 16;

/// There are none unless the element is such a notice.
pub fn closing_buttons(visit: Visit<'_>) -> Vec<NodeRef<'_>> {
    let node = visit.node;
    let floats = visit.styled.own.is_fixed || node.kind() == "dialog";
    if !floats || node.is_open() || node.node_count() > LARGEST_NOTICE {
        return Vec::new();
    }
    // An app may have all of its page in a fixed box.
    if node
        .descendants()
        .any(|one| is_main(one) || matches!(one.kind(), "nav" | "article" | "body"))
    {
        return Vec::new();
    }
    let is_short = node.text_size() <= LONGEST_UNNAMED;
    let asks_consent = mentions(node, conventions::CONSENT_SUBSTRINGS)
        || (is_short && says_any(&node.raw_text(), conventions::CONSENT_SUBSTRINGS));
    let is_dialog = is_short && node.descendants().take(MOST_BUTTONS).any(is_popup);
    let closes = |button: &NodeRef| asks_consent || (is_dialog && says_close(*button));
    node.descendants().filter(|one| is_button(*one)).filter(closes).take(MOST_BUTTONS).collect()
}

fn says_any(text: &str, parts: &[&str]) -> bool {
    let text = text.to_lowercase();
    parts.iter().any(|part| text.contains(part))
}

fn is_button(node: NodeRef) -> bool {
    let takes_press = matches!(node.kind(), "button" | "a") || node.get("role") == Some("button");
    takes_press && node.text_size() <= LONGEST_BUTTON && !node.has("aria-expanded")
}

fn says_close(button: NodeRef) -> bool {
    let label = button.get("aria-label").or(button.get("title")).unwrap_or_default();
    mentions(button, conventions::CLOSE_SUBSTRINGS)
        || says_any(&(button.raw_text() + label), conventions::CLOSE_SUBSTRINGS)
}
