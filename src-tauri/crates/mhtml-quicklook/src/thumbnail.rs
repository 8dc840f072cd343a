//! The class that the Finder asks for a thumbnail.

#![expect(unsafe_code, reason = "Quick Look is reached through Objective-C")]

use std::error::Error;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use block2::DynBlock;
use mhtml::PreviewOptions;
use objc2::define_class;
use objc2::rc::Retained;
use objc2_foundation::{NSError, NSURL};
use objc2_quick_look_thumbnailing::{
    QLFileThumbnailRequest, QLThumbnailProvider, QLThumbnailReply,
};

/// The system reads a picture after the reply and does not say when, so names are used in turns.
const MOST_FILES: u32 = 256;

define_class!(
    // SAFETY: QLThumbnailProvider is meant to be subclassed, and this class has no fields and no Drop.
    #[unsafe(super(QLThumbnailProvider))]
    // `Thumbnail.plist` names it as the principal class.
    #[name = "MHTMLThumbnailProvider"]
    pub struct Provider;

    impl Provider {
        #[unsafe(method(provideThumbnailForFileRequest:completionHandler:))]
        fn provide(
            &self,
            request: &QLFileThumbnailRequest,
            done: &DynBlock<dyn Fn(*mut QLThumbnailReply, *mut NSError)>,
        ) {
            // With no reply the file keeps its icon.
            let reply = reply_to(request);
            let reply = reply.as_ref().map_or(ptr::null(), Retained::as_ptr);
            done.call((reply.cast_mut(), ptr::null_mut()));
        }
    }
);

fn reply_to(request: &QLFileThumbnailRequest) -> Option<Retained<QLThumbnailReply>> {
    // SAFETY: these only read properties of the request.
    let (url, size, scale) = unsafe { (request.fileURL(), request.maximumSize(), request.scale()) };
    let picture = write(&url.to_file_path()?, (size.width.max(size.height) * scale) as u32).ok()?;
    let url = NSURL::from_file_path(picture)?;
    // SAFETY: any file URL may be given.
    Some(unsafe { QLThumbnailReply::replyWithImageFileURL(&url) })
}

/// In the sandbox the temporary folder is the extension's own.
fn write(archive: &Path, side: u32) -> Result<PathBuf, Box<dyn Error>> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let (archive, progress) = PreviewOptions::default().open(archive)?;
    let name = format!("{}-{}.png", std::process::id(), COUNT.fetch_add(1, Relaxed) % MOST_FILES);
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, mhtml_thumbnail::png(&archive, side, &progress)?)?;
    Ok(path)
}
