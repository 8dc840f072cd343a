//! Tells the kind of a page, and keeps what that kind needs.

use super::items::List;
use super::plan::{Fate, Plan};
use super::selection::Selection;
use super::thread::Post;
use super::{body, conversation, shelves, turns};
use crate::document::{PageKind, Reason};

/// Below this confidence the whole page is given.
const SURE: f32 = 0.25;
const MANY_POSTS: usize = 10;
/// Posts with this mean chance of being main content count in full.
const LIKELY_POSTS: f32 = 0.4;
/// How much the text of other posts counts against the rest of the main content.
const WEIGHT_IN_FORUM: f32 = 4.0;
const WEIGHT_OF_DOUBTFUL_POSTS: f32 = 0.2;
const WEIGHT_UNDER_ARTICLE: f32 = 0.05;
/// A block among a product's reviews or related items stays if its chance is above this.
const SURE_DESCRIPTION: f32 = 0.6;
/// In letters. So little is more likely a notice than the content, if the page has much more.
const SCRAP: f32 = 120.0;

/// `None` if the choice is unsure.
pub fn decide(
    selection: Selection,
    posts: &[Post],
    lists: &[List],
) -> Option<(PageKind, Vec<Fate>)> {
    let census = selection.census;
    let is_product = is_product(&selection, lists);
    let is_thread = !is_product && is_thread(&selection, posts);
    let said = conversation::stated(census)
        .or_else(|| (!is_thread).then(|| conversation::guessed(census))?);
    let mut plan = Plan::new(selection);
    let kind = if let Some(said) = said {
        turns::keep_conversation(&mut plan, &said);
        PageKind::Conversation
    } else if is_thread {
        turns::keep_thread(&mut plan, posts);
        PageKind::Thread
    } else if let Some(lists) = shelves::wanted(&plan.selection, lists, is_product) {
        shelves::keep(&mut plan, &lists);
        PageKind::List
    } else if is_unsure(&plan.selection) {
        return None;
    } else if is_product {
        keep_product(&mut plan.selection);
        PageKind::Product
    } else {
        plan.selection.mend();
        body::keep_whole(&mut plan.selection);
        plan.selection.mend();
        PageKind::Article
    };
    Some((kind, plan.finish()))
}

fn is_unsure(selection: &Selection) -> bool {
    let kept = selection.kept_sizes()[0];
    (kept < SCRAP && kept * 2.0 < selection.census.page().size) || selection.confidence() < SURE
}

fn is_product(selection: &Selection, lists: &[List]) -> bool {
    let (census, hints) = (selection.census, selection.census.about.hints);
    let is_likely =
        |list: &List| selection.chance_of(list.items.iter().copied()) >= shelves::LIKELY_ITEMS;
    let is_priced =
        || census.price().is_some() || (census.page().prices > 0.0 && !lists.iter().any(is_likely));
    let is_stated = |title: usize| {
        let mut kinds =
            census.around(census.homes[title]).filter_map(|one| census.node(one).get("itemtype"));
        kinds.any(|kind| kind.ends_with("/Product"))
    };
    hints.says_product
        || census.title.is_some_and(is_stated)
        || (hints.product && !hints.shelf && is_priced())
}

fn keep_product(selection: &mut Selection) {
    let census = selection.census;
    for (at, kept) in selection.kept.iter_mut().enumerate() {
        let is_of_others =
            matches!(selection.reasons[census.homes[at]], Some(Reason::Comments | Reason::Related));
        *kept &= !is_of_others || selection.chances[at] > SURE_DESCRIPTION;
    }
    selection.mend();
    census.price().into_iter().chain(census.described).for_each(|at| selection.kept[at] = true);
}

/// Comments under an article are posts too. So the fewer signs of a thread there are, the more text
/// the posts must have beside the main content that the model finds elsewhere.
fn is_thread(selection: &Selection, posts: &[Post]) -> bool {
    let (census, kept_sizes) = (selection.census, selection.kept_sizes());
    let (bodies, hints) = (posts.iter().map(|post| post.body), census.about.hints);
    let elsewhere = kept_sizes[0] - bodies.clone().map(|body| kept_sizes[body]).sum::<f32>();
    let size: f32 = bodies.clone().map(|body| census.regions[body].sum.size).sum();
    let opening = census
        .title
        .and_then(|title| (title..census.blocks.len()).find(|at| census.measures[*at].is_prose()));
    let opens_page =
        opening.is_some_and(|at| bodies.clone().any(|body| census.holds(body, census.homes[at])));
    let weight = if hints.forum || (opens_page && !hints.front) {
        WEIGHT_IN_FORUM
    } else if hints.says_article || hints.article {
        WEIGHT_UNDER_ARTICLE
    } else if posts.len() >= MANY_POSTS || selection.chance_of(bodies) >= LIKELY_POSTS {
        1.0
    } else {
        WEIGHT_OF_DOUBTFUL_POSTS
    };
    !posts.is_empty() && size * weight > elsewhere
}
