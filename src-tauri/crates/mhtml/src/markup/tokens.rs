//! html5gum's tokenizer, driven by text that is pushed to it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use encoding_rs::UTF_8;
use html5gum::{Emitter, Reader, State};

use super::kinds;
use super::tag::{Attribute, Tag, TagRange};
use crate::Result;
use crate::base::text::places_of;

pub enum Token {
    Start {
        tag: Tag,
        is_self_closing: bool,
    },
    /// With where it starts in the text.
    End(String, u64),
    Text(String),
    Comment(String),
    Doctype(String),
}

type TokenSink<'a> = dyn FnMut(Token) -> Result<()> + 'a;

/// What passes between us and the reader and emitter that html5gum owns.
#[derive(Default)]
struct Shared {
    input: Vec<u8>,
    is_complete: bool,
    text: Vec<u8>,
}

pub struct Tokenizer {
    inner: html5gum::Tokenizer<Input, Collector>,
    shared: Rc<RefCell<Shared>>,
    /// What follows the last place at which the tokenizer can pause.
    held_back: String,
}

impl Tokenizer {
    pub fn new() -> Self {
        let shared = Rc::<RefCell<Shared>>::default();
        let collector = Collector { shared: Rc::clone(&shared), ..Collector::default() };
        let position = Rc::clone(&collector.position);
        let input = Input { shared: Rc::clone(&shared), bytes: Vec::new(), at: 0, position };
        let inner = html5gum::Tokenizer::new_with_emitter(input, collector);
        Self { inner, shared, held_back: String::new() }
    }

    pub fn push(&mut self, text: &str, out: &mut TokenSink) -> Result<()> {
        // No keyword or entity goes on past one of these, so nothing has to look beyond it.
        let can_pause_after = |c: char| matches!(c, '>' | ' ' | '\n') || !c.is_ascii();
        let len = text.trim_end_matches(|c| !can_pause_after(c)).len();
        if len > 0 {
            self.shared.borrow_mut().input = [&self.held_back, &text[..len]].concat().into();
            self.held_back.clear();
            self.run(out)?;
        }
        self.held_back.push_str(&text[len..]);
        Ok(())
    }

    pub fn finish(mut self, out: &mut TokenSink) -> Result<()> {
        self.shared.borrow_mut().input = std::mem::take(&mut self.held_back).into();
        self.shared.borrow_mut().is_complete = true;
        self.run(out)
    }

    fn run(&mut self, out: &mut TokenSink) -> Result<()> {
        while let Some(Ok(token)) = self.inner.next() {
            out(token)?;
        }
        let text = take_string(&mut self.shared.borrow_mut().text);
        if text.is_empty() { Ok(()) } else { out(Token::Text(text)) }
    }
}

fn take_string(bytes: &mut Vec<u8>) -> String {
    // This is the quickest of the calls that check UTF-8.
    let text = UTF_8.decode_without_bom_handling(bytes).0.into_owned();
    bytes.clear();
    text
}

/// The reader's error, which pauses the tokenizer until there is more text.
#[derive(Debug)]
struct Starved;

impl fmt::Display for Starved {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("more text is to come")
    }
}

impl std::error::Error for Starved {}

struct Input {
    shared: Rc<RefCell<Shared>>,
    bytes: Vec<u8>,
    at: usize,
    /// How many bytes have been read in all.
    position: Rc<Cell<u64>>,
}

impl Input {
    fn advance(&mut self, len: usize) {
        self.at += len;
        self.position.update(|position| position + len as u64);
    }

    /// Whether there is a byte to read.
    fn fill(&mut self) -> Result<bool, Starved> {
        if self.at == self.bytes.len() {
            let mut shared = self.shared.borrow_mut();
            (self.bytes, self.at) = (std::mem::take(&mut shared.input), 0);
            if self.bytes.is_empty() && !shared.is_complete {
                return Err(Starved);
            }
        }
        Ok(self.at < self.bytes.len())
    }
}

impl Reader for Input {
    type Error = Starved;

    fn read_byte(&mut self) -> Result<Option<u8>, Starved> {
        Ok(self.fill()?.then(|| {
            self.advance(1);
            self.bytes[self.at - 1]
        }))
    }

    fn try_read_string(&mut self, word: &[u8], heeds_case: bool) -> Result<bool, Starved> {
        let is_word =
            |next: &[u8]| next == word || (!heeds_case && next.eq_ignore_ascii_case(word));
        let is_next = self.bytes[self.at..].get(..word.len()).is_some_and(is_word);
        self.advance(if is_next { word.len() } else { 0 });
        Ok(is_next)
    }

    fn read_until<'b>(
        &'b mut self,
        stops: &[u8],
        _: &'b mut [u8; 4],
    ) -> Result<Option<&'b [u8]>, Starved> {
        if !self.fill()? {
            return Ok(None);
        }
        let rest = &self.bytes[self.at..];
        let len = match *stops {
            // Text and the values of attributes have four, and are most of a page.
            [a, b, c, d] => {
                places_of(rest, |byte| (byte == a) | (byte == b) | (byte == c) | (byte == d)).next()
            }
            // Every stop is a control character or punctuation below `?`, or the `]` of CDATA.
            _ => rest
                .iter()
                .position(|byte| (*byte <= b'?' || *byte == b']') && stops.contains(byte)),
        };
        let len = len.unwrap_or(rest.len()).max(1);
        self.advance(len);
        Ok(Some(&self.bytes[self.at - len..self.at]))
    }
}

