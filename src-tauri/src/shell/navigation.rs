//! Where a window may go: its own page, and its own archive. Nothing else opens unasked.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use mhtml::Category;
use mhtml::viewer::ViewerLink;
use url::Url;

use super::origin;
use super::view::Notice;
use super::viewer::Viewer;
use crate::platform;

pub fn allows(viewer: &Viewer, label: &str, url: &Url) -> bool {
    if url.as_str() == origin::ui_url()
        || matches!((url.scheme(), url.path()), ("about", "blank" | "srcdoc"))
    {
        return true;
    }
    let document = viewer.model.document(label);
    let Some(document) =
        document.filter(|open| url.as_str().starts_with(&origin::archive_prefix(open.id)))
    else {
        return false;
    };
    let notice = match ViewerLink::parse(url.as_str()) {
        None => return true,
        Some(ViewerLink::Outside(url)) => {
            let can_open = may_open(&url);
            viewer.model.with_slot(label, |slot| slot.pending_link = can_open.then(|| url.clone()));
            Some(Notice::OutsideLink { url, can_open })
        }
        Some(ViewerLink::Part { index, frame, fragment, .. }) => document
            .archive()
            .and_then(|archive| archive.part(index))
            .map(|part| Notice::PartLink {
                index,
                file_name: part.file_name().to_owned(),
                is_page: part.category() == Category::Page,
                frame,
                fragment,
            }),
        Some(_) => None,
    };
    notice.iter().for_each(|notice| viewer.notify(label, notice));
    false
}

/// Whether an address may be handed to the default browser or mail program.
pub fn may_open(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https" | "mailto"))
}

pub fn open_outside(viewer: &Arc<Viewer>, label: &str, url: &str) {
    let Some(url) = Url::parse(url).ok().filter(|url| may_open(url.as_str())) else { return };
    launch(viewer, label, "The link", move || open::that_detached(url.as_str()));
}

pub fn reveal(viewer: &Arc<Viewer>, label: &str, path: PathBuf) {
    launch(viewer, label, "The file manager", move || platform::reveal(&path));
}

/// Starting another program waits for its launcher, which the window must not.
fn launch(
    viewer: &Arc<Viewer>,
    label: &str,
    what: &'static str,
    start: impl FnOnce() -> io::Result<()> + Send + 'static,
) {
    let (viewer, label) = (Arc::clone(viewer), label.to_owned());
    std::thread::spawn(move || {
        if let Err(error) = start() {
            viewer.say(&label, format!("{what} could not be opened: {error}."));
        }
    });
}
