//! The boxes that set a note, a tip or a warning apart from the text.

use crate::document::CalloutKind;
use crate::markup::NodeRef;
use crate::reading::conventions::{CALLOUT_CLASSES, CALLOUT_KINDS};

pub fn callout_kind(node: NodeRef) -> Option<CalloutKind> {
    let is_box = matches!(node.kind(), "div" | "aside" | "blockquote" | "section" | "details");
    let classes = node.classes();
    if !is_box || !classes.clone().any(|class| CALLOUT_CLASSES.contains(&class)) {
        return None;
    }
    let ends =
        classes.chain(node.get("data-callout")).filter_map(|class| class.rsplit(['-', '_']).next());
    let is_named = |names: &[&str]| ends.clone().any(|end| names.contains(&end));
    CALLOUT_KINDS.iter().find(|(_, names)| is_named(names)).map(|(kind, _)| *kind)
}
