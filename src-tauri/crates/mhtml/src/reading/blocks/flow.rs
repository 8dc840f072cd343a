//! Gathers text into paragraphs, and gives each block its place: its gap, containers and anchors.

use std::mem::take;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::box_lists;
use super::box_tables::BoxTable;
use super::code::Code;
use super::code::boxes::LineEnds;
use super::formula::untypeset;
use super::line::{Line, Setting};
use super::lists::{Containers, LONGEST_LABEL};
use super::office;
use super::tables::{BlockSink, Tables};
use super::weight::HEAVIEST;
use crate::Result;
use crate::document::{
    Block, Content, Direction, Gap, Inline, Mark, SectionKind, Span, Visibility, text_of,
};
use crate::markup::{NodeId, NodeRef};
use crate::reading::text::words;
use crate::style::WhiteSpace;

const MOST_ANCHORS: usize = 32;

/// What holds inside an open element.
#[derive(Clone, Default)]
pub struct Scope {
    pub setting: Setting,
    pub part: usize,
    pub lang: Option<Arc<str>>,
    pub dir: Direction,
    pub heading: Option<u8>,
    /// Whether all of it is bold by its nature, as a heading is.
    pub is_bold_anyway: bool,
    /// The least weight of type that is bold here, unless that is the usual one.
    pub bold_from: Option<f32>,
    pub is_in_chip: bool,
    pub box_table: Option<Rc<BoxTable>>,
    /// Whether it stands in a block of code and is no part of the code.
    pub is_beside_code: bool,
    pub list_level: Option<u8>,
    /// The language of the code in it.
    pub language: Option<Arc<str>>,
}

pub struct Flow<'a> {
    pub tables: Tables<'a>,
    pub containers: Containers,
    pub scope: Scope,
    pub line: Line,
    pub code: Option<Code>,
    /// The nodes of the code that a banner stood before, and the language that it named.
    pub announced_language: Option<(Range<NodeId>, &'static str)>,
    /// What stands before the next block.
    pub gap: Gap,
    anchors: Vec<String>,
    /// The number or bullet that Office wrote at the start of this paragraph.
    label: Option<String>,
    /// The title of the current section, until the page has repeated it.
    title: Option<String>,
    /// The node that is being read, and the first and the last that have gone into the next block.
    pub node: NodeId,
    nodes: Option<[NodeId; 2]>,
}

impl<'a> Flow<'a> {
    pub fn new(out: &'a mut BlockSink<'a>) -> Self {
        let (containers, scope, line, code, gap, anchors, label, title) = Default::default();
        let (tables, node, nodes) = (Tables::new(out), 0, None);
        Self {
            tables,
            containers,
            scope,
            line,
            code,
            announced_language: None,
            gap,
            anchors,
            label,
            title,
            node,
            nodes,
        }
    }

    fn note_node(&mut self) {
        let [first, last] = self.nodes.unwrap_or([self.node; 2]);
        self.nodes = Some([first.min(self.node), last.max(self.node)]);
    }

    pub fn section(&mut self, kind: SectionKind, title: &str) -> Result<()> {
        self.end_block(Gap::BlankLine)?;
        let title = words(title);
        self.title = (kind != SectionKind::Sheet).then(|| title.replace(' ', ""));
        self.add_apart(Content::Section { kind, title })
    }

    pub fn anchor(&mut self, name: &str) {
        if self.anchors.len() < MOST_ANCHORS {
            self.anchors.push(words(name));
        }
    }

    pub fn text(&mut self, text: &str) -> Result<()> {
        if !text.trim_ascii_start().is_empty() {
            self.note_node();
        }
        if let Some(code) = &mut self.code {
            if self.scope.is_beside_code {
                code.decorations.extend([text, " "]);
                return Ok(());
            }
            code.text(text);
            return code.take_piece().map_or(Ok(()), |piece| self.add(piece));
        }
        if self.scope.setting.white_space == WhiteSpace::Collapsed {
            self.line.text(text, &self.scope.setting);
        } else {
            for (at, line) in text.split('\n').enumerate() {
                if at > 0 {
                    self.end_line()?;
                }
                self.line.text(line, &self.scope.setting);
            }
        }
        self.hand_on_if_heavy()
    }

    pub fn inline(&mut self, inline: Inline) -> Result<()> {
        if !matches!(&inline, Inline::Text { text } if text.is_empty()) {
            self.note_node();
        }
        match inline {
            Inline::Text { text } => self.line.text(&text, &self.scope.setting),
            other => self.line.add(other, &self.scope.setting),
        }
        self.hand_on_if_heavy()
    }

    fn hand_on_if_heavy(&mut self) -> Result<()> {
        if self.line.weight < HEAVIEST {
            return Ok(());
        }
        let (visibility, piece) = (self.line.visibility, self.line.take_piece());
        self.add_spans(piece, visibility)
    }

    pub fn end_line(&mut self) -> Result<()> {
        match &mut self.code {
            Some(code) => code.end_line(),
            None if self.line.is_at_start() => return self.end_block(Gap::BlankLine),
            None => self.line.end_line(),
        }
        Ok(())
    }

