//! The library's errors as sentences for the window.

use std::io::ErrorKind;
use std::path::Path;

use mhtml::Error;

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
