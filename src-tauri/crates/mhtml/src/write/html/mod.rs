//! The blocks in plain type, for Reader's page and for a book. So their markup is XML too.

mod anchors;
mod rest;
mod surround;
mod typeset;

use std::collections::HashSet;
use std::fmt::Write;
use std::mem::take;

pub use surround::byline;
pub use typeset::mathml;

use super::text;
use crate::Result;
use crate::base::text::{TextSink, escape};
use crate::document::{
    Block, Container, Content, Direction, Gap, Inline, LeftOut, Mark, PictureSource, SectionKind,
    Span, Table,
};
use anchors::Anchors;

const STYLE: &str = include_str!("style.css");
/// In characters. A formula is never wrapped, so a longer one gets a line that scrolls.
const LONGEST_INLINE: usize = 60;
/// In pixels. A taller picture may be wider than the column, and a fixed height would then distort it.
const TALLEST_ICON: u32 = 96;
/// The content of each one's start tag.
const MARKS: [(Mark, &str); 12] = [
    (Mark::Moved, "span class=\"moved\""),
    (Mark::Removed, "del class=\"removed\""),
    (Mark::Inserted, "ins"),
    // With this an insertion still shows when the page is read again, as for paper.
    (Mark::Inserted, "mark"),
    (Mark::Highlighted, "mark"),
    (Mark::Deleted, "del"),
    (Mark::Bold, "b"),
    (Mark::Italic, "i"),
    (Mark::Raised, "sup"),
    (Mark::Lowered, "sub"),
    (Mark::Code, "code"),
    (Mark::Ruby, "small"),
];

#[derive(Default)]
pub struct Writer {
    html: String,
    /// The id and the end tag of each open container.
    open: Vec<(usize, &'static str)>,
    anchors: Anchors,
    /// What stands before a part's index in the address of a picture.
    part_scheme: &'static str,
    /// The attributes that say how the text of the current block runs.
    language: String,
    /// What waits to stand under the title.
    byline: String,
    /// The notes whose first mark has been written.
    marked: HashSet<usize>,
    /// Those that have been written themselves.
    noted: HashSet<usize>,
    /// How many changes of a comparison have been written.
    changes: usize,
    is_for_book: bool,
    /// For the element of the next block.
    pub next_id: Option<String>,
    pub has_content: bool,
}

impl Writer {
    /// `url` is the address of the original page.
    pub fn start(
        title: &str,
        byline: String,
        url: &str,
        part_scheme: &'static str,
        sink: &mut TextSink,
    ) -> Result<Self> {
        let title = escape(title);
        sink(&format!(
            "<!DOCTYPE html><html><head><title>{title}</title><style>{STYLE}</style></head><body><main>"
        ))?;
        Ok(Self { part_scheme, is_for_book: false, ..Self::for_book(byline, url) })
    }

    /// The caller writes what stands around the blocks, and gives each picture its address.
    pub fn for_book(byline: String, url: &str) -> Self {
        Self { anchors: Anchors::of_page(url), byline, is_for_book: true, ..Self::default() }
    }

    /// A heading of ours with the byline, for blocks that do not start with their own.
    pub fn title(&mut self, title: &str) -> String {
        format!("<h1 dir=\"auto\">{}</h1>{}", escape(title), take(&mut self.byline))
    }

    /// Whether a block shares no container with the one before.
    pub fn can_break_before(&self, block: &Block) -> bool {
        self.open.first().zip(block.containers.first()).is_none_or(|((id, _), new)| *id != new.id())
    }

    pub fn close_containers(&mut self) -> String {
        self.enter(&[]);
        take(&mut self.html)
    }

    pub fn block(&mut self, block: Block, sink: &mut TextSink) -> Result<()> {
        let (byline, is_title) = (
            take(&mut self.byline),
            matches!(block.content, Content::Heading { starts_turn: false, .. }),
        );
        self.has_content = true;
        self.html.push_str(if is_title { "" } else { &byline });
        self.add(block);
        self.html.push_str(if is_title { &byline } else { "" });
        sink(&take(&mut self.html))
    }

    /// What was left out of the main content is folded away at the end.
    pub fn finish(mut self, left_out: Vec<LeftOut>, sink: &mut TextSink) -> Result<()> {
        self.enter(&[]);
        if !left_out.is_empty() {
            let summary = surround::summary(&left_out, |run| {
                text::of_blocks(&run.blocks).split_whitespace().count()
            });
            let _ = write!(self.html, "<details class=left-out><summary>{summary}</summary>");
        }
        for LeftOut { reason, blocks } in left_out {
            let _ = write!(self.html, "<p class=reason>{reason}</p>");
            for block in blocks {
                self.add(block);
            }
            self.enter(&[]);
            sink(&take(&mut self.html))?;
        }
        sink(&self.html)?;
        sink(if self.has_content { "" } else { "<p>This archive has no text to read.</p>" })
    }

