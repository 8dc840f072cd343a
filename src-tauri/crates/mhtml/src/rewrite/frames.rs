//! Frames, and the `<object>` and `<embed>` elements that stand for a frame or a picture.

use super::collect::{to_bytes, to_string};
use super::context::Context;
use super::frameset;
use super::policy::{Placement, Usage};
use super::verdict::Verdict;
use crate::Result;
use crate::archive::{Category, Format};
use crate::base::text::escape;
use crate::markup::xml::to_html;
use crate::markup::{Attribute, Tag};
use crate::resolve::{PART_SCHEME, address, data_url_format, data_url_text};

/// Chromium refuses to navigate to a URL of more than 2 MiB.
const LONGEST_FRAME_URL: u64 = 2_000_000;
/// Lays a drawing out in a page as it would be in a frame of its own.
const DRAWING_STYLE: &str = "<style>html,body{height:100%;margin:0}body>svg{display:block}\
                             body>svg:not([height]){height:100%}</style>";

enum Content {
    Url(String),
    Picture(String),
    /// A page that has been rewritten, to go into `srcdoc`.
    Page(String),
    Nothing,
}

pub fn is_frame(kind: &str) -> bool {
    matches!(kind, "iframe" | "frame" | "object" | "embed" | "fencedframe" | "portal")
}

pub fn rewrite(context: &Context, tag: &mut Tag, settled: &mut Vec<Attribute>) -> Result<Verdict> {
    let reference = tag.take("data").or(tag.take("src")).unwrap_or_default();
    let reference = address::clean(&reference);
    // Chrome saves what a `srcdoc` frame had become as a part, and points `src` at it.
    let content = match tag.take("srcdoc") {
        Some(source) if !reference.starts_with("cid:") => embedded_page(context, &source)?,
        _ => content_of(context, &reference, &tag.kind)?,
    };
    // These would cut the frame off from the folder's files, and from Find.
    for name in ["src", "sandbox", "csp", "allow", "credentialless", "loading", "type", "code"] {
        tag.take(name);
    }
    let is_plugin = is_plugin(&tag.kind);
    if tag.kind == "frame" && context.rewriter.policy.inlines_frames() {
        frameset::to_cell(tag);
    }
    match content {
        Content::Nothing if is_plugin => return Ok(Verdict::Keep),
        Content::Nothing => {}
        Content::Picture(url) if is_plugin => {
            tag.rename("img");
            settled.push(Attribute::new("src", url));
            return Ok(Verdict::Replace);
        }
        Content::Picture(url) if url.starts_with("data:") => {
            let picture = format!("<body style=\"margin:0\"><img src=\"{}\">", escape(&url));
            let page = context.guard() + &picture;
            settled.push(page_attribute(context, tag, page));
        }
        Content::Url(url) | Content::Picture(url) => settled.push(Attribute::new("src", url)),
        Content::Page(page) => settled.push(page_attribute(context, tag, page)),
    }
    if is_plugin {
        tag.rename("iframe");
        tag.set("frameborder", "0");
    }
    Ok(if is_plugin { Verdict::Replace } else { Verdict::Keep })
}

fn is_plugin(kind: &str) -> bool {
    !matches!(kind, "iframe" | "frame")
}

fn page_attribute(context: &Context, tag: &Tag, page: String) -> Attribute {
    match tag.kind.as_str() {
        "frame" => Attribute::new("src", context.rewriter.data_url(Format::HTML, page.into())),
        _ => Attribute::new("srcdoc", page),
    }
}

