//! What can be seen of each node of a whole page, for those who need the page itself and not its blocks.

use std::collections::{HashMap, HashSet};

use super::blocks::drawing;
use super::blocks::formula::{self, Found};
use super::blocks::replaced::{self, Replacement};
use super::page::Page;
use super::page::driver::{Visitor, drive};
use super::page::landmarks::descriptions;
use super::page::loader::Loader;
use super::visibility::state::{self, State};
use super::visibility::walk::{ReadHidden, Step, Visit, Walk};
use crate::document::Visibility;
use crate::markup::{Events, NodeId, NodeRef, Tree};
use crate::site::Site;
use crate::style::{Cascade, Concealment, Display, Sheets};
use crate::{Error, Progress, Result};

/// In bytes.
const HEAVIEST_TREE: usize = 256 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// It lies in something that is hidden, and makes no difference to the look.
    #[default]
    Gone,
    /// It has no box, but selectors may count it among its siblings.
    Boxless,
    /// It is hidden, and may still take up room.
    Blank,
    /// It is shown, or folded.
    Shown,
}

pub struct Sighting {
    pub tree: Tree,
    pub facts: Facts,
}

#[derive(Default)]
pub struct Facts {
    /// One for each node.
    pub sights: Vec<Sight>,
    /// The text and the TeX of each formula. All that it holds counts as shown, since its meaning is in a hidden copy.
    pub formulas: HashMap<NodeId, String>,
    /// The values of `content` that an element shows.
    pub added: HashMap<NodeId, String>,
    /// The boxes that are folded because a control can open them.
    pub closed: HashSet<NodeId>,
    /// The pictures that only keep a place, and whose alternative text is not read.
    pub placeholders: HashSet<NodeId>,
    /// The drawings whose label is read in their place.
    pub labelled: HashSet<NodeId>,
    /// The cells of tables and grids. Without one, the next would take its place.
    pub cells: HashSet<NodeId>,
    /// In pixels, for the frames that state one.
    pub widths: HashMap<NodeId, u32>,
}

/// `events` are those of `part`, or of a page inside it, in a window of this `width`. A page that is too large or
/// whose styles cannot be followed is [`Error::NotClean`].
pub fn sight(
    site: &Site,
    part: usize,
    events: impl Events,
    sheets: &Sheets,
    width: u32,
    progress: &Progress,
) -> Result<Sighting> {
    let mut page = Page::new(site, part, Cascade::new(sheets, width), false, progress)?;
    let mut facts = Facts::default();
    drive(&mut page, events, Loader::default(), HEAVIEST_TREE, &mut facts)?;
    if page.cascade.budget().is_exhausted() {
        return Err(Error::NotClean(
            "the style sheets are too complex to tell what the page hides".into(),
        ));
    }
    Ok(Sighting { tree: page.tree.into_owned(), facts })
}

impl Visitor for Facts {
    fn read(&mut self, page: &Page) -> Result<()> {
        if page.tree.is_partial {
            return Err(Error::NotClean(format!(
                "a page takes more than {} MiB of memory",
                HEAVIEST_TREE >> 20
            )));
        }
        self.sights = vec![Sight::Gone; page.tree.len() as usize];
        let (mut walk, mut open) = (Walk::new(ReadHidden::All, Visibility::Shown), Vec::new());
        while let Some(step) = walk.next(page) {
            let around = open.last().copied().unwrap_or(Sight::Shown);
            match step {
                Step::Enter => {
                    page.progress.advance(0)?;
                    let visit = walk.current(page);
                    let (own, goes_in) = self.enter(visit, around, page);
                    self.sights[visit.node.id as usize] = own;
                    open.push(own);
                    if !goes_in {
                        walk.skip_content();
                    }
                }
                Step::Leave => _ = open.pop(),
                Step::Text(id, Visibility::Hidden) if around == Sight::Blank => {
                    self.sights[id as usize] = Sight::Blank
                }
                Step::Text(_, Visibility::Hidden) => {}
                Step::Text(id, _) => self.sights[id as usize] = Sight::Shown,
            }
        }
        page.tree.node(1).descendants().for_each(|node| self.settle_unread(node));
        Ok(())
    }

    fn drop_read(&mut self, _: &mut Page) {}
}

