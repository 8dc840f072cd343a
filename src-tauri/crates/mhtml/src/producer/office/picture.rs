//! Pictures and objects that browsers cannot show: drawn where we can, and else marked and reported.

use super::metafile;
use crate::markup::css::{self, Style};
use crate::markup::{Element, EventSink, Events, Piece, Tag, gather};
use crate::producer::page::{Page, part_url};
use crate::{Result, WarningKind};

const PLACEHOLDER: &str = "display:inline-block;box-sizing:border-box;max-width:100%;padding:4px 8px;\
                           border:1px dashed #8a8a90;background:#f3f3f5;color:#4a4a50;text-indent:0;\
                           font:12px/1.4 system-ui,sans-serif;text-align:left;white-space:normal";

pub enum Picture {
    /// For the rewriter, which also reports a picture that was not saved.
    Reference(String),
    Placeholder(Element),
}

/// What to show for `reference`, at a size in pixels.
pub fn resolve(page: &Page, reference: &str, size: [Option<f64>; 2]) -> Result<Picture> {
    let contents = page.job.contents;
    let Some(part) = page.find(reference).filter(|part| !contents.format(*part).is_viewable())
    else {
        return Ok(Picture::Reference(reference.to_owned()));
    };
    if let Some(url) = metafile::data_url(page.job, part)? {
        return Ok(Picture::Reference(url));
    }
    let what = match contents.format(part).extension {
        "bin" => "A picture in an unknown format".to_owned(),
        extension => format!("A picture in {} format", extension.to_uppercase()),
    };
    let mut link = placeholder(page, part, &what, size).with("href", part_url(part));
    link.tag.rename("a");
    Ok(Picture::Placeholder(link))
}

/// Warns of `what`, which belongs to `part`, and returns the box that marks its place.
pub fn placeholder(page: &Page, part: usize, what: &str, size: [Option<f64>; 2]) -> Element {
    page.job.warn(WarningKind::NotDrawn, part, &(what[..1].to_lowercase() + &what[1..]));
    let [width, height] = size.map(|side| side.unwrap_or_default());
    let style = format!("{PLACEHOLDER};min-width:min({width:.0}px,100%);min-height:{height:.0}px");
    Element::new("span").with("style", style).holding(format!("[{what} cannot be shown]"))
}

pub fn pass(page: &Page, events: impl Events, out: &mut EventSink) -> Result<()> {
    let is_control = |tag: &Tag| tag.kind == "object" && tag.get("classid").is_some();
    gather(
        events,
        |tag| tag.kind == "img" || is_control(tag),
        |piece| match piece {
            Piece::Event(event) => out(event),
            Piece::Whole(image) if image.kind() == "img" => emit_image(page, image, out),
            Piece::Whole(control) => {
                let size = size_of(&control.tag);
                let has_stand_in = control.child("img").is_some() || !control.words().is_empty();
                // Word's own objects for its editor have no size.
                if has_stand_in || size.contains(&None) || size.contains(&Some(0.0)) {
                    return control.children.into_iter().try_for_each(|child| child.emit(out));
                }
                placeholder(page, page.part, "An ActiveX control", size).emit(out)
            }
        },
    )
}

fn emit_image(page: &Page, image: Element, out: &mut EventSink) -> Result<()> {
    let Some(reference) = image.get("src").filter(|src| !src.starts_with("data:")) else {
        return image.emit(out);
    };
    match resolve(page, reference, size_of(&image.tag))? {
        Picture::Reference(url) => image.with("src", url).emit(out),
        Picture::Placeholder(placeholder) => placeholder.emit(out),
    }
}

fn size_of(tag: &Tag) -> [Option<f64>; 2] {
    let style = Style::parse(tag.get("style").unwrap_or_default());
    ["width", "height"].map(|side| style.pixels(side).or_else(|| css::pixels(tag.get(side)?)))
}
