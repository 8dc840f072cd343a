//! Draws a shape or a group as SVG elements.

use std::rc::Rc;

use super::shape::{self, Rect, Shape, Space};
use super::{paint, path};
use crate::Result;
use crate::markup::css::{self, Style};
use crate::markup::{Element, Node};
use crate::producer::office::picture::{self, Picture};
use crate::producer::page::Page;

pub struct Painter<'a> {
    pub page: &'a Page<'a>,
    pub type_of: &'a dyn Fn(&Element) -> Option<Rc<Element>>,
    /// Gives the HTML of a text box.
    pub content: &'a dyn Fn(&Element) -> Result<Vec<Node>>,
}

impl Painter<'_> {
    /// The shape at `bounds`, as a `<g>`.
    pub fn draw(&self, shape: &Shape, around: Space, bounds: Rect) -> Result<Element> {
        self.page.job.count_generated(shape.shape_type.as_deref().map_or(0, shape::weight))?;
        let mut body = Element::new("g");
        if shape.element.kind() == "v:group" {
            let space = shape.inner_space(bounds);
            for member in shape
                .element
                .elements()
                .filter(|one| shape::is_shape(one) && !shape::is_hidden(one))
            {
                let member = Shape::new(member, (self.type_of)(member));
                body = body.holding(self.draw(&member, space, member.bounds(space))?);
            }
        } else if let Some(words) = shape.detail("v:textpath", "string") {
            body = body.holding(word_art(shape, words, bounds));
        } else {
            body = body.holding_all(self.outline(shape, around, bounds)?);
        }
        if let Some(reference) = shape.picture() {
            body = body.holding(self.picture(shape, reference, bounds)?);
        }
        if let Some(transform) = transform(shape, bounds) {
            body = body.with("transform", transform);
        }
        // Text stays upright when its shape is turned.
        let text = self.text_cell(shape)?.map(|cell| {
            let table =
                Element::new("table").with("style", "width:100%;height:100%;border-spacing:0");
            html_at(bounds, table.holding(Element::new("tr").holding(cell)))
        });
        let whole = match shape.element.get("href") {
            Some(href) => Element::new("a").with("href", href),
            None => Element::new("g"),
        };
        Ok(whole.holding_all((!body.children.is_empty()).then_some(body)).holding_all(text))
    }

    fn outline(&self, shape: &Shape, around: Space, bounds: Rect) -> Result<Vec<Element>> {
        let (fill, stroke) = (paint::fill_colour(shape), paint::stroke(shape));
        if fill.is_none() && stroke.is_none() {
            return Ok(Vec::new());
        }
        let Some(figures) = path::outline(shape, around, bounds) else {
            let size = [Some(bounds.width), Some(bounds.height)];
            return Ok(vec![html_at(
                bounds,
                picture::placeholder(self.page, self.page.part, "A shape", size),
            )]);
        };
        let mut definitions = Element::new("defs");
        let mut define = |definition: Element| {
            let id = self.page.job.new_id();
            definitions.children.push(definition.with("id", &id).into());
            format!("url(#{id})")
        };
        let mut group = Element::new("g").with("fill-rule", "evenodd").with("fill", "none");
        if let Some(colour) = fill {
            let pattern =
                self.picture_fill(shape, bounds)?.or_else(|| paint::gradient(shape, &colour));
            let opacity = shape.either("v:fill", "opacity", "opacity").and_then(shape::number);
            group = group.with("fill", pattern.map_or(colour, &mut define));
            group = group.with("fill-opacity", opacity.unwrap_or(1.0));
        }
        if let Some(stroke) = stroke {
            group = group
                .with("stroke", &stroke.colour)
                .with("stroke-width", format!("{:.2}", stroke.width));
            group = group.with(
                "stroke-dasharray",
                paint::dashes(shape, stroke.width).unwrap_or("none".into()),
            );
            for end in ["start", "end"] {
                if let Some(head) = paint::arrowhead(shape, end, &stroke) {
                    group = group.with(&format!("marker-{end}"), define(head));
                }
            }
        }
        for figure in figures {
            let mut path = Element::new("path").with("d", figure.data);
            for (name, is_off) in [("fill", figure.has_no_fill), ("stroke", figure.has_no_stroke)] {
                path = if is_off { path.with(name, "none") } else { path };
            }
            group = group.holding(path);
        }
        Ok([definitions, group].into_iter().filter(|one| !one.children.is_empty()).collect())
    }

    /// A `<pattern>`, if the shape is filled with a picture or a texture.
    fn picture_fill(&self, shape: &Shape, bounds: Rect) -> Result<Option<Element>> {
        const TILE: f64 = 128.0;
        let Some(reference) = shape.detail("v:fill", "src") else { return Ok(None) };
        let Picture::Reference(url) = picture::resolve(self.page, reference, [None; 2])? else {
            return Ok(None);
        };
        let tile = match shape.detail("v:fill", "type") {
            Some("tile") => Rect { width: TILE, height: TILE, ..bounds },
            Some("pattern") => Rect { width: 8.0, height: 8.0, ..bounds },
            _ => bounds,
        };
        let pattern = at(Element::new("pattern"), tile).with("patternUnits", "userSpaceOnUse");
        Ok(Some(pattern.holding(image(url, Rect { x: 0.0, y: 0.0, ..tile }))))
    }

    fn picture(&self, shape: &Shape, reference: &str, bounds: Rect) -> Result<Element> {
        let url = match picture::resolve(
            self.page,
            reference,
            [Some(bounds.width), Some(bounds.height)],
        )? {
            Picture::Reference(url) => url,
            Picture::Placeholder(placeholder) => return Ok(html_at(bounds, placeholder)),
        };
        let [left, top, right, bottom] = crop(shape);
        let width = bounds.width / (1.0 - left - right).max(0.001);
        let height = bounds.height / (1.0 - top - bottom).max(0.001);
        let whole = Rect { x: -left * width, y: -top * height, width, height };
        // An inner `<svg>` cuts off what lies outside it.
        Ok(at(Element::new("svg"), bounds).holding(image(url, whole)))
    }

    /// The content of the shape's text box as a table cell, which can centre it.
    pub fn text_cell(&self, shape: &Shape) -> Result<Option<Element>> {
        let Some(text) = shape
            .element
            .child("v:textbox")
            .filter(|one| one.elements().next().is_some() || !one.words().is_empty())
        else {
            return Ok(None);
        };
        let mut insets = text.get("inset").unwrap_or_default().split(',').map(css::pixels);
        let [left, top, right, bottom] =
            [9.6, 4.8, 9.6, 4.8].map(|usual| insets.next().flatten().unwrap_or(usual));
        let anchor = shape.style.get("v-text-anchor").unwrap_or_default();
        let align =
            ["middle", "bottom"].into_iter().find(|side| anchor.starts_with(side)).unwrap_or("top");
        let flow = Style::parse(text.get("style").unwrap_or_default()).get("layout-flow");
        let lines = if flow.is_some_and(|flow| flow.starts_with("vertical")) {
            "vertical-rl"
        } else {
            "inherit"
        };
        let content = Element::new("div").with("style", format!("writing-mode:{lines}"));
        let style = format!(
            "padding:{top:.1}px {right:.1}px {bottom:.1}px {left:.1}px;vertical-align:{align};text-indent:0"
        );
        Ok(Some(
            Element::new("td")
                .with("style", style)
                .holding(content.holding_all((self.content)(text)?)),
        ))
    }
}

