//! Cuts a long page into a short one and pieces that a viewer puts back as they are needed.
//!
//! A piece is a run of whole elements with one parent, so it can be parsed by itself in its place.

use std::fmt::Write as _;
use std::io::{self, Read};

use encoding_rs::UTF_8;

use crate::base::findable::FindableText;
use crate::base::source::CHUNK;
use crate::base::text::{Transcoder, escape};
use crate::markup::{self, Event, Tag, is_block};
use crate::{Error, Progress, Result};

/// The bytes of HTML at which a piece ends. The first of them stay in the page.
const PIECE_LEN: usize = 48 << 10;
/// What is shorter than this stays in the page too.
const SHORTEST: usize = 2 << 10;
/// Browsers lay out nothing that is much higher, in pixels.
const HIGHEST_PAGE: f64 = 12e6;
/// The outline gets so many words of each heading in a piece.
const WORDS_OF_HEADING: usize = 30;

/// A piece of a long page, from [`split_page`].
#[derive(Debug)]
#[non_exhaustive]
pub struct PagePiece<'a> {
    /// What takes the place of the element whose [`MARK`](Self::MARK) has this piece's number.
    pub html: &'a str,
    /// Its [findable text](crate::Part::findable_text), with what its styles hide.
    pub text: &'a str,
}

impl PagePiece<'_> {
    /// The attribute of the element that stands for a piece. Its value is the piece's number, from 0.
    /// Beside it `data-headings` has a line for each heading in the piece: its level, a space and its text.
    pub const MARK: &'static str = "data-mhtml-piece";
}

/// Reads a page that was written for [`Purpose::Viewer`](crate::Purpose::Viewer), hands its pieces to
/// `keep` in order, and returns what is left, with an element of about the right height for each piece.
pub fn split_page(
    mut page: impl Read,
    progress: &Progress,
    mut keep: impl FnMut(PagePiece<'_>) -> io::Result<()>,
) -> Result<String> {
    let mut splitter =
        Splitter { keep: &mut keep, open: vec![Open::default()], state: State::default() };
    let feed = |sink: &mut crate::base::text::TextSink| {
        let (mut decoder, mut buffer) = (Transcoder::new(UTF_8), vec![0; CHUNK]);
        loop {
            progress.advance(0)?;
            match page.read(&mut buffer).map_err(Error::Read)? {
                0 => return sink(decoder.decode(&[], true)),
                len => sink(decoder.decode(&buffer[..len], false))?,
            }
        }
    };
    markup::parse(feed, &mut |event| splitter.event(event))?;
    splitter.cut()?;
    let State { page, styles, height, .. } = splitter.state;
    let scale = (HIGHEST_PAGE / height.max(1.0)).min(1.0);
    Ok(format!("\u{FEFF}{page}{styles}<style>:root{{--mhtml-piece-scale:{scale:.4}}}</style>"))
}

/// A place in what has not been cut yet.
#[derive(Clone, Copy, Default)]
struct Offsets {
    html: usize,
    text: usize,
    headings: usize,
    height: usize,
}

#[derive(Default)]
struct Open {
    /// Where its start tag begins, and where the children begin that are not cut yet.
    start: Offsets,
    content: Offsets,
    is_cut: bool,
    /// Its children mean nothing without each other, or are no HTML.
    is_whole: bool,
    holds_rows: bool,
    is_heading: bool,
}

#[derive(Default)]
struct State {
    page: String,
    /// Those of the pieces, which have to hold from the start.
    styles: String,
    html: String,
    text: FindableText,
    headings: String,

    /// A guess at the pixels of what is not cut yet, and of all pieces.
    waiting_height: usize,
    height: f64,
    pieces: usize,
    is_past_start: bool,
    is_literal: bool,
}

fn breaks_text(kind: &str) -> bool {
    is_block(kind) || matches!(kind, "td" | "th")
}

struct Splitter<'a> {
    keep: &'a mut dyn FnMut(PagePiece) -> io::Result<()>,
    open: Vec<Open>,
    state: State,
}

