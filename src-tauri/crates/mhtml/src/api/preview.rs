//! A look at a file that takes little time and memory, whatever the file is.

use std::path::Path;
use std::time::Duration;

use super::{Archive, OpenOptions};
use crate::base::source::CHUNK;
use crate::{Preview, Progress, Result, unwrap};

/// Of a longer file only this much is read, which takes a fraction of a second.
const LONGEST_READ: u64 = 512 << 20;

/// The budget of a [`preview`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreviewOptions {
    /// Bytes of the page and its attachments together. Default: 24 MiB.
    pub max_size: u64,
    /// After this, what has been made is all that there is. Default: 3 seconds.
    pub max_time: Duration,
}

impl Default for PreviewOptions {
    fn default() -> Self {
        Self { max_size: 24 << 20, max_time: Duration::from_secs(3) }
    }
}

impl PreviewOptions {
    /// Opens a file as [`preview`] does, for another quick look: of a very long one only the first
    /// 512 MiB. The [`Progress`] is cancelled when the time is up.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<(Archive, Progress)> {
        open_start(path.as_ref(), self).map(|(archive, progress, _)| (archive, progress))
    }
}

/// Makes one page of a file, for Quick Look. It cannot fail: what is past the budget is left out
/// and the page says so, and a file that cannot be opened gives a page with the reason.
///
/// ```
/// let preview = mhtml::preview("no such file.mht", &Default::default());
/// assert!(preview.html.contains("There is no preview"));
/// ```
pub fn preview(path: impl AsRef<Path>, options: &PreviewOptions) -> Preview {
    try_preview(path.as_ref(), options).unwrap_or_else(|error| Preview::of_failure(&error))
}

fn try_preview(path: &Path, options: &PreviewOptions) -> Result<Preview> {
    let (archive, progress, is_start_only) = open_start(path, options)?;
    Preview::of(&archive.site, options.max_size, is_start_only, &progress)
}

/// Also says whether the file is longer than what was opened.
fn open_start(path: &Path, options: &PreviewOptions) -> Result<(Archive, Progress, bool)> {
    let progress = Progress::cancelled_after(options.max_time);
    let open = OpenOptions { progress, ..OpenOptions::default() };
    let mut source = open.source_at(path)?;
    // A wrapper cannot be read without its end.
    let is_wrapper = unwrap::is_wrapper(&source.head(&(0..source.len()), CHUNK)?);
    let is_start_only = !is_wrapper && source.cut(LONGEST_READ);
    Ok((open.index(source, std::path::absolute(path).ok())?, open.progress, is_start_only))
}
