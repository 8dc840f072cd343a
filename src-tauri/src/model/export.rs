//! A window's latest export.

use std::path::PathBuf;

use mhtml::Progress;
use serde::Serialize;

use super::threads::next_id;

pub struct Export {
    pub view: ExportView,
    pub progress: Progress,
    pub path: PathBuf,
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

impl Export {
    pub fn new(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let view = ExportView { id: next_id(), name, phase: ExportPhase::Running };
        Self { view, progress: Progress::default(), path }
    }
}
