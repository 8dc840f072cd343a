//! A page's events as a tree. Its nodes lie in one list, in the order of the page, so what an
//! element holds is a run of that list and the start of a long page can be dropped.

use std::ops::Range;

use super::{Element, Node, Tag, TagRange, kinds};

/// A node's place in the list. The document itself comes first.
pub type NodeId = u32;

/// The document or one of its shadow roots, each of which has its own style sheets and ids.
pub type ScopeId = u32;
pub const DOCUMENT_SCOPE: ScopeId = 0;

const NONE: NodeId = NodeId::MAX;
/// A longer text goes on in another node, so that its start can be dropped too.
const LONGEST_TEXT: usize = 64 << 10;
/// Each child may look through the attributes and the classes of its parent, so both have a limit
/// that no real page comes near. The second is in bytes.
const MOST_ATTRIBUTES: usize = 256;
const LONGEST_CLASSES: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Text,
    Element,
    /// An element that the page has no tag for.
    Implied,
    ShadowRoot,
}

#[derive(Clone)]
struct Entry {
    kind: Kind,
    parent: NodeId,
    previous: NodeId,
    /// The first node after all that it holds, or `NONE` while it is open.
    end: NodeId,
    shadow_root: NodeId,
    scope: ScopeId,
    /// An element's name, or a text.
    text: Range<u32>,
    attributes: Range<u32>,
    /// The bytes of text in it, white space aside. While it is open, those before it.
    text_size: u32,
}

/// Where an element stands in the page's text. Any other node has a tag of no length.
#[derive(Clone, Copy, Default)]
struct SourceRange {
    start: u64,
    tag_len: u32,
    /// From its start to the tag that ends it, or 0 if none does.
    len: u32,
}

#[derive(Clone)]
pub struct Tree {
    entries: Vec<Entry>,
    /// One for each entry.
    ranges: Vec<SourceRange>,
    /// Where each attribute's name starts, where its value does, and where that ends.
    attributes: Vec<[u32; 3]>,
    text: String,
    /// The open elements, each with its latest child.
    open: Vec<(NodeId, NodeId)>,
    /// For each start tag that has not ended, whether it has made an element.
    tags: Vec<bool>,
    body: Option<NodeId>,
    text_size: u32,
    last_scope: ScopeId,
    /// Whether it has lost its start or still lacks its end.
    pub is_partial: bool,
    pub has_doctype: bool,
}

impl Tree {
    pub fn new() -> Self {
        let (attributes, text, open, tags, body, text_size, last_scope) = Default::default();
        let (entries, ranges, is_partial, has_doctype) = Default::default();
        let mut tree = Self {
            entries,
            ranges,
            attributes,
            text,
            open,
            tags,
            body,
            text_size,
            last_scope,
            is_partial,
            has_doctype,
        };
        tree.push_element(Kind::Implied, "");
        tree.push_element(Kind::Implied, "html");
        tree
    }

