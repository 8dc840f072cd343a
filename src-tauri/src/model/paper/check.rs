//! Holds the text that is laid out on the paper against the library's reading of the page.

use std::collections::HashMap;
use std::ops::ControlFlow;

use mhtml::document::{Block, Content, Inline, LanguageTally, Mark, Span, text_of};
use mhtml::{Archive, ConvertOptions, Warning};
use serde::Deserialize;

/// Up to this share of a page's text can follow it as plain lines. With more, its layout is no use.
const MOST_MISSING: f64 = 0.05;
/// In bytes.
const SHORTEST_SURE: usize = 10;
/// Each text that is missing costs a search of the whole paper.
const MOST_MISSES: usize = 2000;

/// What the webview has read back from the page.
#[derive(Default, Deserialize)]
pub struct Texts {
    /// Its runs of text have form feeds between them.
    pub on_paper: String,
    /// All that the window shows with its folds open, whether or not it has a place on the paper.
    pub in_window: String,
    /// That of the floating items which the user has hidden.
    pub floating: String,
}

/// What a part of the archive is to the paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// It is the page that was laid out, or one of its frames.
    Page,
    /// The paper should have its text too.
    OtherPage,
    Unwanted,
}

/// What the paper lacks.
pub struct Missing {
    /// The text of each block that is not all there, as far as the window shows it.
    pub texts: Vec<String>,
    pub is_little: bool,
    /// These two are from the library's reading.
    pub language: String,
    pub warnings: Vec<Warning>,
}

struct Check {
    paper: String,
    /// How often the paper has each run that has not been asked for yet.
    runs: HashMap<String, usize>,
    in_window: String,
    floating: String,
    scope: Scope,
    /// Where the latest text was found. The next is mostly right behind it.
    cursor: usize,
    missing: Vec<String>,
    misses: usize,
    /// In bytes: of all text, and of what is missing.
    sizes: [usize; 2],
}

/// A run of text in a block.
struct Piece<'a> {
    text: &'a str,
    is_link: bool,
}

