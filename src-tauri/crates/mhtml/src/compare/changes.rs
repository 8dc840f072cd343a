//! Lists the changes of a merged document, and marks where each starts.

use serde::Serialize;

use super::marks::is_changed;
use crate::document::{Block, Content, Inline, Mark, Span};

/// In characters, on each side of a change.
const CONTEXT: usize = 40;

/// What differs in one place. Its text comes from the archives: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What has happened.
    pub kind: ChangeKind,
    /// The words that stand before it in its line.
    pub before: String,
    /// What the first save has here, with a line for each block. A picture is `[picture: its text]`.
    pub old: String,
    /// What the second save has.
    pub new: String,
    /// The words that stand after it in its line.
    pub after: String,
}

/// What has happened in a [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// Only the second save has it.
    Inserted,
    /// Only the first save has it.
    Deleted,
    /// Each has something else.
    Replaced,
    /// Both have it, and the first has it in another place.
    Moved,
}

/// One change lasts until the next word that both versions have. A move counts where it ends.
pub fn list_changes(blocks: &mut [Block]) -> Vec<Change> {
    let mut lister = Lister::default();
    for block in blocks {
        lister.block(block, false);
        lister.end_line();
    }
    lister.changes.into_iter().map(finished).collect()
}

#[derive(Default)]
struct Lister {
    changes: Vec<Change>,
    /// Whether the last change can go on, and whether its line does.
    is_open: bool,
    is_in_its_line: bool,
    /// Whether a move has been counted in this line, and another change has come after that.
    is_move_counted: bool,
    /// What has stood unchanged in this line since the last change.
    before: String,
    /// What the old and the new text get first, if they go on.
    separators: [&'static str; 2],
}

impl Lister {
    fn block(&mut self, block: &mut Block, is_in_cell: bool) {
        match &mut block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans } => {
                spans.iter_mut().for_each(|span| self.span(span))
            }
            Content::Table(table) => {
                for row in &mut table.rows {
                    for (at, cell) in row.cells.iter_mut().enumerate() {
                        if at > 0 {
                            self.separate(" | ");
                        }
                        for inner in &mut cell.blocks {
                            self.block(inner, true);
                            self.separate(" ");
                        }
                    }
                    if !is_in_cell {
                        self.end_line();
                    }
                }
            }
            _ => self.is_open = false,
        }
    }

    fn end_line(&mut self) {
        self.before.clear();
        (self.is_in_its_line, self.separators) = (false, ["\n"; 2]);
        self.is_move_counted = false;
    }

    fn separate(&mut self, separator: &'static str) {
        self.add_context(separator);
        for own in self.separators.iter_mut().filter(|own| **own != "\n") {
            *own = separator;
        }
    }

    fn add_context(&mut self, text: &str) {
        self.before.push_str(text);
        if self.is_in_its_line
            && let Some(change) = self.changes.last_mut()
        {
            change.after.push_str(text);
        }
    }

    fn span(&mut self, span: &mut Span) {
        let (is_moved, is_old) = (span.marks.has(Mark::Moved), span.marks.has(Mark::Removed));
        if is_moved && (is_old || self.is_move_counted) {
            self.is_open = false;
            self.add_context(span.text());
        } else if is_changed(span) {
            let kind = if is_moved { ChangeKind::Moved } else { ChangeKind::Replaced };
            self.is_move_counted |= !is_moved
                && self.is_in_its_line
                && self.changes.last().is_some_and(|last| last.kind == ChangeKind::Moved);
            if !self.is_open || self.changes.last().is_none_or(|last| last.kind != kind) {
                let (before, (old, new, after)) =
                    (std::mem::take(&mut self.before), Default::default());
                self.changes.push(Change { kind, before, old, new, after });
                span.marks.set(Mark::StartOfChange, true);
            }
            self.add_changed(&text_of(span), is_old);
        } else if span.text().trim().is_empty() && !matches!(span.inline, Inline::Picture(_)) {
            self.separate(" ");
        } else {
            self.is_open = false;
            self.add_context(span.text());
        }
    }

    fn add_changed(&mut self, text: &str, is_old: bool) {
        (self.is_open, self.is_in_its_line) = (true, true);
        self.before.clear();
        let Some(change) = self.changes.last_mut() else { return };
        let own = if is_old { &mut change.old } else { &mut change.new };
        let separator = std::mem::take(&mut self.separators[usize::from(!is_old)]);
        own.extend([if own.is_empty() { "" } else { separator }, text]);
        change.after.clear();
    }
}

fn text_of(span: &Span) -> String {
    match &span.inline {
        Inline::Picture(picture) => {
            match [&picture.text, &picture.alt].into_iter().find(|text| !text.is_empty()) {
                Some(text) => format!("[picture: {text}]"),
                None => "[picture]".to_owned(),
            }
        }
        _ => span.text().to_owned(),
    }
}

fn finished(Change { kind, before, old, new, after }: Change) -> Change {
    let kind = match (old.is_empty(), new.is_empty()) {
        _ if kind == ChangeKind::Moved => kind,
        (true, _) => ChangeKind::Inserted,
        (_, true) => ChangeKind::Deleted,
        _ => kind,
    };
    let old = if kind == ChangeKind::Moved { &new } else { &old };
    // Context stays on its line, also in code.
    let (before, after) =
        (before.rsplit('\n').next().unwrap_or_default(), after.lines().next().unwrap_or_default());
    let space = |has_it: bool, context: &str| if has_it && !context.is_empty() { " " } else { "" };
    let is_spaced = [
        before.ends_with(' ') || old.starts_with(' '),
        after.starts_with(' ') || old.ends_with(' '),
    ];
    let [before, after] =
        [before, after].map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let (before, after) = (
        [&before, space(is_spaced[0], &before)].concat(),
        [space(is_spaced[1], &after), &after].concat(),
    );
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((at, _)) => {
            format!("…{}", before[at..].split_once(' ').map_or(&before[at..], |(_, rest)| rest))
        }
        None => before,
    };
    let after = match after.char_indices().nth(CONTEXT) {
        Some((at, _)) => {
            format!("{}…", after[..at].rsplit_once(' ').map_or(&after[..at], |(start, _)| start))
        }
        None => after,
    };
    Change {
        kind,
        before,
        old: old.trim_matches(' ').to_owned(),
        new: new.trim_matches(' ').to_owned(),
        after,
    }
}
