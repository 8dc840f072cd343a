//! What the command line asks for.

use std::ffi::OsString;
use std::path::PathBuf;

use url::Url;

use crate::model::paper::Order;

#[derive(Debug, PartialEq)]
pub enum Launch {
    /// Absolute paths, since another process may be the one to open them.
    Open(Vec<PathBuf>),
    /// Makes a PDF with no window shown, for the `mhtml` command.
    Pdf {
        archives: Vec<PathBuf>,
        output: PathBuf,
        order: Order,
    },
    Print(&'static str),
}

impl Launch {
    pub fn from_arguments(arguments: impl Iterator<Item = OsString>) -> Self {
        let arguments: Vec<_> = arguments.collect();
        if let [flag, output, order, archives @ ..] = &arguments[..]
            && flag == "--pdf"
            && let Ok(order) = serde_json::from_slice(order.as_encoded_bytes())
        {
            let archives = archives.iter().map(PathBuf::from).collect();
            return Self::Pdf { archives, output: output.into(), order };
        }
        let mut paths = Vec::new();
        for argument in arguments {
            let path = match argument.to_str().unwrap_or_default() {
                "-h" | "--help" => {
                    return Self::Print("Usage: mhtml-viewer [FILE, FOLDER or file: URL]...");
                }
                "-V" | "--version" => {
                    return Self::Print(concat!("mhtml-viewer ", env!("CARGO_PKG_VERSION")));
                }
                // Finder adds a process serial number on a first launch.
                text if text == "--" || text.starts_with("-psn_") => continue,
                text => path_of_url(text).unwrap_or_else(|| PathBuf::from(&argument)),
            };
            paths.extend(std::path::absolute(path).ok());
        }
        Self::Open(paths)
    }
}

pub fn path_of_url(text: &str) -> Option<PathBuf> {
    Url::parse(text).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn paths_and_file_urls_become_absolute_paths() {
        let arguments = ["file:///a%20b/%C3%A9.mht", "-psn_0_1", "c:d.mht"].map(OsString::from);
        let relative = std::env::current_dir().unwrap().join("c:d.mht");
        let expected = Launch::Open(vec!["/a b/é.mht".into(), relative]);
        assert_eq!(Launch::from_arguments(arguments.into_iter()), expected);
    }
}
