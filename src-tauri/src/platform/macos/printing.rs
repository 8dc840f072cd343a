//! Printing through AppKit. wry's own call sets no margins, cannot save a file, and never says
//! when it is done.

use std::ffi::c_void;

use objc2::rc::Retained;
use objc2::runtime::{Bool, NSObject, ProtocolObject};
use objc2::{AnyThread, DefinedClass, define_class, msg_send, sel};
use objc2_app_kit::{NSPrintInfo, NSPrintJobSavingURL, NSPrintOperation, NSPrintSaveJob, NSWindow};
use objc2_foundation::{NSCopying, NSString, NSURL};
use objc2_web_kit::WKWebView;
use tauri::WebviewWindow;

use crate::platform::types::{MARGIN, Paper, Printed};

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;

define_class!(
    // SAFETY: NSObject has no rules for subclasses, and this one does not implement Drop.
    #[unsafe(super(NSObject))]
    #[ivars = (Printed, bool)]
    struct Delegate;

    impl Delegate {
        // SAFETY: this is the signature that `runOperationModalForWindow` calls.
        #[unsafe(method(printOperationDidRun:success:contextInfo:))]
        fn did_run(&self, _: &NSPrintOperation, has_worked: Bool, own: *mut c_void) {
            let (printed, has_dialog) = self.ivars();
            // A dialog that is cancelled reports no success either.
            let is_fine = has_worked.as_bool() || *has_dialog;
            let _ = printed.send(if is_fine { Ok(()) } else { Err("the PDF was not written".to_owned()) });
            // SAFETY: `print` has put its one reference to this object here, and this is called once.
            let own = unsafe { Retained::from_raw(own.cast::<Self>()) };
            own.map(Retained::autorelease_ptr);
        }
    }
);

pub fn print(window: &WebviewWindow, paper: Paper, printed: Printed) -> tauri::Result<()> {
    window.with_webview(move |platform| {
        // SAFETY: Tauri hands over the live webview and its window on the main thread.
        let (webview, own_window) =
            unsafe { (&*platform.inner().cast::<WKWebView>(), platform.ns_window()) };
        let info = NSPrintInfo::sharedPrintInfo().copy();
        let setters = [
            NSPrintInfo::setTopMargin,
            NSPrintInfo::setRightMargin,
            NSPrintInfo::setBottomMargin,
            NSPrintInfo::setLeftMargin,
        ];
        setters.iter().for_each(|set| set(&info, MARGIN * POINTS_PER_MILLIMETRE));
        if let Paper::File(path) = &paper
            && let Some(url) = NSURL::from_file_path(path)
        {
            // SAFETY: both constants are AppKit's, and a URL is what that key takes.
            unsafe {
                info.setJobDisposition(NSPrintSaveJob);
                info.dictionary()
                    .setObject_forKey(&url, ProtocolObject::from_ref(NSPrintJobSavingURL));
            }
        }
        // SAFETY: the method is there from macOS 11, and the app needs 13.
        let operation = unsafe { webview.printOperationWithPrintInfo(&info) };
        // Without a frame the pages come out blank.
        operation.view().inspect(|view| view.setFrame(webview.bounds()));
        let (has_dialog, mut parent_window) = (matches!(paper, Paper::Dialog { .. }), own_window);
        operation.setShowsPrintPanel(has_dialog);
        operation.setShowsProgressPanel(has_dialog);
        if let Paper::Dialog { parent, name } = paper {
            operation.setJobTitle(Some(&NSString::from_str(&name)));
            parent_window = parent.and_then(|parent| parent.ns_window().ok()).unwrap_or(own_window);
        }
        // SAFETY: `init` is NSObject's. The window is alive during this call, and the sheet keeps it so.
        // The delegate has the method that is named, and lives until that has run.
        unsafe {
            let delegate: Retained<Delegate> =
                msg_send![super(Delegate::alloc().set_ivars((printed, has_dialog))), init];
            operation.runOperationModalForWindow_delegate_didRunSelector_contextInfo(
                &*parent_window.cast::<NSWindow>(),
                Some(&delegate),
                Some(sel!(printOperationDidRun:success:contextInfo:)),
                Retained::into_raw(delegate.clone()).cast(),
            );
        }
    })
}
