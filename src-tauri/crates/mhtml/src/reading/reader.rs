//! Reads the pages of an archive in their order, each once, with frames in their places.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};

use super::about::About;
use super::blocks::builder::{Builder, Next};
use super::blocks::flow::Scope;
use super::blocks::holding::Holding;
use super::blocks::replaced::Frame;
use super::blocks::tables::BlockSink;
use super::blocks::{decorations, drawing};
use super::converted::Converted;
use super::main::{Byline, Chosen, Seen, Whole};
use super::page::Page;
use super::page::discourse;
use super::page::driver::{HEAVIEST_TREE, Visitor, drive, drive_part};
use super::page::loader::{Loader, words_in_markup};
use super::visibility::state;
use super::visibility::walk::{ReadHidden, Step, Walk};
use crate::archive::{Category, Syntax};
use crate::document::{Gap, SectionKind, Visibility};
use crate::markup::{self, Element, Event, EventSink, HEAVIEST_PARTIAL_TREE, NodeRef};
use crate::producer::{self, Job, Outline, Workbook};
use crate::rewrite::Rewriter;
use crate::site::{Inlined, Site};
use crate::style::{Cascade, SCREEN_WIDTH, Sheets};
use crate::{Limit, Progress, Result, Warning, WarningKind};

/// The main content can only be chosen in a whole tree, and a long chat has a heavy one.
const HEAVIEST_TREE_OF_ARTICLE: usize = 96 << 20;
/// There is a warning if a page hides more bytes of text than this, and ten times as many as it shows.
const HIDDEN_BYTES_FOR_WARNING: usize = 400;
/// A page that shows fewer bytes of text than this may have its content as data.
const BYTES_OF_BARE_PAGE: usize = 400;

/// How much is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The sections with their frames, then the saved pages that those link to.
    Archive,
    /// The same, and then each page and plain text that nothing leads to.
    EveryPart,
    /// The main content of a page from the web, and else the archive.
    Article(Byline),
    /// One page, without the other parts in its frames.
    Page(usize),
}

#[derive(Clone, Copy)]
pub struct Options {
    pub extent: Extent,
    pub hidden: ReadHidden,
    /// Without this, a picture that is no part has an empty source.
    pub has_pictures: bool,
}

type Chooser<'a> = dyn Fn(Whole, &Progress) -> Result<Chosen> + 'a;

struct Reader<'a, 'out> {
    site: &'a Site,
    options: Options,
    job: Job<'a>,
    sheets: &'a Sheets<'a>,
    rewriter: Option<&'a Rewriter<'a>>,
    builder: Builder<'a>,
    holding: &'a RefCell<Holding<'out>>,
    choose: &'a Chooser<'a>,
    /// What has been met at each node of the root page, while its blocks are held.
    seen: Vec<Seen>,
    has_sought_data: bool,
    read: HashSet<usize>,
    linked_pages: VecDeque<usize>,
    workbook: Option<Workbook>,
    /// The bytes of text that were read.
    read_size: usize,
    /// The bytes of hidden text that were passed over.
    hidden_size: usize,
    outcome: Converted,
}

/// Where a page stands: how deep in frames, and how visible and how wide the innermost is.
#[derive(Clone, Copy)]
struct Framing {
    depth: u64,
    visibility: Visibility,
    width: u32,
}

/// A page that stands in no frame.
const WINDOW: Framing = Framing { depth: 0, visibility: Visibility::Shown, width: SCREEN_WIDTH };
const UNSEEN: Framing = Framing { visibility: Visibility::Hidden, ..WINDOW };

/// What a page is loaded from.
#[derive(Clone, Copy)]
enum Source<'s> {
    Part,
    /// A part that is no page is read as one block of code.
    PlainText,
    /// Markup that stands inside the part, or that we have made of its data.
    Html(&'s str),
}

/// The reader at work on one page.
struct PageReader<'r, 'a, 'out> {
    reader: &'r mut Reader<'a, 'out>,
    walk: Walk,
    framing: Framing,
    /// Whether its blocks are held back, so that the main content can be chosen among them.
    is_article: bool,
}

