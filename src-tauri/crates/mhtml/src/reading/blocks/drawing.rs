//! An `<svg>` that stands in a page, as a file of its own with the page's styles written into it.

use std::collections::{HashMap, HashSet};

use crate::base::Repeated;
use crate::base::text::escape;
use crate::markup::{NodeRef, css};
use crate::reading::page::Page;
use crate::reading::text::words;
use crate::style::Style;

/// Anything smaller is an icon, in pixels.
const SMALLEST: f32 = 64.0;
/// HTML has lost the capitals of these names, and SVG needs them.
const NAMES_WITH_CAPITALS: &str = "viewBox preserveAspectRatio foreignObject clipPath clipPathUnits textPath \
    linearGradient radialGradient gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits \
    patternTransform maskUnits maskContentUnits markerUnits markerWidth markerHeight refX refY pathLength textLength \
    lengthAdjust startOffset filterUnits primitiveUnits stdDeviation baseFrequency numOctaves tableValues feBlend \
    feColorMatrix feComponentTransfer feComposite feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR \
    feGaussianBlur feMerge feMergeNode feMorphology feOffset feTurbulence";

/// Whether it is a picture in its own right, and not an icon or an ornament.
pub fn is_picture(svg: NodeRef, size: [Option<f32>; 2]) -> bool {
    let view = svg
        .get("viewbox")
        .unwrap_or_default()
        .split([' ', ','])
        .filter_map(|side| side.parse::<f32>().ok());
    let is_large_view = view.skip(2).any(|side| side >= 2.0 * SMALLEST);
    let is_in =
        |kind: &str, reach: usize| svg.ancestors().take(reach).any(|one| one.kind() == kind);
    if svg.is_open() || is_in("svg", usize::MAX) || is_in("button", 3) {
        return false;
    }
    if is_formula(svg) {
        return true;
    }
    let says_something = || is_in("figure", 3) || !labels_of(svg).is_empty();
    let is_large = match size {
        [Some(width), Some(height)] => {
            width.max(height) >= SMALLEST && width.min(height) >= SMALLEST * 0.75
        }
        [Some(side), None] | [None, Some(side)] => side >= 2.0 * SMALLEST,
        [None, None] => (is_large_view || !svg.has("viewbox")) && says_something(),
    };
    let is_ornament = || svg.get("aria-hidden") == Some("true") && !says_something();
    is_large && !is_ornament() && svg.elements().any(|one| !matches!(one.kind(), "defs" | "symbol"))
}

/// A typeset formula is measured by the letters around it, and set on their line.
fn is_formula(svg: NodeRef) -> bool {
    ["width", "height"].iter().all(|name| svg.get(name).is_some_and(|side| side.ends_with("ex")))
        && svg.get("style").is_some_and(|style| style.contains("vertical-align"))
}

/// The words that are drawn in it.
pub fn labels_of(svg: NodeRef) -> String {
    words_of(svg, true)
}

/// All its other words, such as its description.
pub fn undrawn_words(svg: NodeRef) -> String {
    words_of(svg, false)
}

fn words_of(svg: NodeRef, are_drawn: bool) -> String {
    let (mut text, mut drawn_until, mut unseen_until) = (String::new(), 0, 0);
    for node in svg.descendants() {
        match node.kind() {
            "text" | "foreignobject" => drawn_until = node.end().max(drawn_until),
            "title" | "desc" | "defs" | "symbol" => unseen_until = node.end().max(unseen_until),
            _ if (unseen_until..drawn_until).contains(&node.id) == are_drawn => {
                text.extend(node.as_text().into_iter().chain([" "]))
            }
            _ => {}
        }
    }
    words(&text)
}

/// Its text is no safer than the page, and still has to pass the rewriter.
pub fn to_svg(svg: NodeRef, style: &Style, size: [Option<f32>; 2], page: &Page) -> String {
    let mut writer = Writer { page, xml: String::new(), wanted: Vec::new() };
    writer.start(svg, style, "");
    writer.xml.push_str(
        " xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"",
    );
    for (name, side) in ["width", "height"].into_iter().zip(size) {
        writer.xml.extend(side.map(|side| format!(" {name}=\"{side}\"")));
    }
    writer.xml.push('>');
    writer.children(svg, style);
    writer.borrow_from_page(svg, style);
    writer.xml + "</svg>"
}

struct Writer<'a> {
    page: &'a Page<'a>,
    xml: String,
    /// The ids that what has been written refers to.
    wanted: Vec<String>,
}

