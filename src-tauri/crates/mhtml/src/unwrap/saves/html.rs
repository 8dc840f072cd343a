//! A saved page in the encoding that it states. It is never decoded as a whole, so that the archive's rules for
//! charsets and the user's choice still apply later.

use encoding_rs::{Encoding, UTF_8};
use lol_html::{AsciiCompatibleEncoding, HtmlRewriter, Settings};

use crate::base::html_scan::charset_labels;
use crate::base::source::{CHUNK, Source};
use crate::base::text::encoding_for_label;
use crate::unwrap::job::Job;
use crate::unwrap::utf16::utf8_copy;
use crate::{Error, Progress, Result};

pub struct Html<'a> {
    file: &'a Source,
    /// Tags cannot be found in UTF-16.
    utf8_copy: Option<Source>,
    pub encoding: &'static Encoding,
    progress: &'a Progress,
}

impl<'a> Html<'a> {
    pub fn new(file: &'a Source, job: &Job<'a>) -> Result<Self> {
        let utf8_copy = utf8_copy(file, job.limits, job.progress)?;
        let head = file.head(&(0..file.len()), CHUNK)?;
        let stated = || {
            let labels = charset_labels(&head, |label| encoding_for_label(label).is_some());
            encoding_for_label(labels.last()?).filter(|encoding| encoding.is_ascii_compatible())
        };
        let encoding =
            if Encoding::for_bom(&head).is_some() { UTF_8 } else { stated().unwrap_or(UTF_8) };
        Ok(Self { file, utf8_copy, encoding, progress: job.progress })
    }

    pub fn source(&self) -> &Source {
        self.utf8_copy.as_ref().unwrap_or(self.file)
    }

    /// Whether it has been turned into UTF-8, whatever it says of itself.
    pub fn is_copy(&self) -> bool {
        self.utf8_copy.is_some()
    }

    pub fn settings<'h, 's>(&self, settings: Settings<'h, 's>) -> Settings<'h, 's> {
        let encoding = AsciiCompatibleEncoding::new(self.encoding);
        settings
            .with_strict(false)
            .with_encoding(encoding.unwrap_or(AsciiCompatibleEncoding::utf_8()))
    }

    /// Calls the handlers of `settings` until one of them fails.
    pub fn scan(&self, settings: Settings) -> Result<()> {
        let mut parser = HtmlRewriter::new(self.settings(settings), |_: &[u8]| {});
        let source = self.source();
        let outcome = source.stream(&(0..source.len()), &mut |bytes| {
            self.progress.advance(0)?;
            parser.write(bytes).map_err(Error::of_parser)
        });
        match outcome {
            Err(Error::Markup(_)) => Ok(()),
            other => other,
        }
    }
}