impl Visitor for PageReader<'_, '_, '_> {
    fn read(&mut self, page: &Page) -> Result<()> {
        if self.is_article && !page.tree.is_partial {
            self.reader.holding.borrow_mut().start();
            self.reader.seen = vec![Seen::default(); page.tree.len() as usize];
        }
        self.reader.walk(&mut self.walk, page, self.framing)
    }

    fn drop_read(&mut self, page: &mut Page) {
        self.walk.drop_read(page);
    }
}

pub fn read(
    site: &Site,
    options: Options,
    progress: &Progress,
    out: &mut BlockSink,
) -> Result<Converted> {
    read_with(site, options, &|whole, progress| whole.choose(progress), progress, out)
}

pub fn read_with(
    site: &Site,
    options: Options,
    choose: &Chooser,
    progress: &Progress,
    out: &mut BlockSink,
) -> Result<Converted> {
    let contents = &site.contents;
    if !matches!(options.extent, Extent::Page(_)) {
        let texts = (0..contents.len()).filter(|part| contents.format(*part).is_text());
        progress.start(texts.map(|part| contents.estimated_size(part)).sum());
    }
    let budget = &site.budget();
    let (sheets, policy) = (site.sheets(budget, progress), Inlined(site));
    let (rewriter, mut out) = (site.rewriter(&policy, progress), |block| out(block));
    let holding = &RefCell::new(Holding::new(&mut out));
    let mut out = |block| holding.borrow_mut().add(block);
    let (job, rewriter) = (site.job(progress), options.has_pictures.then_some(&rewriter));
    let builder = Builder::new(&mut out, options.hidden == ReadHidden::All, budget);
    let mut reader = Reader {
        site,
        options,
        job,
        sheets: &sheets,
        rewriter,
        builder,
        holding,
        choose,
        seen: Vec::new(),
        has_sought_data: false,
        read: HashSet::new(),
        linked_pages: VecDeque::new(),
        workbook: None,
        read_size: 0,
        hidden_size: 0,
        outcome: Converted::default(),
    };
    match options.extent {
        Extent::Page(part) => reader.part(part, WINDOW)?,
        Extent::Article(_) if site.is_from_web() => reader.part(contents.root, WINDOW)?,
        _ => reader.archive()?,
    }
    let Converted { mut warnings, choice } = reader.outcome;
    if reader.hidden_size > HIDDEN_BYTES_FOR_WARNING.max(10 * reader.read_size) {
        warnings.push(Warning::new(WarningKind::MostlyHidden, Some(contents.root)));
    }
    warnings.extend(budget.warnings());
    Ok(Converted { warnings, choice })
}

