//! What each element of a page does to the blocks: it sets their text, starts one, or holds some.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::box_tables::BoxTable;
use super::code::language;
use super::drawing;
use super::flow::{Flow, Scope};
use super::formula::{self, Found};
use super::generated::Counters;
use super::line::Link;
use super::media::Media;
use super::office;
use super::replaced::{self, Frame, Replacement};
use super::role::{self, Role};
use super::tables::BlockSink;
use super::{box_lists, marks, prices, split_tables};
use crate::Result;
use crate::base::Budget;
use crate::document::{Container, Content, Direction, Gap, Inline, Mark, SectionKind, Visibility};
use crate::markup::{NodeId, NodeRef, is_heading};
use crate::producer::{TEXT_BOX, WHOLE_COLSPAN};
use crate::reading::page::Page;
use crate::reading::page::landmarks::{callouts, choices};
use crate::reading::text::words;
use crate::reading::visibility::walk::Visit;
use crate::style::{self, Display, Style};

/// What has to happen when an element ends.
struct Open {
    around: Scope,
    role: Role,
    containers: usize,
    /// Whether its content is passed over.
    is_skipped: bool,
    /// Whether it may turn out to hold the bullet of the box around it.
    may_hold_marker: bool,
    /// The length that the code had when it started.
    code_len: usize,
}

/// What is to be done with an element's content.
pub enum Next {
    Read,
    /// What has been added stands for all of it.
    Skip,
    /// Something else shows in its place.
    Hide,
    Frame(Frame),
}

struct LineNote {
    part: usize,
    nodes: Range<NodeId>,
    /// How many containers are around it.
    containers: usize,
}

pub struct Builder<'a> {
    pub flow: Flow<'a>,
    open: Vec<Open>,
    counters: Counters<'a>,
    /// Whether what is hidden is wanted too.
    reads_hidden: bool,
    /// The number of each note that a mark has led to, by its part and its element.
    notes: HashMap<(usize, NodeId), usize>,
    /// The note that is being read, if it is a line and no element.
    line_note: Option<LineNote>,
    /// The titles of the steps in the root page, by their ids.
    pub steps: HashMap<String, String>,
}

impl<'a> Builder<'a> {
    pub fn new(out: &'a mut BlockSink<'a>, reads_hidden: bool, budget: &'a Budget) -> Self {
        let (open, notes, steps) = Default::default();
        Self {
            flow: Flow::new(out),
            open,
            counters: Counters::new(budget),
            reads_hidden,
            notes,
            line_note: None,
            steps,
        }
    }

    pub fn text(&mut self, text: &str, visibility: Visibility) -> Result<()> {
        let own = self.flow.scope.setting.visibility;
        self.set_visibility(visibility);
        self.flow.text(text).map(|()| self.set_visibility(own))
    }

    fn set_visibility(&mut self, visibility: Visibility) {
        let setting = &mut self.flow.scope.setting;
        setting.visibility = visibility;
        setting.marks.set(Mark::Hidden, visibility == Visibility::Hidden);
    }

    /// Whether the element would cut the sentence that it stands in, and is better read after it.
    pub fn is_in_the_way(&self, visit: Visit, page: &Page) -> bool {
        self.flow.code.is_none()
            && (visit.node.has(TEXT_BOX)
                || self.is_side_note(visit.node, page)
                || (role::is_aside(visit) && self.flow.line.has_text()))
    }

    fn is_side_note(&self, node: NodeRef, page: &Page) -> bool {
        page.landmarks.notes.side_notes.contains_key(&node.id) && !self.flow.containers.is_in_note()
    }

    /// Ends a note that is a line once the walk is at a node outside of it, and starts one at its first node.
    pub fn pass_line_note(&mut self, node: NodeId, page: &Page) -> Result<()> {
        let is_over = |note: &mut LineNote| note.part == page.part && !note.nodes.contains(&node);
        if let Some(note) = self.line_note.take_if(is_over) {
            self.flow.end_block(Gap::BlankLine)?;
            self.flow.containers.close_to(note.containers);
        }
        let notes = &page.landmarks.notes;
        if let Some(end) = notes.lines.get(&node)
            && let Some((number, label)) = self.notes.get(&(page.part, node)).zip(notes.label(node))
            && !self.flow.containers.is_in_note()
        {
            self.flow.end_block(Gap::BlankLine)?;
            let containers = &mut self.flow.containers;
            self.line_note = Some(LineNote {
                part: page.part,
                nodes: node..*end,
                containers: containers.depth(),
            });
            let id = containers.new_id();
            containers.push(Container::Note { id, number: *number, label: label.clone() });
        }
        Ok(())
    }