/// Only letters and digits count, as the page and the library space them differently.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// `None` if too much is missing to name it all.
pub fn check(
    archive: &Archive,
    options: &ConvertOptions,
    scope_of: impl Fn(usize) -> Scope,
    texts: &Texts,
) -> mhtml::Result<Option<Missing>> {
    let mut runs = HashMap::new();
    texts.on_paper.split('\x0C').for_each(|run| *runs.entry(letters(run)).or_default() += 1);
    let mut check = Check {
        runs,
        paper: letters(&texts.on_paper),
        in_window: letters(&texts.in_window),
        floating: letters(&texts.floating),
        scope: Scope::Page,
        cursor: 0,
        missing: Vec::new(),
        misses: 0,
        sizes: [0; 2],
    };
    let mut languages = LanguageTally::default();
    let converted = archive.for_each_block(options, |block| {
        check.scope = scope_of(block.part);
        if check.scope != Scope::Unwanted {
            check.block(&block);
            languages.add(&block);
        }
        if check.misses > MOST_MISSES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let is_little = check.sizes[1] as f64 <= MOST_MISSING * check.sizes[0] as f64;
    Ok((check.misses <= MOST_MISSES).then_some(Missing {
        texts: check.missing,
        is_little,
        language: languages.language(),
        warnings: converted.warnings,
    }))
}

impl Check {
    fn block(&mut self, block: &Block) {
        let (pieces, whole): (Vec<_>, _) = match &block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans, .. } => {
                // What a description says is on the paper as a drawing.
                let is_printed = |span: &&Span| {
                    matches!(span.inline, Inline::Text { .. }) && !span.marks.has(Mark::Description)
                };
                let texts = spans.iter().filter(is_printed);
                let pieces =
                    texts.map(|span| Piece { text: span.text(), is_link: span.link.is_some() });
                (pieces.collect(), text_of(spans))
            }
            Content::Code { text, .. } => {
                return text
                    .lines()
                    .for_each(|line| self.pieces(&[Piece { text: line, is_link: false }], line));
            }
            Content::Table(table) => {
                let cells = table.rows.iter().flat_map(|row| &row.cells);
                return cells.flat_map(|cell| &cell.blocks).for_each(|inner| self.block(inner));
            }
            _ => return,
        };
        self.pieces(&pieces, &whole);
    }

    fn pieces(&mut self, pieces: &[Piece], whole: &str) {
        if self.misses > MOST_MISSES {
            return;
        }
        let (mut lost, mut has_unshown) = (Vec::new(), false);
        for piece in pieces {
            let text = letters(piece.text);
            self.sizes[0] += text.len();
            // A style sheet's counter before a text cannot be read back.
            let rest = text.trim_start_matches(char::is_numeric);
            let unnumbered = if rest.len() > 3 { rest } else { &text };
            if self.find(&text) || (unnumbered.len() < text.len() && self.find(unnumbered)) {
                continue;
            }
            let is_shown = self.scope == Scope::OtherPage || self.in_window.contains(unnumbered);
            if is_shown {
                lost.push(piece.text.trim());
            }
            has_unshown |= !is_shown;
            // The library makes a link of a film, for which the page has no words.
            if is_shown || !(piece.is_link || self.floating.contains(unnumbered)) {
                self.sizes[1] += text.len();
            }
        }
        self.misses += usize::from(has_unshown || !lost.is_empty());
        if !lost.is_empty() {
            self.missing.push(if has_unshown {
                lost.join(" … ")
            } else {
                whole.trim().to_owned()
            });
        }
    }

    fn find(&mut self, text: &str) -> bool {
        // A text that comes out of its turn may have been used up by a shorter one that is a part of it.
        let unasked = self.runs.get_mut(text).filter(|count| **count > 0);
        let is_own_run = unasked.map(|count| *count -= 1).is_some();
        let ahead = self.paper[self.cursor..].find(text).map(|at| self.cursor + at);
        let found = ahead.or_else(|| self.paper.rfind(text));
        let Some(at) = found else { return is_own_run };
        self.cursor = at + text.len();
        // What is on the paper once stands for one copy. A short text may have been found inside another.
        if text.len() >= SHORTEST_SURE {
            self.paper.replace_range(at..self.cursor, &" ".repeat(text.len()));
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A star stands for a long text. `None` if the layout would be replaced.
    fn missing(on_paper: &str, in_window: &str, floating: &str) -> Option<Vec<String>> {
        let long = "The pond lies east of the mill. ".repeat(20);
        let html =
            format!("<html><p>{long}<p>Low <b>water</b><table><tr><th>A<th>B<tr><td>Tench<td>12");
        let [on_paper, in_window, floating] =
            [on_paper, in_window, floating].map(|text| text.replace('*', &long));
        let (archive, texts) =
            (Archive::from_bytes(html).unwrap(), Texts { on_paper, in_window, floating });
        let missing = check(&archive, &Default::default(), |_| Scope::Page, &texts);
        missing.unwrap().filter(|it| it.is_little).map(|it| it.texts)
    }

    const ALL: &str = "* Low water A B Tench 12";

    #[test]
    fn a_little_that_is_missing_is_named_and_much_breaks_the_layout() {
        assert_eq!(missing("A B Tench 12 * Low\nwa ter", ALL, ""), Some(vec![]));
        assert_eq!(missing("* Low A B Tench", ALL, "").unwrap(), ["Low water", "12"]);
        assert_eq!(missing("Low water A B Tench 12", ALL, ""), None);
        let twice = Archive::from_bytes("<html><p>Feed the ducks<p>Feed the ducks").unwrap();
        let once = || "Feed the ducks".to_owned();
        let texts = Texts { on_paper: once(), in_window: once(), ..Texts::default() };
        let missing = check(&twice, &Default::default(), |_| Scope::Page, &texts);
        assert_eq!(missing.unwrap().unwrap().texts, ["Feed the ducks"]);
    }

    #[test]
    fn what_the_window_would_not_show_is_never_added() {
        assert_eq!(missing("* A B", "* Low A B 12", "").unwrap(), ["Low", "12"]);
    }

    #[test]
    fn only_the_text_of_hidden_floating_items_may_be_left_out() {
        assert_eq!(missing("* A B 12", "* A B Tench 12", "Low water").unwrap(), ["Tench"]);
        let rest = "Low water A B Tench 12";
        assert_eq!(missing(rest, rest, "*"), Some(vec![]));
    }
}
