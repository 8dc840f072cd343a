//! Keeps the items of a page that is a list, each with its name, price and link.

use super::items::List;
use super::plan::{Plan, Start};
use super::selection::{DOUBT, Selection};
use crate::document::Reason;

/// The mean chance from which items without prices are wanted.
pub const LIKELY_ITEMS: f32 = 0.35;
/// A page with less main content than this beside its lists, in letters, has nothing else to offer.
const BARE: f32 = 300.0;
/// With so much, it is an article that has some lists.
const LONG_TEXT: f32 = 2500.0;
/// So many blocks before one in an item are searched for a copy of it.
const COPY_REACH: usize = 32;
/// The heading of a list stands at most so many blocks before it.
const HEADING_REACH: usize = 6;

/// The lists that are the page's content, if it is a list. A product's page has shelves of others too.
pub fn wanted<'a>(
    selection: &Selection,
    lists: &'a [List],
    is_product: bool,
) -> Option<Vec<&'a List>> {
    let is_shelf = |list: &List| {
        use Reason::*;
        let is_furniture =
            matches!(selection.reasons[list.items[0]], Some(Navigation | Header | Footer | Notice));
        list.priced * 2 > list.items.len() && !is_furniture
    };
    let kept_sizes = selection.kept_sizes();
    let in_lists: f32 =
        lists.iter().flat_map(|list| &list.items).map(|item| kept_sizes[*item]).sum();
    let elsewhere = kept_sizes[0] - in_lists;
    let is_wanted = |list: &List| {
        // A comment has a picture and a link too.
        if selection.reasons[list.items[0]] == Some(Reason::Comments) {
            return false;
        }
        let chance = selection.chance_of(list.items.iter().copied());
        chance >= LIKELY_ITEMS || (is_shelf(list) && (chance >= DOUBT || elsewhere < BARE))
    };
    let (mut wanted, others): (Vec<_>, Vec<_>) = lists.iter().partition(|list| is_wanted(list));
    let size: f32 = wanted.iter().map(|list| list.sum.size).sum();
    let (about, has_shelf) = (selection.census.about, wanted.iter().any(|list| is_shelf(list)));
    let is_signed =
        about.published.is_some() && (about.hints.says_article || about.author.is_some());
    let is_article = !about.hints.shelf && (is_signed || (elsewhere >= LONG_TEXT && !has_shelf));
    // An article may well recommend some products.
    let weight = if about.hints.says_article { 0.5 } else { 1.5 };
    let is_list = size > 0.0 && size * weight >= elsewhere && (!is_product || elsewhere < BARE);
    // A shop's other shelves are as much its content as the one that the model likes.
    if has_shelf {
        wanted.extend(others.into_iter().filter(|list| is_shelf(list)));
    }
    (is_list && !is_article).then_some(wanted)
}

/// The region that sets an item apart from the page's own, with the heading that it has there.
fn box_beside(
    selection: &Selection,
    list: &List,
    item: usize,
    main: Option<usize>,
) -> Option<usize> {
    let census = selection.census;
    // Shops call many of their own shelves by such names.
    if matches!(selection.named[item], Some(Reason::Sidebar | Reason::Related)) && list.priced == 0
    {
        return census.around(item).take_while(|one| selection.named[*one].is_some()).last();
    }
    let main = main.filter(|main| !census.holds(*main, item) && item > *main)?;
    census.around(item).take_while(|one| !census.holds(*one, main)).last()
}

/// The page's own lists, and the regions of those in a side column or after the page's main part.
fn own_and_others<'a>(selection: &Selection, lists: &[&'a List]) -> (Vec<&'a List>, Vec<usize>) {
    let census = selection.census;
    let main_around = |list: &&List| census.around(list.items[0]).find(|one| census.is_main(*one));
    let main = lists.iter().find_map(main_around);
    let is_own = |list: &&List| box_beside(selection, list, list.items[0], main).is_none();
    let own: Vec<_> = lists.iter().copied().filter(is_own).collect();
    // A site's front page is lists throughout.
    if own.is_empty() || census.about.hints.front {
        return (lists.to_vec(), Vec::new());
    }
    // Items of one kind count as one list, wherever they stand.
    let items = lists.iter().flat_map(|list| list.items.iter().map(move |item| (*list, *item)));
    let mut others: Vec<_> =
        items.filter_map(|(list, item)| box_beside(selection, list, item, main)).collect();
    others.dedup();
    (own, others)
}

