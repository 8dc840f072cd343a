//! WebKitGTK writes the PDF, and GTK's dialog sends one to a printer.

use std::ffi::{CString, c_char, c_int, c_uint};
use std::path::PathBuf;

use gtk::ffi::{GtkPageSetup, GtkPrintSettings, GtkWidget, GtkWindow};
use gtk::glib::ffi::{GDestroyNotify, GError, gboolean, gpointer};
use gtk::glib::translate::{ToGlibPtr, from_glib_full, from_glib_none};
use gtk::glib::{self, gobject_ffi};
use gtk::prelude::{Cast, DialogExt, WidgetExt, WidgetExtManual};
use gtk::{PageSetup, PaperSize, PrintPages, PrintSettings, Unit};
use tauri::WebviewWindow;
use webkit2gtk::{PrintOperation, PrintOperationExt};

use crate::platform::types::{PrintJob, Printed, Sheet};

/// `GTK_PRINT_CAPABILITY_GENERATE_PDF`, which leaves PDF as the only kind of file to print to.
const GENERATES_PDF: c_uint = 1 << 5;
/// A range of pages in the dialog may be open at its end.
const MOST_PAGES: i32 = 100_000;

// The gtk crate has no bindings for this part of GTK.
#[expect(unsafe_code)]
unsafe extern "C" {
    fn gtk_print_unix_dialog_new(title: *const c_char, parent: *mut GtkWindow) -> *mut GtkWidget;
    fn gtk_print_unix_dialog_set_settings(dialog: *mut GtkWidget, settings: *mut GtkPrintSettings);
    fn gtk_print_unix_dialog_set_manual_capabilities(dialog: *mut GtkWidget, capabilities: c_uint);
    fn gtk_print_unix_dialog_get_settings(dialog: *mut GtkWidget) -> *mut GtkPrintSettings;
    fn gtk_print_unix_dialog_get_page_setup(dialog: *mut GtkWidget) -> *mut GtkPageSetup;
    fn gtk_print_unix_dialog_get_selected_printer(dialog: *mut GtkWidget) -> gpointer;
    fn gtk_print_job_new(
        title: *const c_char,
        printer: gpointer,
        settings: *mut GtkPrintSettings,
        page: *mut GtkPageSetup,
    ) -> gpointer;
    fn gtk_print_job_set_source_file(
        job: gpointer,
        file: *const c_char,
        error: *mut *mut GError,
    ) -> gboolean;
    fn gtk_print_job_send(
        job: gpointer,
        done: unsafe extern "C" fn(gpointer, gpointer, *const GError),
        data: gpointer,
        free: GDestroyNotify,
    );
}

pub fn paper_size() -> [f64; 2] {
    let paper = PaperSize::new(None);
    [paper.width(Unit::Mm), paper.height(Unit::Mm)]
}

pub fn write_pdf(
    window: &WebviewWindow,
    path: PathBuf,
    sheet: Sheet,
    printed: Printed,
) -> tauri::Result<()> {
    window.with_webview(move |webview| {
        let (operation, settings, page) =
            (PrintOperation::new(&webview.inner()), PrintSettings::new(), PageSetup::new());
        // Landscape is a paper of its own, since WebKit would turn the text on an upright one.
        let paper = PaperSize::new_custom("own", "Own", sheet.size[0], sheet.size[1], Unit::Mm);
        page.set_paper_size(&paper);
        settings.set_paper_size(&paper);
        let setters = [
            PageSetup::set_top_margin,
            PageSetup::set_right_margin,
            PageSetup::set_bottom_margin,
            PageSetup::set_left_margin,
        ];
        setters.iter().for_each(|set| set(&page, sheet.margin, Unit::Mm));
        operation.set_page_setup(&page);
        let failed = printed.clone();
        operation.connect_failed(move |_, error| drop(failed.send(Err(error.to_string()))));
        operation.connect_finished(move |_| drop(printed.send(Ok(()))));
        // GTK finds its printer by the name that it has in the user's language.
        settings.set_printer(&glib::dgettext(Some("gtk30"), "Print to File"));
        settings.set("output-file-format", Some("pdf"));
        settings.set("output-uri", glib::filename_to_uri(path, None).ok().as_deref());
        operation.set_print_settings(&settings);
        operation.print();
    })
}

