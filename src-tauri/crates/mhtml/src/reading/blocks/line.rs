//! Collects the spans of one paragraph, with white space collapsed as a browser does.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::weight;
use crate::base::is_unseen;
use crate::document::{Inline, Mark, Marks, Span, Visibility};
use crate::reading::text::is_space;
use crate::style::WhiteSpace;

/// How the text at one place in a page is set.
#[derive(Clone, Default)]
pub struct Setting {
    pub marks: Marks,
    pub link: Option<Rc<Link>>,
    pub white_space: WhiteSpace,
    pub visibility: Visibility,
}

/// A link that is open. Most outputs write its address again for each line, so a long address goes
/// only with its first few spans.
pub struct Link {
    address: Arc<str>,
    spans: Cell<usize>,
}

impl Link {
    const LONGEST_USUAL: usize = 128;
    const MOST_REPEATED_BYTES: usize = 16 << 10;

    pub fn new(address: Arc<str>) -> Self {
        Self { address, spans: Cell::new(0) }
    }

    fn for_new_span(&self) -> Option<Arc<str>> {
        let repeated = self.spans.replace(self.spans.get() + 1) * self.address.len();
        let is_cheap =
            self.address.len() <= Self::LONGEST_USUAL || repeated <= Self::MOST_REPEATED_BYTES;
        is_cheap.then(|| Arc::clone(&self.address))
    }
}

/// What waits between the last span and whatever follows it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Pause {
    #[default]
    None,
    /// The edge of a box, which parts words and does not part a word from its punctuation.
    Edge,
    Space,
}

#[derive(Default)]
pub struct Line {
    pub spans: Vec<Span>,
    pub weight: usize,
    /// The visibility of its most visible span.
    pub visibility: Option<Visibility>,
    pause: Pause,
}

/// The length of the words at the start of `text` that can be taken as they are.
fn plain_len(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(byte) = bytes.get(at) {
        at += match byte {
            b'!'..=b'~' => 1,
            b' ' if at > 0 && matches!(bytes.get(at + 1), Some(b'!'..=b'~')) => 2,
            _ => match text[at..].chars().next().filter(|c| !is_space(*c) && !is_unseen(*c)) {
                Some(c) => c.len_utf8(),
                None => break,
            },
        };
    }
    at
}

impl Line {
    pub fn is_at_start(&self) -> bool {
        self.spans.last().is_none_or(Span::is_break)
    }

    pub fn has_text(&self) -> bool {
        const LATEST_SPANS: usize = 8;
        self.spans.iter().rev().take(LATEST_SPANS).any(|span| !span.text().trim().is_empty())
    }

    pub fn space(&mut self) {
        self.pause = Pause::Space;
    }

    /// Lets what comes next join the word before it, whatever boxes have ended.
    pub fn join(&mut self) {
        self.pause = Pause::None;
    }

    pub fn edge(&mut self) {
        self.pause = self.pause.max(Pause::Edge);
    }

    /// Adds text that has no line end which counts.
    pub fn text(&mut self, mut text: &str, setting: &Setting) {
        while !text.is_empty() {
            let (plain, rest) = text.split_at(plain_len(text));
            if !plain.is_empty() {
                self.settle_pause(plain, setting);
                self.append(plain, setting.marks, &setting.link);
            }
            let mut rest = rest.chars();
            match rest.next().filter(|c| is_space(*c)) {
                Some(c) if setting.white_space == WhiteSpace::KeepsAll => {
                    self.pause = Pause::None;
                    self.append(if c == '\t' { "    " } else { " " }, setting.marks, &setting.link);
                }
                Some(_) => self.space(),
                None => {}
            }
            text = rest.as_str();
        }
    }

    pub fn add(&mut self, inline: Inline, setting: &Setting) {
        let link = setting.link.as_ref().and_then(|link| link.for_new_span());
        let span = Span { inline, marks: setting.marks, link };
        // Words that are drawn in a picture must not join those around it.
        let has_words =
            matches!(&span.inline, Inline::Picture(picture) if !picture.text.is_empty());
        self.pause = if has_words { Pause::Space } else { self.pause };
        self.settle_pause(span.text(), setting);
        self.push(span);
        self.pause = if has_words { Pause::Space } else { Pause::None };
    }

