//! All that a user can ask for, whether by menu, key or button.

use serde::{Deserialize, Serialize};

use crate::model::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Open,
    OpenFolder,
    /// Closes the window's folder, and deletes its index.
    ForgetFolder,
    /// By its place in the list.
    OpenRecent(usize),
    ClearRecent,
    NextArchive,
    PreviousArchive,
    /// By its place in [`ENCODINGS`](crate::model::ENCODINGS); `None` is automatic.
    SetEncoding(Option<usize>),
    CancelOpening,
    Reload,
    RevealArchive,
    OpenInNewWindow,
    Compare,
    /// Changes a comparison between the main content and all of the text.
    ToggleWholeComparison,
    CleanCopy,
    Close,
    Quit,
    Help,

    ExportFolder,
    ExportHtml,
    ExportMhtml,
    ExportText,
    ExportMarkdown,
    ExportWorkbook,
    ExportPdf,
    ExportBook,
    ExportImages,
    ExportNotes,
    ToggleNotesInExports,
    CancelExport,
    RevealExport,
    Print,
    ToggleMarginText,

    OpenOriginal,
    /// Opens the outside link that the user was just asked about.
    ConfirmLink,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Cut,
    Paste,
    SelectAll,

    // The rest are carried out by the window's page.
    Copy,
    CopyAsMarkdown,
    CopyAsQuote,
    CopyAddress,
    CopyLink,
    OpenLink,
    CopyImage,
    SaveImage,
    ToggleReader,
    ToggleFloating,
    ToggleFolds,
    Find,
    FindNext,
    FindPrevious,
    Back,
    Forward,
    TogglePanel,
    ShowInfo,
    ShowParts,
    ShowHealth,
    ShowContents,
    ShowNotes,
    ShowPrivacy,
    SearchFolder,
    Rename,
    RenameToTitle,
    MoveToTrash,
    NextChange,
    PreviousChange,
    Undo,
    Redo,
    Highlight,
    AddNote,
    /// These two act on the highlight that the context menu was asked for.
    EditNote,
    RemoveHighlight,
}

const IS_MAC: bool = cfg!(target_os = "macos");

