//! How an archive starts: as much as one page or slide holds.

use std::ops::ControlFlow;

use mhtml::document::{Block, Content, Inline, PictureSource, Span, text_of};
use mhtml::{Application, Archive, ConvertOptions, Error, Part, Progress, Result, SectionKind};

const MOST_LINES: usize = 40;
const MOST_PICTURES: usize = 8;
const MOST_CELLS: usize = 5;
const MOST_CHARACTERS: usize = 600;
/// Choosing the main content takes the whole page into memory, so a larger file is read from its top.
const LARGEST_FOR_ARTICLE: u64 = 16 << 20;

pub enum Line {
    Heading(String),
    Text(String),
    Row(Vec<String>),
}

#[derive(Default)]
pub struct Opening {
    pub title: Option<String>,
    pub site: Option<String>,
    pub is_slide: bool,
    pub lines: Vec<Line>,
    pictures: Vec<usize>,
    /// A picture in a sheet, or in a text from Word, says less about it than its words do.
    is_document: bool,
}

impl Opening {
    pub fn of(archive: &Archive, progress: &Progress) -> Result<Self> {
        let summary = archive.summary()?;
        let (title, site) = match archive.metadata_with(progress) {
            Err(Error::Cancelled) => (summary.title, None),
            other => other.map(|metadata| (metadata.title, metadata.site))?,
        };
        let mut opening = Self {
            title: title.as_deref().map(cut),
            site: site.as_deref().map(cut),
            is_document: summary.application.is_some_and(|it| it != Application::StepsRecorder),
            ..Self::default()
        };
        let mut options = ConvertOptions::default();
        options.progress = progress.clone();
        options.article = summary.file_size <= LARGEST_FOR_ARTICLE;
        match archive.for_each_block(&options, |block| opening.add(block)) {
            Ok(_) | Err(Error::Cancelled) => Ok(opening),
            Err(error) => Err(error),
        }
    }

    /// The pictures that could be shown in place of a drawn page, best first.
    pub fn pictures<'a>(&self, archive: &'a Archive) -> Vec<Part<'a>> {
        let has_words = !self.lines.is_empty() || self.is_slide && self.title.is_some();
        if has_words && (self.is_slide || self.is_document) {
            return Vec::new();
        }
        let own = self.pictures.iter().filter_map(|index| archive.part(*index));
        own.chain(if self.is_slide { None } else { archive.cover() }).collect()
    }

    fn add(&mut self, block: Block) -> ControlFlow<()> {
        let label = block.containers.last().map_or("", |container| container.label());
        match &block.content {
            Content::Section { .. } if self.is_slide => return ControlFlow::Break(()),
            Content::Section { kind: SectionKind::Slide, title, .. } => {
                // A slide that has no title is named by its number.
                let title = Some(cut(title)).filter(|title| title != "Slide 1");
                (self.is_slide, self.site, self.title) = (true, None, title);
            }
            Content::Section { title, .. } => _ = self.title.get_or_insert_with(|| cut(title)),
            Content::Heading { spans, .. } => self.add_spans(spans, "", Line::Heading),
            Content::Paragraph { spans, .. } => self.add_spans(spans, label, Line::Text),
            Content::Code { text, .. } => self.lines.push(Line::Text(cut(text))),
            Content::Table(table) => {
                let rows = table.rows.iter().map(|row| {
                    let cells = row.cells.iter().map(|cell| words_in(&cell.blocks));
                    cells.filter(|text| !text.is_empty()).take(MOST_CELLS).collect::<Vec<_>>()
                });
                let rows = rows.filter(|cells| !cells.is_empty()).take(MOST_LINES);
                self.lines.extend(rows.map(Line::Row));
            }
            _ => {}
        }
        if self.lines.len() < MOST_LINES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn add_spans(&mut self, spans: &[Span], label: &str, line: fn(String) -> Line) {
        let pictures = spans.iter().filter_map(|span| match &span.inline {
            Inline::Picture(picture) => match picture.source {
                PictureSource::Part(index) => Some(index),
                _ => None,
            },
            _ => None,
        });
        self.pictures.extend(pictures.take(MOST_PICTURES - self.pictures.len()));
        let text = cut(&text_of(spans));
        if !text.is_empty() && self.title.as_ref() != Some(&text) {
            self.lines.push(line(format!("{label} {text}").trim_start().to_owned()));
        }
    }
}

fn words_in(blocks: &[Block]) -> String {
    let text = blocks.iter().find_map(|block| match &block.content {
        Content::Heading { spans, .. } | Content::Paragraph { spans, .. } => Some(text_of(spans)),
        _ => None,
    });
    cut(&text.unwrap_or_default())
}

fn cut(text: &str) -> String {
    text.trim().chars().take(MOST_CHARACTERS).collect()
}
