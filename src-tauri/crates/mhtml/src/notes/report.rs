//! Notes for other programs: each with its source, as data or as Markdown.

use serde::Serialize;

use super::link::link_to;
use super::note::Note;
use crate::Warning;
use crate::document::{Block, Container, Content, Metadata, Span};
use crate::write::markdown;

/// An archive's notes in the order of its page, with what a reader needs to know of their source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoteReport {
    /// What the archive says about itself.
    pub metadata: Metadata,
    /// That of the archive, or else the name of its file.
    pub title: String,
    /// The notes on the whole archive come first, and those that are not found last.
    pub notes: Vec<ListedNote>,
    /// About files of notes that cannot be read.
    pub warnings: Vec<Warning>,
}

/// A note in a [`NoteReport`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ListedNote {
    /// The note itself.
    #[serde(flatten)]
    pub note: Note,
    /// Whether the archive still has its words.
    #[serde(rename = "found")]
    pub is_found: bool,
    /// To those words in the original page.
    pub link: Option<String>,
}

impl NoteReport {
    /// `starts` says where each note is found.
    pub(crate) fn new(
        metadata: Metadata,
        title: String,
        notes: Vec<Note>,
        starts: Vec<Option<usize>>,
    ) -> Self {
        let mut placed: Vec<_> = notes.into_iter().zip(starts).collect();
        placed.sort_by_key(|(note, start)| (note.passage.is_some(), start.is_none(), *start));
        let listed = |(note, start): (Note, Option<usize>)| ListedNote {
            // One that was made in this very file may lie in what the page hides.
            is_found: start.is_some()
                || note.passage.as_ref().is_none_or(|passage| passage.is_of_same_file),
            link: metadata
                .url
                .as_ref()
                .zip(note.passage.as_ref())
                .and_then(|(url, passage)| link_to(url, &passage.quote)),
            note,
        };
        let notes = placed
            .into_iter()
            .filter(|(note, _)| note.passage.is_some() || !note.text.is_empty())
            .map(listed)
            .collect();
        Self { metadata, title, notes, warnings: Vec::new() }
    }

    /// Each quote with its source and its note, for Obsidian and the like. `has_front_matter` starts it with the
    /// title, the source and the date as YAML, which is for a file with one archive's notes.
    pub fn markdown(&self, has_front_matter: bool) -> String {
        let mut blocks = vec![heading(1, &self.title)];
        for (ListedNote { note, is_found, link }, id) in self.notes.iter().zip(1..) {
            if note.passage.is_some() {
                let title =
                    Span { link: link.as_deref().map(Into::into), ..Span::of_text(&self.title) };
                let remark =
                    Span::of_text(if *is_found { "" } else { " (not found in this save)" });
                let source = Block::of(Content::Paragraph {
                    spans: vec![Span::of_text("— "), title, remark],
                });
                blocks.extend(
                    paragraphs(note.quote()).chain([source]).map(|block| quoted(block, id)),
                );
            }
            blocks.extend(paragraphs(&note.text));
        }
        let front_matter =
            if has_front_matter { markdown::front_matter(&self.metadata) } else { String::new() };
        front_matter + &markdown::of_blocks(blocks)
    }
}

/// What follows a page that is exported with its notes. Its containers get the ids from `first_id` on.
pub fn closing_section(listed: &[Note], first_id: usize) -> Vec<Block> {
    let mut blocks = Vec::from_iter((!listed.is_empty()).then(|| heading(2, "Notes")));
    for (note, id) in listed.iter().zip(first_id..) {
        blocks.extend(
            paragraphs(note.quote()).map(|block| quoted(block, id)).chain(paragraphs(&note.text)),
        );
    }
    blocks
}

fn heading(level: u8, text: &str) -> Block {
    Block::of(Content::Heading { level, spans: vec![Span::of_text(text)], starts_turn: false })
}

fn paragraphs(text: &str) -> impl Iterator<Item = Block> {
    let lines =
        text.lines().map(|line| line.trim().replace('\t', " ")).filter(|line| !line.is_empty());
    lines.map(|line| Block::of(Content::Paragraph { spans: vec![Span::of_text(line)] }))
}

fn quoted(block: Block, id: usize) -> Block {
    Block { containers: vec![Container::Quote { id }], ..block }
}
