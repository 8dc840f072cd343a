//! Goes through a page in the order in which it shows: through shadow roots and slots, with each
//! element's style, and past what is hidden. On a partial tree it pauses where the tree ends.

use std::collections::{BTreeMap, HashMap};

use super::{editor_lines, state};
use crate::document::Visibility;
use crate::markup::{NodeId, NodeRef, ScopeId};
use crate::reading::page::Page;
use crate::reading::text::size_of_prose;
use crate::style::{Display, Flow, Style, Styled};

/// An element that weighs less than this so far is left until it is complete.
const LARGEST_AWAITED: usize = 256 << 10;

/// Boxes that start within about this many pixels of each other stand side by side.
const ROW_HEIGHT: f32 = 24.0;
/// In levels below an element that is open.
const FARTHEST_LOOK: usize = 24;

pub enum Step {
    Enter,
    Text(NodeId, Visibility),
    /// The element stays the current one until the next step.
    Leave,
}

/// An element that is being read.
#[derive(Clone, Copy)]
pub struct Visit<'a> {
    pub node: NodeRef<'a>,
    pub styled: &'a Styled,
    pub parent: &'a Style,
    /// The visibility of the text that stands right in it.
    pub visibility: Visibility,
    open: &'a [OpenElement],
}

impl<'a> Visit<'a> {
    /// The element and those around it, from the inside out.
    pub fn with_ancestors(self) -> impl Iterator<Item = (NodeRef<'a>, &'a Style)> {
        self.open.iter().rev().map(move |one| (self.node.tree.node(one.node), &one.styled.own))
    }

    /// The style of an element nearby, which need not have been reached yet. `None` if it is hidden.
    pub fn look_at(self, other: NodeRef, page: &Page) -> Option<Style> {
        let (around, style) = self.with_ancestors().find(|(one, _)| one.holds(other))?;
        let way_up =
            [other].into_iter().chain(other.ancestors()).take_while(|one| one.id != around.id);
        let path: Vec<_> = way_up.take(FARTHEST_LOOK + 1).filter(|one| one.is_element()).collect();
        if path.len() > FARTHEST_LOOK {
            return None;
        }
        let mut style = style.clone();
        for node in path.into_iter().rev() {
            style = page.cascade.style(node, None, &style).own;
            if state::is_never_read(node) || state::of(node, &style, page) == Visibility::Hidden {
                return None;
            }
        }
        (!style.is_invisible).then_some(style)
    }
}

#[derive(Default)]
struct OpenElement {
    node: NodeId,
    styled: Styled,
    /// Its next child in the tree, unless they come in another order: then the next is last here.
    next: NodeId,
    reordered: Option<Vec<NodeId>>,
    /// Boxes that were taken out of its lines, to be read after them: by their rows, and
    /// then from left to right.
    postponed: BTreeMap<([i32; 2], NodeId), OpenElement>,
    /// Nothing in it is more visible than this, whatever its own style says.
    inherited: Visibility,
    /// Whether the page's reader could have made visible what `visibility` hides here.
    can_turn_visible: bool,
    /// Whether the children that are still to come are hidden, as something else shows in their place.
    hides_rest: bool,
    /// Whether what it holds is passed over.
    is_skipped: bool,
    /// It gives no step, and is only here because it is still open.
    is_silent: bool,
    is_postponed: bool,
}

/// Which hidden content is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadHidden {
    Nothing,
    RowsOfSheets,
    All,
}

/// For each shadow root, its host's children that wait for a slot of their name.
type Unslotted = HashMap<ScopeId, HashMap<String, Vec<NodeId>>>;

pub struct Walk {
    open: Vec<OpenElement>,
    hidden: ReadHidden,
    is_leaving: bool,
    unslotted: Unslotted,
    /// The bytes of hidden prose that were passed over.
    pub hidden_size: usize,
}

impl OpenElement {
    fn inherited_by_children(&self) -> Visibility {
        if self.hides_rest { Visibility::Hidden } else { self.inherited }
    }

    fn visibility(&self) -> Visibility {
        if self.styled.own.is_invisible && !self.can_turn_visible {
            Visibility::Hidden
        } else {
            self.inherited
        }
    }
}

impl Walk {
    /// `inherited` is the visibility of the frame that the page stands in.
    pub fn new(hidden: ReadHidden, inherited: Visibility) -> Self {
        let open = vec![OpenElement { next: 1, inherited, ..OpenElement::default() }];
        Self { open, hidden, is_leaving: false, unslotted: HashMap::new(), hidden_size: 0 }
    }