pub fn keep(plan: &mut Plan, lists: &[&List]) {
    let (lists, others) = own_and_others(&plan.selection, lists);
    let keep_all = |plan: &mut Plan| {
        lists.iter().for_each(|list| {
            list.items.iter().for_each(|item| keep_item(plan, *item, list.items.len()))
        });
    };
    // The items decide which headings stay, and the mending of the text has no say inside them.
    keep_all(plan);
    plan.selection.mend();

    lists.iter().for_each(|list| keep_heading(&mut plan.selection, list));
    keep_all(plan);
    for region in others {
        plan.selection.kept[plan.census.regions[region].blocks.clone()].fill(false);
    }
}

/// A shelf needs its heading, which may say that it holds only what the shop recommends.
fn keep_heading(selection: &mut Selection, list: &List) {
    let census = selection.census;
    let start = census.regions[list.items[0]].blocks.start;
    let mut before = (0..start).rev().take(HEADING_REACH).take_while(|at| !selection.kept[*at]);
    if let Some(heading) = before.find(|at| census.measures[*at].sum.headings > 0.0) {
        selection.kept[heading] =
            selection.named[census.homes[heading]] == selection.named[list.items[0]];
    }
}

/// Keeps all of an item but the buttons that others have too, and what only says its name again.
fn keep_item(plan: &mut Plan, item: usize, count: usize) {
    let (census, blocks) = (plan.census, plan.census.regions[item].blocks.clone());
    let sum = |at: &usize| census.measures[*at].sum;
    let rank = |at: &usize| {
        let is_own = sum(at).size > 0.0 && census.copies(*at) * 2.0 <= count.max(4) as f32;
        (is_own, sum(at).headings > 0.0, sum(at).prices == 0.0, sum(at).linked as usize)
    };
    let Some(name) = blocks.clone().rev().max_by_key(rank) else { return };
    let price = blocks.clone().find(|at| sum(at).prices > 0.0);
    let link =
        if sum(&name).links == 0.0 { blocks.clone().find(|at| sum(at).linked > 0.0) } else { None };
    for at in blocks.clone() {
        let (measure, named) = (&census.measures[at], &census.measures[name].words);
        let repeats_name = named.len() > 1
            && measure.words.len() < named.len() + 6
            && named.iter().all(|word| measure.words.contains(word));
        let earlier = census.measures[blocks.start..at].iter().rev().take(COPY_REACH);
        let is_copy = repeats_name || { earlier }.any(|one| one.print == measure.print);
        let reason = plan.selection.reasons[census.homes[at]];
        let is_unlikely_control = matches!(reason, Some(Reason::Controls | Reason::Promotion))
            && reason != plan.selection.reasons[item]
            && census.copies(at) > 1.0
            && plan.selection.chances[at] < LIKELY_ITEMS;
        let is_telling = if measure.is_wordless() {
            !measure.is_stand_in && !plan.is_button_or_icon(at)
        } else {
            !is_copy
                && !is_unlikely_control
                && (!plan.is_button_or_icon(at) || census.copies(at) == 1.0)
        };
        plan.selection.kept[at] = is_telling || [Some(name), price, link].contains(&Some(at));
    }
    let mut kept = blocks.filter(|at| plan.selection.kept[*at]);
    if let Some(first) = kept.next() {
        let is_in_list =
            census.containers_in(item) > census.containers_in(census.regions[item].parent);
        plan.fates[first].start =
            if kept.count() > 2 && !is_in_list { Start::Card } else { Start::Item };
    }
}
