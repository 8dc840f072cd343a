//! Blocks as lines, inside their lists, quotations and footnotes.

use std::collections::BTreeSet;

use super::inline::Line;
use super::{escape, table};
use crate::document::{Block, CalloutKind, Container, Content, Gap, Mark, Marks, Span, text_of};
use crate::write::lines::of_content;

/// A container whose first line has been written.
struct Open {
    id: usize,
    /// What its further lines start with.
    prefix: String,
    /// For an item: its number, and the sign after that or its bullet.
    marker: Option<(Option<u32>, char)>,
}

#[derive(Default)]
pub struct Layout {
    open: Vec<Open>,
    has_text: bool,
    follows_paragraph: bool,
    /// The columns of the table that was written last, if nothing has come since.
    columns: Vec<usize>,
    marked_notes: BTreeSet<usize>,
    written_notes: BTreeSet<usize>,
}

impl Layout {
    pub fn block(&mut self, Block { content, containers, gap, .. }: Block) -> String {
        let is_note = |one: &&Container| matches!(one, Container::Note { .. });
        if let Some(Container::Note { number, .. }) = containers.iter().find(is_note) {
            return self.note(*number, &of_content(content));
        }
        if gap != Gap::None || !matches!(content, Content::Table(_)) {
            self.columns.clear();
        }
        let is_paragraph = matches!(content, Content::Paragraph { .. });
        if is_title_of_callout(&content, &containers) {
            return String::new();
        }
        let (lines, is_new) = self.lines(content);
        let mut out = String::new();
        if lines.is_empty() {
            return out;
        }
        let shared =
            self.open.iter().zip(&containers).take_while(|(open, new)| open.id == new.id()).count();
        let sibling = self.open.get(shared).and_then(|open| open.marker);
        let is_under_item =
            self.open.len() == shared && self.open.last().is_some_and(|open| open.marker.is_some());
        self.open.truncate(shared);
        let mut start = self.prefix();
        let blank_line = format!("{}\n", start.trim_end());
        let mut is_tight = !is_new;
        for (at, container) in containers[shared..].iter().enumerate() {
            let opened = open(container, if at == 0 { sibling } else { None }, &mut start);
            if let (0, Some((number, sign))) = (at, opened.marker) {
                let is_next = sibling.is_some_and(|(_, own)| own == sign);
                let may_interrupt = is_under_item
                    && self.follows_paragraph
                    && number.is_none_or(|number| number == 1);
                is_tight = is_next || may_interrupt;
            }
            self.open.push(opened);
            if let Container::Callout { kind, .. } = container {
                start.extend(["[!", name_of(*kind), "]\n", &self.prefix()]);
            }
        }
        out.push_str(if self.has_text && !is_tight { &blank_line } else { "" });
        let prefix = self.prefix();
        if let Some(label) = containers[shared..].last().and_then(kept_label) {
            start.extend([
                label,
                if is_paragraph {
                    " ".into()
                } else {
                    format!("\n{}\n{prefix}", prefix.trim_end())
                },
            ]);
        }
        for (at, line) in lines.iter().enumerate() {
            let start = if at == 0 { &start } else { &prefix };
            out.extend([if line.is_empty() { start.trim_end() } else { start }, line, "\n"]);
        }
        (self.has_text, self.follows_paragraph) = (true, is_paragraph);
        out
    }

    /// Every mark needs a note, or it would show as it is written.
    pub fn finish(self) -> String {
        let lost = self.marked_notes.difference(&self.written_notes);
        lost.map(|number| format!("\n[^{number}]: This note is not part of the text.\n")).collect()
    }

    fn prefix(&self) -> String {
        self.open.iter().map(|open| open.prefix.as_str()).collect()
    }

