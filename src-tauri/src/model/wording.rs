//! The library's errors and warnings as sentences for the window.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use mhtml::{Error, Warning};

/// So many warnings are spelled out in one message.
const MOST_WARNINGS: usize = 3;

pub fn sentence(error: &Error, settings_file: &Path) -> String {
    let text = match error {
        Error::Read(cause) if cause.kind() == ErrorKind::NotFound => {
            "the file is no longer there".to_owned()
        }
        Error::Read(cause) if cause.kind() == ErrorKind::PermissionDenied => {
            "you do not have permission to read the file".to_owned()
        }
        Error::Write { path, source, .. } => {
            let place = path.parent().unwrap_or(path).display();
            match source.kind() {
                ErrorKind::StorageFull => format!("there is not enough space in {place}"),
                ErrorKind::PermissionDenied => {
                    format!("you do not have permission to write in {place}")
                }
                _ => error.to_string(),
            }
        }
        Error::Limit { limit, .. } => {
            format!(
                "{error}. To raise it, set “{}” under “limits” in {}",
                limit.setting(),
                settings_file.display()
            )
        }
        other => other.to_string(),
    };
    as_sentence(&text)
}

/// What the command would print, with a loss before a guess and each sentence once.
pub fn of_warnings(warnings: &[Warning]) -> Option<String> {
    let (losses, guesses): (Vec<_>, Vec<_>) = warnings.iter().partition(|warning| warning.damage);
    let mut seen = HashSet::new();
    let all = losses.into_iter().chain(guesses).map(|warning| warning.message.as_str());
    let sentences: Vec<_> = all.filter(|sentence| seen.insert(*sentence)).collect();
    let (said, others) = sentences.split_at(sentences.len().min(MOST_WARNINGS));
    match others.len() {
        _ if said.is_empty() => None,
        0 => Some(said.join(" ")),
        1 => Some(format!("{} There is 1 more warning.", said.join(" "))),
        more => Some(format!("{} There are {more} more warnings.", said.join(" "))),
    }
}

pub fn as_sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .chain(['.'])
        .collect()
}
