//! A copy of an archive for handing over.

use std::io::Write;

use super::summary::moment;
use super::{Archive, ConvertFlag, ConvertOptions, OpenOptions, OutputFormat, write_to};
use crate::base::source::{ByteSink, Source};
use crate::clean::{Chooser, CleanOptions, Origin, Words, place_of_words, write_copy};
use crate::pack::EDITED;
use crate::reading::ReadHidden;
use crate::{Error, Progress, Result, Warning, WarningKind};

/// An archive with only what its pages show, less what was [taken out](crate::clean).
#[derive(Debug)]
pub struct CleanCopy {
    /// About the archive that it was made of, about what could not be cleaned, and about edits that matched nothing.
    pub warnings: Vec<Warning>,
    archive: Archive,
    words: Words,
    progress: Progress,
}

impl Archive {
    /// Makes a [clean copy](crate::clean) in a temporary file that has no name. [`Error::NotClean`] says why it cannot.
    pub fn clean_copy(&self, options: &CleanOptions) -> Result<CleanCopy> {
        let (progress, chooser, mut warnings) =
            (&options.progress, Chooser::new(options)?, self.warnings());
        let export = self.derived(progress, |out| {
            self.write_mhtml(chooser.as_marker(), progress, out).map(|own| warnings.extend(own))
        })?;
        let summary = self.summary()?;
        let origin = Origin::new(
            summary.title.as_deref(),
            summary.url.as_deref(),
            summary.date.as_deref().and_then(moment),
            options,
        );
        let mut archive = self.derived(progress, |out| {
            write_copy(&export.site, &origin, options, out).map(|own| warnings.extend(own))
        })?;
        (archive.files, archive.mark) =
            (self.path.iter().chain(&self.files).cloned().collect(), self.mark.clone());

        let mut unmatched: Vec<_> = chooser.unmatched().collect();
        for text in options.texts() {
            let words = &Words::new([text]);
            if !self.has_in_source(words, progress)?
                && place_of_words(&export.site, words, ReadHidden::Nothing, progress)?.is_none()
            {
                unmatched.push(text);
            }
        }
        warnings.extend(
            unmatched
                .into_iter()
                .map(|text| Warning::detailed(WarningKind::NoMatch, None, format!("{text:?}"))),
        );
        warnings.sort();
        warnings.dedup();
        let copy =
            CleanCopy { warnings, archive, words: options.words(), progress: progress.clone() };
        copy.check(&copy.archive).map(|()| copy)
    }

    /// Whether it says that it is a clean copy.
    pub fn is_clean_copy(&self) -> bool {
        self.site.contents.envelope_text(EDITED).is_some()
    }

    /// An archive of what `produce` writes, under the same limits.
    fn derived(
        &self,
        progress: &Progress,
        produce: impl FnOnce(&mut ByteSink) -> Result<()>,
    ) -> Result<Self> {
        let options = OpenOptions {
            limits: self.site.contents.limits,
            progress: progress.uncounted(),
            encoding: None,
        };
        options.index(Source::collect(produce)?, None)
    }

    /// The export has already lost comments, scripts and hidden fields.
    fn has_in_source(&self, words: &Words, progress: &Progress) -> Result<bool> {
        let contents = &self.site.contents;
        for part in (0..contents.len()).filter(|part| contents.format(*part).is_page()) {
            if words.are_in(&contents.read_text(part, &progress.uncounted())?.0) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl CleanCopy {
    /// Writes it as MHTML or as one HTML file. The file is read back first, and nothing is written if a blacked-out word
    /// is still in it.
    pub fn write(&self, format: OutputFormat, writer: impl Write) -> Result<()> {
        if !ConvertFlag::Clean.fits(format) {
            return Err(Error::NotClean("it is written as MHTML or as HTML".into()));
        }
        let options =
            ConvertOptions { progress: self.progress.clone(), ..ConvertOptions::default() };
        let written = self.archive.derived(&self.progress, |out| {
            self.archive.write_counted(format, None, &options, out).map(drop)
        })?;
        self.check(&written)?;
        let file = written.site.contents.message.file();
        write_to(writer, |out| file.stream(&(0..file.len()), out))
    }

    /// The copy as an archive, for showing it. Its [`save`](Archive::save) never replaces the one that it was made of.
    pub fn into_archive(self) -> Archive {
        self.archive
    }

    fn check(&self, archive: &Archive) -> Result<()> {
        match place_of_words(&archive.site, &self.words, ReadHidden::All, &self.progress)? {
            Some(place) => Err(Error::NotClean(format!(
                "a blacked-out word is still in {place}; remove the box that has it"
            ))),
            None => Ok(()),
        }
    }
}
