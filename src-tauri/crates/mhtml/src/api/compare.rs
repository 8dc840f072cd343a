//! Two archives, compared.

use std::collections::hash_map::{Entry, HashMap};

use super::{Archive, ConvertOptions, OpenOptions, OutputFormat, Part};
use crate::base::source::Source;
use crate::compare::{
    Change, Heading, MainContent, Provenance, Version, digest, list_changes, merge, write_page,
};
use crate::document::Block;
use crate::mime::write::{Label, Top, message};
use crate::{Progress, Result};

/// What differs between two archives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Comparison<'a> {
    /// In the order of the page.
    pub changes: Vec<Change>,
    /// How many more lie outside the main content, if only that was compared.
    pub outside: Option<usize>,
    /// The first archive, and the second.
    pub sources: [Provenance; 2],
    /// The text of both, in which [`Mark::Inserted`](crate::document::Mark::Inserted) and
    /// [`Mark::Removed`](crate::document::Mark::Removed) tell what only one has. The pictures of the first archive have the
    /// index of their part plus the number of parts in the second.
    pub blocks: Vec<Block>,
    archives: [&'a Archive; 2],
}

impl Archive {
    /// Says what has [changed](crate::compare) from this archive to `later`. Of the options it heeds `article`, `all`, `no_images` and `progress`.
    pub fn compare<'a>(
        &'a self,
        later: &'a Self,
        options: &ConvertOptions,
    ) -> Result<Comparison<'a>> {
        let (progress, first_old_part) = (&options.progress.uncounted(), later.parts().len());
        let options = &ConvertOptions { progress: progress.clone(), ..options.clone() };
        let (main, [old, new]) = std::thread::scope(|scope| {
            let readers = [(self, first_old_part), (later, 0)].map(|(archive, first_part)| {
                scope.spawn(move || crate::on_large_stack(|| archive.version(first_part, options))?)
            });
            // The choice of the main content holds a whole tree, so only one is made at a time.
            let main = [self, later].map(|archive| archive.main_content(options));
            (
                main,
                readers.map(|reader| {
                    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }),
            )
        });
        let ((mut old, old_source), (mut new, new_source), [old_main, new_main]) =
            (old?, new?, main);
        old.finish(old_main?);
        new.finish(new_main?);

        let mut pictures = HashMap::new();
        for (archive, version, first) in [(self, &old, first_old_part), (later, &new, 0)] {
            for part in version.pictures.iter().filter_map(|index| archive.part(*index)) {
                progress.advance(0)?;
                if let Entry::Vacant(entry) = pictures.entry(first + part.index()) {
                    entry.insert(digest(part.bytes()?));
                }
            }
        }
        let [mut blocks, mut outside] = merge(old, new, &pictures, progress)?;
        Ok(Comparison {
            changes: list_changes(&mut blocks),
            outside: options.article.then(|| list_changes(&mut outside).len()),
            sources: [old_source, new_source],
            blocks,
            archives: [self, later],
        })
    }

    fn main_content(&self, options: &ConvertOptions) -> Result<Option<MainContent>> {
        if !options.article {
            return Ok(None);
        }
        let mut main = MainContent::default();
        let report = self.read(OutputFormat::Json, options, &mut |block| {
            main.add(&block);
            Ok(())
        })?;
        Ok(report.choice.map(|_| main))
    }

    fn version(
        &self,
        first_part: usize,
        options: &ConvertOptions,
    ) -> Result<(Version, Provenance)> {
        let (mut version, whole) =
            (Version::new(first_part), ConvertOptions { article: false, ..options.clone() });
        let report = self.read(OutputFormat::Json, &whole, &mut |block| {
            version.add(block);
            Ok(())
        })?;
        let summary = self.summary()?;
        let source = Provenance {
            name: self
                .path
                .as_ref()
                .and_then(|path| Some(path.file_name()?.to_string_lossy().into())),
            url: summary.url,
            date: summary.date,
            sha256: self.sha256_with(&options.progress)?,
            warnings: report.with(self.warnings()).warnings,
        };
        Ok((version, source))
    }
}

impl Comparison<'_> {
    /// The comparison as an archive of its own: one page in Reader's type, with both sources above it. It can be shown and
    /// converted as any other, and [`Archive::save`] replaces neither of the two files.
    pub fn to_archive(&self, progress: &Progress) -> Result<Archive> {
        let [old, new] = self.archives;
        let name = new.title_with(progress)?.or(self.sources[1].name.clone());
        let title = &name.map_or("Changes".to_owned(), |name| format!("Changes: {name}"));
        let heading = Heading {
            title,
            sources: &self.sources,
            changes: self.changes.len(),
            outside: self.outside,
        };
        let mut bytes = Vec::new();
        let mut keep = |piece: &[u8]| {
            bytes.extend_from_slice(piece);
            progress.advance(0)
        };
        message(Top::default(), &mut keep, |parts| {
            let label = Label { media_type: "text/html", charset: "utf-8", ..Label::default() };
            let shown = parts.add(label, |out| {
                write_page(&heading, &self.blocks, &mut |html| out(html.as_bytes()))
            })?;
            for (index, part) in
                shown.into_iter().filter_map(|index| Some((index, self.part(index)?)))
            {
                let label = Label {
                    media_type: part.media_type(),
                    content_id: &index.to_string(),
                    ..Label::default()
                };
                parts.add(label, |out| out(&part.bytes()?))?;
            }
            Ok(())
        })?;
        let options = OpenOptions {
            limits: new.site.contents.limits,
            progress: progress.clone(),
            encoding: None,
        };
        let mut archive = options.index(Source::Memory(bytes), None)?;
        archive.files = self
            .archives
            .iter()
            .flat_map(|one| one.path.iter().chain(&one.files))
            .cloned()
            .collect();
        archive.mark = if new.mark.is_set() { new.mark.clone() } else { old.mark.clone() };
        Ok(archive)
    }

    fn part(&self, index: usize) -> Option<Part<'_>> {
        let [old, new] = self.archives;
        new.part(index).or_else(|| old.part(index - new.parts().len()))
    }
}
