//! Picks the title, the author and the date among what a page states and what it shows.

use chrono::NaiveDate;

use super::hints::Hints;
use super::site_names::{self, SiteNames};
use super::stated::Stated;
use super::{chat_title, dates, places, published, title, writer};
use crate::markup::{NodeId, is_heading};
use crate::reading::page::Page;

/// In bytes.
const LONGEST_DESCRIPTION: usize = 1000;
const LONGEST_TAB: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct About {
    pub title: Option<String>,
    pub author: Option<String>,
    pub published: Option<NaiveDate>,
    pub site: Option<String>,
    pub description: Option<String>,
    /// The element that shows the title.
    pub heading: Option<NodeId>,
    /// The nodes that show the author's name as that of the writer.
    pub bylines: Vec<NodeId>,
    pub hints: Hints,
}

impl About {
    /// `title_tag` is the text of the page's `<title>`.
    pub fn of(page: &Page, title_tag: &str) -> Self {
        let (root, mut stated) = (page.tree.node(0), Stated::default());
        page.loaded.linked_data.iter().for_each(|json| stated.note_linked_data(json));
        let metas = root.descendants().filter(|one| one.kind() == "meta");
        metas.filter(|meta| !places::is_of_others(*meta)).for_each(|meta| stated.note_meta(meta));
        let descriptions = stated.metas("description og:description twitter:description");
        let mut descriptions = descriptions.chain(stated.linked("description"));
        let mut about = Self {
            site: site_names::stated(&stated),
            description: descriptions.find(|text| text.len() <= LONGEST_DESCRIPTION),
            hints: Hints::of(page, &stated),
            ..Self::default()
        };

        let url = page.site.resolver.location(page.part);
        let host =
            url.and_then(|url| url.host_str()).unwrap_or_default().trim_start_matches("www.");
        let tab = title::without_count(&title_tag[..title_tag.floor_char_boundary(LONGEST_TAB)]);
        let headings = title::headings(root);
        let mut site = SiteNames::of(host, &stated, about.site.as_deref());
        title::learn_site(&mut site, &tab, &headings, host);
        // A chat has no author and no day, and the headings in it are those of its answers.
        if about.hints.chat {
            // Unless the chat was shared, its title for programs is the site's longer name.
            let longer_name = stated.metas("og:title").find(|name| site.is_named_in(name));
            if let Some(name) = longer_name {
                site.add(&name);
            }
            about.title = chat_title::find(root, &tab, url.map_or("", |url| url.as_str()), &site);
            return about;
        }
        let (title, heading) = title::find(&tab, &stated, &headings, &site);
        (about.title, about.heading) = (title, heading.map(|heading| heading.id));

        let start = heading.or_else(|| headings.iter().copied().find(|one| is_heading(one.kind())));
        // The names and dates on a front page are those of its teasers.
        let spots = if about.hints.front {
            Vec::new()
        } else {
            places::spots(root, start, about.hints.forum)
        };
        let saved = page.site.contents.envelope_text("date").and_then(|text| dates::day_in(&text));
        if let Some((author, bylines)) = writer::author(&stated, &spots, about.hints, &site) {
            (about.author, about.bylines) = (Some(author), bylines);
        }
        about.published =
            published::day(&stated, url.map_or("", |url| url.path()), &spots, about.hints, saved);
        about
    }
}
