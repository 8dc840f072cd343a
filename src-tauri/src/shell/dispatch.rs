//! Carries out an [`Action`], wherever it came from.

use std::cmp::Ordering;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use mhtml::{Category, Filter, OutputFormat};

use super::action::Action;
use super::view::Notice;
use super::viewer::Viewer;
use super::{comparing, dialogs, exporting, navigation, printing};
use crate::model::sync::lock;
use crate::model::{Extent, Output, Shown, manual, siblings, wording};
use crate::platform;

const ZOOM_STEPS: [f64; 11] = [0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0, 2.5, 3.0];

/// `label` is the window concerned. On macOS there may be none.
pub fn perform(viewer: &Arc<Viewer>, label: Option<&str>, action: Action) {
    let model = &viewer.model;
    match (action, label) {
        (Action::Open | Action::OpenFolder, None) => {
            model.ask_in_new_window(action == Action::OpenFolder)
        }
        (Action::OpenFolder, Some(label)) => {
            let model = Arc::clone(model);
            dialogs::pick_collection(viewer, label, move |path| model.open([path]));
        }
        (Action::Open, _) => {
            let model = Arc::clone(model);
            dialogs::pick_archives(viewer, label, "Open Web Archive", move |paths| {
                model.open(paths)
            });
        }
        (Action::OpenRecent(at), _) => {
            model.open(model.recent().into_iter().nth(at).map(|recent| recent.path))
        }
        (Action::ClearRecent, _) => {
            let paths: Vec<_> = model.recent().into_iter().map(|recent| recent.path).collect();
            viewer.on_main_thread(move |_| platform::forget_recent(&paths));
            model.clear_recent();
        }
        (Action::Help, _) => match manual::install() {
            Ok(path) => model.open([path]),
            Err(error) => viewer.say(
                label.unwrap_or_default(),
                format!("The manual could not be opened: {error}."),
            ),
        },
        (Action::ToggleMarginText, _) => model.settings().update(|it| it.margin_text ^= true),
        (Action::ToggleNotesInExports, _) => _ = model.exports_notes.fetch_xor(true, Relaxed),
        (Action::Quit, _) => viewer.app().iter().for_each(|app| app.exit(0)),
        (_, Some(label)) => perform_in_window(viewer, label, action),
        (_, None) => {}
    }
}

