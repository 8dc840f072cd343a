//! Flat HTML to plain text, as a stream: a line for each block, and a tab between cells.
//! Nothing is wrapped or decorated, so that a search or a script finds each phrase whole.

use std::cell::RefCell;
use std::rc::Rc;

use lol_html::html_content::Element;
use lol_html::{HtmlRewriter, Settings, doc_text, element};

use crate::Result;
use crate::source::{ByteSink, CHUNK};

pub fn write<T>(produce: impl FnOnce(&mut ByteSink) -> Result<T>, out: &mut ByteSink) -> Result<T> {
    let writer = Rc::new(RefCell::new(Writer::default()));
    let mut node = String::new();
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |element| {
            open(&writer, element);
            Ok(())
        }))
        .append_document_content_handler(doc_text!(|chunk| {
            node.push_str(chunk.as_str());
            if chunk.last_in_text_node() {
                writer.borrow_mut().text(&htmlize::unescape(node.as_str()));
                node.clear();
            }
            Ok(())
        }));
    let mut parser = HtmlRewriter::new(settings, |_: &[u8]| {});
    let result = produce(&mut |html| {
        parser.write(html)?;
        let text = &mut writer.borrow_mut().out;
        if text.len() >= CHUNK { out(std::mem::take(text).as_bytes()) } else { Ok(()) }
    })?;
    parser.end()?;
    let mut writer = writer.borrow_mut();
    if writer.has_text {
        writer.out.push('\n');
    }
    out(writer.out.as_bytes())?;
    Ok(result)
}

/// How many line ends stand before and after an element.
fn spacing(kind: &str) -> usize {
    match kind {
        "p" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "pre" | "blockquote" | "table" | "hr" => 2,
        "div" | "li" | "ul" | "ol" | "dl" | "dt" | "dd" | "tr" | "caption" | "section"
        | "article" | "header" | "footer" | "nav" | "aside" | "main" | "figure" | "figcaption"
        | "form" | "fieldset" | "legend" | "address" | "center" | "details" | "summary"
        | "option" | "textarea" | "dialog" | "text" => 1,
        _ => 0,
    }
}

fn open(shared: &Rc<RefCell<Writer>>, element: &mut Element) {
    let kind = element.tag_name();
    let (lines, keeps_space) = (spacing(&kind), matches!(kind.as_str(), "pre" | "textarea"));
    let mut writer = shared.borrow_mut();
    match kind.as_str() {
        "br" => writer.line_ends = (writer.line_ends + 1).min(2),
        "tr" => writer.begin_row(),
        "td" | "th" => writer.begin_cell(),
        "button" | "select" => writer.has_space = true,
        _ => writer.break_lines(lines),
    }
    if lines > 0
        && let Some(handlers) = element.end_tag_handlers()
    {
        writer.preformatted += usize::from(keeps_space);
        let shared = Rc::clone(shared);
        handlers.push(Box::new(move |_| {
            let mut writer = shared.borrow_mut();
            writer.preformatted -= usize::from(keeps_space);
            if matches!(kind.as_str(), "tr" | "table") {
                writer.begin_row();
            }
            writer.break_lines(lines);
            Ok(())
        }));
    }
}

/// Separators wait here until there is text to follow them.
#[derive(Default)]
struct Writer {
    out: String,
    has_text: bool,
    line_ends: usize,
    tabs: usize,
    has_space: bool,
    preformatted: usize,
    cells_in_row: usize,
    row_has_text: bool,
    /// The blocks that a cell starts with do not break its row.
    is_at_cell_start: bool,
}

impl Writer {
    fn break_lines(&mut self, count: usize) {
        if !self.is_at_cell_start {
            self.line_ends = self.line_ends.max(count);
        }
    }

    fn begin_row(&mut self) {
        self.line_ends = if self.row_has_text { 1 } else { self.line_ends.max(1) };
        (self.tabs, self.cells_in_row) = (0, 0);
        (self.row_has_text, self.is_at_cell_start) = (false, false);
    }

    fn begin_cell(&mut self) {
        self.tabs += usize::from(self.cells_in_row > 0);
        self.cells_in_row += 1;
        self.is_at_cell_start = true;
        if self.row_has_text {
            self.line_ends = 0;
        }
    }

    fn text(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '\n' if self.preformatted > 0 => self.line_ends += 1,
                ' ' | '\t' if self.preformatted > 0 => self.push(c),
                ' ' | '\t' | '\n' | '\r' | '\u{A0}' => self.has_space = true,
                // The rest of the control characters could drive a terminal.
                _ if c.is_control() || c == '\u{FEFF}' => {}
                _ => self.push(c),
            }
        }
    }

    fn push(&mut self, c: char) {
        if self.line_ends > 0 || self.tabs > 0 || self.has_space {
            let line_ends = if self.has_text { self.line_ends } else { 0 };
            self.out.extend(
                std::iter::repeat_n('\n', line_ends).chain(std::iter::repeat_n('\t', self.tabs)),
            );
            if self.has_text && self.line_ends == 0 && self.tabs == 0 {
                self.out.push(' ');
            }
            (self.line_ends, self.tabs, self.has_space) = (0, 0, false);
        }
        (self.has_text, self.is_at_cell_start) = (true, false);
        self.row_has_text = self.cells_in_row > 0;
        self.out.push(c);
    }
}
