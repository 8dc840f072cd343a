//! What crosses to the window's page. `ui/types.d.ts` and `ui/constants.js` are generated from here.

use mhtml::Summary;
use serde::{Deserialize, Serialize};

use super::action::Action;
use crate::model::{CleaningView, CollectionView, ComparisonView, ExportView, Phase, Place};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WindowState {
    pub document: Option<DocumentView>,
    pub collection: Option<CollectionView>,
    pub export: Option<ExportView>,
    pub zoom: f64,
    pub panel_width: f64,
    pub panel_open: bool,
    pub reader_size: f64,
    pub reader_width: f64,
    pub recent: Vec<RecentView>,
    pub shortcuts: Vec<(Action, &'static str)>,
    /// `macos`, `linux` or `windows`.
    pub system: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecentView {
    /// An archive's title, or else the name of the file or the folder.
    pub name: String,
    /// The name of the folder that it lies in.
    pub place: String,
    pub is_folder: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DocumentView {
    pub id: u64,
    pub file_name: String,
    pub phase: Phase,
    pub page: Option<PageView>,
    pub comparison: Option<ComparisonView>,
    /// Whether it is a clean copy, which may still be in the making.
    pub is_clean_copy: bool,
    pub cleaning: Option<CleaningView>,
    /// The file has been saved again since it was opened.
    pub is_outdated: bool,
    /// The webview died or hung on its page, which is not tried again unasked.
    pub has_stalled: bool,
    /// It goes up whenever the notes change.
    pub notes_revision: u64,
}

/// What is known as soon as the archive is indexed.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageView {
    pub summary: Summary,
    /// The URL under which the unpacked files are served. It ends in `/`.
    pub prefix: String,
    pub can_open_original: bool,
    /// Where it was last read.
    pub place: Place,
}

/// A menu that the page asks for.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Popup {
    Page(Pointed),
    /// For those that are selected in a collection.
    Rows,
    Exports,
    /// The forms in which a clean copy is saved.
    CleanForms,
}

/// What is under the pointer when a context menu is asked for.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pointed {
    pub selection: bool,
    /// The selection lies in the archive's page.
    pub passage: bool,
    pub highlight: bool,
    pub link: bool,
    pub picture: bool,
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
    /// The user has asked for a context menu.
    ContextMenu,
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
    use crate::model::notes::{NoteEdit, NotePlace, NotesView, ShownText};
    use crate::model::{self, ExportPhase, PartDetails, Report};
    use mhtml::viewer::{PagePiece, ViewerLink};
    use mhtml::{Header, Health, PartInfo, Stats};

    macro_rules! declarations {
        ($config:expr; $($name:ty),*) => { [$(format!("export {}\n", <$name>::decl($config))),*].concat() };
    }

    /// `make generate` writes the files anew.
    #[test]
    fn the_ui_has_the_current_types() {
        let config = Config::new().with_large_int("number");
        let types = declarations!(&config;
            WindowState, DocumentView, Phase, PageView, Report, PartDetails, ExportView, ExportPhase,
            ProgressView, Notice, CommandError, Action, Summary, Header, PartInfo, Stats, Health,
            mhtml::ArchiveKind, mhtml::Category, mhtml::CategoryStats, mhtml::CharsetOrigin,
            mhtml::Missing, mhtml::OfficeData, mhtml::OfficePart, mhtml::TextPart, mhtml::Warning,
            mhtml::WarningKind, mhtml::document::Metadata, mhtml::Section, mhtml::SectionKind, mhtml::Quote, mhtml::QuoteMatch,
            Place, Pointed, Popup, RecentView, ComparisonView, model::ListChoice, model::Kin, model::Likeness, CollectionView, model::Row, model::RowChanges, model::Selected, model::CopyKind,
            mhtml::notes::Note, mhtml::notes::Colour, mhtml::notes::View, NotesView, NotePlace, ShownText, NoteEdit,
            CleaningView, model::CopyChange, mhtml::clean::Edit, mhtml::clean::Point,
            mhtml::privacy::Privacy, mhtml::privacy::Sought, mhtml::privacy::Finding, mhtml::privacy::FindingKind
        );
        let lines: Vec<_> = types.lines().map(str::trim_end).collect();
        let expected =
            format!("// Generated from the Rust types by `make generate`.\n{}\n", lines.join("\n"));
        assert_current("types.d.ts", &expected);

        let constants = [
            ("START_PAGE", model::START_PAGE),
            ("ARTICLE", model::ARTICLE),
            ("EVERYTHING", model::EVERYTHING),
            ("COVERS", crate::shell::origin::COVERS),
            ("RECENT_COVERS", crate::shell::origin::RECENT_COVERS),
            ("APP_LINK", ViewerLink::START),
            ("DEAD_END", ViewerLink::DEAD_END),
            ("PIECE_MARK", PagePiece::MARK),
            ("FOLD_PANEL", mhtml::viewer::FoldMark::PANEL),
            ("FOLD_SAVED", mhtml::viewer::FoldMark::SAVED),
            ("FOLD_CONTROL", mhtml::viewer::FoldMark::CONTROL),
            ("FOLD_STRIP", mhtml::viewer::FoldMark::STRIP),
            ("FOLD_MENU", mhtml::viewer::FoldMark::MENU),
            ("BOX_MARK", mhtml::clean::BOX_MARK),
            ("ADDED", mhtml::viewer::FoldMark::ADDED),
        ];
        let lines = constants.map(|(name, value)| format!("export const {name} = {value:?};\n"));
        let colour =
            |(name, value)| format!("  {}: {value:?},\n", format!("{name:?}").to_lowercase());
        let lines = [
            lines.concat(),
            format!("export const QUOTE_CONTEXT = {};\n", mhtml::Quote::CONTEXT),
            format!(
                "export const COLOURS = {{\n{}}};\n",
                mhtml::notes::Colour::ALL.map(colour).concat()
            ),
        ];
        assert_current(
            "constants.js",
            &format!("// Generated from the Rust by `make generate`.\n{}", lines.concat()),
        );

        let entry = |(c, letters): (char, &str)| format!("[{:#x}, {letters:?}]", u32::from(c));
        let entries: Vec<_> = mhtml_index::respellings().map(entry).collect();
        let rows: String =
            entries.chunks(7).map(|row| format!("  {},\n", row.join(", "))).collect();
        assert_current(
            "page/respellings.js",
            &format!(
                "// Generated from the folder's search by `make generate`.\n\n\
                 // biome-ignore format: It is a table.\n\
                 export const RESPELLINGS = new Map([\n{rows}]);\n"
            ),
        );
    }

    fn assert_current(name: &str, expected: &str) {
        let path = format!("{}/../ui/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("WRITE_TYPES").is_some() {
            std::fs::write(&path, expected).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}