    pub fn node(&self, id: NodeId) -> NodeRef<'_> {
        NodeRef { tree: self, id }
    }

    pub fn len(&self) -> NodeId {
        self.entries.len() as NodeId
    }

    /// About the bytes that it takes, without the ranges, which add up to a third.
    pub fn weight(&self) -> usize {
        size_of_val(&*self.entries) + size_of_val(&*self.attributes) + self.text.len()
    }

    /// The scope of what comes next.
    pub fn scope(&self) -> ScopeId {
        self.entries[self.top() as usize].scope
    }

    fn top(&self) -> NodeId {
        self.open.last().map_or(0, |(id, _)| *id)
    }

    /// Browsers add `body`, `tbody` and `tr` where a page has none, and its selectors count on that.
    pub fn open(&mut self, tag: &Tag) {
        let kind = tag.kind.as_str();
        let is_in_head = self.body.is_none() && kinds::belongs_in_head(kind);
        if !is_in_head {
            self.imply_body();
        }
        let merges_into = match kind {
            "html" => Some(1),
            "body" => self.body,
            _ => None,
        };
        let is_ignored = merges_into.is_some() || (kind == "head" && !is_in_head);
        self.tags.push(!is_ignored);
        if is_ignored {
            if let Some(id) = merges_into
                && self.entries[id as usize].attributes.is_empty()
            {
                self.take_in(id, tag);
            }
            return;
        }
        self.imply_table_parts(kind);
        let parent = self.top() as usize;
        let is_shadow_root = kind == "template"
            && tag.get("shadowrootmode").is_some()
            && self.entries[parent].shadow_root == NONE;
        let id =
            self.push_element(if is_shadow_root { Kind::ShadowRoot } else { Kind::Element }, kind);
        self.take_in(id, tag);
        if is_shadow_root {
            self.entries[parent].shadow_root = id;
        }
        // What a plain template holds belongs to no scope that is ever shown.
        if kind == "template" {
            self.last_scope = self.last_scope.saturating_add(1);
            self.entries[id as usize].scope = self.last_scope;
        }
    }

    fn take_in(&mut self, id: NodeId, tag: &Tag) {
        self.entries[id as usize].attributes = self.push_attributes(tag);
        let TagRange { start, end } = tag.span;
        self.ranges[id as usize] =
            SourceRange { start, tag_len: (end - start).try_into().unwrap_or(0), len: 0 };
    }

    fn imply_body(&mut self) {
        if self.body.is_none() && self.open.len() == 2 {
            self.body = Some(self.push_element(Kind::Implied, "body"));
        }
    }

    fn imply_table_parts(&mut self, kind: &str) {
        if !kinds::is_table_part(kind) {
            return;
        }
        let is_cell = matches!(kind, "td" | "th");
        for (ends, implied) in [(!is_cell, "tr"), (!is_cell && kind != "tr", "tbody")] {
            let top = self.node(self.top());
            if ends && top.entry().kind == Kind::Implied && top.kind() == implied {
                self.pop();
            }
        }
        if (is_cell || kind == "tr") && self.node(self.top()).kind() == "table" {
            self.push_element(Kind::Implied, "tbody");
        }
        if is_cell && matches!(self.node(self.top()).kind(), "tbody" | "thead" | "tfoot") {
            self.push_element(Kind::Implied, "tr");
        }
    }

    /// `at` is where the tag that ends the element starts in the page's text.
    pub fn close(&mut self, at: Option<u64>) {
        if self.tags.pop() != Some(true) {
            return;
        }
        while self.open.len() > 2 {
            let id = self.top();
            if self.pop() != Kind::Implied {
                let range = &mut self.ranges[id as usize];
                range.len =
                    at.and_then(|at| at.checked_sub(range.start)?.try_into().ok()).unwrap_or(0);
                return;
            }
        }
    }

    pub fn finish(&mut self) {
        while !self.open.is_empty() {
            self.pop();
        }
    }

    pub fn add_text(&mut self, text: &str) {
        let text_size = text.bytes().filter(|byte| *byte > b' ').count() as u32;
        if text_size > 0 {
            self.imply_body();
        }
        let (top, span) = (self.top(), self.push_text(text));
        self.text_size = self.text_size.wrapping_add(text_size);
        match self.entries.last_mut() {
            Some(last @ Entry { kind: Kind::Text, .. })
                if last.parent == top
                    && last.text.end == span.start
                    && last.text.len() < LONGEST_TEXT =>
            {
                (last.text.end, last.text_size) = (span.end, last.text_size + text_size)
            }
            _ => _ = self.push(Kind::Text, span, self.len() + 1, text_size),
        }
    }

    fn push_text(&mut self, text: &str) -> Range<u32> {
        let start = self.text.len() as u32;
        // Only a single attribute of gigabytes could be cut here.
        self.text.push_str(&text[..text.floor_char_boundary((u32::MAX - start) as usize)]);
        start..self.text.len() as u32
    }

    fn push_attributes(&mut self, tag: &Tag) -> Range<u32> {
        let start = self.attributes.len() as u32;
        for attribute in tag.attributes.iter().take(MOST_ATTRIBUTES) {
            let (name, value) = (self.push_text(&attribute.name), self.push_text(&attribute.value));
            self.attributes.push([name.start, value.start, value.end]);
        }
        start..self.attributes.len() as u32
    }

    fn push_element(&mut self, kind: Kind, name: &str) -> NodeId {
        let name = self.push_text(name);
        let id = self.push(kind, name, NONE, self.text_size);
        self.open.push((id, NONE));
        id
    }

    fn push(&mut self, kind: Kind, text: Range<u32>, end: NodeId, text_size: u32) -> NodeId {
        let id = self.len();
        let (parent, previous, scope) = match self.open.last_mut() {
            Some((parent, latest)) => {
                (*parent, std::mem::replace(latest, id), self.entries[*parent as usize].scope)
            }
            None => (NONE, NONE, DOCUMENT_SCOPE),
        };
        // Doubling would leave as much unused as the whole budget for a tree.
        if self.entries.len() == self.entries.capacity() {
            self.entries.reserve_exact(self.entries.len() / 4 + 256);
            self.ranges.reserve_exact(self.entries.capacity() - self.entries.len());
        }
        self.ranges.push(SourceRange::default());
        let (shadow_root, attributes) = (NONE, 0..0);
        self.entries.push(Entry {
            kind,
            parent,
            previous,
            end,
            shadow_root,
            scope,
            text,
            attributes,
            text_size,
        });
        id
    }

    fn pop(&mut self) -> Kind {
        let (id, end) = (self.top(), self.len());
        self.open.pop();
        let entry = &mut self.entries[id as usize];
        (entry.end, entry.text_size) = (end, self.text_size.wrapping_sub(entry.text_size));
        entry.kind
    }

    /// Drops all before `first` but the open elements around it, whose ids are then their depths.
    pub fn drop_before(&mut self, first: NodeId) {
        let around: Vec<_> = self.open.iter().map(|(id, _)| *id).filter(|id| *id < first).collect();
        let moved = |id: NodeId| match id {
            NONE => NONE,
            _ if id >= first => id - first + around.len() as NodeId,
            _ => around.binary_search(&id).map_or(NONE, |depth| depth as NodeId),
        };
        let (entries, attributes, text) = (
            std::mem::take(&mut self.entries),
            std::mem::take(&mut self.attributes),
            std::mem::take(&mut self.text),
        );
        let ranges = std::mem::take(&mut self.ranges);
        for id in around.iter().copied().chain(first..entries.len() as NodeId) {
            self.ranges.push(ranges[id as usize]);
            let old = &entries[id as usize];
            let start = self.attributes.len() as u32;
            for [name, value, end] in &attributes[span(&old.attributes)] {
                let both = self.push_text(&text[span(&(*name..*end))]);
                self.attributes.push([both.start, both.start + (value - name), both.end]);
            }
            let text = self.push_text(&text[span(&old.text)]);
            let [parent, previous, end, shadow_root] =
                [old.parent, old.previous, old.end, old.shadow_root].map(moved);
            let attributes = start..self.attributes.len() as u32;
            self.entries.push(Entry {
                parent,
                previous,
                end,
                shadow_root,
                text,
                attributes,
                ..*old
            });
        }
        self.open.iter_mut().for_each(|open| *open = (moved(open.0), moved(open.1)));
        self.body = self.body.map(moved);
    }
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub tree: &'a Tree,
    pub id: NodeId,
}