    /// What was left out of the main content follows it in small type.
    pub fn finish_with_rest(mut self, left_out: Vec<LeftOut>, sink: &mut TextSink) -> Result<()> {
        self.enter(&[]);
        if !left_out.is_empty() {
            self.html.push_str("<footer><h2>Also on the page</h2>");
            let blocks = left_out.into_iter().flat_map(|run| run.blocks).collect();
            for block in rest::run_in(blocks) {
                self.add(block);
            }
            self.enter(&[]);
            self.html.push_str("</footer>");
        }
        self.finish(Vec::new(), sink)
    }

    fn add(&mut self, Block { content, containers, gap, anchors, lang, dir, .. }: Block) {
        self.anchors.add(&anchors);
        let is_rtl = dir == Direction::Rtl || starts_rtl(&content);
        self.enter_as(&containers, if is_rtl { " dir=\"rtl\"" } else { "" });
        let lang = lang.map(|lang| format!(" lang=\"{}\"", escape(&lang))).unwrap_or_default();
        self.language = format!("dir=\"{}\"{lang}", if is_rtl { "rtl" } else { "ltr" });
        match content {
            Content::Section { title, kind } => {
                let class = if kind == SectionKind::Slide {
                    "class=\"section slide\""
                } else {
                    "class=\"section\""
                };
                self.element("h2", class, &[Span::of_text(title)])
            }
            Content::Heading { level, spans, starts_turn } => self.element(
                &format!("h{level}"),
                if starts_turn { "class=\"turn\"" } else { "" },
                &spans,
            ),
            // Only the changed code of a comparison has line ends in its spans.
            Content::Paragraph { spans }
                if spans.iter().any(
                    |span| matches!(&span.inline, Inline::Text { text } if text.contains('\n')),
                ) =>
            {
                self.element("pre", "", &spans)
            }
            Content::Paragraph { spans } => {
                self.element("p", if gap == Gap::BlankLine { "" } else { "class=\"line\"" }, &spans)
            }
            Content::Code { caption, text, .. } => {
                self.language = "dir=\"ltr\"".to_owned();
                if !caption.is_empty() {
                    self.element("p", "class=\"caption\"", &[Span::of_text(caption)]);
                }
                self.element("pre", "", &[Span::of_text(text)])
            }
            Content::Table(table) => self.table(table),
            Content::Rule => self.html.push_str("<hr/>"),
        }
    }

    fn enter(&mut self, containers: &[Container]) {
        self.enter_as(containers, "");
    }

    /// `dir` is the attribute for the containers that this opens.
    fn enter_as(&mut self, containers: &[Container], dir: &str) {
        const ITEM_END: &str = "</li></ul>";
        let shared =
            self.open.iter().zip(containers).take_while(|((id, _), new)| *id == new.id()).count();
        let is_next_item = self.open.get(shared).is_some_and(|(_, end)| *end == ITEM_END)
            && matches!(containers.get(shared), Some(Container::Item { .. }));
        self.html.extend(self.open.drain(shared..).rev().map(|(_, end)| end));
        for (at, container) in containers[shared..].iter().enumerate() {
            let label = escape(container.label());
            let (start, end) = match container {
                Container::Quote { .. } => (format!("<blockquote{dir}>"), "</blockquote>"),
                Container::Callout { .. } => {
                    (format!("<blockquote class=\"callout\"{dir}>"), "</blockquote>")
                }
                Container::Note { number, .. } => {
                    let way_back =
                        format!("<a class=\"label\" href=\"#mark-{number}\">{label}</a>");
                    let id = self.noted.insert(*number).then(|| format!(" id=\"note-{number}\""));
                    // Some readers take a `footnote` out of the text, and one without a mark would be lost.
                    let kind = if self.is_for_book { " epub:type=\"endnote\"" } else { "" };
                    (format!("<aside{}{kind}{dir}>{way_back}", id.unwrap_or_default()), "</aside>")
                }
                Container::Item { .. } if label.is_empty() => (format!("<ul><li{dir}>"), ITEM_END),
                Container::Item { .. } if self.is_for_book => (
                    format!("<ul><li class=\"labelled\"{dir}><span class=\"label\">{label}</span>"),
                    ITEM_END,
                ),
                Container::Item { .. } => {
                    (format!("<ul><li data-label=\"{label}\"{dir}>"), ITEM_END)
                }
            };
            let joins_list = at == 0 && is_next_item;
            self.html.truncate(self.html.len() - if joins_list { "</ul>".len() } else { 0 });
            self.html.push_str(&start[if joins_list { "<ul>".len() } else { 0 }..]);
            self.open.push((container.id(), end));
        }
    }

