//! Reads an unpacked folder as a browser would, with html5ever's full tree builder rather than the
//! rewriter's own parser, and panics at anything that could run or load from outside.

use std::path::Path;

use cssparser::{ParseError, Parser, Token};
use htmd::HtmlToMarkdown;
use htmd::node::Node;

pub fn assert_contained(folder: &Path) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let source = text.strip_prefix('\u{FEFF}').unwrap_or(&text);
        let oracle = Oracle { folder, source };
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("html") => oracle.page(source),
            Some("css") => oracle.css(source),
            _ => {}
        }
    }
}

struct Oracle<'a> {
    folder: &'a Path,
    source: &'a str,
}

impl Oracle<'_> {
    fn require(&self, holds: bool, what: &str) {
        assert!(holds, "{what}\nin\n{}", self.source);
    }

    fn page(&self, html: &str) {
        for has_scripts in [true, false] {
            let tree = HtmlToMarkdown::builder()
                .scripting_enabled(has_scripts)
                .build()
                .html_to_tree(html)
                .unwrap();
            let head = tree.root().find(|node| node.tag_name() == Some("head")).unwrap();
            let first = head.find(|node| node.tag_name().is_some_and(|name| name != "head"));
            let policy = first.and_then(|meta| Some(meta.attr("content")?.to_string()));
            self.require(
                policy.is_some_and(|policy| policy.starts_with("default-src 'none'")),
                "no CSP first in the head",
            );
            let mut pending = vec![tree.root()];
            while let Some(node) = pending.pop() {
                self.element(&node, has_scripts);
                pending.extend(std::iter::successors(node.first_child(), Node::next_sibling));
            }
        }
    }

    fn element(&self, node: &Node, follows_frames: bool) {
        let Some(tag) = node.tag_name() else { return };
        self.require(!matches!(tag, "script" | "noscript"), tag);
        if tag == "style" {
            let children = std::iter::successors(node.first_child(), Node::next_sibling);
            self.css(
                &children.filter_map(|child| Some(child.text()?.to_string())).collect::<String>(),
            );
        }
        for (name, value) in node.attrs().iter() {
            match (tag, name) {
                ("a" | "area", "href") => {
                    let is_outside = ["http:", "https:", "mailto:", "ftp:", "tel:"]
                        .iter()
                        .any(|one| value.starts_with(one));
                    self.require(is_outside || self.is_local(value), value);
                }
                ("base", "href") | (_, "ping" | "action" | "formaction") | ("object", "data") => {
                    self.require(false, name)
                }
                ("link", "rel") => self.require(
                    matches!(value, "stylesheet" | "alternate stylesheet" | "icon"),
                    value,
                ),
                ("meta", "http-equiv") => {
                    self.require(!value.eq_ignore_ascii_case("refresh"), value)
                }
                (_, "poster" | "background") if tag.contains('-') => {}
                (_, "src" | "href" | "xlink:href" | "poster" | "background") => {
                    self.require(self.is_local(value), value)
                }
                (_, "srcset") => value.split(", ").for_each(|one| {
                    self.require(self.is_local(one.split(' ').next().unwrap()), one)
                }),
                (_, "style" | "fill" | "filter" | "mask") => self.css(value),
                (_, "srcdoc") if follows_frames => self.page(value),
                _ => self.require(!name.starts_with("on") || name == "on", name),
            }
        }
    }

    fn is_local(&self, url: &str) -> bool {
        let name = percent_encoding::percent_decode_str(url.split('#').next().unwrap())
            .decode_utf8_lossy();
        let is_file = !name.contains(['/', '\\']) && self.folder.join(&*name).is_file();
        name.is_empty() || is_file || url.to_ascii_lowercase().starts_with("data:")
    }

    fn css(&self, css: &str) {
        self.tokens(&mut Parser::new(css), false, 0);
    }

    fn tokens(&self, parser: &mut Parser, strings_are_urls: bool, depth: usize) {
        let mut at_rule = String::new();
        while let Ok(token) = parser.next().cloned() {
            let is_namespace = at_rule == "namespace" && depth == 0;
            match &token {
                Token::UnquotedUrl(url) if !is_namespace => self.require(self.is_local(url), url),
                Token::QuotedString(url) if strings_are_urls || at_rule == "import" => {
                    self.require(self.is_local(url), url)
                }
                Token::Function(_)
                | Token::ParenthesisBlock
                | Token::SquareBracketBlock
                | Token::CurlyBracketBlock => {
                    let name = if let Token::Function(name) = &token {
                        name.to_ascii_lowercase()
                    } else {
                        String::new()
                    };
                    self.require(
                        !(strings_are_urls && name == "var"),
                        "var() where a string is a URL",
                    );
                    let takes_urls = (name == "url" && !is_namespace)
                        || name == "image-set"
                        || name == "-webkit-image-set";
                    let _: Result<(), ParseError<()>> = parser.parse_nested_block(|inner| {
                        if depth < 100 {
                            self.tokens(inner, takes_urls, depth + 1);
                        }
                        Ok(())
                    });
                }
                _ => {}
            }
            match token {
                Token::AtKeyword(name) => at_rule = name.to_ascii_lowercase(),
                Token::Ident(_) if is_namespace => {}
                _ => at_rule.clear(),
            }
        }
    }
}
