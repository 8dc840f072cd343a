//! What Spotlight is told about an archive.

use std::ops::ControlFlow;
use std::path::Path;

use mhtml::{Archive, PreviewOptions, Progress, Result, SearchIn};

/// Of a longer text, Spotlight gets the start.
const LONGEST_TEXT: usize = 8 << 20;

/// The types that Spotlight's attributes have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    /// A list with this one entry.
    List(String),
    /// Seconds since 1970.
    Time(i64),
}

/// What is known, under Spotlight's names. Text that is not read within the options' time is left out.
pub fn attributes(path: &Path, options: &PreviewOptions) -> Result<Vec<(&'static str, Value)>> {
    mhtml::on_large_stack(|| read(path, options))?
}

fn read(path: &Path, options: &PreviewOptions) -> Result<Vec<(&'static str, Value)>> {
    let (archive, progress) = options.open(path)?;
    let metadata = archive.metadata_with(&progress)?;
    let all = [
        ("kMDItemTitle", metadata.title.map(Value::Text)),
        ("kMDItemAuthors", metadata.author.map(Value::List)),
        ("kMDItemPublishers", metadata.site.map(Value::List)),
        ("kMDItemDescription", metadata.description.map(Value::Text)),
        ("kMDItemWhereFroms", metadata.url.map(Value::List)),
        ("kMDItemCreator", metadata.producer.map(Value::Text)),
        ("kMDItemContentCreationDate", metadata.timestamp.map(Value::Time)),
        ("kMDItemTextContent", Some(Value::Text(text_of(&archive, &progress)))),
    ];
    Ok(all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
}

/// The same text that the search of a folder covers.
fn text_of(archive: &Archive, progress: &Progress) -> String {
    let mut text = String::new();
    // There is nobody to tell of a failure, and the words before it are still worth finding.
    let _ = archive.for_each_line_with(SearchIn::ReadableText, progress, |_, _, line| {
        let fitting = line.floor_char_boundary(LONGEST_TEXT.saturating_sub(text.len() + 1));
        text.extend([&line[..fitting], "\n"]);
        let has_room = fitting == line.len() && text.len() < LONGEST_TEXT;
        if has_room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    text
}
