//! HTML by html5ever's tree builder and XML by xmlparser, and one set of rules for both.

use scraper::{Html, Node};
use xmlparser::{ElementEnd, Token, Tokenizer};

use super::{Oracle, Use};

/// Attributes by their local name, with entities decoded.
type Attributes = Vec<(String, String)>;

fn value<'a>(attributes: &'a Attributes, wanted: &str) -> &'a str {
    attributes.iter().find(|(name, _)| name == wanted).map_or("", |(_, value)| value)
}

impl Oracle<'_> {
    pub(super) fn page(&self, html: &str) {
        let document = Html::parse_document(html.trim_start_matches('\u{FEFF}'));
        let head = document.root_element().child_elements().next().unwrap();
        let policy = head.child_elements().next().and_then(|meta| meta.attr("content"));
        let policy = policy.unwrap_or_default();
        self.require(policy.starts_with("default-src 'none'"), "no CSP first in the head");
        self.require(self.folder.is_some() || !policy.contains("file:"), "file: in the CSP");
        self.tree(&document);
    }

    pub(super) fn fragment(&self, html: &str) {
        self.tree(&Html::parse_fragment(html));
    }

    fn tree(&self, document: &Html) {
        for node in document.tree.nodes() {
            let Some(element) = node.value().as_element() else { continue };
            self.require(element.name() != "noscript", "noscript");
            let attributes = element.attrs().map(|(name, value)| (name.into(), value.into()));
            self.element(element.name(), &attributes.collect());
            if element.name() == "style" {
                let text = |child: &Node| {
                    self.require(child.is_text(), "markup inside a style element");
                    child.as_text().unwrap().to_string()
                };
                self.css(&node.children().map(|child| text(child.value())).collect::<String>());
            }
        }
    }

    /// Like a browser, this acts on all that comes before the first fault.
    pub(super) fn xml(&self, xml: &str) {
        let (mut tag, mut attributes, mut is_live) = (String::new(), Attributes::new(), false);
        let mut style: Option<String> = None;
        for token in Tokenizer::from(xml).map_while(Result::ok) {
            match token {
                Token::DtdStart { .. } | Token::EmptyDtd { .. } => self.require(false, "a DTD"),
                Token::ProcessingInstruction { content, .. } => {
                    let href = content
                        .unwrap()
                        .as_str()
                        .strip_prefix("type=\"text/css\" href=\"")
                        .unwrap();
                    self.url(&htmlize::unescape(href.trim_end_matches('"')), Use::StyleSheet);
                }
                Token::ElementStart { local, .. } => {
                    self.require(style.is_none(), "markup inside a style element");
                    (tag, attributes) = (local.to_string(), Vec::new());
                }
                Token::Attribute { prefix, local, value, .. } => {
                    let value = htmlize::unescape(value.replace(['\t', '\n', '\r'], " "));
                    if prefix == "xmlns" || local == "xmlns" {
                        let ends = ["/2000/svg", "/1999/xhtml", "/Math/MathML", "/1999/xlink"];
                        is_live |=
                            ends.iter().any(|end| value == format!("http://www.w3.org{end}"));
                    } else if prefix.is_empty() || local == "href" {
                        attributes.push((local.to_string(), value.into()));
                    }
                }
                Token::ElementEnd { end: ElementEnd::Close(..), .. } => {
                    self.css(&style.take().unwrap_or_default());
                }
                Token::ElementEnd { end, .. } if is_live => {
                    self.element(&tag, &attributes);
                    style = (tag == "style" && end == ElementEnd::Open).then(String::new);
                }
                Token::Text { text } if let Some(css) = &mut style => {
                    css.push_str(&htmlize::unescape(text.as_str()));
                }
                Token::Cdata { text, .. } if let Some(css) = &mut style => css.push_str(&text),
                _ => {}
            }
        }
    }

    fn element(&self, tag: &str, attributes: &Attributes) {
        self.require(tag != "script", tag);
        let is_animation =
            ["set", "animate", "animateColor", "animateMotion", "animateTransform"].contains(&tag);
        for (name, content) in attributes {
            match (tag, name.as_str()) {
                ("a" | "area", "href" | "xlink:href") => self.url(content, Use::Link),
                ("base", "href") | (_, "ping" | "action" | "formaction") | ("object", "data") => {
                    self.require(false, name)
                }
                ("link", "rel") => self.require(
                    matches!(content.as_str(), "stylesheet" | "alternate stylesheet" | "icon"),
                    content,
                ),
                ("link", "href") if value(attributes, "rel").contains("stylesheet") => {
                    // A browser ignores `xlink:href` here, which comes first if there is one.
                    let last = attributes.iter().rfind(|(name, _)| name == "href").unwrap();
                    let is_only = attributes.iter().filter(|(name, _)| name == "href").count() == 1;
                    self.url(&last.1, if is_only { Use::StyleSheet } else { Use::Resource });
                }
                ("meta", "http-equiv") => {
                    self.require(!content.eq_ignore_ascii_case("refresh"), content)
                }
                (_, "poster" | "background") if tag.contains('-') => {}
                (_, "src" | "href" | "xlink:href" | "poster" | "background") => {
                    self.url(content, Use::Resource)
                }
                (_, "srcset" | "imagesrcset") => self.srcset(content),
                (_, "style" | "fill" | "stroke" | "filter" | "mask" | "clip-path" | "cursor") => {
                    self.css(content)
                }
                (_, "marker-start" | "marker-mid" | "marker-end") => self.css(content),
                (_, "attributeName") if is_animation => {
                    let is_url = content.ends_with("href") || content == "src";
                    self.require(!is_url && !content.starts_with("on"), content);
                }
                (_, "to" | "from" | "by") if is_animation => self.css(content),
                (_, "values") if is_animation => content.split(';').for_each(|one| self.css(one)),
                (_, "srcdoc") => self.page(content),
                _ => self.require(!name.starts_with("on") || name == "on", name),
            }
        }
    }

    /// <https://html.spec.whatwg.org/#parse-a-srcset-attribute>
    fn srcset(&self, srcset: &str) {
        let mut characters = srcset.chars().peekable();
        loop {
            while characters.next_if(|c| c.is_ascii_whitespace() || *c == ',').is_some() {}
            let url: String =
                std::iter::from_fn(|| characters.next_if(|c| !c.is_ascii_whitespace())).collect();
            if url.is_empty() {
                return;
            }
            self.url(url.trim_end_matches(','), Use::Resource);
            let mut is_in_parentheses = false;
            while !url.ends_with(',') {
                match characters.next() {
                    Some(c @ ('(' | ')')) => is_in_parentheses = c == '(',
                    Some(',') if !is_in_parentheses => break,
                    Some(_) => {}
                    None => return,
                }
            }
        }
    }
}
