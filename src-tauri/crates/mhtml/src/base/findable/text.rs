//! The one definition of findable text. `ui/page/page-text.js` maps the same text to a webview's nodes,
//! and the cases of `tests/findable-text.json` hold both to it.
//!
//! Each block is a line. Each run of white space in it is one space, and there is none at its ends.
//! Characters that are never seen are left out. Ruby readings and note marks follow their block, each
//! on a line of its own, so that they break no phrase.

use super::asides::{is_note_mark, is_within_word};
use crate::base::unseen::is_unseen;

#[derive(Default)]
pub struct FindableText {
    text: String,
    /// What has been taken out of the block, and goes back in at its end.
    asides: Vec<String>,
    /// Where in the text the latest aside stood, if that was a ruby reading.
    reading_at: Option<usize>,
}

impl FindableText {
    /// The text so far. Its length is a place that stays valid until something before it is taken out.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, text: &str) {
        // Most of a text needs no change, and is copied in runs.
        let (mut start, mut follows_gap) = (0, self.ends_with_gap());
        for (at, c) in text.char_indices() {
            if c.is_ascii_graphic() || !(c.is_whitespace() || is_unseen(c)) {
                follows_gap = false;
            } else if c == ' ' && !follows_gap {
                follows_gap = true;
            } else {
                self.text.push_str(&text[start..at]);
                start = at + c.len_utf8();
                if c.is_whitespace() && !follows_gap {
                    self.text.push(' ');
                    follows_gap = true;
                }
            }
        }
        self.text.push_str(&text[start..]);
    }

    fn ends_with_gap(&self) -> bool {
        self.text.is_empty() || self.text.ends_with([' ', '\n'])
    }

    pub fn end_block(&mut self) {
        if self.text.ends_with(' ') {
            self.text.pop();
        }
        if !self.ends_with_gap() {
            self.text.push('\n');
        }
        for aside in self.asides.drain(..).filter(|aside| !aside.is_empty()) {
            self.text.extend([&aside, "\n"]);
        }
        self.reading_at = None;
    }

    /// Takes out the text from `start` on.
    pub fn take_from(&mut self, start: usize) -> String {
        self.text.split_off(self.text.floor_char_boundary(start)).trim().to_owned()
    }

    /// Says that the text from `start` on is a ruby reading.
    pub fn end_reading(&mut self, start: usize) {
        let reading = self.take_from(start);
        let between = self.reading_at.replace(start).and_then(|at| self.text.get(at..));
        match self.asides.last_mut() {
            Some(latest) if between.is_some_and(is_within_word) => latest.push_str(&reading),
            _ => self.asides.push(reading),
        }
    }

    /// Says that the text from `start` on is raised. An exponent stays where it is.
    pub fn end_raised(&mut self, start: usize) {
        if let Some((before, raised)) = self.text.split_at_checked(start)
            && is_note_mark(before, raised.trim())
        {
            let mark = self.take_from(start);
            self.asides.push(mark);
            self.reading_at = None;
        }
    }

    pub fn finish(mut self) -> String {
        self.end_block();
        self.text.pop();
        self.text
    }
}
