//! The name of the folder that a browser saves beside a page.

use lol_html::{Settings, element};
use percent_encoding::percent_decode_str;

use super::html::Html;
use crate::Result;

/// What browsers and Office add to the page's name, in their languages. The last is Word's on a Mac.
const ENDINGS: [&str; 24] = [
    "_files",
    ".files",
    "-dateien",
    "_fichiers",
    "_archivos",
    "_arquivos",
    "_ficheiros",
    "_file",
    "_bestanden",
    "-filer",
    "_filer",
    "_tiedostot",
    "_pliki",
    "_soubory",
    "_elemei",
    "_dosyalar",
    "_datoteke",
    "_fitxers",
    "_failid",
    "_fails",
    "_bylos",
    "_fajlovi",
    "_fitxategiak",
    ".fld",
];
/// The elements that load a file. A link alone does not make a folder the page's own.
const LOADERS: &str = "link[href], [src], [background], [poster], object[data]";

/// The name of the page that a folder was saved with, and the ending after it. `None` for any other folder.
pub fn split(name: &str) -> Option<(&str, &str)> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, own) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        (own.eq_ignore_ascii_case(ending) && !stem.is_empty()).then_some((stem, own))
    })
}

/// The folder beside itself that `page` loads files from. Of several it is the one that is named after
/// `own_stem`, or else the first, since the page may have been renamed.
pub fn named_by(page: &Html, own_stem: &str) -> Result<Option<String>> {
    let mut found = None;
    page.scan(Settings::new().append_element_content_handler(element!(LOADERS, |tag| {
        for name in ["src", "href", "background", "poster", "data"] {
            let Some(folder) = tag.get_attribute(name).and_then(|value| folder_in(&value, page))
            else {
                continue;
            };
            if split(&folder).is_some_and(|(stem, _)| stem == own_stem) {
                found = Some(folder);
                return Err("found".into());
            }
            found.get_or_insert(folder);
        }
        Ok(())
    })))?;
    Ok(found)
}

fn folder_in(reference: &str, page: &Html) -> Option<String> {
    let (first, _) = reference.trim().trim_start_matches("./").split_once('/')?;
    let first = htmlize::unescape_attribute(first);
    let bytes: Vec<u8> = percent_decode_str(&first).collect();
    let name = String::from_utf8(bytes)
        .unwrap_or_else(|raw| page.encoding.decode(raw.as_bytes()).0.into());
    // With one of these the name would be a path, a drive or a stream.
    (split(&name).is_some() && !name.contains(['/', '\\', ':', '\0'])).then_some(name)
}