    pub fn end_line(&mut self) {
        self.pause = Pause::None;
        self.push(Span::new(Inline::Break));
    }

    fn push(&mut self, span: Span) {
        self.weight += weight::of_span(&span);
        // Most lines and cells have one span, and a table holds many of them back.
        self.spans.reserve_exact(usize::from(self.spans.is_empty()));
        self.spans.push(span);
    }

    /// A space has only the marks and the link of both its neighbours.
    fn settle_pause(&mut self, next: &str, setting: &Setting) {
        let pause = std::mem::take(&mut self.pause);
        self.visibility =
            Some(self.visibility.map_or(setting.visibility, |own| own.min(setting.visibility)));
        let Some(last) =
            self.spans.last().filter(|last| !last.is_break() && !last.text().ends_with(' '))
        else {
            return;
        };
        let is_same_link = is_same(&last.link, &setting.link);
        // Menus set links side by side with nothing but their style between them.
        let is_next_link = !is_same_link
            && setting.link.as_ref().zip(last.link.as_ref()).is_some_and(|(a, b)| a.address != *b);
        let is_apart = pause == Pause::Space
            || ((pause == Pause::Edge || is_next_link) && !belong_together(last.text(), next));
        let marks = last.marks.shared_with(setting.marks);
        if is_apart {
            self.append(" ", marks, if is_same_link { &setting.link } else { &None });
        } else if last.marks.has(Mark::Hidden) != setting.marks.has(Mark::Hidden) {
            self.append(" ", marks | Mark::Hidden, &None);
        }
    }

    fn append(&mut self, words: &str, marks: Marks, link: &Option<Rc<Link>>) {
        match self.spans.last_mut() {
            Some(Span { inline: Inline::Text { text }, marks: own, link: own_link })
                if *own == marks && is_same(own_link, link) =>
            {
                self.weight += words.len();
                text.push_str(words);
            }
            _ => {
                let link = link.as_ref().and_then(|link| link.for_new_span());
                self.push(Span { marks, link, ..Span::of_text(words) });
            }
        }
    }

    /// The whole paragraph, without the white space at its end.
    pub fn take(&mut self) -> Vec<Span> {
        let mut spans = std::mem::take(self).spans;
        while let Some(last) = spans.last_mut() {
            match &mut last.inline {
                Inline::Text { text } => {
                    text.truncate(
                        text.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{200B}').len(),
                    );
                    if !text.is_empty() {
                        break;
                    }
                }
                Inline::Break => {}
                _ => break,
            }
            spans.pop();
        }
        spans
    }

    /// All but the last span or character, from which the paragraph can go on.
    pub fn take_piece(&mut self) -> Vec<Span> {
        let mut piece = std::mem::take(&mut self.spans);
        let last = match piece.last_mut() {
            Some(Span { inline: Inline::Text { text }, marks, link }) => {
                let start = text.rfind(' ').filter(|at| text.len() - at < 100);
                let end = text.split_off(
                    start.unwrap_or(text.floor_char_boundary(text.len().saturating_sub(1))),
                );
                Some(Span { marks: *marks, link: link.clone(), ..Span::of_text(end) })
            }
            _ => piece.pop(),
        };
        (self.spans, self.weight) = (Vec::from_iter(last), 0);
        piece
    }
}

/// Whether one of two boxes is only punctuation that leans on the other. `12` and `.5` are not.
fn belong_together(before: &str, after: &str) -> bool {
    let closes = after
        .strip_prefix([',', '.', ';', ':', '!', '?', ')', ']', '%', '’', '”', '。', '，', '、']);
    closes.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        || before.ends_with(['(', '[', '“', '‘', '$', '£', '¥'])
}

fn is_same(a: &Option<Arc<str>>, b: &Option<Rc<Link>>) -> bool {
    a.as_ref().map(Arc::as_ptr) == b.as_ref().map(|link| Arc::as_ptr(&link.address))
}