fn with_capitals(name: &str) -> &str {
    NAMES_WITH_CAPITALS.split(' ').find(|own| own.eq_ignore_ascii_case(name)).unwrap_or(name)
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

impl Writer<'_> {
    /// Writes a start tag up to its end.
    fn start(&mut self, node: NodeRef, style: &Style, namespace: &str) {
        let is_root = self.xml.is_empty();
        self.xml.extend(["<", with_capitals(node.kind()), namespace]);
        let is_kept = |name: &str| match name {
            "style" | "class" | "xmlns" => false,
            "width" | "height" => !is_root,
            _ => name == "xlink:href" || (is_name(name) && !name.starts_with("data-")),
        };
        let paint = self.paint(node, style);
        let own = node.attributes().filter(|(name, _)| is_kept(name));
        let style = if paint.is_empty() { None } else { Some(("style", paint.as_str())) };
        for (name, value) in own.chain(style) {
            let in_urls = value.split("url(").skip(1).filter_map(|url| url.split(')').next());
            let references = in_urls.chain(name.ends_with("href").then_some(value));
            if !references.clone().all(|url| self.has_room_for_file(node, url)) {
                continue;
            }
            self.wanted.extend(references.filter_map(|url| {
                Some(url.rsplit_once('#')?.1.trim_matches(['"', '\'']).to_owned())
            }));
            self.xml.extend([
                " ",
                with_capitals(name),
                "=\"",
                &escape(&value.replace(char::is_control, " ")),
                "\"",
            ]);
        }
    }

    /// One rule of the page is written again for each element that it holds for.
    fn paint(&self, node: NodeRef, style: &Style) -> String {
        let budget = self.page.cascade.budget();
        if budget.has_refused(Repeated::Drawing) {
            return node.get("style").unwrap_or_default().to_owned();
        }
        let paint = self.page.cascade.paint(node, style);
        if budget.copy(Repeated::Drawing, escape(&paint).len()) { paint } else { String::new() }
    }

    /// The rewriter copies each picture that a drawing names into it.
    fn has_room_for_file(&self, node: NodeRef, url: &str) -> bool {
        let page = self.page;
        let part = page.references.part(node, url.trim_matches(['"', '\'']));
        let Some(part) = part.filter(|part| *part != page.part) else { return true };
        page.cascade
            .budget()
            .copy(Repeated::Drawing, page.site.contents.estimated_size(part) as usize)
    }

    fn children(&mut self, parent: NodeRef, style: &Style) {
        for child in parent.children() {
            match child.as_text() {
                Some(text) => self
                    .xml
                    .push_str(&escape(&text.replace(|c: char| c.is_control() && c != '\n', " "))),
                None => self.element(child, style, parent.kind() == "foreignobject"),
            }
        }
    }

    fn element(&mut self, node: NodeRef, parent: &Style, is_html: bool) {
        if is_name(node.kind()) && !matches!(node.kind(), "style" | "script") {
            let style = self.page.cascade.style(node, None, parent).own;
            self.start(
                node,
                &style,
                if is_html { " xmlns=\"http://www.w3.org/1999/xhtml\"" } else { "" },
            );
            self.xml.push('>');
            self.children(node, &style);
            self.xml.extend(["</", with_capitals(node.kind()), ">"]);
        }
    }

    /// Pages keep symbols and gradients in one place for all their drawings.
    fn borrow_from_page(&mut self, svg: NodeRef, style: &Style) {
        let (budget, mut copied) = (self.page.cascade.budget(), HashSet::new());
        self.xml.push_str("<defs>");
        while let Some(id) = self.wanted.pop() {
            let found = self
                .page
                .drawn_ids
                .get_or_init(|| ids_in_drawings(self.page))
                .get(&*id)
                .map(|id| self.page.tree.node(*id));
            let is_elsewhere =
                |one: &NodeRef| !svg.holds(*one) && !one.holds(svg) && !one.is_open();
            if let Some(one) = found
                .filter(is_elsewhere)
                .filter(|one| copied.insert(one.id) && budget.copy(Repeated::Drawing, one.weight()))
            {
                self.element(one, style, false);
            }
        }
        self.xml.push_str("</defs>");
    }
}

fn ids_in_drawings(page: &Page) -> HashMap<Box<str>, u32> {
    let (mut ids, mut end) = (HashMap::new(), 0);
    for node in page.tree.node(0).descendants() {
        end = end.max(if node.kind() == "svg" { node.end() } else { 0 });
        if node.id < end
            && let Some(id) = node.get("id")
        {
            ids.insert(id.into(), node.id);
        }
    }
    ids
}

/// An element's width and height in pixels, from its style or else its attributes.
pub fn size_of(node: NodeRef, style: &Style) -> [Option<f32>; 2] {
    [(0, "width"), (1, "height")].map(|(axis, name)| {
        let stated = node.get(name).and_then(css::pixels).map(|side| side as f32);
        // Pages state a size of nothing where they leave the size to their style.
        style.size[axis].or(stated.filter(|side| *side > 1.0 || !style.is_sized[axis]))
    })
}