fn perform_in_window(viewer: &Arc<Viewer>, label: &str, action: Action) {
    let (model, window, document) =
        (&viewer.model, viewer.window(label), viewer.model.document(label));
    let edit = |command| window.iter().for_each(|window| platform::edit(window, command));
    let export = |output| exporting::export(viewer, label, output);
    let shown = document.as_ref().map_or(Shown::Page, |open| Shown::of_file(&open.shown_file()));
    let view = Extent { shown, has_notes: model.exports_notes.load(Relaxed) };
    match action {
        _ if document.as_ref().is_some_and(|open| action.is_wrong_for(open)) => {}
        // The window's page knows the order of a collection's list.
        Action::NextArchive | Action::PreviousArchive if model.collection(label).is_some() => {
            viewer.notify(label, &Notice::Act { action });
        }
        Action::ForgetFolder => forget_folder(viewer, label),
        Action::NextArchive => step(viewer, label, Ordering::Greater),
        Action::PreviousArchive => step(viewer, label, Ordering::Less),
        Action::SetEncoding(encoding) => {
            model.replace(label, document.map(|open| (open.source.path.clone(), encoding)))
        }
        Action::Reload => model.reload(label, false),
        Action::ToggleWholeComparison => model.reload(label, true),
        Action::Compare => comparing::compare(viewer, label),
        Action::CleanCopy => model.start_cleaning(label),
        Action::OpenInNewWindow => model.open_selection(label),
        Action::CancelOpening => model.replace(label, None),
        Action::RevealArchive => {
            document
                .iter()
                .for_each(|open| navigation::reveal(viewer, label, open.source.path.clone()));
        }
        Action::Close => window.iter().for_each(|window| drop(window.close())),

        Action::ExportFolder => export(Output::Folder(Filter::all())),
        Action::ExportImages => export(Output::Folder(Filter::only(Category::Image))),
        Action::ExportHtml => export(Output::File(OutputFormat::Html, view)),
        Action::ExportMhtml => export(Output::File(OutputFormat::Mhtml, view)),
        Action::ExportText => export(Output::File(OutputFormat::Text, view)),
        Action::ExportMarkdown => export(Output::File(OutputFormat::Markdown, view)),
        Action::ExportWorkbook => export(Output::File(OutputFormat::Xlsx, view)),
        Action::ExportBook => export(Output::File(OutputFormat::Epub, view)),
        Action::ExportNotes => export(Output::Notes),
        Action::ExportPdf => exporting::pdf(viewer, label),
        Action::CancelExport => exporting::cancel(viewer, label),
        Action::RevealExport => exporting::reveal(viewer, label),
        Action::Print => printing::print(viewer, label),

        Action::OpenOriginal => {
            let url = document.and_then(|open| open.summary()?.url.clone());
            url.iter().for_each(|url| navigation::open_outside(viewer, label, url));
        }
        Action::ConfirmLink => {
            let url = model.with_slot(label, |slot| slot.pending_link.take()).flatten();
            url.iter().for_each(|url| navigation::open_outside(viewer, label, url));
        }
        Action::ZoomIn => {
            zoom(viewer, label, |now| ZOOM_STEPS.into_iter().find(|step| *step > now))
        }
        Action::ZoomOut => {
            zoom(viewer, label, |now| ZOOM_STEPS.into_iter().rfind(|step| *step < now))
        }
        Action::ActualSize => zoom(viewer, label, |_| Some(1.0)),
        Action::Copy if platform::copy_in_sheet() => {}
        Action::Cut => edit("Cut"),
        Action::Paste => edit("Paste"),
        Action::SelectAll => edit("SelectAll"),
        _ => viewer.notify(label, &Notice::Act { action }),
    }
}

/// On macOS the first look into a folder waits for the user's consent, so this has its own thread.
fn step(viewer: &Arc<Viewer>, label: &str, side: Ordering) {
    // Quick steps must each start from where the one before has led.
    static STEPPING: Mutex<()> = Mutex::new(());
    let (viewer, label) = (Arc::clone(viewer), label.to_owned());
    std::thread::spawn(move || {
        let _stepping = lock(&STEPPING);
        let Some(document) = viewer.model.document(&label) else { return };
        let end = if side == Ordering::Greater { "last" } else { "first" };
        match siblings::neighbour(&document.source.path, side) {
            Ok(Some(path)) => viewer.model.replace(&label, Some((path, None))),
            Ok(None) => viewer.say(&label, format!("This is the {end} archive in its folder.")),
            Err(error) => viewer.say(&label, siblings::refusal(&error)),
        }
    });
}

fn forget_folder(viewer: &Arc<Viewer>, label: &str) {
    let (told, own_label) = (Arc::clone(viewer), label.to_owned());
    viewer.model.forget_folder(label, move |outcome| {
        told.say(
            &own_label,
            match outcome {
                Ok(()) => {
                    "The folder’s search index was deleted. Its files are as they were.".to_owned()
                }
                Err(error) => wording::as_sentence(&error.to_string()),
            },
        );
    });
}

fn zoom(viewer: &Viewer, label: &str, next: impl FnOnce(f64) -> Option<f64>) {
    let Some(document) = viewer.model.document(label).filter(|open| open.files().is_some()) else {
        return;
    };
    if let Some(zoom) = next(document.zoom()) {
        viewer.model.remember(&document, |memory| memory.zoom = Some(zoom));
        viewer.model.note_change(label);
    }
}
