//! Exports in the background, one for each window at a time.

use std::sync::Arc;

use mhtml::Error;

use super::Workspace;
use crate::model::export::{Export, ExportPhase};
use crate::model::threads::on_own_threads;
use crate::model::wording;

impl Workspace {
    /// Starts an export, unless the window has one under way.
    pub fn export(
        self: &Arc<Self>,
        label: &str,
        export: Export,
        write: impl FnOnce(&Export) -> mhtml::Result<ExportPhase> + Send + 'static,
    ) -> bool {
        let has_started = self.with_slot(label, |slot| {
            let is_free =
                slot.export.as_ref().is_none_or(|other| other.view.phase != ExportPhase::Running);
            is_free.then(|| slot.export = Some(export.clone())).is_some()
        });
        if has_started != Some(true) {
            return false;
        }
        self.note_change(label);
        let (workspace, label) = (Arc::clone(self), label.to_owned());
        self.run_chore(move || {
            let phase = on_own_threads(|| write(&export)).unwrap_or_else(|error| match error {
                Error::Cancelled => ExportPhase::Cancelled,
                error => ExportPhase::Failed {
                    message: wording::sentence(&error, &workspace.settings().path),
                },
            });
            workspace.with_slot(&label, |slot| {
                slot.export.as_mut().map(|export| export.view.phase = phase)
            });
            workspace.note_change(&label);
        });
        true
    }
}
