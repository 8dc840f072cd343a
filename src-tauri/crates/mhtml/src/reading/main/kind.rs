//! Tells the kind of a page, and keeps what that kind needs.

use rustc_hash::FxHashSet;

use super::head::Byline;
use super::items::List;
use super::plan::{Fate, Plan};
use super::selection::Selection;
use super::thread::Post;
use super::{body, controls, conversation, head, shelves, turns};
use crate::document::{PageKind, Reason};

/// Below this confidence the whole page is given.
const SURE: f32 = 0.28;
const MANY_POSTS: usize = 10;
/// Posts with this mean chance of being main content count in full.
const LIKELY_POSTS: f32 = 0.4;
/// How much the text of other posts counts against the rest of the main content.
const WEIGHT_IN_FORUM: f32 = 4.0;
const WEIGHT_OF_DOUBTFUL_POSTS: f32 = 0.2;
const WEIGHT_UNDER_ARTICLE: f32 = 0.05;
/// In letters. A page with so much text of its own is an article, though comments follow.
const LONG_TEXT: f32 = 800.0;
/// A block among a product's reviews or related items stays if its chance is above this.
const SURE_DESCRIPTION: f32 = 0.6;
/// In letters. So little is more likely a notice than the content, if the page has much more.
const SCRAP: f32 = 120.0;

/// `None` if the choice is unsure.
pub fn decide(
    selection: Selection,
    posts: &[Post],
    lists: &[List],
    byline: Byline,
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
        controls::keep_stray_rows(&mut plan.selection);
        PageKind::List
    } else if is_unsure(&plan.selection) {
        return None;
    } else if is_product {
        keep_product(&mut plan.selection);
        PageKind::Product
    } else {
        keep_article(&mut plan.selection);
        PageKind::Article
    };
    let mut fates = plan.finish();
    if kind == PageKind::Article {
        head::settle_byline(census, byline, &mut fates);
    }
    Some((kind, fates))
}

fn keep_article(selection: &mut Selection) {
    if !body::keep(selection) {
        selection.mend();
    }
    if selection.census.about.hints.forum {
        body::keep_lone_answer(selection);
    }
    selection.keep_runs_whole();
    selection.keep_definitions_whole();
    selection.drop_folded_links();
    selection.keep_code();
    controls::keep(selection);
    selection.add_headings_and_pictures();
}

fn is_unsure(selection: &Selection) -> bool {
    let census = selection.census;
    let is_of_site = |at: &usize| {
        matches!(selection.named[census.homes[*at]], Some(Reason::Navigation | Reason::Footer))
    };
    let kept = (0..census.blocks.len()).filter(|at| selection.kept[*at] && !is_of_site(at));
    let kept: f32 = kept.map(|at| selection.size(at)).sum();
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

/// Comments under an article are posts too, and so may be the boxes of the article itself. So outside a forum
/// it takes several writers, and replies that outweigh the page's own text.
fn is_thread(selection: &Selection, posts: &[Post]) -> bool {
    let (census, kept_sizes) = (selection.census, selection.kept_sizes());
    let Some((first, replies)) = posts.split_first() else { return false };
    let size_of =
        |posts: &[Post]| posts.iter().map(|post| census.regions[post.body].sum.size).sum::<f32>();
    let kept_of = |posts: &[Post]| posts.iter().map(|post| kept_sizes[post.body]).sum::<f32>();
    let (elsewhere, hints) = (kept_sizes[0] - kept_of(posts), census.about.hints);
    if hints.forum {
        return size_of(posts) * WEIGHT_IN_FORUM > elsewhere;
    }
    let writers: FxHashSet<_> =
        posts.iter().filter_map(|post| Some(&post.writer.as_ref()?.text)).collect();
    if writers.len() < 2 {
        return false;
    }
    let opening = census
        .title
        .and_then(|title| (title..census.blocks.len()).find(|at| census.measures[*at].is_prose()));
    let opens_page = opening.is_some_and(|at| census.holds(first.body, census.homes[at]));
    // In a thread the first post is made like its replies, and an article is not made like its comments.
    let tags_of = |post: &Post| census.regions[post.body].tag_path;
    let is_like_replies = replies.iter().any(|post| tags_of(post) == tags_of(first));
    let is_signed =
        posts.iter().filter(|post| post.credits().count() == 2).count() * 4 >= posts.len() * 3;
    if opens_page && is_like_replies && is_signed && !hints.front && !hints.says_article {
        return size_of(posts) * WEIGHT_IN_FORUM > elsewhere;
    }
    // The longest box may be the article itself.
    let longest = posts.iter().map(|post| kept_sizes[post.body]).fold(0.0, f32::max);
    if elsewhere + longest >= LONG_TEXT {
        return is_signed && !hints.says_article && kept_of(posts) - longest > elsewhere + longest;
    }
    let (own_text, replies) =
        if opens_page { (elsewhere + kept_sizes[first.body], replies) } else { (elsewhere, posts) };
    let weight = if hints.says_article || hints.article {
        WEIGHT_UNDER_ARTICLE
    } else if posts.len() >= MANY_POSTS
        || selection.chance_of(replies.iter().map(|post| post.body)) >= LIKELY_POSTS
    {
        1.0
    } else {
        WEIGHT_OF_DOUBTFUL_POSTS
    };
    size_of(replies) * weight > own_text
}
