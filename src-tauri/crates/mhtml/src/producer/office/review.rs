//! What a document of Office holds for those who work on it, and not for its readers.

use crate::markup::NodeRef;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Review {
    Comment,
    /// The place that a comment is about, or the box around all comments.
    MarkOfComment,
    Deleted,
    Inserted,
}

impl Review {
    pub fn of(node: NodeRef) -> Option<Self> {
        let has_class =
            |wanted: &str| node.classes().any(|class| class.eq_ignore_ascii_case(wanted));
        let has_style = |wanted: &str| {
            let own = node.get("style").filter(|own| own.contains("mso-")).unwrap_or_default();
            own.split_whitespace().collect::<String>().contains(wanted)
        };
        let names_reviewer = node.get("cite").is_some_and(|cite| cite.starts_with("mailto:"));
        if has_class("msocomanchor")
            || has_class("MsoCommentReference")
            || has_style("mso-element:comment-list")
            || has_style("mso-special-character:comment")
        {
            Some(Self::MarkOfComment)
        } else if has_class("msocomtxt")
            || has_class("MsoCommentText")
            || has_style("mso-element:comment")
        {
            Some(Self::Comment)
        } else if has_class("msoDel") || (node.kind() == "del" && names_reviewer) {
            Some(Self::Deleted)
        } else if has_class("msoIns") || (node.kind() == "ins" && names_reviewer) {
            Some(Self::Inserted)
        } else {
            None
        }
    }
}
