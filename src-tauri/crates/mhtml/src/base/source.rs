//! The archive's bytes, read by position. There is no memory map: a file that is cut while open
//! must give an error, and resident memory must not follow the file's size.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::time::SystemTime;

use memchr::memmem::Finder;

use crate::{Error, Limits, Progress, Result};

/// Byte positions in a [`Source`].
pub type Span = Range<u64>;

/// Receives a stream of bytes, piece by piece.
pub type ByteSink<'a> = dyn FnMut(&[u8]) -> Result<()> + 'a;

/// Small enough to stay in the processor's cache between reading and decoding.
pub const CHUNK: usize = 64 << 10;

#[derive(Debug)]
pub enum Source {
    Memory(Vec<u8>),
    /// `stamp` is the size and the time that the file had when it was opened.
    File {
        file: File,
        len: u64,
        stamp: (u64, Option<SystemTime>),
    },
}

impl Source {
    /// Copies a stream that cannot seek into a temporary file that has no name.
    pub fn spool(mut reader: impl Read, limits: &Limits, progress: &Progress) -> Result<Self> {
        Self::collect(|sink| {
            let mut buffer = vec![0; CHUNK];
            let mut total = 0;
            loop {
                let count = match reader.read(&mut buffer) {
                    Ok(0) => return Ok(()),
                    Ok(count) => count,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
                    Err(error) => return Err(Error::Read(error)),
                };
                total += count as u64;
                limits.check_file_size(total)?;
                progress.advance(0)?;
                sink(&buffer[..count])?;
            }
        })
    }

    /// A source of whatever `produce` writes.
    pub fn collect(produce: impl FnOnce(&mut ByteSink) -> Result<()>) -> Result<Self> {
        let failed = |error| Error::write(std::env::temp_dir())(error);
        let mut file = tempfile::tempfile().map_err(failed)?;
        produce(&mut |bytes| file.write_all(bytes).map_err(failed))?;
        Self::from_file(file)
    }

    /// A regular file that is no link. `None` if it is something else, or cannot be read.
    pub fn of_regular_file(path: &Path) -> Option<Self> {
        let mut options = File::options();
        // A link or a pipe could be put in its place at the last moment.
        #[cfg(any(target_os = "macos", target_os = "linux"))]
        {
            use rustix::fs::OFlags;
            use std::os::unix::fs::OpenOptionsExt;
            options.custom_flags((OFlags::NOFOLLOW | OFlags::NONBLOCK).bits().cast_signed());
        }
        if !path.symlink_metadata().ok()?.is_file() {
            return None;
        }
        let file = options.read(true).open(path).ok()?;
        file.metadata().ok()?.is_file().then(|| Self::from_file(file).ok())?
    }

    pub fn from_file(file: File) -> Result<Self> {
        let metadata = file.metadata().map_err(Error::Read)?;
        let len = metadata.len();
        Ok(Self::File { file, len, stamp: (len, metadata.modified().ok()) })
    }

    /// Ignores all after the first `most` bytes, and says whether there were any.
    pub fn cut(&mut self, most: u64) -> bool {
        let is_longer = self.len() > most;
        match self {
            Self::Memory(bytes) => bytes.truncate(most as usize),
            Self::File { len, .. } => *len = most.min(*len),
        }
        is_longer
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File { len, .. } => *len,
        }
    }

    /// The first `most` bytes of `span`, or all of it.
    pub fn head(&self, span: &Span, most: usize) -> Result<Vec<u8>> {
        let mut buffer = vec![0; span_len(span).min(most as u64) as usize];
        self.fill(span.start, &mut buffer)?;
        Ok(buffer)
    }

    /// Hands `span` to `sink` in pieces of at most [`CHUNK`] bytes.
    pub fn stream(&self, span: &Span, sink: &mut ByteSink) -> Result<()> {
        let mut buffer = vec![0; span_len(span).min(CHUNK as u64) as usize];
        for start in span.clone().step_by(CHUNK) {
            let piece = &mut buffer[..(span.end - start).min(CHUNK as u64) as usize];
            self.fill(start, piece)?;
            sink(piece)?;
        }
        self.ensure_unchanged()
    }

    /// Where `needle` next stands, from `start` on.
    pub fn find(&self, needle: &Finder, start: u64) -> Result<Option<u64>> {
        // Matches often lie close together, so the first looks are short.
        let (mut at, mut step) = (start, 512);
        while at < self.len() {
            let window = self.head(&(at..self.len()), step + needle.needle().len())?;
            if let Some(found) = needle.find(&window) {
                return Ok(Some(at + found as u64));
            }
            at += step as u64;
            step = CHUNK.min(2 * step);
        }
        Ok(None)
    }

    pub fn fill(&self, start: u64, buffer: &mut [u8]) -> Result<()> {
        match self {
            Self::Memory(bytes) => {
                let piece = bytes.get(start as usize..).and_then(|rest| rest.get(..buffer.len()));
                buffer.copy_from_slice(piece.ok_or(Error::Changed)?);
                Ok(())
            }
            Self::File { file, .. } => {
                read_exact_at(file, buffer, start).map_err(|error| match error.kind() {
                    io::ErrorKind::UnexpectedEof => Error::Changed,
                    _ => Error::Read(error),
                })
            }
        }
    }

    fn ensure_unchanged(&self) -> Result<()> {
        let Self::File { file, stamp, .. } = self else { return Ok(()) };
        let now = file.metadata().map_err(Error::Read)?;
        if (now.len(), now.modified().ok()) == *stamp { Ok(()) } else { Err(Error::Changed) }
    }
}

/// A [`Source`] for other libraries' readers. Its failures are an [`Error`] inside an `io::Error`.
pub struct Cursor<'a> {
    source: &'a Source,
    progress: &'a Progress,
    position: Cell<u64>,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a Source, progress: &'a Progress) -> Self {
        Self { source, progress, position: Cell::new(0) }
    }

    pub fn position(&self) -> u64 {
        self.position.get()
    }
}

impl Read for &Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.len().saturating_sub(self.position()).min(buffer.len() as u64);
        if count > 0 {
            let read = self.source.fill(self.position(), &mut buffer[..count as usize]);
            read.and_then(|()| self.progress.advance(count)).map_err(io::Error::other)?;
        }
        self.position.update(|position| position + count);
        Ok(count as usize)
    }
}

impl Seek for &Cursor<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.source.len().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position().checked_add_signed(offset),
        };
        self.position.set(position.ok_or(io::ErrorKind::UnexpectedEof)?);
        Ok(self.position())
    }
}

pub fn span_len(span: &Span) -> u64 {
    span.end.saturating_sub(span.start)
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], start: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, start)
}

#[cfg(windows)]
fn read_exact_at(file: &File, buffer: &mut [u8], start: u64) -> io::Result<()> {
    use std::os::windows::fs::FileExt;
    let mut filled = 0;
    while filled < buffer.len() {
        match file.seek_read(&mut buffer[filled..], start + filled as u64)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => filled += count,
        }
    }
    Ok(())
}