impl Facts {
    /// Also says whether what the element holds is still to be looked at.
    fn enter(&mut self, visit: Visit, around: Sight, page: &Page) -> (Sight, bool) {
        let (node, style) = (visit.node, &visit.styled.own);
        let is_icon = around == Sight::Shown
            && state::is_icon(node, page)
            && style.concealment.is_none()
            && !style.is_invisible;
        if is_hidden_in_drawing(node) {
            return (Sight::Boxless, false);
        }
        if visit.visibility == Visibility::Hidden && !is_icon {
            return hidden(visit, around);
        }
        self.note(visit, page);
        let formula = formula::in_element(node).map(|found| match found {
            Found::Formula(formula) => format!("{}\n{}", formula.text, formula.tex),
            Found::Copy => node.raw_text(),
        });
        let is_whole = is_icon || formula.is_some();
        self.formulas.extend(formula.map(|text| (node.id, text)));
        if is_whole {
            self.sights[node.id as usize..node.end() as usize].fill(Sight::Shown);
            for hidden in node.descendants().skip(1).filter(|inner| inner.has("hidden")) {
                self.sights[hidden.id as usize..hidden.end() as usize].fill(Sight::Gone);
            }
        }
        (Sight::Shown, !is_whole)
    }

    fn note(&mut self, visit: Visit, page: &Page) {
        let Visit { node, styled, parent, .. } = visit;
        let own = if styled.own.is_invisible && !parent.is_invisible {
            state::by_invisibility(node, &styled.own, page)
        } else {
            state::by_style(node, &styled.own, page)
        };
        if own == State::Closed {
            self.closed.insert(node.id);
        }
        if node.kind() == "img"
            && replaced::is_placeholder(visit, page)
            && matches!(replaced::of(visit, false, page), Ok(Some(Replacement::Gap)))
        {
            self.placeholders.insert(node.id);
        }
        let pseudos = [&styled.before, &styled.after, &styled.marker].into_iter().flatten();
        let shown = pseudos.filter(|pseudo| {
            matches!(pseudo.concealment, None | Some(Concealment::Clipped(_)))
                && !pseudo.is_invisible
        });
        for content in shown.filter_map(|pseudo| pseudo.content.as_deref()) {
            self.added.entry(node.id).or_default().extend([content, " "]);
        }
        if descriptions::rating_in_label(node).is_some() {
            self.labelled.insert(node.id);
        }
        if styled.own.display == Display::Cell || parent.columns.is_some_and(|count| count > 1) {
            self.cells.insert(node.id);
        }
        if matches!(node.kind(), "iframe" | "frame") {
            self.widths.extend(
                drawing::size_of(node, &styled.own)[0].map(|width| (node.id, width as u32)),
            );
        }
    }

    /// The walk passes over the elements that hold no text for a reader.
    fn settle_unread(&mut self, node: NodeRef) {
        let around = node.parent().map_or(Sight::Gone, |parent| self.sights[parent.id as usize]);
        let own = &mut self.sights[node.id as usize];
        if *own == Sight::Gone && around >= Sight::Blank && node.as_text().is_none() {
            let is_frame = node.is_shadow_root() || matches!(node.kind(), "head" | "source");
            *own = match around {
                _ if is_frame => around,
                Sight::Shown => Sight::Boxless,
                _ => Sight::Gone,
            };
        }
    }
}

fn hidden(Visit { node, styled, .. }: Visit, around: Sight) -> (Sight, bool) {
    let style = &styled.own;
    match style.concealment {
        Some(Concealment::Removed) => (Sight::Boxless, false),
        Some(Concealment::Transparent) => (Sight::Blank, !style.is_overlaid),
        Some(Concealment::OutOfSight | Concealment::Collapsed) => (Sight::Blank, false),
        _ if style.is_put_away || state::is_speck(node, style) => (Sight::Blank, false),
        _ if style.is_invisible || around == Sight::Blank => (Sight::Blank, true),
        _ => (Sight::Boxless, false),
    }
}

/// In a drawing, attributes do what a style does elsewhere.
fn is_hidden_in_drawing(node: NodeRef) -> bool {
    let is_undone = || node.descendants().any(|inner| inner.get("visibility") == Some("visible"));
    let is_stated = node.get("display") == Some("none")
        || (node.get("visibility") == Some("hidden") && !is_undone());
    // A shape may be transparent until an animation shows it.
    let is_unseen_text = node.text_size() > 0
        && node.get("opacity").is_some_and(|own| own.trim().parse() == Ok(0.0_f32));
    (is_stated || is_unseen_text)
        && [node].into_iter().chain(node.ancestors()).any(|one| one.kind() == "svg")
}