impl Splitter<'_> {
    fn here(&self) -> Offsets {
        let State { html, text, headings, waiting_height, .. } = &self.state;
        Offsets {
            html: html.len(),
            text: text.as_str().len(),
            headings: headings.len(),
            height: *waiting_height,
        }
    }

    fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Open(tag) => self.open(&tag),
            Event::Close { kind, is_written, .. } => return self.close(kind, is_written),
            Event::Text(text) if self.state.is_literal => self.state.html.push_str(text),
            Event::Text(text) => {
                return text.split_inclusive('\n').try_for_each(|line| self.text(line));
            }
            Event::StrayEnd(kind) => self.state.html.extend(["</", kind, ">"]),
            Event::Doctype(text) => self.state.html.push_str(text),
            Event::Comment(_) => {}
        }
        Ok(())
    }

    fn text(&mut self, line: &str) -> Result<()> {
        let state = &mut self.state;
        state.html.push_str(&htmlize::escape_text(line));
        state.text.push(line);
        state.waiting_height += line.trim_ascii().len() / 6;
        if line.ends_with('\n') { self.cut_if_long() } else { Ok(()) }
    }

    fn open(&mut self, tag: &Tag) {
        if breaks_text(&tag.kind) {
            self.state.text.end_block();
        }
        let (kind, start) = (tag.kind.as_str(), self.here());
        let is_heading = markup::is_heading(kind);
        let is_whole = self.open.last().is_some_and(|parent| parent.is_whole)
            || matches!(
                kind,
                "head" | "svg" | "math" | "select" | "template" | "textarea" | "title" | "frameset"
            )
            || kind == "colgroup"
            || is_heading;
        let state = &mut self.state;
        tag.write_start(false, &mut state.html);
        state.is_literal = markup::is_literal(kind);
        if kind == "br" {
            state.text.push(" ");
        }
        state.waiting_height += match kind {
            "img" => 100,
            "p" | "li" | "tr" | "br" => 20,
            _ => 0,
        };
        let holds_rows = matches!(kind, "table" | "tbody" | "thead" | "tfoot");
        self.open.push(Open {
            start,
            content: self.here(),
            is_cut: false,
            is_whole,
            holds_rows,
            is_heading,
        });
    }

    fn close(&mut self, kind: &str, is_written: bool) -> Result<()> {
        if self.open.last().is_some_and(|open| open.is_cut) {
            self.cut()?;
        }
        let Some(closed) = (self.open.len() > 1).then(|| self.open.pop()).flatten() else {
            return Ok(());
        };
        let state = &mut self.state;
        state.is_literal = false;
        // What follows may be a mark, which ends nothing by itself.
        if is_written || (!markup::is_void(kind) && !matches!(kind, "html" | "body")) {
            state.html.extend(["</", kind, ">"]);
        }
        if closed.is_heading {
            let words: Vec<_> = state.text.as_str()[closed.start.text..]
                .split_whitespace()
                .take(WORDS_OF_HEADING)
                .collect();
            let _ = writeln!(state.headings, "{} {}", &kind[1..], words.join(" "));
        }
        match kind {
            "rt" => state.text.end_reading(closed.start.text),
            "sup" => state.text.end_raised(closed.start.text),
            "rp" | "title" | "select" | "textarea" => _ = state.text.take_from(closed.start.text),
            _ if breaks_text(kind) => state.text.end_block(),
            _ => {}
        }
        let is_shared = self.open.last().is_some_and(|parent| !parent.is_whole);
        if matches!(kind, "style" | "link")
            && is_shared
            && (state.is_past_start || state.html.len() > PIECE_LEN)
        {
            state.styles.push_str(&state.html.split_off(closed.start.html));
        }
        if closed.is_cut {
            state.page.push_str(&std::mem::take(&mut state.html));
            self.restart();
        }
        if matches!(kind, "td" | "th" | "head" | "style") { Ok(()) } else { self.cut_if_long() }
    }

    fn cut_if_long(&mut self) -> Result<()> {
        let is_long =
            |open: &Open| !open.is_whole && self.state.html.len() - open.content.html >= PIECE_LEN;
        if self.open.last().is_some_and(is_long) { self.cut() } else { Ok(()) }
    }

    /// Moves all that waits into the page or into pieces. Only start tags stay of the open elements.
    fn cut(&mut self) -> Result<()> {
        self.state.text.end_block();
        for at in 0..self.open.len() {
            let Open { start, content, holds_rows, .. } = self.open[at];
            let end = self.open.get(at + 1).map_or(self.here(), |inner| inner.start);
            self.state.page.push_str(&self.state.html[start.html..content.html]);
            self.hand_on(content, end, holds_rows)?;
            self.open[at].is_cut = true;
        }
        self.state.is_past_start = true;
        self.restart();
        Ok(())
    }

    fn restart(&mut self) {
        let state = &mut self.state;
        state.html.clear();
        state.headings.clear();
        state.text = FindableText::default();
        state.waiting_height = 0;
        self.open.iter_mut().for_each(|open| (open.start, open.content) = Default::default());
    }

    fn hand_on(&mut self, from: Offsets, to: Offsets, holds_rows: bool) -> Result<()> {
        let state = &mut self.state;
        let html = &state.html[from.html..to.html];
        // Only a row can stand for rows, and nothing for cells.
        if !state.is_past_start
            || html.len() < SHORTEST
            || ["<td", "<th ", "<th>"].iter().any(|cell| html.trim_start().starts_with(cell))
        {
            state.page.push_str(html);
            return Ok(());
        }
        (self.keep)(PagePiece { html, text: state.text.as_str()[from.text..to.text].trim() })
            .map_err(Error::Output)?;
        let (kind, display) =
            if holds_rows { ("tr", "table-row") } else { ("mhtml-piece", "block") };
        let (height, headings) = (
            (to.height - from.height).max(100),
            escape(&state.headings[from.headings..to.headings]),
        );
        let _ = write!(
            state.page,
            "<{kind} {}=\"{}\" data-headings=\"{headings}\" style=\"all:revert;display:{display};flex:none;width:100%;\
             grid-column:1/-1;height:calc(var(--mhtml-piece-scale)*{height}px)\"></{kind}>",
            PagePiece::MARK,
            state.pieces,
        );
        (state.pieces, state.height) = (state.pieces + 1, state.height + height as f64);
        Ok(())
    }
}
