//! An SVG file whose elements are copied into pages, with ids and classes that cannot clash.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use crate::base::text::escape;
use crate::markup::xml::{Node, Nodes};
use crate::markup::{Attribute, Tag, css};

/// An element of more nodes than this is not copied twice, but referred to.
const LARGEST_REPEATED: usize = 16;

#[derive(Default)]
pub struct Written {
    /// Elements, by their first node.
    elements: HashSet<usize>,
    classes: HashSet<String>,
}

pub struct Sprite {
    pub prefix: String,
    nodes: Vec<Node>,
    elements: HashMap<String, Range<usize>>,
    pub root_id: String,
    /// Its rules for classes. Rules for anything else would restyle the page.
    rules: Vec<String>,
    /// The places in `rules` of those that name a class.
    rules_by_class: HashMap<String, Vec<usize>>,
}

impl Sprite {
    pub fn parse(part: usize, svg: &str) -> Self {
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
        let (mut rules, mut rules_by_class) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (selectors, block) in css.split_inclusive('}').filter_map(|rule| rule.split_once('{')) {
            if css::selectors(selectors).all(|one| one.starts_with('.')) {
                let ends_name = |c: char| !c.is_alphanumeric() && c != '-' && c != '_';
                for class in selectors.split('.').filter_map(|rest| rest.split(ends_name).next()) {
                    rules_by_class.entry(class.to_owned()).or_default().push(rules.len());
                }
                rules.push(format!("{}{{{block}", selectors.replace('.', &format!(".{prefix}"))));
            }
        }
        Self { prefix, nodes, elements, root_id, rules, rules_by_class }
    }

    /// The markup of the element `id` and of all that it needs, less what is written already.
    pub fn copy(&self, id: String, written: &mut Written) -> String {
        let (mut markup, mut wanted) = (String::new(), vec![id]);
        while let Some(id) = wanted.pop() {
            let Some(range) = self.elements.get(&id) else { continue };
            if written.elements.contains(&range.start) {
                continue;
            }
            let rules = self.copy_element(range.clone(), written, &mut wanted, &mut markup);
            if !rules.is_empty() {
                let css: String = rules.into_iter().map(|rule| self.rules[rule].as_str()).collect();
                markup.extend([
                    "<style>",
                    &escape(&self.prefix_urls(&css, &mut wanted)),
                    "</style>",
                ]);
            }
        }
        markup
    }

    /// Returns the rules that the element's classes need.
    fn copy_element(
        &self,
        mut range: Range<usize>,
        written: &mut Written,
        wanted: &mut Vec<String>,
        markup: &mut String,
    ) -> BTreeSet<usize> {
        let (mut is_in_style, mut has_new_class, mut classes) = (false, false, HashSet::new());
        while let Some(at) = range.next() {
            match &self.nodes[at] {
                Node::Open(tag) => {
                    if let Some(id) = tag.get("id")
                        && !written.elements.insert(at)
                        && let Some(own) = self.elements.get(id)
                        && own.start == at
                        && own.len() > LARGEST_REPEATED
                    {
                        self.refer_to(tag, id, markup);
                        range.start = own.end;
                        continue;
                    }
                    is_in_style = tag.kind == "style";
                    for class in tag.get("class").unwrap_or_default().split_whitespace() {
                        has_new_class |= written.classes.insert(class.to_owned());
                        classes.insert(class);
                    }
                    self.prefixed(tag, wanted).write_start(false, markup);
                }
                Node::Close(name) => {
                    is_in_style = false;
                    markup.extend(["</", name, ">"]);
                }
                Node::Text(text) if !is_in_style => markup.push_str(&escape(text)),
                _ => {}
            }
        }
        if !has_new_class {
            return Default::default();
        }
        // The rules of known classes come again with those of a new one, to keep their order.
        classes
            .into_iter()
            .filter_map(|class| self.rules_by_class.get(class))
            .flatten()
            .copied()
            .collect()
    }

    fn refer_to(&self, element: &Tag, id: &str, markup: &mut String) {
        // A symbol is not drawn where it stands, but would be through `<use>`.
        if element.kind != "symbol" {
            let href = Attribute::new("href", format!("#{}{id}", self.prefix));
            Tag::new("use".into(), "use".into(), [href].into_iter()).write_start(true, markup);
        }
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
