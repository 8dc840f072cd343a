//! Goes through a page as it shows, for its survey. The page cannot be written before that is done, so two
//! threads share the root page.

use super::places;
use super::survey::Survey;
use crate::base::Helper;
use crate::document::Visibility;
use crate::markup::NodeRef;
use crate::reading::page::Page;
use crate::reading::page::driver::{HEAVIEST_TREE, Visitor, load_part, visit};
use crate::reading::page::loader::Loader;
use crate::reading::visibility::walk::{ReadHidden, Step, Walk};
use crate::site::Site;
use crate::style::{Cascade, SCREEN_WIDTH, Sheets};
use crate::{Progress, Result};

/// In nodes. A smaller page is not worth a thread.
const SMALLEST_SHARED_PAGE: u32 = 400;
/// The boxes that the threads take in turn have at most one in so many of the page's nodes.
const BOXES_PER_PAGE: u32 = 64;

/// Which boxes of a page a surveyor notes. All of them go through the large boxes around those.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    All,
    Even,
    Odd,
}

pub fn survey(site: &Site, part: usize, sheets: &Sheets, progress: &Progress) -> Result<Survey> {
    let (mut page, surveyor) = load(site, part, sheets, progress)?;
    let mut survey = if can_be_shared(&page) {
        match in_halves(&mut page, surveyor)? {
            Some(survey) => survey,
            None => on_own_budget(site, part, progress, Share::All)?.0,
        }
    } else {
        surveyor.finish(&mut page, Share::All)?
    };
    let body = page.tree.node(1).elements().find(|one| one.kind() == "body");
    survey.found.end_of_body = body.and_then(places::end_of).unwrap_or_default();
    survey.found.head = page.loaded.head;
    Ok(survey)
}

/// Both surveyors have to meet the same large boxes. What a slot shows depends on the slots before it,
/// which only one of them may have seen.
fn can_be_shared(page: &Page) -> bool {
    page.is_kept()
        && !page.cascade.budget().is_exhausted()
        && page.tree.len() >= SMALLEST_SHARED_PAGE
        && page.tree.node(0).descendants().all(|node| node.kind() != "slot")
}

/// `None` if either surveyor has used up its budget. That one then went into boxes which the other
/// passed over, so their numbers do not agree.
fn in_halves(page: &mut Page, surveyor: Surveyor) -> Result<Option<Survey>> {
    let Page { site, part, progress, .. } = *page;
    std::thread::scope(|scope| {
        let odd_half = || on_own_budget(site, part, progress, Share::Odd);
        let Some(helper) = Helper::start(scope, odd_half) else {
            return Ok(None);
        };
        let even = surveyor.finish(page, Share::Even)?;
        let (odd, is_exhausted) = helper.finish()?;
        Ok((!is_exhausted && !page.cascade.budget().is_exhausted()).then(|| even.joined(odd)))
    })
}

/// Also says whether it has used up that budget.
fn on_own_budget(
    site: &Site,
    part: usize,
    progress: &Progress,
    share: Share,
) -> Result<(Survey, bool)> {
    let budget = site.budget();
    let sheets = site.sheets(&budget, progress);
    let (mut page, surveyor) = load(site, part, &sheets, progress)?;
    Ok((surveyor.finish(&mut page, share)?, budget.is_exhausted()))
}

/// Of a page that is too long for one tree, this surveys all but the end too.
fn load<'a>(
    site: &'a Site,
    part: usize,
    sheets: &'a Sheets,
    progress: &'a Progress,
) -> Result<(Page<'a>, Surveyor)> {
    let mut page = Page::new(site, part, Cascade::new(sheets, SCREEN_WIDTH), false, progress)?;
    let walk = Walk::new(ReadHidden::Nothing, Visibility::Shown);
    let mut surveyor =
        Surveyor { survey: Survey::default(), walk, share: Share::All, depth_in_box: 0 };
    load_part(&mut page, &site.job(progress), Loader::default(), HEAVIEST_TREE, &mut surveyor)?;
    Ok((page, surveyor))
}

struct Surveyor {
    survey: Survey,
    walk: Walk,
    share: Share,
    /// How many elements are open in the small box that is being passed, with that box itself.
    depth_in_box: usize,
}

impl Surveyor {
    fn finish(mut self, page: &mut Page, share: Share) -> Result<Survey> {
        self.share = share;
        visit(page, &mut self).map(|()| self.survey)
    }

    /// Counts an element that is being entered.
    fn count(&mut self, node: NodeRef) {
        if self.depth_in_box > 0 {
            self.depth_in_box += 1;
            return;
        }
        self.survey.box_number += 1;
        if node.node_count() <= node.tree.len() / BOXES_PER_PAGE {
            self.depth_in_box = 1;
        }
    }

    fn has_current_box(&self) -> bool {
        match self.share {
            Share::All => true,
            Share::Even => self.survey.box_number.is_multiple_of(2),
            Share::Odd => !self.survey.box_number.is_multiple_of(2),
        }
    }
}

impl Visitor for Surveyor {
    fn read(&mut self, page: &Page) -> Result<()> {
        if self.share != Share::Odd {
            self.survey.note_ids_with_content(page);
        }
        while let Some(step) = self.walk.next(page) {
            match step {
                Step::Enter => {
                    page.progress.advance(0)?;
                    let node = page.tree.node(self.walk.current(page).node.id);
                    self.count(node);
                    let is_ours = self.has_current_box();
                    if matches!(node.kind(), "svg" | "math" | "select")
                        || (!is_ours && self.depth_in_box > 0)
                    {
                        self.walk.skip_content();
                    } else if is_ours {
                        self.survey.note(self.walk.current(page), page);
                    }
                }
                Step::Leave => self.depth_in_box = self.depth_in_box.saturating_sub(1),
                Step::Text(..) => {}
            }
        }
        Ok(())
    }

    fn drop_read(&mut self, page: &mut Page) {
        self.walk.drop_read(page);
    }
}