/// The keys, for the menu and for the page, which has to act on them itself on Windows.
pub const SHORTCUTS: [(Action, &str); 40] = [
    (Action::Open, "CmdOrCtrl+KeyO"),
    (Action::OpenFolder, "CmdOrCtrl+Shift+KeyO"),
    (Action::SearchFolder, "CmdOrCtrl+KeyK"),
    (Action::Rename, "F2"),
    (Action::Compare, "CmdOrCtrl+KeyD"),
    (Action::NextChange, "CmdOrCtrl+KeyJ"),
    (Action::PreviousChange, "CmdOrCtrl+Shift+KeyJ"),
    (Action::Close, "CmdOrCtrl+KeyW"),
    (Action::Quit, "CmdOrCtrl+KeyQ"),
    (Action::ExportFolder, "CmdOrCtrl+KeyE"),
    (Action::Print, "CmdOrCtrl+KeyP"),
    (Action::CopyAddress, "CmdOrCtrl+Shift+KeyC"),
    (Action::Find, "CmdOrCtrl+KeyF"),
    (Action::FindNext, "CmdOrCtrl+KeyG"),
    (Action::FindPrevious, "CmdOrCtrl+Shift+KeyG"),
    (Action::ZoomIn, "CmdOrCtrl+Equal"),
    (Action::ZoomOut, "CmdOrCtrl+Minus"),
    (Action::ActualSize, "CmdOrCtrl+Digit0"),
    (Action::TogglePanel, "CmdOrCtrl+KeyI"),
    (Action::ShowInfo, "CmdOrCtrl+Digit1"),
    (Action::ShowParts, "CmdOrCtrl+Digit2"),
    (Action::ShowHealth, "CmdOrCtrl+Digit3"),
    (Action::ShowContents, "CmdOrCtrl+Digit4"),
    (Action::ShowNotes, "CmdOrCtrl+Digit5"),
    (Action::ShowPrivacy, "CmdOrCtrl+Digit6"),
    (Action::Undo, "CmdOrCtrl+KeyZ"),
    (Action::Redo, "CmdOrCtrl+Shift+KeyZ"),
    // On a Mac these two are Preview's.
    (Action::Highlight, if IS_MAC { "Ctrl+Cmd+KeyH" } else { "CmdOrCtrl+Shift+KeyH" }),
    (Action::AddNote, if IS_MAC { "Ctrl+Cmd+KeyN" } else { "CmdOrCtrl+Shift+KeyN" }),
    (Action::CopyAsMarkdown, "CmdOrCtrl+Shift+KeyM"),
    (Action::CopyAsQuote, "CmdOrCtrl+Shift+KeyK"),
    (Action::ToggleReader, "CmdOrCtrl+Shift+KeyR"),
    (Action::ToggleFloating, "CmdOrCtrl+Shift+KeyF"),
    (Action::ToggleFolds, "CmdOrCtrl+Shift+KeyE"),
    (Action::Copy, "CmdOrCtrl+KeyC"),
    (Action::Back, if IS_MAC { "CmdOrCtrl+BracketLeft" } else { "Alt+ArrowLeft" }),
    (Action::Forward, if IS_MAC { "CmdOrCtrl+BracketRight" } else { "Alt+ArrowRight" }),
    // WKWebView takes ⌥ with an arrow for scrolling, before the menu sees it.
    (Action::NextArchive, if IS_MAC { "Alt+CmdOrCtrl+BracketRight" } else { "Alt+ArrowDown" }),
    (Action::PreviousArchive, if IS_MAC { "Alt+CmdOrCtrl+BracketLeft" } else { "Alt+ArrowUp" }),
    (Action::Help, if IS_MAC { "CmdOrCtrl+Shift+Slash" } else { "F1" }),
];

impl Action {
    pub fn shortcut(self) -> Option<&'static str> {
        match self {
            // The page needs no help with these three.
            Self::Cut => Some("CmdOrCtrl+KeyX"),
            Self::Paste => Some("CmdOrCtrl+KeyV"),
            Self::SelectAll => Some("CmdOrCtrl+KeyA"),
            _ => SHORTCUTS.iter().find(|(action, _)| *action == self).map(|(_, keys)| *keys),
        }
    }

    /// Whether it makes no sense for what this window shows. A comparison is not to be read as a page, which would run the
    /// words of both saves together. A clean copy is saved in its own three forms. Neither has a file for notes.
    pub fn is_wrong_for(self, document: &Document) -> bool {
        use Action::*;
        match self {
            ExportMhtml => document.is_comparison(),
            Compare | Rename | RenameToTitle | MoveToTrash => document.source.cleaning.is_some(),
            _ => document.is_made() && self.needs_own_file(),
        }
    }

    fn needs_own_file(self) -> bool {
        use Action::*;
        matches!(
            self,
            CleanCopy
                | ShowPrivacy
                | ExportFolder
                | ExportText
                | ExportMarkdown
                | ExportWorkbook
                | ExportBook
                | ExportImages
                | ExportNotes
                | SetEncoding(_)
                | ToggleReader
                | ToggleFloating
                | Highlight
                | AddNote
                | CopyAsMarkdown
                | CopyAsQuote
                | TogglePanel
                | ShowInfo
                | ShowParts
                | ShowHealth
                | ShowContents
                | ShowNotes
        )
    }

    /// Whether it makes sense only while an archive is open.
    pub fn needs_archive(self) -> bool {
        use Action::*;
        !matches!(
            self,
            Open | OpenFolder
                | OpenRecent(_)
                | ClearRecent
                | Quit
                | Help
                | ToggleMarginText
                | Undo
                | Redo
                | Cut
                | Copy
                | Paste
                | SelectAll
        )
    }
}