/// The shares of a picture that are cut off at the left, the top, the right and the bottom.
pub fn crop(shape: &Shape) -> [f64; 4] {
    ["cropleft", "croptop", "cropright", "cropbottom"].map(|side| {
        shape.either("v:imagedata", side, side).and_then(shape::number).unwrap_or_default()
    })
}

/// How the shape is turned and mirrored. The ends of a line are already where they belong.
pub fn transform(shape: &Shape, bounds: Rect) -> Option<String> {
    let flip = shape.style.get("flip").unwrap_or_default();
    let [across, down] = ['x', 'y'].map(|axis| if flip.contains(axis) { -1 } else { 1 });
    let ([x, y], turn) = (bounds.centre(), shape.rotation());
    (turn != 0.0 || !flip.is_empty()).then(|| {
        format!("translate({x:.2} {y:.2}) scale({across} {down}) rotate({turn:.2}) translate({:.2} {:.2})", -x, -y)
    })
}

/// WordArt and watermarks are stretched to fill their box.
fn word_art(shape: &Shape, words: &str, bounds: Rect) -> Element {
    let line_height = bounds.height / words.lines().count().max(1) as f64;
    let line = |(words, number): (&str, u32)| {
        let baseline = bounds.y + line_height * (f64::from(number) + 0.82);
        let text = Element::new("text").with("x", bounds.x).with("y", baseline).holding(words);
        text.with("textLength", bounds.width).with("lengthAdjust", "spacingAndGlyphs")
    };
    let font = shape.detail("v:textpath", "style").unwrap_or_default();
    let opacity = shape.detail("v:fill", "opacity").and_then(shape::number).unwrap_or(1.0);
    let colour = paint::fill_colour(shape).filter(|colour| colour != "white");
    Element::new("g")
        .with("style", format!("{font};font-size:{line_height:.1}px"))
        .with(
            "fill",
            colour.or(paint::stroke(shape).map(|stroke| stroke.colour)).unwrap_or("gray".into()),
        )
        .with("fill-opacity", opacity)
        .holding_all(words.lines().zip(0..).map(line))
}

fn at(element: Element, Rect { x, y, width, height }: Rect) -> Element {
    let sides = [("x", x), ("y", y), ("width", width), ("height", height)];
    sides
        .into_iter()
        .fold(element, |element, (name, value)| element.with(name, format!("{value:.2}")))
}

fn image(url: String, bounds: Rect) -> Element {
    at(Element::new("image"), bounds).with("preserveAspectRatio", "none").with("href", url)
}

/// Text that needs more room in another font runs over, and is not cut off.
fn html_at(bounds: Rect, html: Element) -> Element {
    at(Element::new("foreignObject"), bounds).with("style", "overflow:visible").holding(html)
}