impl<'a> Reader<'a, '_> {
    fn archive(&mut self) -> Result<()> {
        let (contents, sections) = (&self.site.contents, self.site.sections(self.job.progress)?);
        let steps = sections.iter().filter(|section| section.kind == SectionKind::Step);
        self.builder.steps =
            steps.filter_map(|step| Some((step.anchor.clone()?, step.title.clone()))).collect();
        if sections.iter().all(|section| section.part != contents.root) {
            self.part(contents.root, WINDOW)?;
        }
        for Outline { kind, title, part, .. } in sections {
            let Some(framing) = self.framing_of(*part) else { continue };
            if matches!(kind, SectionKind::Sheet | SectionKind::Slide) {
                let flow = &mut self.builder.flow;
                (flow.scope.part, flow.scope.setting.visibility) = (*part, framing.visibility);
                flow.section(*kind, title)?;
            }
            self.part(*part, framing)?;
        }
        while let Some(part) = self.linked_pages.pop_front() {
            if let Some(framing) = self.framing_of(part) {
                self.part(part, framing)?;
            }
        }
        if self.options.extent != Extent::EveryPart {
            return Ok(());
        }
        // A page of ours has shown all the plain texts already.
        let is_prose = |part: usize| {
            let format = contents.format(part);
            format.category == Category::Text
                && format.syntax == Syntax::PlainText
                && contents.has_root_page()
        };
        let mut others =
            (0..contents.len()).filter(|part| contents.format(*part).is_page() || is_prose(*part));
        others.try_for_each(|part| self.part(part, UNSEEN))
    }

    /// How a page that stands in no frame is read. `None` for a hidden sheet that is not wanted.
    fn framing_of(&self, part: usize) -> Option<Framing> {
        if !self.site.producer.hides_sheet(part) {
            return Some(WINDOW);
        }
        (self.options.hidden == ReadHidden::All).then_some(UNSEEN)
    }

    fn part(&mut self, part: usize, framing: Framing) -> Result<()> {
        let contents = &self.site.contents;
        if !self.read.insert(part) {
            return Ok(());
        }
        let is_root = part == contents.root && !matches!(self.options.extent, Extent::Page(_));
        let is_page = contents.format(part).is_page() || is_root;
        self.page(part, framing, if is_page { Source::Part } else { Source::PlainText })
    }

    fn page(&mut self, part: usize, framing: Framing, source: Source) -> Result<()> {
        self.site.contents.limits.check(Limit::FrameDepth, framing.depth)?;
        let mut page = self.new_page(part, framing)?;
        let flow = &mut self.builder.flow;
        let gap = if framing.depth == 0 { Gap::BlankLine } else { Gap::Line };
        flow.end_block(gap)?;
        let around = std::mem::replace(&mut flow.scope, Scope { part, ..Scope::default() });

        let hidden = self.options.hidden;
        let loader =
            if hidden == ReadHidden::All { Loader::with_fallbacks() } else { Loader::default() };
        let is_article = matches!(self.options.extent, Extent::Article(_))
            && framing.depth == 0
            && self.site.is_from_web();
        let heaviest = if !self.site.contents.format(part).is_page() {
            // Plain text has no style that could need the whole tree.
            HEAVIEST_PARTIAL_TREE
        } else if is_article {
            HEAVIEST_TREE_OF_ARTICLE
        } else {
            HEAVIEST_TREE
        };
        let (job, walk) = (self.job.another(), Walk::new(hidden, framing.visibility));
        let mut visitor = PageReader { reader: self, walk, framing, is_article };
        let mut warnings = Vec::new();
        match source {
            Source::Part => warnings = drive_part(&mut page, &job, loader, heaviest, &mut visitor)?,
            Source::PlainText => {
                let source =
                    |out: &mut EventSink| emit_as_code(&job, part, out).map(|own| warnings = own);
                drive(&mut page, source, loader, heaviest, &mut visitor)?
            }
            Source::Html(html) => drive(
                &mut page,
                |out| markup::parse_str(html, out),
                loader,
                heaviest,
                &mut visitor,
            )?,
        }
        let walk = visitor.walk;
        self.outcome.warnings.extend(warnings);

        self.hidden_size += walk.hidden_size;
        self.linked_pages.extend(page.references.linked_pages.take());
        self.builder.flow.end_block(gap)?;
        self.builder.flow.tables.release()?;
        self.builder.flow.scope = around;
        let is_bare = is_article
            && self.read_size < BYTES_OF_BARE_PAGE
            && !std::mem::replace(&mut self.has_sought_data, true);
        match is_bare.then(|| discourse::page_of(&page.tree)).flatten() {
            Some(html) => self.page(part, framing, Source::Html(&html)),
            None if is_article => self.hand_on_main_content(&page),
            None => Ok(()),
        }
    }

    fn new_page(&mut self, part: usize, framing: Framing) -> Result<Page<'a>> {
        let is_sheet = producer::is_sheet(&self.job, part)?;
        if is_sheet && self.workbook.is_none() {
            self.workbook = Some(Workbook::of(&self.job)?);
        }
        let cascade = Cascade::new(self.sheets, framing.width);
        let page = Page::new(self.site, part, cascade, framing.depth > 0, self.job.progress)?;
        let workbook = if is_sheet { self.workbook } else { None };
        Ok(Page { workbook, rewriter: self.rewriter, ..page })
    }

    /// If it cannot be told, all of the page goes on, with a warning.
    fn hand_on_main_content(&mut self, page: &Page) -> Result<()> {
        let held = self.holding.borrow_mut().stop();
        if let (Some(blocks), Extent::Article(byline)) = (held, self.options.extent) {
            let about = About::of(page, &self.site.contents.title()?.unwrap_or_default());
            let whole = Whole {
                tree: &page.tree,
                about,
                blocks,
                seen: std::mem::take(&mut self.seen),
                byline,
            };
            let (blocks, choice) = (self.choose)(whole, self.job.progress)?;
            blocks.into_iter().try_for_each(|block| self.holding.borrow_mut().add(block))?;
            self.outcome.choice = choice;
        }
        if self.outcome.choice.is_none() {
            self.outcome.warnings.push(Warning::new(WarningKind::NoArticle, Some(page.part)));
        }
        Ok(())
    }

    /// Reads as much as the tree has.
    fn walk(&mut self, walk: &mut Walk, page: &Page, framing: Framing) -> Result<()> {
        while let Some(step) = walk.next(page) {
            let visit = walk.current(page);
            let node = if let Step::Text(id, _) = step { id } else { visit.node.id };
            // All that a frame holds counts as coming from its element.
            if framing.depth == 0 {
                self.builder.flow.node = node;
            }
            self.builder.pass_line_note(node, page)?;
            match step {
                Step::Text(id, _) if decorations::is_of_note(id, &self.builder.flow, page) => {
                    if self.options.hidden == ReadHidden::All {
                        self.text(page.tree.node(id), Visibility::Hidden, page)?;
                    }
                    continue;
                }
                Step::Text(id, visibility) => self.text(page.tree.node(id), visibility, page)?,
                Step::Enter => self.enter(walk, page, framing)?,
                Step::Leave => {
                    self.builder.close(visit)?;
                    continue;
                }
            }
            if framing.depth == 0
                && let Some(seen) = self.seen.get_mut(node as usize)
            {
                let containers = self.builder.flow.containers.depth().try_into().unwrap_or(u8::MAX);
                *seen = Seen { is_shown: true, containers };
            }
        }
        Ok(())
    }

    fn text(&mut self, node: NodeRef, visibility: Visibility, page: &Page) -> Result<()> {
        self.read_size += node.text_size();
        let text = page.landmarks.notes.text_of(node, self.builder.flow.containers.is_in_note());
        if node.parent().is_some_and(|parent| state::holds_fallback(parent, page)) {
            return self.builder.text(&words_in_markup(text)?, visibility);
        }
        self.builder.text(text, visibility)
    }

    fn enter(&mut self, walk: &mut Walk, page: &Page, framing: Framing) -> Result<()> {
        self.job.progress.advance(0)?;
        let node = page.tree.node(walk.current(page).node.id);
        if self.builder.is_in_the_way(walk.current(page), page) && walk.postpone(page) {
            return self.builder.mark_postponed(node, page);
        }
        let is_decoration =
            decorations::is_decoration(walk.current(page), &mut self.builder.flow, page);
        if is_decoration && !walk.hide_current() {
            return Ok(());
        }
        let visit = walk.current(page);
        let inner = || {
            let width = drawing::size_of(visit.node, &visit.styled.own)[0]
                .map_or(framing.width, |own| own as u32);
            Framing { depth: framing.depth + 1, visibility: visit.visibility, width }
        };
        match self.builder.open(visit, page, is_decoration)? {
            Next::Read => return Ok(()),
            Next::Skip => {
                walk.skip_content();
                return Ok(());
            }
            Next::Hide => {}
            Next::Frame(Frame::Part(_)) if matches!(self.options.extent, Extent::Page(_)) => {}
            Next::Frame(Frame::Part(part)) => self.part(part, inner())?,
            Next::Frame(Frame::Html(html)) => self.page(page.part, inner(), Source::Html(&html))?,
        }
        walk.hide_content();
        Ok(())
    }
}

/// Returns the warnings about the part.
fn emit_as_code(job: &Job, part: usize, out: &mut EventSink) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    Element::new("pre").emit_around(out, |out: &mut EventSink| {
        let facts =
            job.contents.stream_text(part, job.progress, &mut |text| out(Event::Text(text)))?;
        warnings = facts.warnings;
        Ok(())
    })?;
    Ok(warnings)
}
