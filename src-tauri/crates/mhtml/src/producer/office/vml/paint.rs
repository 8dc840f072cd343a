//! The colours, gradients, dashes and arrowheads of a shape.

use super::shape::{self, Shape};
use crate::markup::{Element, css};

pub struct Stroke {
    pub colour: String,
    pub width: f64,
}

/// `None` if the shape is not filled.
pub fn fill_colour(shape: &Shape) -> Option<String> {
    let own = shape.either("v:fill", "color", "fillcolor");
    is_on(shape, shape.either("v:fill", "on", "filled")).then(|| colour(own, "white"))
}

pub fn stroke(shape: &Shape) -> Option<Stroke> {
    let is_on = is_on(shape, shape.either("v:stroke", "on", "stroked"))
        && shape.element.kind() != "v:background";
    is_on.then(|| Stroke {
        colour: colour(shape.either("v:stroke", "color", "strokecolor"), "black"),
        width: shape
            .either("v:stroke", "weight", "strokeweight")
            .and_then(css::pixels)
            .unwrap_or(1.0)
            .max(0.5),
    })
}

/// Pictures and a slide's placeholders are bare unless they say otherwise.
fn is_on(shape: &Shape, switch: Option<&str>) -> bool {
    let is_bare = shape.number() == Some(75)
        || shape.element.kind() == "v:image"
        || shape.element.get("type").is_some_and(|kind| kind.starts_with("#_x0000_m"));
    switch.map_or(!is_bare, shape::is_true)
}

/// Office follows a colour with its place in the theme, and has names that CSS lacks.
fn colour(value: Option<&str>, usual: &str) -> String {
    let own = value.and_then(|value| value.split('[').next()).unwrap_or_default().trim();
    let is_plain = own.len() < 24 && own.chars().all(|c| c.is_ascii_alphanumeric() || c == '#');
    match own {
        "window" => "white",
        "windowText" => "black",
        "" | "fill" | "line" | "this" | "none" => usual,
        _ if is_plain => own,
        _ => usual,
    }
    .to_owned()
}

/// A `<linearGradient>` or `<radialGradient>`, if the shape is filled with one.
pub fn gradient(shape: &Shape, first: &str) -> Option<Element> {
    let detail = |name| shape.detail("v:fill", name);
    let kind = detail("type").filter(|kind| kind.starts_with("gradient"))?;
    let listed = detail("colors").unwrap_or_default().split([';', ',']).filter_map(|stop| {
        let (offset, own) =
            stop.trim().split_once(' ').map_or((stop, None), |(at, own)| (at, Some(own)));
        Some((shape::number(offset)?, colour(own, first)))
    });
    let mut stops: Vec<_> = listed.collect();
    if stops.is_empty() {
        stops = vec![(0.0, first.to_owned()), (1.0, colour(detail("color2"), "white"))];
    }
    let stop = |(offset, colour): (f64, String)| {
        Element::new("stop").with("offset", offset).with("stop-color", colour)
    };
    let number = |name| detail(name).and_then(shape::number).unwrap_or_default();
    if kind != "gradient" {
        return Some(Element::new("radialGradient").holding_all(stops.into_iter().map(stop)));
    }
    // At no angle it runs from the bottom up, and a full focus reverses it.
    let turn = if number("focus").abs() > 0.75 { 90.0 } else { 270.0 } - number("angle");
    let linear =
        Element::new("linearGradient").with("gradientTransform", format!("rotate({turn} .5 .5)"));
    Some(linear.holding_all(stops.into_iter().map(stop)))
}

/// The lengths of dashes and gaps.
pub fn dashes(shape: &Shape, width: f64) -> Option<String> {
    let name = shape.detail("v:stroke", "dashstyle")?.to_ascii_lowercase();
    let pattern: &[f64] =
        match (name.contains("dash"), name.contains("dot") || name.starts_with('1')) {
            _ if name == "solid" => return None,
            (true, true) => &[4.0, 3.0, 1.0, 3.0],
            (false, true) => &[1.0, 2.0],
            _ => &[4.0, 3.0],
        };
    Some(pattern.iter().map(|len| format!("{:.2} ", len * width)).collect())
}

/// The `<marker>` for the `start` or the `end` of a line.
pub fn arrowhead(shape: &Shape, end: &str, stroke: &Stroke) -> Option<Element> {
    let (data, tip) = match shape.detail("v:stroke", &format!("{end}arrow"))? {
        "none" => return None,
        "oval" => ("M0 3A3 3 0 0 0 6 3A3 3 0 0 0 0 3", 3),
        "diamond" => ("M0 3 3 0 6 3 3 6Z", 3),
        _ => ("M0 0 6 3 0 6Z", 5),
    };
    let size = (stroke.width * 3.0).max(8.0);
    let marker =
        Element::new("marker").with("viewBox", "0 0 6 6").with("refX", tip).with("refY", 3);
    let marker = marker.with("markerUnits", "userSpaceOnUse").with("orient", "auto-start-reverse");
    let head = Element::new("path").with("d", data).with("fill", &stroke.colour);
    Some(marker.with("markerWidth", size).with("markerHeight", size).holding(head))
}
