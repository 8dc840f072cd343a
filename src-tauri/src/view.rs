//! What crosses to the window's page. `ui/types.d.ts` is generated from these types.

use mhtml::{Header, Health, PartInfo, Stats, Summary};
use serde::Serialize;

use crate::action::Action;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WindowState {
    pub document: Option<DocumentView>,
    pub export: Option<ExportView>,
    pub zoom: f64,
    pub panel_width: f64,
    pub panel_open: bool,
    /// The file names of the recent archives.
    pub recent: Vec<String>,
    pub shortcuts: Vec<(Action, &'static str)>,
    /// `macos`, `linux` or `windows`.
    pub system: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DocumentView {
    pub id: u64,
    pub file_name: String,
    pub phase: Phase,
    pub page: Option<PageView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Phase {
    Indexing,
    Unpacking,
    Ready,
    Failed { message: String },
}

/// What is known as soon as the archive is indexed.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageView {
    pub summary: Summary,
    /// The URL under which the unpacked files are served. It ends in `/`.
    pub prefix: String,
    /// Laying the page out would freeze the window, so the user has to ask for it.
    pub is_too_big: bool,
    /// Laying it out takes a moment, during which its start is shown.
    pub is_long: bool,
    pub can_open_original: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub parts: Vec<PartInfo>,
    pub stats: Stats,
    pub health: Health,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PartDetails {
    pub headers: Vec<Header>,
    /// The start of a text part's source.
    pub text: Option<String>,
    pub is_text_cut: bool,
    pub charset_origin: Option<&'static str>,
    pub is_too_big: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportView {
    /// Tells one export from the next.
    pub id: u64,
    pub name: String,
    pub phase: ExportPhase,
}

#[derive(Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum ExportPhase {
    Running,
    Done,
    Cancelled,
    Failed { message: String },
}

/// Fractions from 0 to 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProgressView {
    pub opening: f64,
    pub export: f64,
}

/// What the app tells the page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Notice {
    /// The [`WindowState`] is new.
    Changed,
    Act {
        action: Action,
    },
    Dragging {
        is_over: bool,
    },
    OutsideLink {
        url: String,
        can_open: bool,
    },
    PartLink {
        index: usize,
        file_name: String,
        is_page: bool,
        frame: Option<String>,
        fragment: Option<String>,
    },
    Problem {
        message: String,
    },
}

/// Why a command has no answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum CommandError {
    /// The window has moved on to another archive.
    Outdated,
    Failed {
        message: String,
    },
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    use super::*;

    macro_rules! declarations {
        ($config:expr; $($name:ty),*) => { [$(format!("export {}\n", <$name>::decl($config))),*].concat() };
    }

    /// `make types` writes the file anew.
    #[test]
    fn the_ui_has_the_current_types() {
        let config = Config::new().with_large_int("number");
        let types = declarations!(&config;
            WindowState, DocumentView, Phase, PageView, Report, PartDetails, ExportView, ExportPhase,
            ProgressView, Notice, CommandError, Action, Summary, Header, PartInfo, Stats, Health,
            mhtml::ArchiveKind, mhtml::Category, mhtml::CategoryStats, mhtml::CharsetOrigin,
            mhtml::Missing, mhtml::OfficeData, mhtml::OfficePart, mhtml::TextPart, mhtml::Warning,
            mhtml::WarningKind
        );
        let lines: Vec<_> = types.lines().map(str::trim_end).collect();
        let expected =
            format!("// Generated from the Rust types by `make types`.\n{}\n", lines.join("\n"));
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/types.d.ts");
        if std::env::var_os("WRITE_TYPES").is_some() {
            std::fs::write(path, &expected).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}
