//! Puts a drawing into its page: on a slide, in a line of text, beside it, or over it.

use super::paint;
use super::shape::{self, Rect, Shape, Space};
use super::svg::{self, Painter};
use crate::Result;
use crate::markup::Element;
use crate::markup::css::Style;
use crate::producer::office::picture::{self, Picture};

/// `None` if nothing of the shape is seen. The drawing covers the slide, and so scales with it.
pub fn on_slide(painter: &Painter, shape: &Shape, slide: Rect) -> Result<Option<Element>> {
    let bounds =
        if shape.element.kind() == "v:background" { slide } else { shape.bounds(Space::PIXELS) };
    let drawing = painter.draw(shape, Space::PIXELS, bounds)?;
    let canvas = Element::new("svg")
        .with("viewBox", format!("0 0 {} {}", slide.width, slide.height))
        .with("preserveAspectRatio", "none")
        .with("style", "position:absolute;left:0;top:0;width:100%;height:100%;pointer-events:none");
    Ok((!drawing.children.is_empty()).then(|| canvas.holding(drawing)))
}

pub fn in_text(painter: &Painter, shape: &Shape) -> Result<Element> {
    let bounds = shape.bounds(Space::PIXELS);
    let is_straight = svg::transform(shape, bounds).is_none();
    let is_box = shape.element.kind() == "v:rect" || shape.number() == Some(202);
    let is_plain_fill = shape.detail("v:fill", "type").is_none();
    let mut drawing = match shape.picture() {
        Some(reference) if is_straight && svg::crop(shape) == [0.0; 4] => {
            plain_picture(painter, shape, reference, bounds)?
        }
        None if is_box
            && is_plain_fill
            && let Some(cell) = painter.text_cell(shape)? =>
        {
            text_box(shape, cell, bounds)
        }
        _ => canvas(painter, shape, bounds)?,
    };
    let own = drawing.tag.take("style").unwrap_or_default();
    let drawing = drawing
        .with("class", "mhtml-drawing")
        .with("style", format!("{own};{}", position(shape, bounds)));
    Ok(match shape.element.get("href") {
        Some(href) if drawing.kind() == "img" => {
            Element::new("a").with("href", href).holding(drawing)
        }
        _ => drawing,
    })
}

fn plain_picture(
    painter: &Painter,
    shape: &Shape,
    reference: &str,
    bounds: Rect,
) -> Result<Element> {
    let size = [bounds.width, bounds.height].map(|side| (side > 0.0).then_some(side));
    let url = match picture::resolve(painter.page, reference, size)? {
        Picture::Reference(url) => url,
        Picture::Placeholder(placeholder) => return Ok(placeholder),
    };
    let side = |(name, side): (&str, Option<f64>)| Some(format!("{name}:{:.2}px;", side?));
    let size: String = ["width", "height"].into_iter().zip(size).filter_map(side).collect();
    let image =
        Element::new("img").with("src", url).with("alt", shape.get("alt").unwrap_or_default());
    Ok(image.with("style", size + &border(shape)))
}

/// A table grows with its text, and can hold paragraphs in the middle of another.
fn text_box(shape: &Shape, cell: Element, Rect { width, height, .. }: Rect) -> Element {
    let fits_text = Style::parse(shape.detail("v:textbox", "style").unwrap_or_default())
        .is("mso-fit-shape-to-text", "t");
    let height = if fits_text { 0.0 } else { height };
    let (fill, border) = (paint::fill_colour(shape).unwrap_or("none".into()), border(shape));
    let style = format!(
        "display:inline-table;border-spacing:0;width:{width:.2}px;height:{height:.2}px;background:{fill};{border}"
    );
    Element::new("table").with("style", style).holding(Element::new("tr").holding(cell))
}

fn border(shape: &Shape) -> String {
    paint::stroke(shape).map_or("border:0".into(), |line| {
        format!("border:{:.2}px solid {}", line.width, line.colour)
    })
}

fn canvas(painter: &Painter, shape: &Shape, bounds: Rect) -> Result<Element> {
    // A level line has no height, and an `<svg>` without one is not drawn.
    let (width, height) = (bounds.width.max(1.0), bounds.height.max(1.0));
    let (around, inside) =
        (Space::PIXELS.moved([-bounds.x, -bounds.y]), Rect { x: 0.0, y: 0.0, ..bounds });
    let canvas = Element::new("svg")
        .with("viewBox", format!("0 0 {width:.2} {height:.2}"))
        .with("style", format!("width:{width:.2}px;height:{height:.2}px;overflow:visible"));
    let canvas =
        shape.get("alt").into_iter().fold(canvas, |canvas, alt| canvas.with("aria-label", alt));
    Ok(canvas.holding(painter.draw(shape, around, inside)?))
}

/// The CSS that puts a drawing where its anchor and its wrapping say.
fn position(shape: &Shape, Rect { x, y, width, .. }: Rect) -> String {
    const MIDDLE_OF_TEXT: f64 = 312.0;
    let style = &shape.style;
    if !style.is("position", "absolute") {
        return String::new();
    }
    let wrap = shape.element.elements().find(|one| one.kind().ends_with(":wrap"));
    let align = style.get("mso-position-horizontal").unwrap_or_default();
    let left = if style.is("mso-position-horizontal-relative", "page") {
        format!("calc({x:.2}px - var(--mhtml-page-left,0px))")
    } else {
        format!("{x:.2}px")
    };
    // Without page breaks there is no telling where on its page such a shape would be.
    let is_on_page = style
        .get("mso-position-vertical-relative")
        .is_some_and(|to| !matches!(to, "text" | "line"));
    let is_behind = style.get("z-index").is_some_and(|z| z.starts_with('-'));
    let has_content =
        shape::pictures(shape.element).next().is_some() || !shape::texts(shape.element).is_empty();
    let indent = match align {
        "center" => "auto;margin-right:auto".to_owned(),
        "right" => "auto".to_owned(),
        _ => format!("max(0px,{left})"),
    };
    match wrap.and_then(|wrap| wrap.get("type")) {
        Some("square" | "tight" | "through")
            if align == "right" || x + width / 2.0 > MIDDLE_OF_TEXT =>
        {
            "float:right;margin:4px 0 4px 12px".to_owned()
        }
        Some("square" | "tight" | "through") if align != "center" => {
            "float:left;margin:4px 12px 4px 0".to_owned()
        }
        kind if kind.is_some_and(|kind| kind != "none") || (is_on_page && has_content) => {
            format!(
                "display:{};margin-left:{indent}",
                if shape.picture().is_some() { "block" } else { "table" }
            )
        }
        _ => {
            let across = match align {
                "center" => format!("left:50%;margin-left:{:.2}px", -width / 2.0),
                "right" => "right:0".to_owned(),
                _ => format!(
                    "left:{};margin-left:{left}",
                    if style.get("left").is_some() { "0" } else { "auto" }
                ),
            };
            let (top, layer) = (
                if style.get("top").is_some() { "0" } else { "auto" },
                if is_behind { -1 } else { 1 },
            );
            format!("position:absolute;{across};top:{top};margin-top:{y:.2}px;z-index:{layer}")
        }
    }
}
