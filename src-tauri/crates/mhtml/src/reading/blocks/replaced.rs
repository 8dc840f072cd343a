//! What an element shows in place of its children: a picture, a field's value, a film or another page.

use encodify::base64;

use super::media::{self, Media};
use super::{drawing, repeats};
use crate::Result;
use crate::archive::Format;
use crate::base::is_unseen;
use crate::base::text::escape;
use crate::document::{Inline, Picture, PictureSource};
use crate::markup::{self, Element, EventSink, NodeRef};
use crate::reading::page::Page;
use crate::reading::page::landmarks::descriptions;
use crate::reading::text::words;
use crate::reading::visibility::walk::Visit;
use crate::resolve::{address, data_url_format, data_url_text};

/// In bytes of a `data:` URL.
const LONGEST_BLANK_PICTURE: usize = 1024;

pub enum Replacement {
    /// Words for screen readers that stand for a drawing.
    Description(String),
    Inline(Inline),
    /// A picture of which nothing is known. It still parts the words around it.
    Gap,
    /// With the picture that shows until it plays.
    Media(Media, Option<Inline>),
    Frame(Frame),
}

pub enum Frame {
    Part(usize),
    Html(String),
}

/// `reads_hidden` says whether an alternative text is wanted even where it adds nothing.
pub fn of(visit: Visit, reads_hidden: bool, page: &Page) -> Result<Option<Replacement>> {
    let node = visit.node;
    if let Some(rating) = descriptions::rating_in_label(node) {
        return Ok(Some(Replacement::Description(rating)));
    }
    let inline = match node.kind() {
        "img" => return image(visit, reads_hidden, page).map(Some),
        "video" | "audio" => return media_element(visit, page),
        "image" => picture(visit, node.get("alt").unwrap_or_default(), page)?,
        "svg" => drawing(visit, page)?,
        "input" => field(node).map(text),
        "iframe" | "frame" | "object" | "embed" => return frame(visit, page),
        _ => None,
    };
    Ok(inline.map(Replacement::Inline))
}

fn text(text: impl Into<String>) -> Inline {
    Inline::Text { text: text.into() }
}

fn is_emoji(node: NodeRef) -> bool {
    node.get("class").is_some_and(|class| class.contains("emoji"))
        && node.get("alt").is_some_and(|alt| !alt.is_ascii())
}

fn image(visit: Visit, reads_hidden: bool, page: &Page) -> Result<Replacement> {
    let node = visit.node;
    let own = node.get("alt").unwrap_or_default();
    let is_needless = !reads_hidden
        && !own.is_empty()
        && !is_emoji(node)
        && repeats::is_alt_needless(visit, own, page);
    let alt = if is_needless { "" } else { own };
    let is_placeholder = is_placeholder(visit, page);
    if !is_placeholder && let Some(picture) = picture(visit, alt, page)? {
        return Ok(Replacement::Inline(picture));
    }
    // A browser shows the alternative text in place of a picture that was not saved. It shows none for a
    // placeholder, to which sites often give the title of the page.
    let is_drawn_by_next = node.element_after().is_some_and(|next| next.get("alt") == Some(own))
        && visit.styled.own.concealment.is_some();
    let is_title = || {
        page.site.contents.title().ok().flatten().is_some_and(|title| title.starts_with(alt.trim()))
    };
    let alt = if !reads_hidden && (is_drawn_by_next || (is_placeholder && is_title())) {
        String::new()
    } else {
        words(alt)
    };
    Ok(match alt {
        _ if alt.is_empty() => Replacement::Gap,
        _ if is_emoji(node) => Replacement::Inline(text(alt)),
        _ => Replacement::Inline(text(format!(" {alt} "))),
    })
}

/// Whether a picture only keeps the place of one that a script would have loaded, and that was not saved.
pub fn is_placeholder(Visit { node, styled, .. }: Visit, page: &Page) -> bool {
    let Some(shown) = node.get("src") else { return false };
    let is_awaited = |(name, address): (&str, &str)| {
        (name.ends_with("-src") || name.starts_with("data-lazy") || name == "data-original")
            && address.contains('/')
            && address != shown
            && page.references.part(node, address).is_none()
    };
    let is_unseen = styled.own.is_invisible || styled.own.concealment.is_some();
    let is_blank = shown.starts_with("data:") && shown.len() < LONGEST_BLANK_PICTURE;
    (is_unseen || is_blank) && !node.has("srcset") && node.attributes().any(is_awaited)
}

fn media_element(visit: Visit, page: &Page) -> Result<Option<Replacement>> {
    let Some(media) = media::of_element(visit.node, page) else { return Ok(None) };
    let saved =
        visit.node.get("poster").and_then(|poster| page.references.part(visit.node, poster));
    let poster = match saved.filter(|part| page.references.is_picture(*part)) {
        Some(part) => contained(PictureSource::Part(part), "", String::new(), visit, page)?,
        None => None,
    };
    Ok(Some(Replacement::Media(media, poster)))
}

