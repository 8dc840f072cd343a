//! `<use href="icons.svg#name">`, which browsers refuse from `file:` and from `data:`. The named
//! element, and all that it refers to, is copied into the page under ids of its own.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::context::{Context, Usage};
use super::tag::Tag;
use super::xml::{Node, Nodes};
use super::{Placement, html, to_bytes};
use crate::Result;
use crate::archive::Format;
use crate::resolve::{Target, address};
use crate::text::escape;

#[derive(Default)]
pub struct Sprites {
    parsed: HashMap<usize, Sprite>,
}

impl Sprites {
    /// Ids do not reach across shadow roots, so the next tree needs copies of its own.
    pub fn forget_written(&mut self) {
        self.parsed.values_mut().for_each(|sprite| sprite.written.clear());
    }

    /// Points `tag` into the page, and returns the markup that has to stand before it.
    pub fn inline(&mut self, context: &Context, tag: &mut Tag) -> Result<String> {
        let rewriter = context.rewriter;
        let Some(href) = tag.attributes.iter_mut().find(|one| one.key() == "href") else {
            return Ok(String::new());
        };
        let (part, fragment) = match context.resolve(&address::clean(&href.value)) {
            Target::Part { part, fragment }
                if !href.value.starts_with('#')
                    && rewriter.contents.format(part) == Format::SVG
                    && matches!(rewriter.policy.place(part, Usage::Mask), Placement::Inline) =>
            {
                (part, fragment)
            }
            _ => return Ok(String::new()),
        };
        let sprite = match self.parsed.entry(part) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Sprite::parse(
                part,
                &rewriter.contents.read_text(part, rewriter.progress)?.0,
            )),
        };
        let id = percent_encoding::percent_decode_str(fragment.trim_start_matches('#'))
            .decode_utf8_lossy();
        let id = if id.is_empty() { sprite.root_id.clone() } else { id.into_owned() };
        href.value = format!("#{}{id}", sprite.prefix);
        let copies = sprite.copy(id);
        if copies.is_empty() {
            return Ok(copies);
        }
        let svg = format!("<svg>{copies}</svg>");
        let rewritten = context
            .within(part, |inner| to_bytes(|out| html::rewrite_fragment(inner, &svg, out)))?;
        Ok(format!("<defs>{}</defs>", String::from_utf8_lossy(&rewritten.unwrap_or_default())))
    }
}

struct Sprite {
    prefix: String,
    nodes: Vec<Node>,
    elements: HashMap<String, Range<usize>>,
    root_id: String,
    /// Its rules for classes. Rules for anything else would restyle the page.
    class_rules: String,
    written: HashSet<String>,
}

impl Sprite {
    fn parse(part: usize, svg: &str) -> Self {
        let prefix = format!("part{part}-");
        let mut nodes: Vec<Node> = Nodes::new(svg).collect();
        let mut root_id = String::new();
        if let Some(Node::Open(root)) = nodes.iter_mut().find(|node| matches!(node, Node::Open(_)))
        {
            root_id = root.get("id").unwrap_or("whole-file").to_owned();
            root.set("id", &root_id);
        }
        let (mut elements, mut open, mut css) = (HashMap::new(), Vec::new(), String::new());
        for (at, node) in nodes.iter().enumerate() {
            match node {
                Node::Open(tag) => open.push((at, tag)),
                Node::Close(_) => {
                    if let Some((start, id)) =
                        open.pop().and_then(|(start, tag)| Some((start, tag.get("id")?)))
                    {
                        elements.entry(id.to_owned()).or_insert(start..at + 1);
                    }
                }
                Node::Text(text) if open.last().is_some_and(|(_, tag)| tag.kind == "style") => {
                    css.push_str(text)
                }
                _ => {}
            }
        }
        let class_rules = css
            .split_inclusive('}')
            .filter_map(|rule| rule.split_once('{'))
            .filter(|(selectors, _)| {
                selectors.split(',').all(|one| one.trim_start().starts_with('.'))
            })
            .map(|(selectors, block)| {
                format!("{}{{{block}", selectors.replace('.', &format!(".{prefix}")))
            })
            .collect();
        Self { prefix, nodes, elements, root_id, class_rules, written: HashSet::new() }
    }

    /// The markup of the element `id` and of those that it needs, less what is written already.
    fn copy(&mut self, id: String) -> String {
        let (mut markup, mut wanted) = (String::new(), vec![id]);
        if self.written.is_empty() && !self.class_rules.is_empty() {
            let rules = self.prefix_urls(&self.class_rules, &mut wanted);
            markup.extend(["<style>", &escape(&rules), "</style>"]);
        }
        while let Some(id) = wanted.pop() {
            let Some(range) = self.elements.get(&id).filter(|_| !self.written.contains(&id)) else {
                continue;
            };
            let mut is_in_style = false;
            for node in &self.nodes[range.clone()] {
                match node {
                    Node::Open(tag) => {
                        is_in_style = tag.kind == "style";
                        self.written.extend(tag.get("id").map(str::to_owned));
                        self.prefixed(tag, &mut wanted).write_start(false, &mut markup);
                    }
                    Node::Close(name) => {
                        is_in_style = false;
                        markup.extend(["</", name, ">"]);
                    }
                    Node::Text(text) if !is_in_style => markup.push_str(&escape(text)),
                    _ => {}
                }
            }
        }
        markup
    }

    fn prefixed(&self, tag: &Tag, wanted: &mut Vec<String>) -> Tag {
        let (mut tag, prefix) = (tag.clone(), &self.prefix);
        for attribute in &mut tag.attributes {
            let value = &attribute.value;
            attribute.value = match (&*attribute.key(), value.strip_prefix('#')) {
                ("id", _) => format!("{prefix}{value}"),
                ("class", _) => {
                    value.split_whitespace().map(|class| format!("{prefix}{class} ")).collect()
                }
                ("href", Some(id)) => {
                    wanted.push(id.to_owned());
                    format!("#{prefix}{id}")
                }
                _ => self.prefix_urls(value, wanted),
            };
        }
        tag
    }

    fn prefix_urls(&self, css: &str, wanted: &mut Vec<String>) -> String {
        let mut pieces = css.split("url(");
        let mut prefixed = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            prefixed.push_str("url(");
            match piece.split_once('#').filter(|(quote, _)| matches!(*quote, "" | "\"" | "'")) {
                Some((quote, rest)) => {
                    wanted.extend(rest.split([')', '"', '\'']).next().map(str::to_owned));
                    prefixed.extend([quote, "#", &self.prefix, rest]);
                }
                None => prefixed.push_str(piece),
            }
        }
        prefixed
    }
}
