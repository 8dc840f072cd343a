//! All that a user can ask for, whether by menu, key or button.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Open,
    /// By its place in the list.
    OpenRecent(usize),
    ClearRecent,
    NextArchive,
    PreviousArchive,
    /// By its place in [`ENCODINGS`]; `None` is automatic.
    SetEncoding(Option<usize>),
    CancelOpening,
    Close,
    Quit,

    ExportFolder,
    ExportHtml,
    ExportText,
    ExportMarkdown,
    ExportWorkbook,
    ExportImages,
    CancelExport,
    RevealExport,
    Print,

    OpenOriginal,
    /// Opens the outside link that the user was just asked about.
    ConfirmLink,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Cut,
    Copy,
    Paste,
    SelectAll,

    // The rest are carried out by the window's page.
    CopyAddress,
    Find,
    FindNext,
    FindPrevious,
    Back,
    Forward,
    TogglePanel,
    ShowInfo,
    ShowParts,
    ShowHealth,
}

/// What View > Text Encoding offers: the name in the menu, and the WHATWG label.
pub const ENCODINGS: [(&str, &str); 18] = [
    ("Unicode (UTF-8)", "utf-8"),
    ("Western (Windows-1252)", "windows-1252"),
    ("Central European (Windows-1250)", "windows-1250"),
    ("Central European (ISO 8859-2)", "iso-8859-2"),
    ("Cyrillic (Windows-1251)", "windows-1251"),
    ("Cyrillic (KOI8-R)", "koi8-r"),
    ("Greek (Windows-1253)", "windows-1253"),
    ("Turkish (Windows-1254)", "windows-1254"),
    ("Hebrew (Windows-1255)", "windows-1255"),
    ("Arabic (Windows-1256)", "windows-1256"),
    ("Baltic (Windows-1257)", "windows-1257"),
    ("Vietnamese (Windows-1258)", "windows-1258"),
    ("Thai (Windows-874)", "windows-874"),
    ("Japanese (Shift JIS)", "shift_jis"),
    ("Japanese (EUC-JP)", "euc-jp"),
    ("Korean (EUC-KR)", "euc-kr"),
    ("Simplified Chinese (GB 18030)", "gb18030"),
    ("Traditional Chinese (Big5)", "big5"),
];

const IS_MAC: bool = cfg!(target_os = "macos");

/// The keys, for the menu and for the page, which has to act on them itself on Windows.
pub const SHORTCUTS: [(Action, &str); 20] = [
    (Action::Open, "CmdOrCtrl+KeyO"),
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
    (Action::Back, if IS_MAC { "CmdOrCtrl+BracketLeft" } else { "Alt+ArrowLeft" }),
    (Action::Forward, if IS_MAC { "CmdOrCtrl+BracketRight" } else { "Alt+ArrowRight" }),
    (Action::NextArchive, "Alt+ArrowDown"),
    (Action::PreviousArchive, "Alt+ArrowUp"),
];

impl Action {
    pub fn shortcut(self) -> Option<&'static str> {
        match self {
            // The page needs no help with these four.
            Self::Cut => Some("CmdOrCtrl+KeyX"),
            Self::Copy => Some("CmdOrCtrl+KeyC"),
            Self::Paste => Some("CmdOrCtrl+KeyV"),
            Self::SelectAll => Some("CmdOrCtrl+KeyA"),
            _ => SHORTCUTS.iter().find(|(action, _)| *action == self).map(|(_, keys)| *keys),
        }
    }

    /// Whether it makes sense only while an archive is open.
    pub fn needs_archive(self) -> bool {
        use Action::*;
        !matches!(
            self,
            Open | OpenRecent(_)
                | ClearRecent
                | NextArchive
                | PreviousArchive
                | Close
                | Quit
                | Cut
                | Copy
                | Paste
                | SelectAll
        )
    }
}