fn content_of(context: &Context, reference: &str, kind: &str) -> Result<Content> {
    if reference.is_empty() || reference.starts_with('#') {
        return Ok(Content::Nothing);
    }
    if let Some(rest) = address::strip_prefix(reference, "data:") {
        if address::strip_prefix(rest, "image/").is_some() {
            let url = context.resource(&format!("data:{rest}"), Usage::Image)?;
            return Ok(url.map_or(Content::Nothing, Content::Picture));
        }
        return match data_url_format(reference).flatten().zip(data_url_text(reference)) {
            Some((format, source)) if format.is_page() => embedded_page(context, &source),
            Some((format, text)) if format.is_text() => {
                embedded_page(context, &format!("<pre>{}</pre>", escape(&text)))
            }
            _ => Ok(Content::Nothing),
        };
    }
    let Some((part, fragment)) = context.find_part(reference, Usage::Frame) else {
        return Ok(Content::Nothing);
    };
    let format = context.rewriter.contents.format(part);
    if !format.is_viewable() {
        let (part_url, extension) = (format!("{PART_SCHEME}{part}"), format.extension);
        return embedded_page(
            context,
            &format!("<a href=\"{part_url}\">Embedded .{extension} file</a>"),
        );
    }
    let (policy, is_picture) = (context.rewriter.policy, format.category == Category::Image);
    let lacks_csp = format == Format::SVG && !is_plugin(kind) && !policy.is_served_with_csp();
    let inlined_picture = || {
        let url = context.inline_url(part, false)?;
        Ok(url.map_or(Content::Nothing, |url| Content::Picture(url + &fragment)))
    };
    match context.place(part, Usage::Frame) {
        Placement::Omitted => Ok(Content::Nothing),
        // Only as a picture does a drawing heed a fragment, and only `<iframe>` has `srcdoc`.
        _ if lacks_csp && (kind == "frame" || !fragment.is_empty()) => inlined_picture(),
        _ if lacks_csp => drawing_as_page(context, part)?.map_or_else(inlined_picture, Ok),
        Placement::Url(url) if is_picture => Ok(Content::Picture(url + &fragment)),
        Placement::Url(url) => Ok(Content::Url(url + &fragment)),
        Placement::Inline if is_picture => inlined_picture(),
        Placement::Inline if format.is_page() => {
            let page = context.inline_bytes(part, false)?;
            Ok(page.map_or(Content::Nothing, |page| inlined_page(context, page, &fragment)))
        }
        Placement::Inline => {
            Ok(context.inline_url(part, false)?.map_or(Content::Nothing, Content::Url))
        }
    }
}

/// An SVG file can have no CSP of its own. Inside a page it is under one, and keeps its text and
/// links. `None` if it is not well formed.
fn drawing_as_page(context: &Context, part: usize) -> Result<Option<Content>> {
    let (svg, _) = context.rewriter.contents.read_text(part, context.rewriter.progress)?;
    let Some(page) = to_html(&svg).map(|page| page + DRAWING_STYLE) else { return Ok(None) };
    let rewritten =
        context.within(part, |inner| to_bytes(|out| inner.nested.page(inner, &page, out)))?;
    let as_page = |bytes: Vec<u8>| Content::Page(String::from_utf8_lossy(&bytes).into_owned());
    Ok(Some(rewritten.map_or(Content::Nothing, as_page)))
}

/// A `data:` URL keeps the page's document mode, which `srcdoc` does not. But it has a length
/// limit, and an origin of its own from which links cannot aim at another frame.
fn inlined_page(context: &Context, page: Vec<u8>, fragment: &str) -> Content {
    let rewriter = context.rewriter;
    let aims_at_frames = memchr::memmem::find(&page, b"href=\"data:text/html").is_some();
    if aims_at_frames || rewriter.deferred.final_len(&page) > LONGEST_FRAME_URL / 4 * 3 {
        Content::Page(String::from_utf8_lossy(&page).into_owned())
    } else {
        Content::Url(rewriter.data_url(Format::HTML, page) + fragment)
    }
}

fn embedded_page(context: &Context, source: &str) -> Result<Content> {
    let Some(inner) = context.embedded()? else { return Ok(Content::Nothing) };
    to_string(|out| inner.nested.page(&inner, source, out)).map(Content::Page)
}