fn picture(visit: Visit, alt: &str, page: &Page) -> Result<Option<Inline>> {
    if is_emoji(visit.node) {
        return Ok(None);
    }
    let source = page.references.picture(visit.node);
    source.map_or(Ok(None), |source| contained(source, alt, String::new(), visit, page))
}

fn contained(
    mut source: PictureSource,
    alt: &str,
    text: String,
    visit: Visit,
    page: &Page,
) -> Result<Option<Inline>> {
    if let PictureSource::Data(url) = &mut source {
        let is_picture = address::strip_prefix(url, "data:image/").is_some();
        let safe = page
            .rewriter
            .map_or(Ok(Some(String::new())), |rewriter| rewriter.picture_url(page.part, url))?;
        let (Some(safe), true) = (safe, is_picture) else { return Ok(None) };
        *url = safe.replace(is_unseen, "");
    }
    let style = &visit.styled.own;
    let size = match style.frame_width {
        // Its width is a share of the frame's.
        Some(width) if style.is_sized[0] && style.size == [None; 2] => [Some(width), None],
        _ => drawing::size_of(visit.node, style),
    };
    let [width, height] = size.map(|side| side.map(|it| it.round() as u32));
    Ok(Some(Inline::Picture(Picture { source, alt: words(alt), text, width, height }.into())))
}

fn drawing(visit: Visit, page: &Page) -> Result<Option<Inline>> {
    let (svg, style) = (visit.node, &visit.styled.own);
    let size = drawing::size_of(svg, style);
    if !drawing::is_picture(svg, size) {
        return Ok(None);
    }
    let xml = page.rewriter.map(|_| drawing::to_svg(svg, style, size, page)).unwrap_or_default();
    let source =
        PictureSource::Data(format!("data:image/svg+xml;base64,{}", base64::STANDARD.encode(xml)));
    let title = svg.elements().find(|one| one.kind() == "title").map(NodeRef::raw_text);
    let alt = svg.get("aria-label").or(title.as_deref()).unwrap_or_default();
    contained(source, alt, drawing::labels_of(svg), visit, page)
}

fn field(node: NodeRef<'_>) -> Option<&str> {
    match node.get("type").unwrap_or_default().to_ascii_lowercase().as_str() {
        "checkbox" | "radio" | "hidden" | "password" | "image" | "file" | "range" | "color" => None,
        _ => node.get("value"),
    }
}

/// `None` if nothing is known of it.
fn frame(visit: Visit, page: &Page) -> Result<Option<Replacement>> {
    let (node, contents) = (visit.node, &page.site.contents);
    let reference = node.get("data").or(node.get("src")).unwrap_or_default().trim();
    let html = |html: String| Some(Replacement::Frame(Frame::Html(html)));
    // Chrome saves what a `srcdoc` frame had become as a part, and points `src` at it.
    if let Some(source) = node.get("srcdoc")
        && !reference.starts_with("cid:")
    {
        return Ok(html(source.to_owned()));
    }
    if let Some(format) = data_url_format(reference) {
        return Ok(match format.zip(data_url_text(reference)) {
            Some((format, source)) if format.is_page() => html(source),
            Some((format, source)) if format.is_text() && format != Format::SVG => {
                html(format!("<pre>{}", escape(&source)))
            }
            _ => picture(visit, "", page)?.map(Replacement::Inline),
        });
    }
    let Some(part) = page.references.part(node, reference) else {
        // An object that was not saved shows its children.
        let media = if node.kind() == "object" {
            None
        } else {
            media::of_unsaved_frame(node, reference, page)
        };
        return Ok(media.map(|media| Replacement::Media(media, None)));
    };
    let format = contents.format(part);
    let inline = match format {
        _ if page.references.is_picture(part) => {
            contained(PictureSource::Part(part), "", words_of_drawing(part, page)?, visit, page)?
        }
        _ if format.is_text() && format.is_viewable() => {
            return Ok(Some(Replacement::Frame(Frame::Part(part))));
        }
        _ => Some(text(format!(" Embedded .{} file ", format.extension))),
    };
    Ok(inline.map(Replacement::Inline))
}

/// In a frame, the words of an SVG file can be read and found like those of a page.
fn words_of_drawing(part: usize, page: &Page) -> Result<String> {
    if page.site.contents.format(part) != Format::SVG
        || !page.framed_drawings.borrow_mut().insert(part)
    {
        return Ok(String::new());
    }
    let source = page.site.contents.read_text(part, page.progress)?.0;
    let drawing = Element::of(|out: &mut EventSink| markup::parse_str(&source, out))?;
    let texts: Vec<_> =
        drawing.descendants().filter(|one| one.kind() == "text").map(Element::words).collect();
    Ok(words(&texts.join(" ")))
}