    /// Leaves a mark in the sentence, if the element that is read after it is a note.
    pub fn mark_postponed(&mut self, node: NodeRef, page: &Page) -> Result<()> {
        if self.is_side_note(node, page) { self.add_note_mark(node.id, page) } else { Ok(()) }
    }

    pub fn open(&mut self, visit: Visit, page: &Page, is_decoration: bool) -> Result<Next> {
        let Visit { node, styled, .. } = visit;
        let is_side_note =
            self.is_side_note(node, page) && self.notes.contains_key(&(page.part, node.id));
        let flow = &mut self.flow;
        let (around, containers) = (flow.scope.clone(), flow.containers.depth());
        let outer = self.open.last().map_or(Role::Box, |open| open.role);
        let (mut role, mut may_hold_marker) = (Role::Inline, false);
        if flow.code.is_none() {
            role = role::of(visit, outer, flow.tables.is_open(), around.is_in_chip, page);
            role = role_in_box_table(visit, role, &mut flow.scope, page);
            let starts_line = role == Role::Box
                || (matches!(role, Role::Apart | Role::Chip) && flow.line.spans.is_empty());
            may_hold_marker =
                starts_line && flow.scope.heading.is_none() && box_lists::may_hold_marker(node);
        }
        if is_side_note {
            (role, flow.scope.heading) = (Role::Paragraph, None);
        }
        self.counters.count(&styled.own, self.open.len());
        let next = if flow.code.is_some() {
            flow.scope.is_beside_code |= is_decoration;
            role = self.open_in_code(visit, role);
            Next::Read
        } else {
            self.open_in_prose(visit, role, page)?;
            // No box may part a tick from its words, nor end the line before it is known to be a marker.
            self.flow.scope.is_in_chip |= may_hold_marker || choices::is_option(node);
            self.join_price(visit)?;
            let is_seen = self.reads_hidden || visit.visibility != Visibility::Hidden;
            if is_seen { self.replace(visit, page)? } else { Next::Read }
        };
        let is_skipped = !matches!(next, Next::Read);
        // The label of an item or a note is its container's.
        if !is_skipped && role != Role::Item && !is_side_note {
            self.add_generated(styled.before.as_deref(), visit)?;
        }
        let code_len = self.flow.code.as_ref().map_or(0, |code| code.len());
        self.open.push(Open { around, role, containers, is_skipped, may_hold_marker, code_len });
        Ok(next)
    }

    fn open_in_code(&mut self, Visit { node, styled, parent, .. }: Visit, role: Role) -> Role {
        let Some(code) = &mut self.flow.code else { return role };
        if self.flow.scope.is_beside_code {
            return Role::Inline;
        }
        code.language = language::stated_by(node).or(code.language.take());
        let is_block = !matches!(
            styled.own.display,
            Display::Inline | Display::InlineBox | Display::Cell | Display::Contents
        );
        let is_line = is_block && parent.flow != style::Flow::Row;
        if is_line {
            code.start_line();
        }
        match node.kind() {
            "br" => code.end_line(),
            "code" => code.start_code_element(),
            _ => {}
        }
        if is_line { Role::LineOfCode } else { Role::Inline }
    }

