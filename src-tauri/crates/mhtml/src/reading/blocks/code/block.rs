//! Gathers the lines of one block of code.

use std::sync::Arc;

use super::boxes::LineEnds;
use super::language;
use crate::base::is_unseen;
use crate::document::Content;
use crate::markup::NodeRef;
use crate::reading::blocks::weight::HEAVIEST;
use crate::reading::text::words;

/// In bytes, of the line above the code.
const LONGEST_CAPTION: usize = 200;

pub struct Code {
    pub language: Option<Arc<str>>,
    line_ends: LineEnds,
    /// The bytes of text in its element.
    pub(super) size: usize,
    caption: String,
    text: String,
    /// The text of its line numbers and buttons, where that is asked for.
    pub decorations: String,
    /// Whether all text so far stood in boxes that have ended, with no `<code>` among them.
    may_be_caption: bool,
    has_code_element: bool,
    is_continued: bool,
}

impl Code {
    pub fn new(language: Option<Arc<str>>, line_ends: LineEnds, element: NodeRef) -> Self {
        let (caption, text, may_be_caption, has_code_element, is_continued) = Default::default();
        Self {
            language,
            line_ends,
            size: element.text_size(),
            caption,
            text,
            decorations: String::new(),
            may_be_caption,
            has_code_element,
            is_continued,
        }
    }

    pub fn text(&mut self, text: &str) {
        let is_between_lines = text.contains('\n') && text.trim_ascii().is_empty();
        if is_between_lines && (self.may_be_caption || self.line_ends != LineEnds::All) {
            return;
        }
        let collapsed;
        let text = if self.line_ends == LineEnds::None {
            let text = if self.is_at_line_start() { text.trim_ascii_start() } else { text };
            collapsed = text.replace('\n', " ");
            &collapsed
        } else {
            text
        };
        self.may_be_caption = false;
        let shown = |c: char| match c {
            '\u{A0}' => Some(' '),
            '\n' | '\t' => Some(c),
            _ => (!is_unseen(c) && c != '\u{200B}').then_some(c),
        };
        self.text.extend(text.chars().filter_map(shown));
    }

    pub fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    pub fn end_line(&mut self) {
        self.text.push('\n');
    }

    /// Called where a box starts or ends.
    pub fn start_line(&mut self) {
        if !self.is_at_line_start() {
            self.end_line();
            self.may_be_caption = !self.has_code_element;
        }
    }

    /// Ends the box of a line, at whose start the code had `len` bytes. An empty one among others is an empty line.
    pub fn end_box(&mut self, line: NodeRef, len: usize) {
        if self.text.len() == len
            && line.element_before().is_some_and(|before| before.is_alike(line))
        {
            self.end_line();
        }
        self.start_line();
    }

    /// The bytes that it has gathered since it last gave a piece.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn start_code_element(&mut self) {
        if self.may_be_caption
            && self.line_ends == LineEnds::All
            && self.text.len() < LONGEST_CAPTION
        {
            self.caption = words(&std::mem::take(&mut self.text));
            self.language =
                self.language.take().or(language::named_by(&self.caption).map(Arc::from));
        }
        (self.has_code_element, self.may_be_caption) = (true, false);
    }

    /// The whole lines so far, once there are many.
    pub fn take_piece(&mut self) -> Option<Content> {
        if self.text.len() < HEAVIEST {
            return None;
        }
        // The last line with text stays, so that the end is never an empty piece.
        let end = self
            .text
            .trim_end()
            .rfind('\n')
            .map_or(self.text.floor_char_boundary(self.text.len() - 1), |at| at + 1);
        let rest = self.text.split_off(end);
        let piece = std::mem::replace(&mut self.text, rest);
        Some(self.content(piece))
    }

    pub fn finish(mut self) -> Option<Content> {
        let mut text = std::mem::take(&mut self.text);
        text.truncate(text.trim_end().len());
        (!text.is_empty() || !self.caption.is_empty()).then(|| self.content(text))
    }

    fn content(&mut self, mut text: String) -> Content {
        if !std::mem::replace(&mut self.is_continued, true) {
            let blank = &text[..text.len() - text.trim_start().len()];
            text.drain(..blank.rfind('\n').map_or(0, |at| at + 1));
        }
        Content::Code {
            language: self.language.clone(),
            caption: std::mem::take(&mut self.caption),
            text,
        }
    }
}
