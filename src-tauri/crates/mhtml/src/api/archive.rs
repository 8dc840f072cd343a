//! Opening an archive, and finding and unpacking its parts.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::Encoding;
use rayon::prelude::*;

use super::{Part, PartInfo};
use crate::archive::{Contents, PARTS_PER_THREAD};
use crate::base::source::Source;
use crate::base::text::encoding_for_label;
use crate::disk::{DownloadMark, ensure_outside};
use crate::privacy::{self, Privacy};
use crate::reading::About;
use crate::resolve::{Target, address};
use crate::site::Site;
use crate::{
    Error, Health, Limits, Progress, Result, UnpackOptions, Unpacked, Warning, pack, unwrap,
};

/// How an [`Archive`] is opened.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// Bounds on what the archive may cost, now and in every export.
    pub limits: Limits,
    /// A label such as `shift_jis` or `cp932`, used for every text part that has no BOM.
    pub encoding: Option<String>,
    /// For watching and cancelling the opening.
    pub progress: Progress,
}

impl OpenOptions {
    /// Opens a file. It stays open, and is never changed. A ZIP file with one archive in it, a gzip
    /// file and the saves that are not MHTML are unpacked into a temporary file first. An HTML file is read with
    /// the files that it uses from its [own folder](Self::page_folder).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Archive> {
        let path = path.as_ref();
        let source = self.source_at(path)?;
        // This path says which file must not be replaced, also after the current folder has changed.
        self.index(source, Some(std::path::absolute(path).map_err(Error::Read)?))
    }

    /// The folder that a browser saved with the HTML file at `path`, such as `Ponds_files` beside `Ponds.html`.
    /// For a page of ScrapBook it is the one that the page lies in. Nothing outside it is ever read.
    pub fn page_folder(&self, path: impl AsRef<Path>) -> Result<Option<PathBuf>> {
        let path = std::path::absolute(path).map_err(Error::Read)?;
        let source = self.source_at(&path)?;
        let job =
            unwrap::Job { limits: &self.limits, progress: &self.progress, file_size: source.len() };
        unwrap::folder_of(&source, &path, &job)
    }

    pub(super) fn source_at(&self, path: &Path) -> Result<Source> {
        if path.is_dir() {
            return Err(Error::Folder);
        }
        let file = File::open(path).map_err(Error::Read)?;
        let can_seek = file.metadata().map_err(Error::Read)?.is_file();
        if can_seek { Source::from_file(file) } else { self.spool(file) }
    }

    /// Opens an archive that is in memory.
    pub fn open_bytes(&self, bytes: impl Into<Vec<u8>>) -> Result<Archive> {
        self.index(Source::Memory(bytes.into()), None)
    }

    /// Opens a stream, such as standard input, by way of a temporary file.
    pub fn open_reader(&self, reader: impl Read) -> Result<Archive> {
        self.index(self.spool(reader)?, None)
    }

    fn spool(&self, mut reader: impl Read) -> Result<Source> {
        let start = unwrap::read_start(&mut reader, &self.limits)?;
        Source::spool(start.as_slice().chain(reader), &self.limits, &self.progress)
    }

    /// Fails as opening would if [`encoding`](Self::encoding) names no encoding.
    pub fn validate(&self) -> Result<()> {
        self.forced_encoding().map(drop)
    }

    fn forced_encoding(&self) -> Result<Option<&'static Encoding>> {
        let for_label = |label: &String| {
            encoding_for_label(label).ok_or_else(|| Error::UnknownEncoding(label.clone()))
        };
        self.encoding.as_ref().map(for_label).transpose()
    }

    pub(super) fn index(&self, source: Source, path: Option<PathBuf>) -> Result<Archive> {
        let (Self { limits, progress, .. }, encoding) = (self, self.forced_encoding()?);
        let job = unwrap::Job { limits, progress, file_size: source.len() };
        let (input, files) = unwrap::unwrap(source, path.as_deref(), &job)?;
        let contents = Contents::read(input, *limits, encoding, progress)?;
        let mark = path.as_deref().map(DownloadMark::of).unwrap_or_default();
        Ok(Archive {
            site: Site::new(contents, progress)?,
            path,
            files,
            mark,
            about: OnceLock::new(),
            sha256: OnceLock::new(),
        })
    }
}