    pub fn current<'a>(&'a self, page: &'a Page) -> Visit<'a> {
        let [parent, own] = [2, 1].map(|back| &self.open[self.open.len().saturating_sub(back)]);
        Visit {
            node: page.tree.node(own.node),
            styled: &own.styled,
            parent: &parent.styled.own,
            visibility: own.visibility(),
            open: &self.open,
        }
    }

    /// Passes over what the current element holds. Its `Leave` still comes.
    pub fn skip_content(&mut self) {
        if let Some(element) = self.open.last_mut() {
            element.is_skipped = true;
        }
    }

    /// Marks what the current element holds as hidden.
    pub fn hide_content(&mut self) {
        let Some(element) = self.open.last_mut() else { return };
        element.hides_rest = true;
        element.is_skipped |= self.hidden != ReadHidden::All;
    }

    /// Marks the current element itself as hidden. Returns whether it is still read. If not, it gives
    /// no further step.
    pub fn hide_current(&mut self) -> bool {
        let is_read = self.hidden == ReadHidden::All;
        if let Some(element) = self.open.last_mut() {
            (element.inherited, element.is_skipped, element.is_silent) =
                (Visibility::Hidden, !is_read, !is_read);
        }
        is_read
    }

    /// Reads the current element after the block around it, if that is possible.
    pub fn postpone(&mut self, page: &Page) -> bool {
        let Some((own, around)) = self.open.split_last() else { return false };
        let is_block = |element: &OpenElement| {
            !matches!(
                element.styled.own.display,
                Display::Inline | Display::InlineBox | Display::Contents
            )
        };
        let block = around
            .iter()
            .rposition(is_block)
            .filter(|at| !page.tree.node(around[*at].node).is_open());
        let Some(at) = block else { return false };
        if own.is_postponed {
            return false;
        }
        let [top, left] = own.styled.own.offset.map(Option::unwrap_or_default);
        let place = ([(top / ROW_HEIGHT).round() as i32, left as i32], own.node);
        let own = self.open.pop().map(|own| (place, OpenElement { is_postponed: true, ..own }));
        self.open[at].postponed.extend(own);
        true
    }

    /// `None` at the end of the page, or of what the tree has of it.
    pub fn next(&mut self, page: &Page) -> Option<Step> {
        loop {
            if std::mem::take(&mut self.is_leaving) {
                self.pop(page);
            }
            let depth = self.open.len();
            let element = self.open.last_mut()?;
            let node = page.tree.node(element.node);
            let in_order = Some(element.next)
                .filter(|next| *next < node.end() && (node.is_open() || !element.is_skipped));
            let child = match &mut element.reordered {
                Some(reordered) if !element.is_skipped => reordered.pop(),
                _ => in_order,
            };
            let Some(child) = child.map(|id| page.tree.node(id)) else {
                if node.is_open() || depth == 1 {
                    return None;
                }
                if self.hidden == ReadHidden::All
                    && !element.is_skipped
                    && !std::mem::replace(&mut element.hides_rest, true)
                {
                    let is_reordered = element.reordered.is_some();
                    element.reordered =
                        Some(unshown_children(node, is_reordered, &mut self.unslotted));
                    continue;
                }
                if let Some((_, postponed)) = element.postponed.pop_first() {
                    self.open.push(postponed);
                    return Some(Step::Enter);
                }
                self.is_leaving = true;
                if element.is_silent {
                    continue;
                }
                return Some(Step::Leave);
            };
            // More may be added to the last text, too.
            let is_unfinished = if child.as_text().is_some() {
                node.is_open() && child.end() == page.tree.len()
            } else {
                child.is_open()
            };
            if is_unfinished && (child.as_text().is_some() || child.weight() < LARGEST_AWAITED) {
                return None;
            }
            element.next = child.end();
            if let Some(step) = self.visit(child, page) {
                return Some(step);
            }
        }
    }

    fn pop(&mut self, page: &Page) {
        let closed = self.open.pop().filter(|closed| !closed.is_postponed);
        if let Some((closed, parent)) = closed.zip(self.open.last_mut()) {
            parent.next = page.tree.node(closed.node).end();
        }
    }

