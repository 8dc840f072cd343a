//! An archive's text line by line, for searching.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::{Archive, Part};
use crate::archive::Syntax;
use crate::{Category, Result};

/// Which text [`Archive::for_each_line`] goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchIn {
    /// What a reader sees of each page, and the plain text parts.
    ReadableText,
    /// The decoded source of every text part.
    Source,
}

impl Archive {
    /// Calls `visit` with each part, line number from 1 and line of decoded text, until it breaks.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let archive = mhtml::Archive::from_bytes("<html><div>One <b>line</b></div>Another")?;
    /// let mut lines = Vec::new();
    /// archive.for_each_line(mhtml::SearchIn::ReadableText, |_part, _number, line| {
    ///     lines.push(line.to_owned());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(lines, ["One line", "Another"]);
    /// # Ok::<(), mhtml::Error>(())
    /// ```
    pub fn for_each_line(
        &self,
        scope: SearchIn,
        mut visit: impl FnMut(Part<'_>, u64, &str) -> ControlFlow<()>,
    ) -> Result<()> {
        for part in self.parts().filter(Part::is_text) {
            let format = self.site.format(part.index());
            let is_prose = format.category == Category::Text && format.syntax == Syntax::PlainText;
            let visit = |number, line: &str| visit(part, number, line);
            let mut lines = Lines { visit, line: Vec::new(), number: 0, has_stopped: false };
            let outcome = match scope {
                SearchIn::Source => part.write_text(&mut lines),
                SearchIn::ReadableText if format.is_page() || is_prose => {
                    part.write_readable_text(&mut lines)
                }
                SearchIn::ReadableText => continue,
            };
            if !lines.has_stopped {
                outcome?;
                if !lines.line.is_empty() {
                    lines.end_line();
                }
            }
            if lines.has_stopped {
                break;
            }
        }
        Ok(())
    }
}

struct Lines<F> {
    visit: F,
    line: Vec<u8>,
    number: u64,
    has_stopped: bool,
}

impl<F: FnMut(u64, &str) -> ControlFlow<()>> Lines<F> {
    fn end_line(&mut self) {
        self.number += 1;
        self.has_stopped =
            (self.visit)(self.number, &String::from_utf8_lossy(&self.line)).is_break();
        self.line.clear();
    }
}

impl<F: FnMut(u64, &str) -> ControlFlow<()>> Write for Lines<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_stopped {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let end = memchr::memchr(b'\n', bytes);
        self.line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
        if end.is_some() {
            self.end_line();
        }
        Ok(end.map_or(bytes.len(), |end| end + 1))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
