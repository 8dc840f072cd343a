//! Blocks of code, however a highlighter has wrapped their lines.

use std::rc::Rc;

use super::block::{Content, HEAVIEST};
use super::line::{is_unseen, words};
use crate::markup::Tag;

/// The boxes of highlighters and editors that use no `<pre>`, and give each line an element.
const BOXES: [&str; 6] = [
    "syntaxhighlighter",
    "dp-highlighter",
    "CodeMirror-code",
    "cm-content",
    "js-file-line-container",
    "view-lines",
];
/// Line numbers and toolbars.
const TRIMMINGS: [&str; 12] = [
    "linenos",
    "lineno",
    "gutter",
    "rouge-gutter",
    "hljs-ln-numbers",
    "blob-num",
    "line-numbers-rows",
    "CodeMirror-linenumber",
    "react-syntax-highlighter-line-number",
    "toolbar",
    "tools",
    "lnt",
];

fn classes(tag: &Tag) -> impl Iterator<Item = &str> {
    tag.get("class").unwrap_or_default().split_ascii_whitespace()
}

pub fn is_box(tag: &Tag) -> bool {
    classes(tag).any(|class| BOXES.contains(&class))
}

/// Whether an element in a block of code, or the cell beside one, is no part of the code.
pub fn is_trimming(tag: &Tag, is_in_code: bool) -> bool {
    let mut own = classes(tag).filter(|class| TRIMMINGS.contains(class));
    match is_in_code {
        true => tag.kind == "button" || own.next().is_some(),
        false => tag.kind == "td" && own.any(|class| matches!(class, "linenos" | "rouge-gutter")),
    }
}

/// The language that the element states for the code in it.
pub fn language(tag: &Tag) -> Option<Rc<str>> {
    let is_code = matches!(&*tag.kind, "pre" | "code");
    if !is_code && tag.kind != "div" {
        return None;
    }
    let own = |name| tag.get(name).filter(|_| is_code);
    let prefixes = ["highlight-source-", "highlight-", "mw-highlight-lang-", "language-", "lang-"];
    let prefixes = &prefixes[..if is_code { 5 } else { 4 }];
    let by_prefix =
        classes(tag).find_map(|class| prefixes.iter().find_map(|start| class.strip_prefix(start)));
    let brush = || {
        let settings = own("data-syntaxhighlighter-params").or(own("class"))?;
        settings.split_once("brush:")?.1.split(';').next()?.split_whitespace().next()
    };
    let after = |mark| classes(tag).skip_while(|class| *class != mark).nth(1);
    let name = by_prefix
        .or_else(brush)
        .or_else(|| own("data-lang").or(own("data-language")))
        .or_else(|| {
            after("sourceCode")
                .or(after("hljs"))
                .or(classes(tag).last().filter(|_| after("syntaxhighlighter").is_some()))
        })?;
    let is_name =
        name.len() <= 24 && name.chars().all(|c| c.is_ascii_alphanumeric() || "+#-_.".contains(c));
    (is_name && !matches!(name, "" | "default" | "none")).then(|| name.to_ascii_lowercase().into())
}

pub struct Code {
    pub language: Option<Rc<str>>,
    /// Whether the line ends of the source count, as they do in a `<pre>`.
    keeps_lines: bool,
    caption: String,
    text: String,
    /// Whether all text so far stood in boxes that have ended, with no `<code>` among them.
    may_be_caption: bool,
    has_code_element: bool,
    is_continued: bool,
}

impl Code {
    pub fn new(language: Option<Rc<str>>, keeps_lines: bool) -> Self {
        let (caption, text, may_be_caption, has_code_element, is_continued) = Default::default();
        Self {
            language,
            keeps_lines,
            caption,
            text,
            may_be_caption,
            has_code_element,
            is_continued,
        }
    }

    pub fn text(&mut self, text: &str) {
        let is_between_lines = text.contains('\n') && text.trim_ascii().is_empty();
        if is_between_lines && (self.may_be_caption || !self.keeps_lines) {
            return;
        }
        self.may_be_caption = false;
        let shown = |c: char| match c {
            '\u{A0}' => Some(' '),
            '\n' | '\t' => Some(c),
            _ => (!is_unseen(c) && c != '\u{200B}').then_some(c),
        };
        self.text.extend(text.chars().filter_map(shown));
    }

    pub fn end_line(&mut self) {
        self.text.push('\n');
    }

    /// Called where a box starts or ends.
    pub fn start_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.end_line();
            self.may_be_caption = !self.has_code_element;
        }
    }

    pub fn start_code_element(&mut self) {
        if self.may_be_caption && self.keeps_lines && self.text.len() < 200 {
            self.caption = words(&std::mem::take(&mut self.text));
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
