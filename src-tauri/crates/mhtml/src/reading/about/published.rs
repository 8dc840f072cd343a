//! The sources of a page's day of publication, in the order in which they count.
//!
//! Whether a page has a day also steers its main content: it is a feature of the forests, and a page with a
//! day is never guessed to be a chat. So run `make train` and check the scores after adding a source.

use chrono::NaiveDate;

use super::dates;
use super::stated::Stated;

/// The names of `meta` elements. The first that has a valid day wins.
const DATE_TAGS: &str = "article:published_time og:article:published_time datepublished \
    citation_publication_date citation_date dc.date.issued dcterms.issued parsely-pub-date \
    sailthru.date pubdate publishdate publish-date publish_date publication_date date dc.date \
    dcterms.date dcterms.created datecreated";

/// `shown` is the day that stands near the page's title.
pub fn day(stated: &Stated, shown: Option<NaiveDate>) -> Option<NaiveDate> {
    let mut texts = stated.linked("datePublished").into_iter().chain(stated.metas(DATE_TAGS));
    texts.find_map(|text| dates::day_in(&text)).or(shown)
}