    fn open_in_prose(&mut self, visit: Visit, role: Role, page: &Page) -> Result<()> {
        let (node, style) = (visit.node, &visit.styled.own);
        if !self.steps.is_empty()
            && let Some(title) = node.get("id").and_then(|id| self.steps.remove(id))
        {
            self.flow.section(SectionKind::Step, &title)?;
        }
        if let Some(gap) = role.gap() {
            self.flow.end_block(gap)?;
            self.flow.scope.list_level = if node.kind() == "li" { None } else { style.list_level };
        } else if role::stands_apart(visit, role, 0) {
            self.flow.line.edge();
        }
        self.set_scope(visit, role, page);
        if role.gap().is_some() {
            self.open_container(visit, role, page)?;
        }
        let flow = &mut self.flow;
        match role {
            Role::Code(line_ends) => flow.start_code(line_ends, node),
            Role::List => flow.containers.open_list(node),
            Role::Table => {
                let block = flow.block(Content::Rule, None);
                flow.gap = Gap::BlankLine;
                flow.tables.open_table(node, block, page.workbook.is_some());
                if flow.scope.box_table.as_ref().is_some_and(|table| table.has_part_in(node)) {
                    flow.tables.take_for_data();
                }
            }
            Role::RowGroup => flow.tables.end_group()?,
            Role::Row => flow.tables.open_row(visit.visibility == Visibility::Hidden)?,
            Role::Cell { is_header } => {
                let value = page
                    .workbook
                    .map(|book| office::cell_value(node, style.number_format.clone(), book));
                let stated = if self.reads_hidden { node.get(WHOLE_COLSPAN) } else { None };
                let stated =
                    stated.or(node.get("colspan")).and_then(|count| count.trim().parse().ok());
                // A box that reaches the last line of its grid has no more cells after it.
                let in_grid = style
                    .grid_span
                    .filter(|span| *span != u8::MAX && node.kind() != "td")
                    .map(usize::from);
                flow.tables.open_cell(node, stated.or(in_grid), is_header, value)?;
            }
            Role::Rule => flow.add_apart(Content::Rule)?,
            Role::Break => flow.end_line()?,
            Role::Inline if flow.scope.list_level.is_some() && office::ends_label(node) => {
                flow.end_label()
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes `$5⁴²` as `$5.42`.
    fn join_price(&mut self, Visit { node, styled, .. }: Visit) -> Result<()> {
        let sign = prices::sign_before_cents(node, &styled.own, &self.flow.line);
        if sign.is_some() || prices::is_currency_sign(node) {
            self.flow.scope.setting.marks.set(Mark::Raised, false);
        }
        let Some(sign) = sign else { return Ok(()) };
        self.flow.line.join();
        self.flow.text(sign)
    }

    fn set_scope(&mut self, visit: Visit, role: Role, page: &Page) {
        let Visit { node, styled, visibility, .. } = visit;
        self.set_visibility(visibility);
        let (style, scope, kind) = (&styled.own, &mut self.flow.scope, node.kind());
        if let Role::Heading(level) = role {
            scope.heading = Some(level);
        }
        scope.is_bold_anyway |= matches!(role, Role::Heading(_) | Role::Cell { is_header: true });
        scope.is_in_chip |= role == Role::Chip;
        scope.language = language::stated_by(node).or(scope.language.take());
        if role.gap().is_some()
            && let Some(lang) = node.get("lang")
        {
            let is_tag = (1..=35).contains(&lang.len())
                && lang.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
            scope.lang = is_tag.then(|| lang.into());
        }
        if role.gap().is_some() {
            scope.dir = if style.is_right_to_left { Direction::Rtl } else { Direction::Ltr };
        }
        marks::set_for_element(visit, scope);
        if kind == "a" {
            scope.setting.link =
                page.references.link(node).map(|address| Link::new(address).into());
        }
        let name = if kind == "a" { node.get("id").or(node.get("name")) } else { node.get("id") };
        if let Some(name) = name.filter(|name| is_heading(kind) || page.landmarks.is_linked(name)) {
            self.flow.anchor(name);
        }
    }

    fn open_container(&mut self, visit: Visit, role: Role, page: &Page) -> Result<()> {
        let Visit { node, styled, .. } = visit;
        let containers = &mut self.flow.containers;
        let mut before = None;
        let item = (role == Role::Item).then(|| {
            let own = containers.count_item(node, &styled.own);
            let mut generated = |pseudo: &Option<Box<Style>>| {
                Some(self.counters.text(
                    pseudo.as_deref()?,
                    node,
                    self.open.len(),
                    containers.item_number(),
                ))
            };
            let marker = generated(&styled.marker).unwrap_or(own);
            let mut label =
                if styled.own.display == Display::ListItem { marker } else { String::new() };
            // Sites draw their own numbers and bullets before the text of an item.
            before = generated(&styled.before);
            if label.is_empty() {
                label.extend(before.take());
            }
            containers.item(&words(&label))
        });
        let number = match self.notes.get(&(page.part, node.id)) {
            Some(number) if !containers.is_in_note() => Some(number),
            _ => None,
        };
        let container =
            match (number.zip(page.landmarks.notes.label(node.id)), callouts::callout_kind(node)) {
                (Some((number, label)), _) => Some(Container::Note {
                    id: containers.new_id(),
                    number: *number,
                    label: label.clone(),
                }),
                (None, Some(kind)) => Some(Container::Callout { id: containers.new_id(), kind }),
                (None, None) if role == Role::Quote => {
                    Some(Container::Quote { id: containers.new_id() })
                }
                (None, None) => item,
            };
        if let Some(container) = container {
            containers.push(container);
        }
        before.map_or(Ok(()), |text| self.flow.text(&text))
    }

    /// Adds what the element shows in place of its children, if anything.
    fn replace(&mut self, visit: Visit, page: &Page) -> Result<Next> {
        if let Some(note) = page.landmarks.notes.marks.get(&visit.node.id)
            && !self.flow.containers.is_in_note()
        {
            return self.add_note_mark(*note, page).map(|()| Next::Skip);
        }
        let flow = &mut self.flow;
        match formula::in_element(visit.node) {
            Some(Found::Copy) => return Ok(Next::Skip),
            Some(Found::Formula(formula)) => {
                let gap = formula.is_displayed.then_some(Gap::Line);
                gap.map_or(Ok(()), |gap| flow.end_block(gap))?;
                flow.inline(Inline::Formula(formula.into()))?;
                return gap.map_or(Ok(()), |gap| flow.end_block(gap)).map(|()| Next::Skip);
            }
            None => {}
        }
        if let Some(sign) = choices::sign_of(visit.node) {
            flow.line.edge();
            flow.text(sign)?;
            flow.line.space();
            return Ok(Next::Read);
        }
        match replaced::of(visit, self.reads_hidden, page)? {
            None => return Ok(Next::Read),
            Some(Replacement::Frame(frame)) => return Ok(Next::Frame(frame)),
            Some(Replacement::Inline(inline)) => flow.inline(inline)?,
            Some(Replacement::Gap) => flow.line.edge(),
            Some(Replacement::Description(text)) => {
                marks::describe(&mut flow.scope.setting.marks);
                flow.inline(Inline::Text { text: format!(" {text} ") })?;
            }
            Some(Replacement::Media(Media { name, address }, poster)) => {
                flow.line.edge();
                flow.scope.setting.link = address.map(|address| Link::new(address).into());
                poster.map_or(Ok(()), |poster| flow.inline(poster))?;
                flow.inline(Inline::Text { text: format!(" {name} ") })?;
            }
        }
        if visit.node.kind() != "svg" {
            return Ok(Next::Hide);
        }
        if self.reads_hidden {
            flow.hidden_text(&drawing::undrawn_words(visit.node))?;
        }
        Ok(Next::Skip)
    }

    fn add_note_mark(&mut self, note: NodeId, page: &Page) -> Result<()> {
        let Some(label) = page.landmarks.notes.label(note) else { return Ok(()) };
        let next = self.notes.len() + 1;
        let number = *self.notes.entry((page.part, note)).or_insert(next);
        let around = self.flow.scope.setting.clone();
        let setting = &mut self.flow.scope.setting;
        (setting.link, setting.marks) = (None, setting.marks.shared_with(Mark::Hidden.into()));
        self.flow.inline(Inline::NoteMark { number, label: label.clone() })?;
        self.flow.scope.setting = around;
        Ok(())
    }

    /// Adds the text of `::before` or `::after`. In code that is a line's number, unless it is the sign of a change.
    fn add_generated(&mut self, pseudo: Option<&Style>, visit: Visit) -> Result<()> {
        let Some(pseudo) = pseudo else { return Ok(()) };
        if let Some(code) = &self.flow.code {
            let sign = pseudo.content.as_deref().unwrap_or_default().trim_matches(['"', '\'']);
            let is_change = matches!(sign, "+" | "-")
                && pseudo.concealment.is_none()
                && visit.node.text_size() > 0;
            return if is_change && code.is_at_line_start() {
                self.flow.text(sign)
            } else {
                Ok(())
            };
        }
        let text = self.counters.text(
            pseudo,
            visit.node,
            self.open.len(),
            self.flow.containers.item_number(),
        );
        // Sites draw the backticks of Markdown around their code.
        if text == "`" && marks::is_code_element(visit.node.kind()) {
            return Ok(());
        }
        let is_box = pseudo.display != Display::Inline
            || pseudo.is_overlaid
            || visit.styled.own.flow != style::Flow::Text;
        let around = self.flow.scope.setting.clone();
        marks::set_by_style(pseudo, &mut self.flow.scope);
        let has_room = |side: usize| {
            (is_box && !(pseudo.is_overlaid && text.is_empty()))
                || pseudo.margins[side]
                || pseudo.paddings[side]
        };
        if has_room(0) {
            self.flow.line.edge();
        }
        self.flow.text(&text)?;
        if has_room(1) {
            self.flow.line.edge();
        }
        self.flow.scope.setting = around;
        Ok(())
    }

    pub fn close(&mut self, visit: Visit) -> Result<()> {
        let Some(Open { around, role, containers, is_skipped, may_hold_marker, code_len }) =
            self.open.pop()
        else {
            return Ok(());
        };
        if !is_skipped {
            self.add_generated(visit.styled.after.as_deref(), visit)?;
        }
        self.counters.close_to(self.open.len());
        let flow = &mut self.flow;
        let marker = if may_hold_marker { flow.take_marker() } else { None };
        match role {
            Role::LineOfCode => {
                flow.code.iter_mut().for_each(|code| code.end_box(visit.node, code_len))
            }
            Role::Code(_) => flow.end_code()?,
            Role::Caption => flow.tables.name_table(&flow.line.spans),
            Role::ListMarker => flow.end_label(),
            _ => {}
        }
        if let Some(gap) = role.gap() {
            flow.end_block(gap)?;
            flow.end_unused_label()?;
        } else if flow.code.is_none() && role::stands_apart(visit, role, 1) {
            flow.line.edge();
        }
        match role {
            Role::List => flow.containers.close_list(),
            Role::Table if split_tables::has_body_in_next(visit.node) => {
                flow.tables.hold_table()?
            }
            Role::Table => flow.tables.close_table()?,
            Role::RowGroup => flow.tables.end_group()?,
            Role::Row => flow.tables.close_row()?,
            Role::Cell { .. }
                if flow
                    .scope
                    .box_table
                    .as_ref()
                    .is_some_and(|table| table.ends_row(visit.node)) =>
            {
                flow.tables.close_row()?
            }
            Role::Cell { .. } => flow.tables.close_cell(),
            _ => {}
        }
        flow.containers.close_to(containers);
        flow.scope = around;
        if let (Some(marker), Some(item)) = (marker, self.open.last_mut()) {
            flow.containers.open_box_item(&marker);
            // Its text has to be written before the item ends.
            if item.role.gap().is_none() {
                item.role = Role::Box;
            }
        }
        Ok(())
    }
}

/// The role of an element if it is a table of boxes or a part of one, and else `role`.
fn role_in_box_table(visit: Visit, role: Role, scope: &mut Scope, page: &Page) -> Role {
    if let Some(table) = &scope.box_table
        && table.has_part_in(visit.node)
    {
        return table.role_of(visit.node).unwrap_or(Role::Box);
    }
    let may_be_table =
        matches!(role, Role::Box | Role::Apart | Role::List) && !visit.styled.own.is_in_line();
    let table = if may_be_table { BoxTable::of(visit, page) } else { None };
    let Some(table) = table else { return role };
    scope.box_table = Some(Rc::new(table));
    Role::Table
}
