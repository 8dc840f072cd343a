//! Carries out an [`Action`], wherever it came from.

use std::cmp::Ordering;
use std::sync::Arc;

use mhtml::{Category, Filter, OutputFormat};

use crate::action::Action;
use crate::view::Notice;
use crate::viewer::Viewer;
use crate::{dialogs, exporting, navigation, platform, printing, siblings};

const ZOOM_STEPS: [f64; 11] = [0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0, 2.5, 3.0];

/// `label` is the window concerned. On macOS there may be none.
pub fn perform(viewer: &Arc<Viewer>, label: Option<&str>, action: Action) {
    match (action, label) {
        (Action::Open, _) => {
            let opening = Arc::clone(viewer);
            dialogs::pick_archives(viewer, label, move |paths| opening.open(paths));
        }
        (Action::OpenRecent(at), _) => {
            viewer.open(viewer.settings.load().recent.get(at).map(Into::into))
        }
        (Action::ClearRecent, _) => {
            viewer.settings.update(|settings| settings.recent.clear());
            viewer.labels().iter().for_each(|label| viewer.refresh(label));
        }
        (Action::Quit, _) => viewer.app().iter().for_each(|app| app.exit(0)),
        (_, Some(label)) => perform_in_window(viewer, label, action),
        (_, None) => {}
    }
}

fn perform_in_window(viewer: &Arc<Viewer>, label: &str, action: Action) {
    let (window, document) = (viewer.window(label), viewer.document(label));
    match action {
        Action::NextArchive => step(viewer, label, Ordering::Greater),
        Action::PreviousArchive => step(viewer, label, Ordering::Less),
        Action::SetEncoding(encoding) => {
            viewer.replace(label, document.map(|open| (open.path.clone(), encoding)))
        }
        Action::CancelOpening => viewer.replace(label, None),
        Action::Close if printing::close_window_of(viewer, label) => {}
        Action::Close => drop(window.map(|window| window.close())),

        Action::ExportFolder => exporting::folder(viewer, label, Filter::all()),
        Action::ExportImages => exporting::folder(viewer, label, Filter::only(Category::Image)),
        Action::ExportHtml => exporting::file(viewer, label, OutputFormat::Html),
        Action::ExportText => exporting::file(viewer, label, OutputFormat::Text),
        Action::ExportMarkdown => exporting::file(viewer, label, OutputFormat::Markdown),
        Action::ExportWorkbook => exporting::file(viewer, label, OutputFormat::Xlsx),
        Action::CancelExport => exporting::cancel(viewer, label),
        Action::RevealExport => exporting::reveal(viewer, label),
        Action::Print => printing::print(viewer, label),

        Action::OpenOriginal => {
            let url = document.and_then(|open| open.page()?.summary.url.clone());
            url.iter().for_each(|url| navigation::open_outside(viewer, label, url));
        }
        Action::ConfirmLink => {
            let url = viewer.with_slot(label, |slot| slot.pending_link.take()).flatten();
            url.iter().for_each(|url| navigation::open_outside(viewer, label, url));
        }
        Action::ZoomIn => {
            zoom(viewer, label, |now| ZOOM_STEPS.into_iter().find(|step| *step > now))
        }
        Action::ZoomOut => {
            zoom(viewer, label, |now| ZOOM_STEPS.into_iter().rfind(|step| *step < now))
        }
        Action::ActualSize => zoom(viewer, label, |_| Some(1.0)),
        Action::Cut | Action::Copy | Action::Paste | Action::SelectAll => {
            window.iter().for_each(|window| platform::edit(window, action));
        }
        _ => viewer.notify(label, &Notice::Act { action }),
    }
}

fn step(viewer: &Arc<Viewer>, label: &str, side: Ordering) {
    let Some(document) = viewer.document(label) else { return };
    match siblings::neighbour(&document.path, side) {
        Some(path) => viewer.replace(label, Some((path, None))),
        None => {
            let end = if side == Ordering::Greater { "last" } else { "first" };
            viewer.notify(
                label,
                &Notice::Problem { message: format!("This is the {end} archive in its folder.") },
            );
        }
    }
}

fn zoom(viewer: &Arc<Viewer>, label: &str, next: impl FnOnce(f64) -> Option<f64>) {
    let wanted = viewer.with_slot(label, |slot| slot.zoom).and_then(next);
    if let Some((zoom, window)) = wanted.zip(viewer.window(label))
        && window.set_zoom(zoom).is_ok()
    {
        viewer.with_slot(label, |slot| slot.zoom = zoom);
        viewer.refresh(label);
    }
}