impl<'a> NodeRef<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.id as usize]
    }

    fn other(self, id: NodeId) -> Option<Self> {
        (id < self.tree.len()).then_some(Self { id, ..self })
    }

    /// An address that no other node has.
    pub fn address(self) -> &'a impl Sized {
        self.entry()
    }

    pub fn is_element(self) -> bool {
        matches!(self.entry().kind, Kind::Element | Kind::Implied) && self.id != 0
    }

    pub fn is_shadow_root(self) -> bool {
        self.entry().kind == Kind::ShadowRoot
    }

    /// Whether more may still be added to it.
    pub fn is_open(self) -> bool {
        self.entry().end == NONE
    }

    /// An element's name in lower case, and empty for a text.
    pub fn kind(self) -> &'a str {
        if self.entry().kind == Kind::Text { "" } else { &self.tree.text[span(&self.entry().text)] }
    }

    pub fn as_text(self) -> Option<&'a str> {
        (self.entry().kind == Kind::Text).then(|| &self.tree.text[span(&self.entry().text)])
    }

    /// Where its start tag stands in the page's text, if it has one there.
    pub fn tag_range(self) -> Option<TagRange> {
        let SourceRange { start, tag_len, .. } = self.tree.ranges[self.id as usize];
        (tag_len > 0).then_some(TagRange { start, end: start + u64::from(tag_len) })
    }

    /// Where the tag that ends it starts in the page's text, if one does.
    pub fn ends_at(self) -> Option<u64> {
        let SourceRange { start, len, .. } = self.tree.ranges[self.id as usize];
        (len > 0).then_some(start + u64::from(len))
    }

    pub fn scope(self) -> ScopeId {
        self.entry().scope
    }

    /// The bytes of text in it so far, white space aside.
    pub fn text_size(self) -> usize {
        let text_size = self.entry().text_size;
        (if self.is_open() { self.tree.text_size.wrapping_sub(text_size) } else { text_size })
            as usize
    }

    /// The bytes that it has added to the tree so far, roughly.
    pub fn weight(self) -> usize {
        let next = self.other(self.end());
        let text_end = next.map_or(self.tree.text.len(), |next| next.entry().text.start as usize);
        text_end.saturating_sub(self.entry().text.start as usize)
            + (self.end() - self.id) as usize * size_of::<Entry>()
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let Tree { attributes, text, .. } = self.tree;
        attributes[span(&self.entry().attributes)]
            .iter()
            .map(|[name, value, end]| (&text[span(&(*name..*value))], &text[span(&(*value..*end))]))
    }

    // Inlined, it compares with a name whose length and letters are known.
    #[inline(always)]
    pub fn get(self, name: &str) -> Option<&'a str> {
        let Tree { attributes, text, .. } = self.tree;
        let is_it = |[start, value, _]: &&[u32; 3]| {
            (value - start) as usize == name.len()
                && text.as_bytes()[span(&(*start..*value))].eq_ignore_ascii_case(name.as_bytes())
        };
        let [_, value, end] = attributes[span(&self.entry().attributes)].iter().find(is_it)?;
        Some(&text[span(&(*value..*end))])
    }

    pub fn has(self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn has_type(self, wanted: &str) -> bool {
        self.get("type").is_some_and(|own| own.trim().eq_ignore_ascii_case(wanted))
    }

    /// Those at the start of a very long list. Selectors go by the whole attribute.
    pub fn classes(self) -> impl Iterator<Item = &'a str> + Clone {
        let all = self.get("class").unwrap_or_default();
        all[..all.floor_char_boundary(LONGEST_CLASSES)].split_ascii_whitespace()
    }

    pub fn parent(self) -> Option<Self> {
        self.other(self.entry().parent)
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The id of the first node after all that it holds so far.
    pub fn end(self) -> NodeId {
        self.entry().end.min(self.tree.len())
    }

    /// How many nodes it has so far, with itself.
    pub fn node_count(self) -> u32 {
        self.end() - self.id
    }

    pub fn holds(self, other: Self) -> bool {
        (self.id..self.end()).contains(&other.id)
    }

    pub fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        let previous = |node: &Self| node.other(node.entry().previous);
        std::iter::successors(previous(&self), previous)
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        let next = |node: &Self| {
            node.other(node.end()).filter(|next| next.entry().parent == node.entry().parent)
        };
        std::iter::successors(next(&self), next)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let first = self.other(self.id + 1).filter(|first| first.entry().parent == self.id);
        first.into_iter().flat_map(|first| [first].into_iter().chain(first.later_siblings()))
    }

    /// The element right before it, with nothing but white space between them.
    pub fn element_before(self) -> Option<Self> {
        self.earlier_siblings()
            .find(|one| one.is_element() || one.text_size() > 0)
            .filter(|one| one.is_element())
    }

    pub fn element_after(self) -> Option<Self> {
        self.later_siblings()
            .find(|one| one.is_element() || one.text_size() > 0)
            .filter(|one| one.is_element())
    }

    /// Whether two elements have the same name and the same classes.
    pub fn is_alike(self, other: Self) -> bool {
        self.kind() == other.kind() && self.get("class") == other.get("class")
    }

    pub fn shadow_root(self) -> Option<Self> {
        self.other(self.entry().shadow_root)
    }

    /// The child elements.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_element())
    }

    /// This node and all inside it, in order.
    pub fn descendants(self) -> impl Iterator<Item = Self> + Clone {
        (self.id..self.end()).map(move |id| Self { id, ..self })
    }

    /// The text as it stands in the source.
    pub fn raw_text(self) -> String {
        self.descendants().filter_map(Self::as_text).collect()
    }

    /// A copy that can be changed.
    pub fn to_element(self) -> Element {
        let mut element = Element::new(self.kind());
        let attributes = self.attributes().map(|(name, value)| super::Attribute::new(name, value));
        element.tag.attributes.extend(attributes);
        element.holding_all(self.children().map(|child| match child.as_text() {
            Some(text) => Node::from(text),
            None => child.to_element().into(),
        }))
    }
}
