//! Blocks of code, however a highlighter has wrapped their lines.

use std::sync::Arc;

use super::weight::HEAVIEST;
use crate::base::is_unseen;
use crate::document::Content;
use crate::markup::NodeRef;
use crate::reading::conventions;
use crate::reading::text::words;
use crate::style::{Display, Flow, Style};

/// So many nodes may wrap the code or its line numbers.
const WRAPPERS: usize = 8;
/// In bytes, of the name of a language.
const LONGEST_LANGUAGE: usize = 24;
/// In bytes, of the text on a button and of the line above the code.
const LONGEST_COPY_LABEL: usize = 20;
const LONGEST_CAPTION: usize = 200;
/// A button is a part of the code if one of so many boxes around it is a `pre` or a `code`.
const BOXES_AROUND_BUTTON: usize = 3;
/// The code is among so many siblings after its line numbers.
const NODES_BEFORE_CODE: usize = 4;

pub fn is_box(node: NodeRef) -> bool {
    node.classes().any(|class| conventions::CODE_BOX_CLASSES.contains(&class))
}

/// Whether an element in a block of code is a button, a toolbar or a line number. A name alone is not
/// enough, since a highlighter may give any word any class.
pub fn is_decoration(node: NodeRef, style: &Style, code: &Code) -> bool {
    match node.kind() {
        "button" => {
            let says_copy = node.text_size() < LONGEST_COPY_LABEL
                && node.raw_text().to_lowercase().contains(conventions::COPY_STEM);
            says_copy
                || style.is_overlaid
                || !node
                    .ancestors()
                    .take(BOXES_AROUND_BUTTON)
                    .any(|one| matches!(one.kind(), "pre" | "code"))
        }
        _ if style.display != Display::Inline
            && node.classes().any(|class| conventions::CODE_TOOLBAR_CLASSES.contains(&class)) =>
        {
            true
        }
        _ => {
            (is_named_gutter(node) || (style.is_unselectable && code.is_at_line_start()))
                && node.text_size() < code.size
                && numbering(node).is_some()
        }
    }
}

fn is_named_gutter(node: NodeRef) -> bool {
    node.classes().any(|class| {
        conventions::LINE_NUMBER_CLASSES.contains(&class)
            || conventions::LINE_NUMBER_SUBSTRINGS
                .iter()
                .any(|word| class.to_ascii_lowercase().contains(word))
    })
}

/// Whether an element has the line numbers of the code after it. A program's output can be a number
/// too, so one that no name marks has to count from 1 beside as many lines.
pub fn is_gutter(node: NodeRef, style: &Style, parent: &Style) -> bool {
    if !matches!(node.kind(), "td" | "div" | "pre") {
        return false;
    }
    let Some(next) = node.later_siblings().take(NODES_BEFORE_CODE).find(|one| one.is_element())
    else {
        return false;
    };
    let is_code = |one: &NodeRef| matches!(one.kind(), "pre" | "code");
    let Some(code) = next.descendants().take(WRAPPERS).find(is_code) else { return false };

    let is_only_row =
        |row: NodeRef| !row.earlier_siblings().chain(row.later_siblings()).any(NodeRef::is_element);
    let is_beside = matches!(style.display, Display::Cell | Display::InlineBox)
        || style.is_floated
        || style.is_overlaid
        || parent.flow == Flow::Row;
    let start = node.descendants().take(WRAPPERS);
    // A block of code that asks for line numbers has such a name too.
    if start.clone().any(is_named_gutter) {
        return (is_beside || !start.clone().any(|one| is_code(&one))) && numbering(node).is_some();
    }
    is_beside
        && (style.display != Display::Cell || node.parent().is_some_and(is_only_row))
        && start.into_iter().any(|one| one.kind() == "pre")
        && numbering(node).is_some_and(|(first, count)| first == 1 && has_lines(code, count))
}

/// Empty lines at the end may have numbers or not. Lines that are boxes have no line end.
fn has_lines(code: NodeRef, count: usize) -> bool {
    let text = code.raw_text();
    let breaks = code.descendants().filter(|one| one.kind() == "br").count();
    let least = text.trim().lines().count() + breaks.saturating_sub(1);
    let most = 1 + text.matches('\n').count() + (code.node_count() - 1) as usize;
    (least..=most).contains(&count)
}

/// The first number and the count, if all that an element holds is numbers that count up.
fn numbering(node: NodeRef) -> Option<(u32, usize)> {
    let texts = node.descendants().filter_map(NodeRef::as_text);
    let mut numbers = texts
        .flat_map(str::split_whitespace)
        .map(|word| word.trim_end_matches(['.', ':']).parse::<u32>().ok());
    let (first, mut count) = (numbers.next()??, 1);
    for number in numbers {
        if number? != first.checked_add(count)? {
            return None;
        }
        count += 1;
    }
    (!node.is_open()).then_some((first, count as usize))
}

/// The language that the element states for the code in it.
pub fn language(node: NodeRef) -> Option<Arc<str>> {
    let is_code = matches!(node.kind(), "pre" | "code");
    if !is_code && node.kind() != "div" {
        return None;
    }
    let name = if is_code {
        language_by_prefix(node, Some(conventions::SHORT_LANGUAGE_PREFIX))
            .or_else(|| language_of_brush(node))
            .or_else(|| conventions::LANGUAGE_ATTRIBUTES.iter().find_map(|name| node.get(name)))
    } else {
        language_by_prefix(node, None)
    };
    let name = name.or_else(|| language_among_classes(node))?;
    let is_name = name.len() <= LONGEST_LANGUAGE
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "+#-_.".contains(c));
    (is_name && !matches!(name, "" | "default" | "none")).then(|| name.to_ascii_lowercase().into())
}

fn language_by_prefix<'a>(node: NodeRef<'a>, further_prefix: Option<&str>) -> Option<&'a str> {
    let prefixes = conventions::LANGUAGE_PREFIXES.iter().copied().chain(further_prefix);
    node.classes().find_map(|class| prefixes.clone().find_map(|start| class.strip_prefix(start)))
}

/// SyntaxHighlighter's settings read like `brush: java; gutter: false`.
fn language_of_brush(node: NodeRef<'_>) -> Option<&str> {
    let settings = conventions::BRUSH_ATTRIBUTES.iter().find_map(|name| node.get(name))?;
    settings.split_once("brush:")?.1.split(';').next()?.split_whitespace().next()
}

/// The language as a class of its own.
fn language_among_classes(node: NodeRef<'_>) -> Option<&str> {
    let after = |mark: &&str| node.classes().skip_while(|class| class != mark).nth(1);
    match conventions::CLASSES_BEFORE_LANGUAGE.iter().find_map(after) {
        None if after(&conventions::CLASS_WITH_LANGUAGE_LAST).is_some() => node.classes().last(),
        found => found,
    }
}

pub struct Code {
    pub language: Option<Arc<str>>,
    /// Whether the line ends of the source count, as they do in a `<pre>`.
    keeps_lines: bool,
    /// The bytes of text in its element.
    size: usize,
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
    pub fn new(language: Option<Arc<str>>, keeps_lines: bool, element: NodeRef) -> Self {
        let (caption, text, may_be_caption, has_code_element, is_continued) = Default::default();
        Self {
            language,
            keeps_lines,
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

    fn is_at_line_start(&self) -> bool {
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

    pub fn start_code_element(&mut self) {
        if self.may_be_caption && self.keeps_lines && self.text.len() < LONGEST_CAPTION {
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
