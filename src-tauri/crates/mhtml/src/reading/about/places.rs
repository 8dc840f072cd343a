//! Goes through the nodes that may name the page's own writer or day, and says where each stands.

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels;
use crate::markup::{NodeId, NodeRef};
use crate::reading::names::{self, Word, Words};

/// In bytes of text. A byline above the title stands within so many of it.
const REACH_ABOVE: usize = 200;
/// One under the title stands within so many, or a little further if a lead or a picture comes between.
const REACH_UNDER: usize = 120;
const REACH_NEAR: usize = 1000;
/// The people and dates in what has one of these names are not the page's own.
const OTHERS: Words = Words::new(
    "related recommended reviews sidebar footer trending popular testimonial testimonials infobox teaser \
     caption credit credits copyright login account dropdown modal menu",
);
/// These mark the foot of a text, and not of the site.
const OF_TEXT: Words = Words::new("entry post article");
const REPLIES: Words = Words::new("comments comment reviews kommentare");
/// So many boxes around a meta tag may say that it is not the page's own.
const BOXES_OF_OTHERS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Above,
    Under,
    Near,
    /// Further on, but in the same `article` element as the title.
    InArticle,
    Far,
}

/// A small element or a short text.
pub struct Spot<'a> {
    pub node: NodeRef<'a>,
    pub place: Place,
    /// The words in its names.
    pub names: Vec<Word>,
    /// The same for the spots that one template has made.
    pub shape: Word,
}

fn is_other_thing(node: NodeRef) -> bool {
    node.get("itemprop").is_some_and(|name| {
        matches!(name, "review" | "comment" | "answer" | "suggestedAnswer" | "acceptedAnswer")
    })
}

/// Whether a meta tag belongs to something else than the page, such as a review.
pub fn is_of_others(meta: NodeRef) -> bool {
    meta.ancestors().take(BOXES_OF_OTHERS).any(is_other_thing)
}

/// Whether a box that does not hold the title is about something else than the page.
fn is_elsewhere(node: NodeRef, names: &[Word], title: Option<NodeRef>, is_forum: bool) -> bool {
    let is_minor = node.text_size() * 2 < node.tree.node(0).text_size();
    let is_in_article = || node.ancestors().any(|one| matches!(one.kind(), "article" | "main"));
    match node.kind() {
        "head" | "nav" | "pre" | "code" | "figcaption" | "svg" | "select" | "th" => true,
        "header" | "footer" | "aside" if !is_in_article() => title.is_some(),
        // A table with heads is one of data.
        "table" if node.descendants().any(|one| one.kind() == "th") => !is_forum,
        _ if is_other_thing(node) => true,
        _ if !is_forum && REPLIES.has_any(names) && !labels::is_small(node) => is_minor,
        _ => is_minor && OTHERS.has_any(names) && !OF_TEXT.has_any(names),
    }
}

/// In the order of the page. `title` is the element that shows the title.
pub fn spots<'a>(root: NodeRef<'a>, title: Option<NodeRef<'a>>, is_forum: bool) -> Vec<Spot<'a>> {
    let tree = root.tree;
    let own_size =
        |id: NodeId| if tree.node(id).is_element() { 0 } else { tree.node(id).text_size() };
    let title_at: usize = title.map_or(0, |title| (0..title.id).map(own_size).sum());
    let article = title.and_then(|title| title.ancestors().find(|one| one.kind() == "article"));
    let (mut spots, mut names) = (Vec::new(), Vec::new());
    let (mut id, mut before, mut since) = (root.id, 0, 0);
    while id < root.end() {
        let node = tree.node(id);
        names.clear();
        names::add_words_of(node, &mut names);
        let holds_title = title.is_some_and(|title| node.holds(title));
        let is_title = title.is_some_and(|title| title.id == id);
        if is_title
            || (node.is_element() && !holds_title && is_elsewhere(node, &names, title, is_forum))
        {
            (id, before) = (node.end(), before + node.text_size());
            continue;
        }
        let place = match title {
            None => Some(Place::Far),
            Some(title) if id < title.id => {
                (before + REACH_ABOVE >= title_at).then_some(Place::Above)
            }
            _ if since <= REACH_UNDER => Some(Place::Under),
            _ if since <= REACH_NEAR => Some(Place::Near),
            _ if article.is_some_and(|it| it.holds(node)) => Some(Place::InArticle),
            _ => Some(Place::Far),
        };
        let is_short_text = (1..=super::dates::LONGEST).contains(&own_size(id));
        let is_spot = is_short_text || labels::is_small(node) || node.has("datetime");
        if let Some(place) = place
            && is_spot
            && !holds_title
        {
            const BOXES_AROUND: usize = 2;
            let around = node.ancestors().take(BOXES_AROUND).map(names::shape);
            let shape =
                around.fold(names::shape(node), |inner, outer| inner.rotate_left(1) ^ outer);
            spots.push(Spot { node, place, names: names.clone(), shape });
        }
        before += own_size(id);
        since += if title.is_some_and(|title| id > title.id) { own_size(id) } else { 0 };
        id += 1;
    }
    spots
}

/// The shapes that stand in three or more cards with different values, as those of teasers and table rows do.
pub fn listed_shapes<'a, T: std::hash::Hash + Eq>(
    found: impl Iterator<Item = (&'a Spot<'a>, T)>,
) -> FxHashSet<Word> {
    const FEWEST: usize = 3;
    let mut shapes = FxHashMap::<Word, (FxHashSet<NodeId>, FxHashSet<T>)>::default();
    for (spot, value) in found {
        let (cards, values) = shapes.entry(spot.shape).or_default();
        cards.insert(labels::card_of(spot.node).id);
        values.insert(value);
    }
    shapes.retain(|_, (cards, values)| cards.len() >= FEWEST && values.len() >= FEWEST);
    shapes.into_keys().collect()
}
