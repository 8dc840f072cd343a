//! An archive's text line by line, for searching.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{Archive, Part};
use crate::document::Block;
use crate::reading::{self, Extent, ReadHidden};
use crate::write::{searchable, text};
use crate::{Error, Progress, Result};

/// Which text [`Archive::for_each_line`] goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchIn {
    /// All that can be read: each page with what it hides, alternative texts, and the plain text
    /// parts. Note marks and ruby do not stand inside words.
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
        visit: impl FnMut(Part<'_>, u64, &str) -> ControlFlow<()>,
    ) -> Result<()> {
        self.for_each_line_with(scope, &Progress::default(), visit)
    }

    /// The same as [`for_each_line`](Self::for_each_line), for watching and cancelling.
    pub fn for_each_line_with(
        &self,
        scope: SearchIn,
        progress: &Progress,
        mut visit: impl FnMut(Part<'_>, u64, &str) -> ControlFlow<()>,
    ) -> Result<()> {
        let visit = |part, number, line: &str| visit(Part::new(&self.site, part), number, line);
        let mut lines = Lines {
            visit,
            line: String::new(),
            part: 0,
            counts: HashMap::new(),
            is_joined: scope == SearchIn::ReadableText,
            has_enough: false,
        };
        let outcome = match scope {
            SearchIn::Source => self.parts().filter(Part::is_text).try_for_each(|part| {
                let mut add = |text: &str| lines.add(part.index(), text);
                self.site.contents.stream_text(part.index(), progress, &mut add).map(drop)
            }),
            SearchIn::ReadableText => {
                let options = reading::Options {
                    extent: Extent::EveryPart,
                    hidden: ReadHidden::All,
                    has_pictures: false,
                };
                let mut writer = text::Writer::default();
                let mut add =
                    |block: Block| lines.add(block.part, &searchable::lines(block, &mut writer));
                reading::read(&self.site, options, progress, &mut add).map(drop)
            }
        };
        outcome
            .and_then(|()| lines.add(usize::MAX, ""))
            .or_else(|error| if lines.has_enough { Ok(()) } else { Err(error) })
    }
}

struct Lines<F> {
    visit: F,
    line: String,
    part: usize,
    /// How many lines each part has had. A frame's come between those of its page.
    counts: HashMap<usize, u64>,
    /// Whether the parts come as one text, with line ends between them that belong to neither.
    is_joined: bool,
    has_enough: bool,
}

impl<F: FnMut(usize, u64, &str) -> ControlFlow<()>> Lines<F> {
    /// Cancels the reading once the visitor has had enough.
    fn add(&mut self, part: usize, mut text: &str) -> Result<()> {
        if part != self.part {
            if !self.line.is_empty() {
                self.end_line()?;
                text = if self.is_joined { text.trim_start_matches('\n') } else { text };
            }
            self.part = part;
        }
        while let Some((end, rest)) = text.split_once('\n') {
            self.line.push_str(end);
            self.end_line()?;
            text = rest;
        }
        self.line.push_str(text);
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        let count = self.counts.entry(self.part).or_default();
        *count += 1;
        self.has_enough = (self.visit)(self.part, *count, &self.line).is_break();
        self.line.clear();
        if self.has_enough { Err(Error::Cancelled) } else { Ok(()) }
    }
}