    fn table(&mut self, table: Table) {
        let _ = write!(
            self.html,
            "<div class=\"table\" {}>{}<table>",
            self.language,
            self.anchors.take_markup()
        );
        let around = take(&mut self.open);
        for row in table.rows {
            self.html.push_str(if row.is_hidden { "<tr class=\"hidden\">" } else { "<tr>" });
            for cell in row.cells {
                let kind = if cell.is_header { "th" } else { "td" };
                let _ = write!(
                    self.html,
                    "<{kind} colspan=\"{}\" rowspan=\"{}\">",
                    cell.columns, cell.rows
                );
                for block in cell.blocks {
                    self.add(block);
                }
                self.enter(&[]);
                self.html.extend(["</", kind, ">"]);
            }
            self.html.push_str("</tr>");
        }
        self.open = around;
        self.html.push_str("</table></div>");
    }

    fn element(&mut self, kind: &str, attributes: &str, spans: &[Span]) {
        let id = self.next_id.take().map(|id| format!(" id=\"{id}\"")).unwrap_or_default();
        let _ = write!(
            self.html,
            "<{kind}{id} {} {attributes}>{}",
            self.language,
            self.anchors.take_markup()
        );
        // A note's mark is a link of its own.
        let is_mark = |span: &Span| matches!(span.inline, Inline::NoteMark { .. });
        for run in spans.chunk_by(|a, b| a.link == b.link && is_mark(a) == is_mark(b)) {
            let link = if is_mark(&run[0]) { None } else { run[0].link.as_deref() };
            let href = link.and_then(|link| self.anchors.href(link));
            self.html.extend(href.iter().map(|href| format!("<a href=\"{}\">", escape(href))));
            run.iter().for_each(|span| self.span(span));
            self.html.extend(href.map(|_| "</a>"));
        }
        let _ = write!(self.html, "</{kind}>");
    }

    fn span(&mut self, span: &Span) {
        let (html, marks) =
            (&mut self.html, MARKS.iter().filter(|(mark, _)| span.marks.has(*mark)));
        let starts_change = span.marks.has(Mark::StartOfChange);
        if starts_change {
            self.changes += 1;
            let _ = write!(html, "<span id=\"change-{}\">", self.changes);
        }
        marks.clone().for_each(|(_, kind)| html.extend(["<", kind, ">"]));
        let _ = match &span.inline {
            Inline::Text { text } => html.write_str(&escape(text)),
            Inline::Break => html.write_str("<br/>"),
            Inline::Tab => html.write_str(" \u{2002}"),
            Inline::Picture(picture) => {
                let source = match &picture.source {
                    PictureSource::Part(part) => format!("{}{part}", self.part_scheme).into(),
                    PictureSource::Data(url) => escape(url),
                };
                // An icon that is a drawing has no size of its own, and would fill the column.
                let size = match (picture.width, picture.height) {
                    (Some(width), _) => format!(" width=\"{width}\""),
                    (None, Some(height @ ..=TALLEST_ICON)) => format!(" height=\"{height}\""),
                    _ => String::new(),
                };
                write!(html, "<img src=\"{source}\" alt=\"{}\"{size}/>", escape(&picture.alt))
            }
            Inline::Formula(formula) => match typeset::mathml(formula)
                .map(|mathml| typeset::with_source(mathml, formula, self.is_for_book))
            {
                Some(mathml)
                    if formula.is_displayed || formula.text.chars().count() > LONGEST_INLINE =>
                {
                    write!(html, "<span class=\"displayed\" dir=\"ltr\">{mathml}</span>")
                }
                Some(mathml) => html.write_str(&mathml),
                None => write!(html, "<code dir=\"ltr\">{}</code>", escape(&formula.text)),
            },
            Inline::NoteMark { number, label } => {
                let id = if self.marked.insert(*number) {
                    format!(" id=\"mark-{number}\"")
                } else {
                    String::new()
                };
                let kind = if self.is_for_book { " epub:type=\"noteref\"" } else { "" };
                write!(
                    html,
                    "<sup><a href=\"#note-{number}\"{id}{kind}>{}</a></sup>",
                    escape(label)
                )
            }
        };
        for (_, tag) in marks.rev() {
            html.extend(["</", tag.split_once(' ').map_or(*tag, |(kind, _)| kind), ">"]);
        }
        html.push_str(if starts_change { "</span>" } else { "" });
    }
}

/// Whether its first letter is of a script that runs from right to left. Not every page says so.
fn starts_rtl(content: &Content) -> bool {
    match content {
        Content::Heading { spans, .. } | Content::Paragraph { spans } => {
            let first =
                spans.iter().flat_map(|span| span.text().chars()).find(|c| c.is_alphabetic());
            matches!(
                first,
                Some('\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
            )
        }
        Content::Table(table) => {
            let cells = table.rows.iter().flat_map(|row| &row.cells);
            cells
                .flat_map(|cell| &cell.blocks)
                .next()
                .is_some_and(|block| starts_rtl(&block.content))
        }
        _ => false,
    }
}
