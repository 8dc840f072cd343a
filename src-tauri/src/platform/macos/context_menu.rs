//! WebKit's context menu would reload the window's page, or copy links in their inner form. It is
//! emptied as it opens, so that it does not show, and the app shows its own.

use std::cell::RefCell;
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

thread_local! {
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
        // SAFETY: the class is wry's subclass, which lacks this method, and a second call changes
        // nothing. The function has the types that the string names, which are those of NSView's method.
        unsafe {
            let method = std::mem::transmute::<WillOpenMenu, Imp>(will_open_menu);
            let class = std::ptr::from_ref(class).cast_mut();
            ffi::class_addMethod(class, sel!(willOpenMenu:withEvent:), method, c"v@:@@".as_ptr());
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
    let is_this = |view: Retained<WKWebView>| std::ptr::eq(&*view, webview);
    let tell = LISTENERS.with_borrow(|all| {
        all.iter()
            .find(|(view, _)| view.load().is_some_and(is_this))
            .map(|(_, tell)| Rc::clone(tell))
    });
    tell.inspect(|tell| tell(WebviewEvent::ContextMenu));
}
