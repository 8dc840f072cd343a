//! The class that Quick Look asks for a preview.

#![expect(unsafe_code, reason = "Quick Look is reached through Objective-C")]

use std::path::{Path, PathBuf};
use std::ptr::{self, NonNull};

use block2::{DynBlock, RcBlock};
use mhtml::{PreviewAttachment, PreviewOptions};
use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol};
use objc2::{AnyThread, define_class};
use objc2_foundation::{NSData, NSDictionary, NSError, NSSize, NSString, NSUTF8StringEncoding};
use objc2_quick_look_ui::{
    QLFilePreviewRequest, QLPreviewProvider, QLPreviewReply, QLPreviewReplyAttachment,
    QLPreviewingController,
};
use objc2_uniform_type_identifiers::{UTType, UTTypeData, UTTypeHTML};

/// The size that the Finder's window starts at, in points.
const SIZE: NSSize = NSSize::new(1100.0, 800.0);

define_class!(
    // SAFETY: QLPreviewProvider is meant to be subclassed, and this class has no fields and no Drop.
    #[unsafe(super(QLPreviewProvider, NSObject))]
    // `Preview.plist` names it as the principal class.
    #[name = "MHTMLPreviewProvider"]
    pub struct Provider;

    // SAFETY: NSObject implements all of this protocol.
    unsafe impl NSObjectProtocol for Provider {}

    // SAFETY: every method of the protocol is optional, and this one has the declared signature.
    unsafe impl QLPreviewingController for Provider {
        #[unsafe(method(providePreviewForFileRequest:completionHandler:))]
        fn provide(
            &self,
            request: &QLFilePreviewRequest,
            done: &DynBlock<dyn Fn(*mut QLPreviewReply, *mut NSError)>,
        ) {
            // SAFETY: this only reads a property of the request.
            let url = unsafe { request.fileURL() };
            let reply = reply_for(url.to_file_path().unwrap_or_default());
            done.call((Retained::as_ptr(&reply).cast_mut(), ptr::null_mut()));
        }
    }
);

/// Quick Look opens its window at once, and calls the block for the content when it wants that.
fn reply_for(path: PathBuf) -> Retained<QLPreviewReply> {
    let make = RcBlock::new(move |reply: NonNull<QLPreviewReply>, _: *mut *mut NSError| {
        // SAFETY: Quick Look hands over the reply that it is filling, which lives for this call.
        Retained::autorelease_return(fill(unsafe { reply.as_ref() }, &path))
    });
    // SAFETY: the type is a constant of the system's. The block is copied, owns only a path, may be
    // called on any thread, and returns data that is never null.
    unsafe {
        QLPreviewReply::initWithDataOfContentType_contentSize_dataCreationBlock(
            QLPreviewReply::alloc(),
            UTTypeHTML,
            SIZE,
            &make,
        )
    }
}

fn fill(reply: &QLPreviewReply, path: &Path) -> Retained<NSData> {
    let preview = mhtml::preview(path, &PreviewOptions::default());
    let (ids, attachments): (Vec<_>, Vec<_>) = preview
        .attachments
        .into_iter()
        .map(|one| (NSString::from_str(&one.id), attachment(one)))
        .unzip();
    let ids: Vec<&NSString> = ids.iter().map(|id| &**id).collect();
    // SAFETY: these two properties are meant to be set from inside the block.
    unsafe {
        reply.setStringEncoding(NSUTF8StringEncoding);
        reply.setAttachments(&NSDictionary::from_retained_objects(&ids, &attachments));
    }
    NSData::from_vec(preview.html.into_bytes())
}

fn attachment(one: PreviewAttachment) -> Retained<QLPreviewReplyAttachment> {
    let known = UTType::typeWithMIMEType(&NSString::from_str(one.media_type));
    // SAFETY: the fallback is a constant of the system's, and any data may go with any type.
    unsafe {
        QLPreviewReplyAttachment::initWithData_contentType(
            QLPreviewReplyAttachment::alloc(),
            &NSData::from_vec(one.bytes),
            known.as_deref().unwrap_or(UTTypeData),
        )
    }
}