    /// Ends the paragraph so far, and asks for at least `gap` before the next block.
    pub fn end_block(&mut self, gap: Gap) -> Result<()> {
        if !self.line.spans.is_empty() {
            let (visibility, spans) = (self.line.visibility, self.line.take());
            let is_title = |title: &mut String| {
                spans.iter().all(|span| matches!(span.inline, Inline::Text { .. } | Inline::Break))
                    && text_of(&spans).replace(' ', "") == *title
            };
            if !spans.is_empty() && self.title.take_if(is_title).is_none() {
                self.add_spans(spans, visibility)?;
            }
        }
        if self.code.is_none() {
            self.nodes = None;
        }
        self.gap = self.gap.max(gap);
        Ok(())
    }

    /// Adds words that the page holds and does not show.
    pub fn hidden_text(&mut self, text: &str) -> Result<()> {
        let mut setting = Setting { visibility: Visibility::Hidden, ..Setting::default() };
        setting.marks.set(Mark::Hidden, true);
        self.line.text(text, &setting);
        self.hand_on_if_heavy()
    }

    pub fn start_code(&mut self, line_ends: LineEnds, element: NodeRef) {
        let announced =
            self.announced_language.take().filter(|(nodes, _)| nodes.contains(&element.id));
        let language = self.scope.language.clone().or(announced.map(|(_, name)| name.into()));
        self.code = Some(Code::new(language, line_ends, element));
    }

    /// Takes the line, if it is only a bullet, a number or a tick.
    pub fn take_marker(&mut self) -> Option<String> {
        let [span] = &self.line.spans[..] else { return None };
        let marker = words(span.text());
        if !box_lists::is_marker(&marker) {
            return None;
        }
        self.line.take();
        Some(marker)
    }

    /// Adds the block of code, and after it what stood beside its lines.
    pub fn end_code(&mut self) -> Result<()> {
        let Some(mut code) = self.code.take() else { return Ok(()) };
        let decorations = take(&mut code.decorations);
        if let Some(content) = code.finish() {
            self.add(content)?;
            self.gap = Gap::BlankLine;
        }
        self.hidden_text(&decorations)
    }

    /// Takes what the paragraph has so far for the number or the bullet of an item.
    pub fn end_label(&mut self) {
        // Spaces also stand before a label that is set flush right, and the line is empty then.
        let len: usize =
            self.line.spans.iter().take(LONGEST_LABEL).map(|span| span.text().len()).sum();
        let is_short = (1..400).contains(&self.line.weight) && len <= LONGEST_LABEL;
        if is_short && self.label.is_none() && self.scope.heading.is_none() {
            self.label = Some(office::label(words(&text_of(&self.line.take()))));
        }
        self.line.space();
    }

    /// An item that has no text of its own still shows its number.
    pub fn end_unused_label(&mut self) -> Result<()> {
        match self.label.take() {
            Some(label) if label.contains(char::is_alphanumeric) => {
                self.gap = self.gap.max(Gap::Line);
                self.add(Content::Paragraph { spans: vec![Span::of_text(label)] })?;
                self.gap = Gap::Line;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn add_spans(&mut self, mut spans: Vec<Span>, visibility: Option<Visibility>) -> Result<()> {
        if self.scope.heading.is_some() {
            self.end_unused_label()?;
        }
        let visibility = visibility.unwrap_or(self.scope.setting.visibility);
        if visibility == Visibility::Hidden {
            spans.iter_mut().for_each(|span| span.marks.set(Mark::Hidden, false));
        }
        let spans = untypeset::in_spans(spans);
        let level = self.scope.list_level.filter(|level| *level > 0);
        let item = self.label.take().map(|label| (level.unwrap_or(1), label));
        let block = match self.scope.heading {
            Some(level) => self.block(Content::Heading { level, spans, starts_turn: false }, None),
            None => self.block(Content::Paragraph { spans }, item),
        };
        self.tables.add(Block { visibility, ..block })
    }

    pub fn add(&mut self, content: Content) -> Result<()> {
        let block = self.block(content, None);
        self.tables.add(block)
    }

    /// Adds a block that no element ends.
    pub fn add_apart(&mut self, content: Content) -> Result<()> {
        self.gap = Gap::BlankLine;
        self.add(content).map(|()| self.gap = Gap::BlankLine)
    }

    /// The next block. It may be an item with a level and a label.
    pub fn block(&mut self, content: Content, item: Option<(u8, String)>) -> Block {
        let (gap, anchors) = (take(&mut self.gap), take(&mut self.anchors));
        let containers = match gap {
            Gap::None => self.containers.of_continued_block(),
            _ => self.containers.of_block(item),
        };
        let Scope { part, dir, ref lang, ref setting, .. } = self.scope;
        Block {
            content,
            visibility: setting.visibility,
            part,
            gap,
            containers,
            anchors,
            lang: lang.clone(),
            dir,
            nodes: self.nodes.take().unwrap_or([self.node; 2]),
        }
    }
}
