//! Two archives as one that shows what has changed.

use std::path::Path;
use std::time::UNIX_EPOCH;

use mhtml::{Archive, ConvertOptions, Error, OpenOptions};
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ComparisonView {
    pub changes: usize,
    /// How many more lie outside the main content. `None` while all of the text is compared.
    pub outside: Option<usize>,
}

/// The older save comes first, whichever way they are given.
pub fn open(
    paths: [&Path; 2],
    is_whole: bool,
    options: &OpenOptions,
) -> mhtml::Result<(Archive, ComparisonView)> {
    let [one, other] = paths.map(|path| open_one(path, options));
    let mut both = [one?, other?];
    both.sort_by_key(|(time, _)| *time);
    let mut reading = ConvertOptions::default();
    (reading.article, reading.progress) = (!is_whole, options.progress.clone());
    let comparison = both[0].1.compare(&both[1].1, &reading)?;
    let view = ComparisonView { changes: comparison.changes.len(), outside: comparison.outside };
    Ok((comparison.to_archive(&options.progress)?, view))
}

/// With the time of its save, or else that of its file.
fn open_one(path: &Path, options: &OpenOptions) -> mhtml::Result<(Option<i64>, Archive)> {
    let archive = options.open(path).map_err(|error| match error {
        Error::Cancelled | Error::Limit { .. } => error,
        _ => Error::Read(std::io::Error::other(format!(
            "“{}”: {error}",
            path.file_name().unwrap_or_default().display()
        ))),
    })?;
    let written = || {
        Some(
            path.metadata()
                .ok()?
                .modified()
                .ok()?
                .duration_since(UNIX_EPOCH)
                .ok()?
                .as_secs()
                .cast_signed(),
        )
    };
    Ok((archive.summary()?.timestamp.or_else(written), archive))
}
