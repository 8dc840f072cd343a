//! Printing through AppKit. wry's own call sets no margins, cannot save a file, and never says
//! when it is done.

use std::ffi::c_void;
use std::path::PathBuf;

use objc2::rc::Retained;
use objc2::runtime::{Bool, NSObject, ProtocolObject};
use objc2::{AnyThread, DefinedClass, MainThreadMarker, define_class, msg_send, sel};
use objc2_app_kit::{NSPrintInfo, NSPrintJobSavingURL, NSPrintOperation, NSPrintSaveJob, NSWindow};
use objc2_foundation::{NSSize, NSString, NSURL};
use objc2_pdf_kit::{PDFDocument, PDFPrintScalingMode};
use objc2_web_kit::WKWebView;
use tauri::WebviewWindow;

use crate::platform::types::{PrintJob, Printed, Sheet};

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

define_class!(
    // SAFETY: NSObject has no rules for subclasses, and this one does not implement Drop.
    #[unsafe(super(NSObject))]
    #[ivars = (Printed, Option<Retained<PDFDocument>>)]
    struct Delegate;

    impl Delegate {
        // SAFETY: this is the signature that `runOperationModalForWindow` calls.
        #[unsafe(method(printOperationDidRun:success:contextInfo:))]
        fn did_run(&self, _: &NSPrintOperation, has_worked: Bool, own: *mut c_void) {
            let (printed, shown_in_dialog) = self.ivars();
            // A dialog that is cancelled reports no success either.
            let is_fine = has_worked.as_bool() || shown_in_dialog.is_some();
            let _ = printed.send(if is_fine { Ok(()) } else { Err("the PDF was not written".to_owned()) });
            // SAFETY: `run` has put its one reference to this object here, and this is called once.
            let own = unsafe { Retained::from_raw(own.cast::<Self>()) };
            own.map(Retained::autorelease_ptr);
        }
    }
);

pub fn paper_size() -> [f64; 2] {
    let size = NSPrintInfo::sharedPrintInfo().paperSize();
    [size.width.min(size.height), size.width.max(size.height)]
        .map(|side| side / POINTS_PER_MILLIMETRE)
}

pub fn write_pdf(
    window: &WebviewWindow,
    path: PathBuf,
    sheet: Sheet,
    printed: Printed,
) -> tauri::Result<()> {
    window.with_webview(move |platform| {
        let Some(url) = NSURL::from_file_path(&path) else {
            return drop(printed.send(Err("the PDF has no place".to_owned())));
        };
        // SAFETY: Tauri hands over the live webview on the main thread.
        let webview = unsafe { &*platform.inner().cast::<WKWebView>() };
        let (info, [width, height]) =
            (NSPrintInfo::new(), sheet.size.map(|side| side * POINTS_PER_MILLIMETRE));
        // AppKit takes a size that is wider than high for landscape.
        info.setPaperSize(NSSize::new(width, height));
        let setters = [
            NSPrintInfo::setTopMargin,
            NSPrintInfo::setRightMargin,
            NSPrintInfo::setBottomMargin,
            NSPrintInfo::setLeftMargin,
        ];
        setters.iter().for_each(|set| set(&info, sheet.margin * POINTS_PER_MILLIMETRE));
        // SAFETY: both constants are AppKit's, and a URL is what that key takes. The newest of these
        // methods is there from macOS 13.3, which the app needs.
        let operation = unsafe {
            info.setJobDisposition(NSPrintSaveJob);
            info.dictionary().setObject_forKey(&url, ProtocolObject::from_ref(NSPrintJobSavingURL));
            webview.configuration().preferences().setShouldPrintBackgrounds(true);
            webview.printOperationWithPrintInfo(&info)
        };
        // Without a frame the pages come out blank.
        operation.view().inspect(|view| view.setFrame(webview.bounds()));
        run(&operation, platform.ns_window(), printed, None);
    })
}

pub fn print(window: &WebviewWindow, job: PrintJob, printed: Printed) -> tauri::Result<()> {
    window.with_webview(move |platform| {
        // SAFETY: the URL is a file's, and the marker shows that this is the main thread.
        let made = NSURL::from_file_path(&job.pdf).zip(MainThreadMarker::new()).and_then(
            |(url, main)| unsafe {
                let (pdf, info) = (
                    PDFDocument::initWithURL(PDFDocument::alloc(), &url)?,
                    NSPrintInfo::sharedPrintInfo(),
                );
                let fitted = PDFPrintScalingMode::PageScaleDownToFit;
                Some((
                    pdf.printOperationForPrintInfo_scalingMode_autoRotate(
                        Some(&info),
                        fitted,
                        true,
                        main,
                    )?,
                    pdf,
                ))
            },
        );
        let Some((operation, pdf)) = made else {
            return drop(printed.send(Err("its pages cannot be read".to_owned())));
        };
        operation.setJobTitle(Some(&NSString::from_str(&job.name)));
        let parent = job.parent.and_then(|parent| parent.ns_window().ok());
        run(&operation, parent.unwrap_or(platform.ns_window()), printed, Some(pdf));
    })
}

/// There is a dialog if there is a `pdf`, which has to live until that has closed.
fn run(
    operation: &NSPrintOperation,
    window: *mut c_void,
    printed: Printed,
    pdf: Option<Retained<PDFDocument>>,
) {
    operation.setShowsPrintPanel(pdf.is_some());
    operation.setShowsProgressPanel(pdf.is_some());
    // SAFETY: `init` is NSObject's. Tauri has just handed over the window, and the sheet keeps it alive.
    // The delegate has the method that is named, and lives until that has run.
    unsafe {
        let delegate: Retained<Delegate> =
            msg_send![super(Delegate::alloc().set_ivars((printed, pdf))), init];
        operation.runOperationModalForWindow_delegate_didRunSelector_contextInfo(
            &*window.cast::<NSWindow>(),
            Some(&delegate),
            Some(sel!(printOperationDidRun:success:contextInfo:)),
            Retained::into_raw(delegate.clone()).cast(),
        );
    }
}
