//! Right-clicks and pinches. WebKit's context menu would reload the window's page, or copy links in their
//! inner form, so it is emptied as it opens and the app shows its own. WebKit's own magnifying would
//! enlarge the bars too, so a pinch takes the app's steps of zoom.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use objc2::rc::{Retained, Weak};
use objc2::runtime::{AnyObject, Imp, Sel};
use objc2::{ffi, sel};
use objc2_app_kit::{NSEvent, NSMenu, NSUserInterfaceItemIdentification};
use objc2_web_kit::WKWebView;
use tauri::WebviewWindow;

use crate::platform::types::WebviewEvent;

type Listener = (Weak<WKWebView>, Rc<dyn Fn(WebviewEvent)>);
type WillOpenMenu = extern "C-unwind" fn(&WKWebView, Sel, &NSMenu, Option<&NSEvent>);
type Magnify = extern "C-unwind" fn(&WKWebView, Sel, &NSEvent);

/// How far the fingers move for one step of zoom, where 1 would double the size.
const PINCH_STEP: f64 = 0.15;

thread_local! {
    static PINCHED: Cell<f64> = const { Cell::new(0.0) };
    static LISTENERS: RefCell<Vec<Listener>> = const { RefCell::new(Vec::new()) };
}

pub fn harden(
    window: &WebviewWindow,
    tell: impl Fn(WebviewEvent) + Send + 'static,
) -> tauri::Result<()> {
    window.with_webview(move |platform| {
        // SAFETY: Tauri hands over the live webview on the main thread.
        let webview = unsafe { &*platform.inner().cast::<WKWebView>() };
        LISTENERS.with_borrow_mut(|all| {
            all.retain(|(view, _)| view.load().is_some());
            all.push((Weak::new(webview), Rc::new(tell)));
        });
        let class = AnyObject::class(webview);
        // SAFETY: the class is wry's subclass, which lacks these methods, and a second call changes
        // nothing. Each function has the types that its string names, which are those of NSView's method.
        unsafe {
            let method = std::mem::transmute::<WillOpenMenu, Imp>(will_open_menu);
            let class = std::ptr::from_ref(class).cast_mut();
            ffi::class_addMethod(class, sel!(willOpenMenu:withEvent:), method, c"v@:@@".as_ptr());
            let method = std::mem::transmute::<Magnify, Imp>(magnify);
            ffi::class_addMethod(class, sel!(magnifyWithEvent:), method, c"v@:@".as_ptr());
        }
    })
}

extern "C-unwind" fn will_open_menu(
    webview: &WKWebView,
    _: Sel,
    menu: &NSMenu,
    _: Option<&NSEvent>,
) {
    let is_for_field = menu.itemArray().iter().any(|item| {
        item.identifier().is_some_and(|name| name.to_string() == "WKMenuItemIdentifierPaste")
    });
    if is_for_field {
        return;
    }
    menu.removeAllItems();
    tell_of(webview, WebviewEvent::ContextMenu);
}

extern "C-unwind" fn magnify(webview: &WKWebView, _: Sel, event: &NSEvent) {
    let pinched = PINCHED.take() + event.magnification();
    if pinched.abs() < PINCH_STEP {
        return PINCHED.set(pinched);
    }
    tell_of(webview, if pinched > 0.0 { WebviewEvent::ZoomIn } else { WebviewEvent::ZoomOut });
}

fn tell_of(webview: &WKWebView, event: WebviewEvent) {
    let is_this = |view: Retained<WKWebView>| std::ptr::eq(&*view, webview);
    let tell = LISTENERS.with_borrow(|all| {
        all.iter()
            .find(|(view, _)| view.load().is_some_and(is_this))
            .map(|(_, tell)| Rc::clone(tell))
    });
    tell.inspect(|tell| tell(event));
}
