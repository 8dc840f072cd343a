//! Picks the title, the author and the date among what a page states and what it shows.

use super::title::{self, letters_of};
use super::{bylines, dates};
use chrono::NaiveDate;

use super::hints::Hints;
use super::stated::{MOST_NAMES, Stated};
use crate::markup::{NodeId, NodeRef};
use crate::reading::names::{self, Word, Words};
use crate::reading::page::Page;
use crate::reading::text::words;

/// A byline stands within so many bytes of text before or after the title.
const NEAR: [usize; 2] = [200, 900];
const MOST_HEADINGS: usize = 64;
const LONGEST_DESCRIPTION: usize = 1000;
const AUTHOR_TAGS: &str = "author article:author dc.creator dcterms.creator parsely-author \
    sailthru.author og:article:author byl";
const DATE_TAGS: &str = "article:published_time og:article:published_time datepublished \
    citation_publication_date citation_date dc.date.issued dcterms.issued parsely-pub-date \
    sailthru.date pubdate publishdate publish-date publish_date publication_date date dc.date \
    dcterms.date dcterms.created datecreated";
/// The people and dates in what has one of these names are not the page's own.
const OTHERS: Words = Words::new(
    "related recommended reviews sidebar footer trending popular testimonial testimonials infobox",
);
const REPLIES: Words = Words::new("comments comment reviews");
const CHANGED: Words = Words::new("updated modified update edited");
/// A byline is also within so many nodes of the title.
const NODES_BEFORE_TITLE: usize = 1000;
const NODES_AFTER_TITLE: usize = 4000;
/// So many boxes around a name or a date may say that it is not the page's own.
const BOXES_OF_OTHERS: usize = 12;
/// A box that has a link among so many first nodes only leads to the comments.
const NODES_BEFORE_LINK: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct About {
    pub title: Option<String>,
    pub author: Option<String>,
    pub published: Option<NaiveDate>,
    pub site: Option<String>,
    pub description: Option<String>,
    /// The element that shows the title.
    pub heading: Option<NodeId>,
    pub hints: Hints,
}

impl About {
    /// `tab` is the text of the page's `<title>`.
    pub fn of(page: &Page, tab: &str) -> Self {
        let (mut stated, mut headings) = (Stated::default(), Vec::new());
        page.loaded.linked_data.iter().for_each(|json| stated.note_linked_data(json));
        for node in page.tree.node(0).descendants() {
            let room = match node.kind() {
                "meta" if !is_of_others(node) => {
                    stated.note_meta(node);
                    0
                }
                "h1" => 2 * MOST_HEADINGS,
                "h2" | "h3" => MOST_HEADINGS,
                _ => 0,
            };
            if headings.len() < room
                && node.text_size() <= title::LONGEST
                && node.weight() < 1 << 16
            {
                headings.push(node);
            }
        }
        let site = stated.metas("og:site_name").chain(stated.linked("publisher"));
        let site = site.chain(stated.metas("application-name")).find(|name| is_short(name));
        let host = page.site.resolver.location(page.part).and_then(|url| url.host_str());
        let host = host.unwrap_or_default().trim_start_matches("www.");
        let labels = host.rsplit('.').skip(1).chain([host]).chain(site.as_deref());
        let site_names: Vec<_> = labels.map(letters_of).collect();
        let (title, heading) = title::find(tab, &stated, &headings, &site_names);
        let hints = Hints::of(page, &stated);
        let start = heading.or_else(|| headings.iter().copied().find(|one| one.text_size() > 0));
        // The names and dates on a front page are those of its teasers.
        let near = match start {
            Some(start) if !hints.front => Byline::around(start, hints.forum),
            _ => Byline::default(),
        };
        let description = stated.metas("description og:description twitter:description");
        let days = stated.linked("datePublished").into_iter().chain(stated.metas(DATE_TAGS));
        Self {
            title,
            author: author(&stated, near.writer, &site_names),
            published: { days }.find_map(|text| dates::day_in(&text)).or(near.day.map(|it| it.1)),
            site,
            description: description
                .chain(stated.linked("description"))
                .find(|text| text.len() <= LONGEST_DESCRIPTION),
            heading: heading.map(|heading| heading.id),
            hints,
        }
    }
}

fn is_short(name: &str) -> bool {
    (1..=120).contains(&name.len())
}

/// Many sites state their own name as the author of all that they have, so the byline comes before that.
fn author(stated: &Stated, byline: Option<(u8, String)>, site_names: &[String]) -> Option<String> {
    let lists = [stated.linked("author"), stated.all("citation_author").take(MOST_NAMES).collect()];
    let lists = lists.into_iter().filter(|names| !names.is_empty()).map(|names| names.join("; "));
    let is_labelled =
        stated.all("twitter:label1").any(|label| bylines::after_lead(&label) == Some(""));
    let mut tags: Vec<_> = stated.metas(AUTHOR_TAGS).collect();
    if is_labelled {
        tags.extend(stated.all("twitter:data1"));
    }
    let (sites, people): (Vec<_>, Vec<_>) = lists
        .chain(tags.iter().filter_map(|text| bylines::as_name(text)))
        .filter(|name| name.len() <= 1000 && !name.contains("://"))
        .partition(|name| site_names.contains(&letters_of(name)));
    let (sure, likely) = match byline {
        Some((3.., name)) => (Some(name), None),
        other => (None, other.map(|(_, name)| name)),
    };
    // A byline that names the first of several authors says less than their list.
    let sure = sure.filter(|name| !people.first().is_some_and(|all| all.contains(name)));
    sure.into_iter().chain(people).chain(likely).chain(sites).next()
}