pub fn print(window: &WebviewWindow, job: PrintJob, printed: Printed) -> tauri::Result<()> {
    // The dialog runs an event loop, which must not stand inside the app's own handler.
    window.run_on_main_thread(move || {
        glib::idle_add_local_once(move || {
            if let Err(reason) = ask_and_send(&job, printed.clone()) {
                let _ = printed.send(Err(reason));
            }
        });
    })
}

/// GTK leaves the choice of pages to the program.
fn keep_chosen_pages(job: &PrintJob, settings: &PrintSettings) -> Result<(), String> {
    let ranges = settings.page_ranges();
    let is_chosen = |page: c_int| {
        ranges.iter().any(|range| page >= range.start() && (page <= range.end() || range.end() < 0))
    };
    match settings.print_pages() {
        PrintPages::Ranges => {
            (job.keep_pages)(&job.pdf, &Vec::from_iter((0..MOST_PAGES).map(is_chosen)))
        }
        _ => Ok(()),
    }
}

#[expect(unsafe_code)]
fn ask_and_send(job: &PrintJob, printed: Printed) -> Result<(), String> {
    let text = |bytes: &[u8]| CString::new(bytes).map_err(|error| error.to_string());
    let (name, file) = (text(job.name.as_bytes())?, text(job.pdf.as_os_str().as_encoded_bytes())?);
    let (parent, settings) =
        (job.parent.as_ref().and_then(|it| it.gtk_window().ok()), PrintSettings::new());
    let parent = parent.map(Cast::upcast::<gtk::Window>);
    settings.set("output-basename", Some(&job.name));
    // SAFETY: this is the main thread. Each pointer is to a live object of the type that GTK declares,
    // or null where GTK allows that. The dialog is not used once it is destroyed, the job holds its own
    // references, and `sent` takes back the box exactly once.
    unsafe {
        let raw = gtk_print_unix_dialog_new(c"Print".as_ptr(), parent.to_glib_none().0);
        let dialog: gtk::Dialog = from_glib_none(raw.cast::<gtk::ffi::GtkDialog>());
        gtk_print_unix_dialog_set_manual_capabilities(raw, GENERATES_PDF);
        gtk_print_unix_dialog_set_settings(raw, settings.to_glib_none().0);
        let is_wanted = dialog.run() == gtk::ResponseType::Ok;
        dialog.hide();
        let settings: PrintSettings = from_glib_full(gtk_print_unix_dialog_get_settings(raw));
        let (printer, page) = (
            gtk_print_unix_dialog_get_selected_printer(raw),
            gtk_print_unix_dialog_get_page_setup(raw),
        );
        let made = (is_wanted && !printer.is_null())
            .then(|| gtk_print_job_new(name.as_ptr(), printer, settings.to_glib_none().0, page));
        dialog.destroy();
        let Some(made) = made else {
            return printed.send(Ok(())).map_err(|error| error.to_string());
        };
        let mut outcome = keep_chosen_pages(job, &settings);
        if outcome.is_ok()
            && gtk_print_job_set_source_file(made, file.as_ptr(), std::ptr::null_mut()) == 0
        {
            outcome = Err("its pages cannot be read".to_owned());
        }
        match outcome {
            Ok(()) => gtk_print_job_send(made, sent, Box::into_raw(Box::new(printed)).cast(), None),
            Err(_) => gobject_ffi::g_object_unref(made.cast()),
        }
        outcome
    }
}

#[expect(unsafe_code)]
unsafe extern "C" fn sent(job: gpointer, printed: gpointer, error: *const GError) {
    // SAFETY: GTK calls this once, with the job and the box from `ask_and_send`, and an error or null.
    // The backend may still use the job, so our reference goes only once it has returned.
    unsafe {
        let error: Option<glib::Error> = from_glib_none(error);
        let _ = Box::from_raw(printed.cast::<Printed>())
            .send(error.map_or(Ok(()), |it| Err(it.to_string())));
        glib::idle_add_local_once(move || gobject_ffi::g_object_unref(job.cast()));
    }
}
