//! Picks the title, the author and the date among what a page states and what it shows.

use super::bylines::{self, WriterEvidence};
use super::near_title::{Byline, is_of_others};
use super::published;
use super::title::{self, letters_of};
use chrono::NaiveDate;

use super::hints::Hints;
use super::stated::{MOST_NAMES, Stated};
use crate::markup::NodeId;
use crate::reading::page::Page;

const MOST_HEADINGS: usize = 64;
/// In bytes.
const HEAVIEST_HEADING: usize = 64 << 10;
const LONGEST_SITE_NAME: usize = 120;
const LONGEST_AUTHORS: usize = 1000;
const LONGEST_DESCRIPTION: usize = 1000;
const AUTHOR_TAGS: &str = "author article:author dc.creator dcterms.creator parsely-author \
    sailthru.author og:article:author byl";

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
    /// `title_tag` is the text of the page's `<title>`.
    pub fn of(page: &Page, title_tag: &str) -> Self {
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
                && node.weight() < HEAVIEST_HEADING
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
        let (title, heading) = title::find(title_tag, &stated, &headings, &site_names);
        let hints = Hints::of(page, &stated);
        let start = heading.or_else(|| headings.iter().copied().find(|one| one.text_size() > 0));
        // The names and dates on a front page are those of its teasers.
        let near = match start {
            Some(start) if !hints.front => Byline::around(start, hints.forum),
            _ => Byline::default(),
        };
        let description = stated.metas("description og:description twitter:description");

        Self {
            title,
            author: author(&stated, near.writer, &site_names),
            published: published::day(&stated, near.day.map(|(_, day)| day)),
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
    (1..=LONGEST_SITE_NAME).contains(&name.len())
}

/// Many sites state their own name as the author of all that they have, so the byline comes before that.
fn author(
    stated: &Stated,
    byline: Option<(WriterEvidence, String)>,
    site_names: &[String],
) -> Option<String> {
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
        .filter(|name| name.len() <= LONGEST_AUTHORS && !name.contains("://"))
        .partition(|name| site_names.contains(&letters_of(name)));
    let (sure, likely) = match byline {
        Some((WriterEvidence::Sure, name)) => (Some(name), None),
        other => (None, other.map(|(_, name)| name)),
    };
    // A byline that names the first of several authors says less than their list.
    let sure = sure.filter(|name| !people.first().is_some_and(|all| all.contains(name)));
    sure.into_iter().chain(people).chain(likely).chain(sites).next()
}