fn is_of_others(node: NodeRef) -> bool {
    let mut names = Vec::new();
    let is_other = |one: NodeRef| {
        let is_thing = one.get("itemprop").is_some_and(|name| {
            matches!(name, "review" | "comment" | "suggestedAnswer" | "acceptedAnswer")
        });
        names.clear();
        names::add_words_of(one, &mut names);
        is_thing
            || matches!(one.kind(), "nav" | "pre" | "code")
            || (OTHERS.has_any(&names) && one.text_size() * 2 < one.tree.node(0).text_size())
    };
    node.ancestors().take(BOXES_OF_OTHERS).any(is_other)
}

/// What stands near the title, each with how sure it is.
#[derive(Default)]
struct Byline {
    writer: Option<(u8, String)>,
    day: Option<(u8, NaiveDate)>,
}

impl Byline {
    fn around(heading: NodeRef, is_forum: bool) -> Self {
        let tree = heading.tree;
        let within = |reach: usize| {
            let mut passed = 0;
            move |one: &NodeRef| {
                passed += if one.is_element() { 0 } else { one.text_size() };
                passed <= reach
            }
        };
        let before = (1..heading.id).rev().map(|id| tree.node(id)).take_while(within(NEAR[0]));
        let after = (heading.end()..tree.len()).map(|id| tree.node(id)).take_while(within(NEAR[1]));
        let (mut found, mut names, mut follows_lead) = (Self::default(), Vec::new(), false);
        // A date with no mark of its own counts only before the text, which may name any day.
        let mut is_in_text = false;
        for node in after.take(NODES_AFTER_TITLE).chain(before.take(NODES_BEFORE_TITLE)) {
            is_in_text = node.id > heading.id
                && (is_in_text || (!node.is_element() && node.text_size() > dates::LONGEST));
            match node.as_text() {
                Some(text) if (1..=dates::LONGEST).contains(&node.text_size()) => {
                    let text = words(text);
                    let rest = bylines::after_lead(&text);
                    let is_name = |rest: &&str| rest.starts_with(|c: char| !c.is_lowercase());
                    let name = rest.or(follows_lead.then_some(&text)).filter(is_name);
                    found.note_writer(2, name.and_then(bylines::as_name), node);
                    follows_lead = rest == Some("") && node.id > heading.id;
                    let is_change = text.to_ascii_lowercase().contains("update");
                    let day =
                        if text.len() < 80 && !is_in_text { dates::day_in(&text) } else { None };
                    found.note_day(if is_change { 1 } else { 3 }, day, node);
                }
                None if bylines::is_small(node) => found.note_element(node, &mut names),
                _ => {}
            }
        }
        if found.is_complete() {
            return found;
        }
        let mut far = Self::default();
        // A box about the author may follow the text, and a forum names the first writer with their post.
        let later = (heading.end()..tree.len()).map(|id| tree.node(id));
        let is_reply = |node: NodeRef, names: &[Word]| {
            !is_forum
                && node.text_size() > 0
                && REPLIES.has_any(names)
                && !node.descendants().take(NODES_BEFORE_LINK).any(|one| one.kind() == "a")
        };
        for node in later {
            if far.is_complete() {
                break;
            }
            names.clear();
            names::add_words_of(node, &mut names);
            if is_reply(node, &names) {
                break;
            } else if bylines::is_small(node) {
                far.note_element(node, &mut names);
                far.writer.take_if(|(sign, _)| *sign < if is_forum { 1 } else { 3 });
                far.day.take_if(|(sign, _)| *sign < if is_forum { 2 } else { 4 });
            }
        }
        Self {
            writer: found.writer.or(far.writer.map(|(_, name)| (1, name))),
            day: found.day.or(far.day),
        }
    }

    fn is_complete(&self) -> bool {
        self.writer.is_some() && self.day.is_some()
    }

    fn note_element(&mut self, node: NodeRef, names: &mut Vec<Word>) {
        names.clear();
        names::add_words_of(node, names);
        let sign = bylines::writer_sign(node, names);
        if sign > 0 {
            self.note_writer(sign, bylines::name_in(node, |_| true), node);
        }
        if bylines::is_time(node, names) {
            let day = bylines::stated_day(node).or_else(|| dates::day_in(&words(&node.raw_text())));
            let is_first = names.contains(&names::word("published"));
            self.note_day(
                if is_first { 4 } else { 3 - u8::from(CHANGED.has_any(names)) },
                day,
                node,
            );
        }
    }

    fn note_writer(&mut self, sign: u8, name: Option<String>, node: NodeRef) {
        let is_better = self.writer.as_ref().is_none_or(|(best, _)| sign > *best);
        if let Some(name) = name
            && is_better
            && !is_of_others(node)
        {
            self.writer = Some((sign, name));
        }
    }

    fn note_day(&mut self, sign: u8, day: Option<NaiveDate>, node: NodeRef) {
        let is_better = self.day.is_none_or(|(best, _)| sign > best);
        if let Some(day) = day
            && is_better
            && !is_of_others(node)
        {
            self.day = Some((sign, day));
        }
    }
}
