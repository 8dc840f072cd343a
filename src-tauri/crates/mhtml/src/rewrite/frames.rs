//! Frames, and the `<object>` and `<embed>` elements that stand for a frame or a picture.

use super::context::{Context, Usage};
use super::element::Verdict;
use super::inline::{data_url, read_data_url};
use super::tag::{Attribute, Tag};
use super::{Placement, frameset, html, office, to_string};
use crate::Result;
use crate::archive::{Category, Format};
use crate::resolve::{PART_SCHEME, address};
use crate::text::escape;

/// Chromium refuses to navigate to a URL of more than 2 MiB.
const LONGEST_FRAME_URL: usize = 2_000_000;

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
    let mut reference = address::clean(&reference);
    if let Some(part) = office::tab_strip(context, tag, &reference) {
        reference = format!("{PART_SCHEME}{part}").into();
    }
    // Chrome saves what a `srcdoc` frame had become as a part, and points `src` at it.
    let content = match tag.take("srcdoc").filter(|_| !reference.starts_with("cid:")) {
        Some(source) => embedded_page(context, &source)?,
        None => content_of(context, &reference)?,
    };
    // These would cut the frame off from the folder's files, and from Find.
    for name in ["src", "sandbox", "csp", "allow", "credentialless", "loading", "type", "code"] {
        tag.take(name);
    }
    let is_plugin = !matches!(tag.kind.as_str(), "iframe" | "frame");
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
            let page = format!("<body style=\"margin:0\"><img src=\"{}\">", escape(&url));
            settled.push(page_attribute(tag, rewritten(context, &page)?));
        }
        Content::Url(url) | Content::Picture(url) => settled.push(Attribute::new("src", url)),
        Content::Page(page) => settled.push(page_attribute(tag, page)),
    }
    if is_plugin {
        tag.rename("iframe");
        tag.set("frameborder", "0");
    }
    Ok(if is_plugin { Verdict::Replace } else { Verdict::Keep })
}

fn page_attribute(tag: &Tag, page: String) -> Attribute {
    match tag.kind.as_str() {
        "frame" => Attribute::new("src", data_url(Format::HTML, page.as_bytes())),
        _ => Attribute::new("srcdoc", page),
    }
}

fn content_of(context: &Context, reference: &str) -> Result<Content> {
    if reference.is_empty() || reference.starts_with('#') {
        return Ok(Content::Nothing);
    }
    if let Some(rest) = address::strip_prefix(reference, "data:") {
        return match read_data_url(reference) {
            _ if address::strip_prefix(rest, "image/").is_some() => {
                Ok(Content::Picture(format!("data:{rest}")))
            }
            Some((Some(format), source)) if format.is_page() => embedded_page(context, &source),
            Some((Some(format), text)) if format.is_text() => {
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
    let is_picture = format.category == Category::Image;
    Ok(match context.rewriter.policy.place(part, Usage::Frame) {
        Placement::Url(url) if is_picture => Content::Picture(url + &fragment),
        Placement::Url(url) => Content::Url(url + &fragment),
        Placement::Inline => match context.inline_bytes(part, false)? {
            Some(bytes) if is_picture => Content::Picture(data_url(format, &bytes)),
            Some(bytes) => inlined(format, &bytes, &fragment),
            None => Content::Nothing,
        },
        Placement::Omitted => Content::Nothing,
    })
}

/// A `data:` URL keeps the page's document mode, which `srcdoc` does not. But it has a length
/// limit, and an origin of its own from which links cannot aim at another frame.
fn inlined(format: Format, bytes: &[u8], fragment: &str) -> Content {
    let holds = |text: &str| memchr::memmem::find(bytes, text.as_bytes()).is_some();
    let aims_at_frames = holds("href=\"data:text/html");
    if format.is_page() && (aims_at_frames || bytes.len() > LONGEST_FRAME_URL / 4 * 3) {
        Content::Page(String::from_utf8_lossy(bytes).into_owned())
    } else {
        Content::Url(data_url(format, bytes) + fragment)
    }
}

fn embedded_page(context: &Context, source: &str) -> Result<Content> {
    rewritten(context, source).map(Content::Page)
}

fn rewritten(context: &Context, source: &str) -> Result<String> {
    to_string(|out| html::rewrite_document(&context.embedded()?, &mut |sink| sink(source), out))
}
