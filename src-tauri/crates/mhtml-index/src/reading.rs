//! Reads one file into its entry and its text.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use mhtml::{Application, Archive, ArchiveKind, OpenOptions, SearchIn, Summary};

use crate::entry::Entry;
use crate::files::{FoundFile, hash_of};
use crate::fingerprint::Fingerprint;

/// Thousands of printed pages. An archive's text is in memory while it is indexed.
const LONGEST_TEXT: usize = 16 << 20;

pub struct Record {
    pub id: u64,
    pub stamp: u64,
    /// `None` for a file that is no archive, which is only kept so that it is not read again.
    pub entry: Option<Entry>,
    pub text: String,
}

/// What a record of the file as it is now has as its stamp: if it was read, and if it was refused.
/// Other limits can only change a refusal.
pub fn stamps(file: &FoundFile, options: &OpenOptions) -> [u64; 2] {
    let read = hash_of((file.stamp, &options.encoding));
    [read, hash_of((read, format!("{:?}", options.limits)))]
}

/// `None` if the work was cancelled.
pub fn read(file: &FoundFile, folder: &Path, options: &OpenOptions) -> Option<Record> {
    let ([stamp, refused], mut entry, mut text) =
        (stamps(file, options), Entry::unread(file), String::new());
    let work = || {
        file.open(folder, options)
            .map(|opened| fill(&opened?, file, options, &mut entry, &mut text))
    };
    let stamp =
        match catch_unwind(AssertUnwindSafe(work)).unwrap_or(Some(Err(mhtml::Error::Panicked))) {
            None => return Some(Record { id: entry.id, stamp, entry: None, text: String::new() }),
            Some(Ok(())) => stamp,
            Some(Err(mhtml::Error::Cancelled)) => return None,
            Some(Err(error)) => {
                entry.problem = Some(cut(error.to_string(), 1000));
                // These can pass with no change to the file, so it is tried again next time.
                let may_pass = matches!(error, mhtml::Error::Read(_) | mhtml::Error::Write { .. });
                if may_pass && !file.is_placeholder { 0 } else { refused }
            }
        };
    text.truncate(text.trim_end().len());
    Some(Record { id: entry.id, stamp, entry: Some(entry), text })
}

fn fill(
    archive: &Archive,
    file: &FoundFile,
    options: &OpenOptions,
    entry: &mut Entry,
    text: &mut String,
) -> mhtml::Result<()> {
    let summary = archive.summary()?;
    entry.kind = Some(kind_of(&summary).to_owned());
    entry.title = archive.title_with(&options.progress)?.map(|title| cut(title, 500));
    entry.url = summary.url.map(|url| cut(url, 4000));
    (entry.date, entry.timestamp) = (summary.date.map(|date| cut(date, 100)), summary.timestamp);
    entry.cover = archive.cover().map(|part| part.index());
    entry.damage = archive.damage(&options.progress)?.map(|warning| warning.message);
    if file.has_notes {
        let notes = archive.notebook().read().all;
        entry.notes =
            notes.iter().filter(|note| note.passage.is_some() || !note.text.is_empty()).count();
        text.extend(notes.iter().flat_map(|note| note.text.lines()).flat_map(|line| [line, "\n"]));
    }
    let start = text.len();
    archive.for_each_line_with(SearchIn::ReadableText, &options.progress, |_, _, line| {
        let fitting = line.floor_char_boundary(LONGEST_TEXT.saturating_sub(text.len()));
        text.extend([&line[..fitting], "\n"]);
        if fitting == line.len() {
            return ControlFlow::Continue(());
        }
        entry.problem =
            Some(format!("only the first {} MiB of its text are searched", LONGEST_TEXT >> 20));
        ControlFlow::Break(())
    })?;
    // Texts that are cut may differ further on.
    let whole_text = if entry.problem.is_some() { "" } else { &text[start..] };
    entry.fingerprint = Fingerprint::new(
        &archive.sha256_with(&options.progress)?,
        file.size,
        entry.url.as_deref(),
        whole_text,
    );
    Ok(())
}

fn kind_of(summary: &Summary) -> &'static str {
    match summary.application {
        _ if summary.kind == ArchiveKind::Email => "E-mail",
        Some(Application::Word) => "Word",
        Some(Application::Excel) => "Excel",
        Some(Application::PowerPoint) => "PowerPoint",
        Some(Application::Publisher) => "Publisher",
        Some(Application::OneNote) => "OneNote",
        Some(Application::Confluence) => "Confluence",
        Some(Application::StepsRecorder) => "Steps Recorder",
        _ => "Web page",
    }
}

fn cut(mut text: String, most: usize) -> String {
    text.truncate(text.floor_char_boundary(most));
    text
}
