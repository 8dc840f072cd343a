//! Holds the text that is laid out on the paper against the library's reading of the page.

use std::ops::ControlFlow;

use mhtml::document::{Block, Content, Inline, text_of};
use mhtml::{Archive, ConvertOptions};

/// Up to this share of a page's text can follow it as plain lines. With more, its layout is no use.
const MOST_MISSING: f64 = 0.05;
/// In bytes.
const SHORTEST_SURE: usize = 10;
/// Each text that is missing costs a search of the whole paper.
const MOST_MISSES: usize = 2000;

/// What the paper lacks.
pub struct Missing {
    /// The text of each block that is not all there.
    pub texts: Vec<String>,
    pub is_little: bool,
}

struct Check {
    paper: String,
    /// Where the latest text was found. The next is mostly right behind it.
    cursor: usize,
    missing: Vec<String>,
    /// In bytes: of all text, and of what is missing.
    sizes: [usize; 2],
}

/// Only letters and digits count, as the page and the library space them differently.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// `is_printed` says which parts of the archive the paper should have. `None` if too much is missing
/// to name it all.
pub fn check(
    archive: &Archive,
    options: &ConvertOptions,
    is_printed: impl Fn(usize) -> bool,
    laid_out: &str,
) -> mhtml::Result<Option<Missing>> {
    let mut check =
        Check { paper: letters(laid_out), cursor: 0, missing: Vec::new(), sizes: [0; 2] };
    archive.for_each_block(options, |block| {
        if is_printed(block.part) {
            check.block(&block);
        }
        if check.missing.len() > MOST_MISSES {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    let is_little = check.sizes[1] as f64 <= MOST_MISSING * check.sizes[0] as f64;
    Ok(Some(Missing { texts: check.missing, is_little }).filter(|it| it.texts.len() <= MOST_MISSES))
}

impl Check {
    fn block(&mut self, block: &Block) {
        let (texts, whole): (Vec<&str>, _) = match &block.content {
            Content::Heading { spans, .. } | Content::Paragraph { spans, .. } => {
                let texts = spans.iter().filter(|span| matches!(span.inline, Inline::Text { .. }));
                (texts.map(|span| span.text()).collect(), text_of(spans))
            }
            Content::Code { text, .. } => {
                return text.lines().for_each(|line| self.texts(&[line], line));
            }
            Content::Table(table) => {
                let cells = table.rows.iter().flat_map(|row| &row.cells);
                return cells.flat_map(|cell| &cell.blocks).for_each(|inner| self.block(inner));
            }
            _ => return,
        };
        self.texts(&texts, &whole);
    }

    fn texts(&mut self, texts: &[&str], whole: &str) {
        if self.missing.len() > MOST_MISSES {
            return;
        }
        let mut lost = 0;
        for text in texts.iter().map(|text| letters(text)) {
            // A style sheet's counter before a text cannot be read back.
            let unnumbered =
                Some(text.trim_start_matches(char::is_numeric)).filter(|rest| rest.len() > 3);
            let is_found = self.find(&text) || unnumbered.is_some_and(|rest| self.find(rest));
            self.sizes[0] += text.len();
            lost += if is_found { 0 } else { text.len() };
        }
        self.sizes[1] += lost;
        if lost > 0 {
            self.missing.push(whole.trim().to_owned());
        }
    }

    fn find(&mut self, text: &str) -> bool {
        let ahead = self.paper[self.cursor..].find(text).map(|at| self.cursor + at);
        let found = ahead.or_else(|| self.paper.rfind(text));
        let Some(at) = found else { return false };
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

    fn missing(laid_out: &str) -> Option<Vec<String>> {
        let long = "The pond lies east of the mill. ".repeat(20);
        let html =
            format!("<html><p>{long}<p>Low <b>water</b><table><tr><th>A<th>B<tr><td>Tench<td>12");
        let archive = Archive::from_bytes(html).unwrap();
        let missing = check(&archive, &Default::default(), |_| true, &laid_out.replace('*', &long));
        missing.unwrap().filter(|it| it.is_little).map(|it| it.texts)
    }

    #[test]
    fn a_little_that_is_missing_is_named_and_much_breaks_the_layout() {
        assert_eq!(missing("A B Tench 12 * Low\nwa ter"), Some(vec![]));
        assert_eq!(missing("* Low A B Tench"), Some(vec!["Low water".to_owned(), "12".to_owned()]));
        assert_eq!(missing("Low water A B Tench 12"), None);
        let twice = Archive::from_bytes("<html><p>Feed the ducks<p>Feed the ducks").unwrap();
        let missing = check(&twice, &Default::default(), |_| true, "Feed the ducks");
        assert_eq!(missing.unwrap().unwrap().texts, ["Feed the ducks"]);
    }
}