    fn line(&mut self, is_in_table: bool, implied: Marks) -> Line<'_> {
        Line { is_in_table, implied, notes: &mut self.marked_notes }
    }

    /// The lines of a block, and whether it starts anew and does not go on from the one before.
    fn lines(&mut self, content: Content) -> (Vec<String>, bool) {
        let lines = match content {
            Content::Section { title, .. } => self.heading(2, &[Span::of_text(title)]),
            Content::Heading { level, spans, .. } => self.heading(level, &spans),
            Content::Paragraph { spans } => self.paragraph(&spans),
            Content::Code { language, caption, text } => {
                let language = language.as_deref().unwrap_or_default();
                let is_told = caption.is_empty() || caption.eq_ignore_ascii_case(language);
                let mut lines =
                    if is_told { Vec::new() } else { self.paragraph(&[Span::of_text(caption)]) };
                if !lines.is_empty() {
                    lines.push(String::new());
                }
                let fence = escape::fence(&text, 3);
                lines.push(format!("{fence}{}", escape::language(language)));
                lines.extend(text.lines().map(str::to_owned).chain([fence]));
                lines
            }
            Content::Table(mut table) => {
                let title =
                    if self.columns.is_empty() { table::take_title(&mut table) } else { None };
                let mut lines = title.map(|title| self.paragraph(&title)).unwrap_or_default();
                if !lines.is_empty() {
                    lines.push(String::new());
                }
                let mut line = Line {
                    is_in_table: true,
                    implied: Marks::default(),
                    notes: &mut self.marked_notes,
                };
                let (rows, is_new) = table::lines(table, &mut self.columns, &mut line);
                lines.extend(rows);
                return (lines, is_new);
            }
            Content::Rule => vec!["***".to_owned()],
        };
        (lines, true)
    }

    fn heading(&mut self, level: u8, spans: &[Span]) -> Vec<String> {
        let text = self.line(false, Mark::Bold.into()).all(spans).join(" ");
        Vec::from_iter(
            (!text.is_empty())
                .then(|| format!("{} {}", "#".repeat(level.into()), text.trim_start())),
        )
    }

    fn paragraph(&mut self, spans: &[Span]) -> Vec<String> {
        let lines = self.line(false, Marks::default()).all(spans);
        let end = |at: usize| if at + 1 < lines.len() { "  " } else { "" };
        lines.iter().enumerate().map(|(at, line)| escape::line_start(line) + end(at)).collect()
    }

    /// Each block of a note is one line, which is also harmless where footnotes are not known.
    fn note(&mut self, number: usize, spans: &[Span]) -> String {
        let text = self.line(false, Marks::default()).all(spans).join("<br>");
        // Wikipedia starts a note with the way back.
        let text = escape::line_start(text.trim_start_matches(['^', '↑', ' ']));
        if text.is_empty() {
            return text;
        }
        self.open.clear();
        self.columns.clear();
        self.has_text = true;
        if !self.written_notes.insert(number) {
            return format!("\n    {text}\n");
        }
        // Such a parser would take one word, alone or before a title, for the address of a link.
        let could_define = text.starts_with('<')
            || text
                .split_once(' ')
                .is_none_or(|(_, rest)| rest.trim_start().starts_with(['"', '\'', '(']));
        format!("\n[^{number}]: {text}{}\n", if could_define { " &nbsp;" } else { "" })
    }
}

/// Appends the container's marker to `start`.
fn open(container: &Container, sibling: Option<(Option<u32>, char)>, start: &mut String) -> Open {
    let Container::Item { id, number: own, .. } = *container else {
        start.push_str("> ");
        return Open { id: container.id(), prefix: "> ".to_owned(), marker: None };
    };
    // A parser counts on from the first number, unless another sign starts another list.
    let sign = match (own, sibling) {
        (None, _) => '-',
        (Some(number), Some((Some(before), sign))) if number == before + 1 => sign,
        (Some(_), Some((Some(_), '.'))) => ')',
        (Some(_), _) => '.',
    };
    let marker = format!("{}{sign} ", own.map(|number| number.to_string()).unwrap_or_default());
    start.push_str(&marker);
    Open { id, prefix: " ".repeat(marker.len()), marker: Some((own, sign)) }
}

/// A label that no marker can stand for, such as `b)`, `2.1` or `Article IV`, stays in the text.
fn kept_label(container: &Container) -> Option<String> {
    let Container::Item { label: own, number, .. } = container else { return None };
    let says_more = own.chars().count() > 1
        || own.starts_with(char::is_numeric)
        || own.starts_with(['☐', '☒', '☑']);
    let mut label = String::new();
    escape::text(own, &mut label);
    (number.is_none() && says_more).then(|| escape::line_start(&label))
}

fn name_of(kind: CalloutKind) -> &'static str {
    match kind {
        CalloutKind::Note => "NOTE",
        CalloutKind::Tip => "TIP",
        CalloutKind::Important => "IMPORTANT",
        CalloutKind::Warning => "WARNING",
        CalloutKind::Caution => "CAUTION",
    }
}

/// Whether a paragraph says no more than the callout's own first line does.
fn is_title_of_callout(content: &Content, containers: &[Container]) -> bool {
    let (Content::Paragraph { spans }, Some(Container::Callout { kind, .. })) =
        (content, containers.last())
    else {
        return false;
    };
    text_of(spans).trim_end_matches(':').eq_ignore_ascii_case(name_of(*kind))
}
