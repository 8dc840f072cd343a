//! The names that a site goes by, so that none of them is taken for a title or an author.

use super::stated::Stated;
use crate::markup::NodeRef;
use crate::reading::names::{self, Words};

/// What stands between the parts of a title.
const SEPARATORS: [&str; 11] =
    [" | ", " - ", " – ", " — ", " · ", " :: ", " » ", " • ", " / ", " « ", "｜"];
/// In bytes.
const LONGEST: usize = 120;
/// A text of so few words is the site's longer name if it has the short one, as "Acme Chatter" has "Chatter".
const MOST_WORDS: usize = 3;
const OF_SITE: Words = Words::new("logo brand sitename sitetitle blogtitle");
const FRONT_PAGES: [&str; 3] = ["", "index.php", "index.html"];

/// Only the letters and digits, in lower case.
pub fn letters_of(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The ranges of a title that lie between its separators.
pub fn parts_of(title: &str) -> Vec<std::ops::Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let next = |from: usize| {
        SEPARATORS
            .iter()
            .filter_map(|mark| Some((from + title[from..].find(mark)?, mark.len())))
            .min()
    };
    while let Some((end, length)) = next(start) {
        parts.push(start..end);
        start = end + length;
    }
    parts.push(start..title.len());
    parts
}

/// The name that the site states, without a slogan after it.
pub fn stated(stated: &Stated) -> Option<String> {
    let names = stated.metas("og:site_name").chain(stated.linked("publisher"));
    let name = names
        .chain(stated.metas("application-name"))
        .find(|name| (1..=LONGEST).contains(&name.len()))?;
    let first = &name[parts_of(&name).swap_remove(0)];
    let end = [": ", " ("].iter().filter_map(|mark| first.find(mark)).min();
    let short = &first[..end.unwrap_or(first.len())];
    Some(if short.is_empty() { &name } else { short }.to_owned())
}

/// Whether a heading is the site's logo, by its names or by a link to the front page.
pub fn is_logo(heading: NodeRef, host: &str) -> bool {
    let mut words = Vec::new();
    names::add_words_of(heading, &mut words);
    let leads_to_front = |link: NodeRef| {
        let href = link.get("href").unwrap_or("#");
        let path = if host.is_empty() {
            href
        } else {
            href.split_once(host).map_or(href, |(_, path)| path)
        };
        !href.is_empty()
            && link.text_size() == heading.text_size()
            && FRONT_PAGES.contains(&path.trim_start_matches('/'))
    };
    let is_named_so = |class: &str| ["site-title", "site-name", "blog-title"].contains(&class);
    OF_SITE.has_any(&words)
        || heading.classes().any(is_named_so)
        || heading.descendants().chain(heading.parent()).any(leads_to_front)
}

/// Each as its letters alone.
pub struct SiteNames(Vec<String>);

impl SiteNames {
    pub fn of(host: &str, stated: &Stated, site: Option<&str>) -> Self {
        let labels = host.rsplit('.').skip(1).chain([host]).chain(site).map(letters_of);
        let mut names = Self(labels.filter(|name| !name.is_empty()).collect());
        stated.metas("og:site_name").for_each(|whole| names.add(&whole));
        names
    }

    pub fn add(&mut self, name: &str) {
        self.0.push(letters_of(name));
    }

    pub fn has(&self, text: &str) -> bool {
        self.0.contains(&letters_of(text))
    }

    /// Whether a text is a name of the site, or hardly more.
    pub fn is_named_in(&self, text: &str) -> bool {
        let words = text.split(' ');
        self.has(text)
            || (words.clone().count() <= MOST_WORDS && { words }
                .any(|word| word.len() > 1 && self.has(word)))
    }

    /// A title without the site's name. What follows that name in the middle of a title is a slogan.
    pub fn cut_from<'a>(&self, title: &'a str) -> &'a str {
        let parts = parts_of(title);
        let is_site = |at: usize| {
            let part = &title[parts[at].clone()];
            self.has(part) || (at + 1 == parts.len() && self.is_named_in(part))
        };
        let first = usize::from(parts.len() > 1 && is_site(0));
        let end = (first + 1..parts.len()).find(|at| is_site(*at)).unwrap_or(parts.len());
        &title[parts[first].start..parts[end - 1].end]
    }
}