/// An open web archive: an index of its parts, whose bodies are read on demand.
///
/// It can be shared between threads.
#[derive(Debug)]
pub struct Archive {
    pub(crate) site: Site,
    pub(super) path: Option<PathBuf>,
    /// Those of the page's folder that are a part of it.
    pub(super) files: Vec<PathBuf>,
    pub(super) mark: DownloadMark,
    /// Who wrote the root page and when, once that has been asked for.
    pub(super) about: OnceLock<About>,
    pub(super) sha256: OnceLock<String>,
}

impl Archive {
    /// Opens a file with the default [`OpenOptions`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        OpenOptions::default().open(path)
    }

    /// Opens bytes with the default [`OpenOptions`].
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        OpenOptions::default().open_bytes(bytes)
    }

    /// Every part that has content, in the order of the file. There is at least one.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> + DoubleEndedIterator {
        (0..self.site.contents.len()).map(|index| Part::new(&self.site, index))
    }

    /// The part with this index, counted from 0.
    pub fn part(&self, index: usize) -> Option<Part<'_>> {
        (index < self.site.contents.len()).then(|| Part::new(&self.site, index))
    }

    /// The part that the archive opens on.
    pub fn root(&self) -> Part<'_> {
        Part::new(&self.site, self.site.contents.root)
    }

    /// The part that `url` names: a `Content-Location`, a `cid:` URL, or a reference as the root
    /// page would write it.
    pub fn find(&self, url: &str) -> Option<Part<'_>> {
        let Site { contents, resolver, .. } = &self.site;
        let origin = resolver.origin(contents, contents.root).ok()?;
        match resolver.resolve(contents, &origin, &address::clean(url)) {
            Target::Part { part, .. } => self.part(part),
            Target::SameDocument(_) => Some(self.root()),
            // A part of a nested multipart, which the root page cannot see.
            _ => self.parts().rev().find(|part| {
                part.location().as_deref() == Some(url)
                    || part.content_id().is_some_and(|id| url.strip_prefix("cid:") == Some(&id))
            }),
        }
    }

    /// [`Part::info`] for every part, worked out on all cores.
    pub fn list(&self) -> Result<Vec<PartInfo>> {
        let indices =
            (0..self.site.contents.len()).into_par_iter().with_min_len(PARTS_PER_THREAD / 4);
        indices.map(|index| Part::new(&self.site, index).info()).collect()
    }

    /// Writes the parts as files in `folder`, which is created if need be.
    ///
    /// Pages and style sheets point at each other's files, run no script and load nothing else.
    /// Files that are there already are kept: a clash gets a numeric suffix, and links follow it.
    /// On an error, all that this call has created is removed again.
    pub fn unpack(&self, folder: impl AsRef<Path>, options: &UnpackOptions) -> Result<Unpacked> {
        if options.clear {
            self.files.iter().try_for_each(|file| ensure_outside(file, folder.as_ref()))?;
        }
        let (mut unpacked, unread) =
            self.with_marker(options.notes, &options.progress, |marker| {
                pack::unpack(
                    &self.site,
                    folder.as_ref(),
                    self.path.as_deref(),
                    &self.mark,
                    marker,
                    options,
                )
            })?;
        unpacked.health.warnings.extend(unread);
        Ok(unpacked)
    }

    /// The first sign that the file is cut off or damaged, if there is one. It decodes the parts and
    /// looks into none, so it is much quicker than [`check`](Self::check), which may find more.
    pub fn damage(&self, progress: &Progress) -> Result<Option<Warning>> {
        let (contents, progress) = (&self.site.contents, &progress.uncounted());
        let (mut warnings, mut parts) = (contents.warnings(), 0..contents.len());
        loop {
            if let Some(damage) = warnings.into_iter().find(|warning| warning.damage) {
                return Ok(Some(damage));
            }
            let Some(part) = parts.next() else { return Ok(None) };
            warnings = if contents.format(part).is_text() {
                contents.stream_text(part, progress, &mut |_| Ok(()))?.warnings
            } else {
                Vec::from_iter(contents.stream_bytes(part, progress, &mut |_| Ok(()))?)
            };
        }
    }

    /// Reads every part, and reports what is missing, repaired or guessed. Nothing is written.
    pub fn check(&self) -> Result<Health> {
        self.check_with(&Progress::default())
    }

    /// Lists what the archive holds and its pages do not show. An empty list does not mean that it is safe to hand over.
    pub fn privacy(&self, progress: &Progress) -> Result<Privacy> {
        privacy::examine(&self.site, progress)
    }

    /// The same as [`check`](Self::check), for watching and cancelling.
    pub fn check_with(&self, progress: &Progress) -> Result<Health> {
        pack::check(&self.site, progress)
    }
}