#[derive(Default)]
struct Collector {
    shared: Rc<RefCell<Shared>>,
    tokens: VecDeque<Token>,
    position: Rc<Cell<u64>>,
    tag_start: u64,
    /// A tag's name, a comment or a doctype.
    name: Vec<u8>,
    is_end_tag: bool,
    is_self_closing: bool,
    attributes: Vec<Attribute>,
    attribute: [Vec<u8>; 2],
    last_start: Vec<u8>,
    /// A doctype's public and system identifiers.
    identifiers: [Option<Vec<u8>>; 2],
}

impl Collector {
    fn emit(&mut self, token: Token) {
        let text = &mut self.shared.borrow_mut().text;
        if !text.is_empty() {
            self.tokens.push_back(Token::Text(take_string(text)));
        }
        self.tokens.push_back(token);
    }

    fn begin(&mut self, is_end_tag: bool) {
        self.name.clear();
        (self.is_end_tag, self.is_self_closing) = (is_end_tag, false);
    }
}

impl Emitter for Collector {
    type Token = Token;

    fn pop_token(&mut self) -> Option<Token> {
        self.tokens.pop_front()
    }

    fn emit_string(&mut self, text: &[u8]) {
        self.shared.borrow_mut().text.extend_from_slice(text);
    }

    fn init_start_tag(&mut self) {
        // The bracket and the first letter have been read by now.
        self.tag_start = self.position.get().saturating_sub(2);
        self.begin(false);
    }

    fn init_end_tag(&mut self) {
        self.tag_start = self.position.get().saturating_sub("</a".len() as u64);
        self.begin(true);
    }

    fn push_tag_name(&mut self, text: &[u8]) {
        self.name.extend_from_slice(text);
    }

    fn init_attribute(&mut self) {
        if !self.attribute[0].is_empty() {
            let [name, value] = self.attribute.each_mut().map(take_string);
            self.attributes.push(Attribute { name, value });
        }
    }

    fn push_attribute_name(&mut self, text: &[u8]) {
        self.attribute[0].extend_from_slice(text);
    }

    fn push_attribute_value(&mut self, text: &[u8]) {
        self.attribute[1].extend_from_slice(text);
    }

    fn set_self_closing(&mut self) {
        self.is_self_closing = true;
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.init_attribute();
        let attributes = std::mem::take(&mut self.attributes);
        self.last_start.clone_from(&self.name);
        let kind = take_string(&mut self.name);
        if self.is_end_tag {
            self.emit(Token::End(kind, self.tag_start));
            return None;
        }
        let state = match kind.as_str() {
            // These two are SVG's as well, where they can close themselves.
            "title" | "style" if self.is_self_closing => None,
            "title" | "textarea" => Some(State::RcData),
            "script" => Some(State::ScriptData),
            "plaintext" => Some(State::PlainText),
            kind => kinds::is_literal(kind).then_some(State::RawText),
        };
        let span = TagRange { start: self.tag_start, end: self.position.get() };
        let tag = Tag { span, ..Tag::new(kind.clone(), kind, attributes.into_iter()) };
        self.emit(Token::Start { tag, is_self_closing: self.is_self_closing });
        state
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.name == self.last_start
    }

    fn init_comment(&mut self) {
        self.begin(false);
    }

    fn push_comment(&mut self, text: &[u8]) {
        self.name.extend_from_slice(text);
    }

    fn emit_current_comment(&mut self) {
        let text = take_string(&mut self.name);
        self.emit(Token::Comment(text));
    }

    fn init_doctype(&mut self) {
        self.begin(false);
    }

    fn push_doctype_name(&mut self, text: &[u8]) {
        self.name.extend_from_slice(text);
    }

    fn set_doctype_public_identifier(&mut self, text: &[u8]) {
        self.identifiers[0] = Some(text.to_vec());
    }

    fn set_doctype_system_identifier(&mut self, text: &[u8]) {
        self.identifiers[1] = Some(text.to_vec());
    }

    fn push_doctype_public_identifier(&mut self, text: &[u8]) {
        self.identifiers[0].get_or_insert_default().extend_from_slice(text);
    }

    fn push_doctype_system_identifier(&mut self, text: &[u8]) {
        self.identifiers[1].get_or_insert_default().extend_from_slice(text);
    }

    fn emit_current_doctype(&mut self) {
        let quoted =
            |id: Option<Vec<u8>>| id.map(|mut id| format!(" \"{}\"", take_string(&mut id)));
        let identifiers = match std::mem::take(&mut self.identifiers).map(quoted) {
            [Some(public), system] => format!(" PUBLIC{public}{}", system.unwrap_or_default()),
            [None, Some(system)] => format!(" SYSTEM{system}"),
            [None, None] => String::new(),
        };
        let name = take_string(&mut self.name);
        self.emit(Token::Doctype(format!("<!DOCTYPE {name}{identifiers}>")));
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    // Errors, processing instructions and the end need nothing done.
    fn emit_error(&mut self, _: html5gum::Error) {}
    fn emit_eof(&mut self) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn set_force_quirks(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