    fn visit(&mut self, node: NodeRef, page: &Page) -> Option<Step> {
        let parent = self.open.last()?;
        if node.as_text().is_some() {
            let visibility = parent
                .visibility()
                .max(parent.inherited_by_children())
                .max(state::by_parent(node, page));
            let is_read = visibility != Visibility::Hidden
                || self.hidden == ReadHidden::All
                || self.is_in_kept_row(page);
            self.hidden_size += if is_read { 0 } else { size_of_prose(node) };
            return (is_read && !parent.is_skipped).then_some(Step::Text(node.id, visibility));
        }
        let mut element =
            OpenElement { node: node.id, next: node.id + 1, ..OpenElement::default() };
        (element.inherited, element.can_turn_visible) =
            (parent.inherited_by_children(), parent.can_turn_visible);
        element.is_skipped =
            parent.is_skipped || (state::is_never_read(node) && !node.is_shadow_root());
        if !element.is_skipped {
            let around = page.tree.node(parent.node);
            let slot =
                Some(around).filter(|slot| slot.kind() == "slot" && slot.scope() != node.scope());
            element.styled = page.cascade.style(node, slot, &parent.styled.own);
            element.inherited = element.inherited.max(state::of(node, &element.styled.own, page));
            if element.styled.own.is_invisible && !parent.styled.own.is_invisible {
                let by_invisibility =
                    state::by_invisibility(node, &element.styled.own, page).visibility(node);
                element.can_turn_visible = by_invisibility != Visibility::Hidden;
                element.inherited = element.inherited.max(if element.can_turn_visible {
                    by_invisibility
                } else {
                    Visibility::Shown
                });
            }
            let is_kept_row = self.hidden == ReadHidden::RowsOfSheets
                && page.workbook.is_some()
                && node.kind() == "tr";
            let is_kept =
                self.hidden == ReadHidden::All || is_kept_row || self.is_in_kept_row(page);
            element.is_skipped = element.inherited == Visibility::Hidden && !is_kept;
            self.hidden_size += if element.is_skipped { size_of_prose(node) } else { 0 };
        }
        let is_read = !element.is_skipped;
        element.is_silent = !is_read;
        if is_read && !node.is_open() {
            element.reordered = self.reordered(node, &element.styled.own);
        }
        if is_read || node.is_open() {
            self.open.push(element);
        }
        is_read.then_some(Step::Enter)
    }

    fn is_in_kept_row(&self, page: &Page) -> bool {
        self.hidden == ReadHidden::RowsOfSheets
            && page.workbook.is_some()
            && self.open.last().is_some_and(|element| element.inherited == Visibility::Hidden)
    }

    /// The children that an element shows, last first, unless they are simply its own.
    fn reordered(&mut self, node: NodeRef, style: &Style) -> Option<Vec<NodeId>> {
        let mut children: Vec<_> = if let Some(root) = node.shadow_root() {
            let waiting = self.unslotted.entry(root.scope()).or_default();
            for child in node.children().filter(|child| child.id != root.id) {
                waiting
                    .entry(child.get("slot").unwrap_or_default().to_owned())
                    .or_default()
                    .push(child.id);
            }
            root.children().map(|child| child.id).collect()
        } else if node.kind() == "slot" {
            self.unslotted.get_mut(&node.scope())?.remove(node.get("name").unwrap_or_default())?
        } else if node.kind() == "table" || style.flow == Flow::ReversedColumn {
            let mut children: Vec<_> = node.children().collect();
            children.sort_by_key(|child| match child.kind() {
                "caption" => 0,
                "thead" => 1,
                "tfoot" => 3,
                _ => 2,
            });
            children.into_iter().map(|child| child.id).collect()
        } else {
            editor_lines::from_the_top(node)?
        };
        if style.flow != Flow::ReversedColumn {
            children.reverse();
        }
        Some(children)
    }

    /// Drops from the tree all that has been read.
    pub fn drop_read(&mut self, page: &mut Page) {
        let first = self.open.last().map_or(1, |element| element.next);
        page.tree.to_mut().drop_before(first);
        page.cascade.forget_tree();
        page.drawn_ids.take();
        self.unslotted.clear();
        for (element, depth) in self.open.iter_mut().zip(0..) {
            (element.node, element.next) = (depth, depth + 1);
        }
    }
}

/// The children that an element has gone through its content without, last first: those of a host that
/// found no slot, and those of a slot that was filled.
fn unshown_children(node: NodeRef, is_reordered: bool, unslotted: &mut Unslotted) -> Vec<NodeId> {
    let mut children = Vec::new();
    if let Some(waiting) = node.shadow_root().and_then(|root| unslotted.remove(&root.scope())) {
        children.extend(waiting.into_values().flatten());
    } else if node.kind() == "slot" && is_reordered {
        children.extend(node.children().map(|child| child.id));
    }
    children.sort_unstable_by_key(|id| std::cmp::Reverse(*id));
    children
}
