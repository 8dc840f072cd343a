//! What a clean copy says about itself: that it was edited, and where and when its page was saved.

use chrono::{DateTime, FixedOffset};
use url::Url;

use super::address;
use super::options::CleanOptions;
use crate::base::text::escape;
use crate::reading::conventions::EDIT_NOTICE;

/// What a clean copy calls itself, on its page and on paper.
pub const EDITED_COPY: &str = "Edited copy";
const NOTICE_STYLE: &str = "all:initial!important;position:fixed!important;inset:auto 4px 4px auto!important;\
    z-index:2147483647!important;padding:1px 6px!important;border:1px solid #888!important;border-radius:4px!important;\
    background:#fff!important;color:#333!important;font:11px/14px system-ui,sans-serif!important";

pub struct Origin {
    pub title: String,
    pub address: Option<Url>,
    pub date: Option<DateTime<FixedOffset>>,
    /// A whole sentence.
    pub statement: &'static str,
}

impl Origin {
    /// An address or a date with a blacked-out word in it is left out.
    pub fn new(
        title: Option<&str>,
        address: Option<&str>,
        date: Option<DateTime<FixedOffset>>,
        options: &CleanOptions,
    ) -> Self {
        let words = options.words();
        let has_word = |date: &DateTime<FixedOffset>| {
            words.are_in(&date.to_rfc2822()) || words.are_in(&date.to_rfc3339())
        };
        let (address, date) = if options.no_origin { (None, None) } else { (address, date) };
        Self {
            title: words.out_of(title.unwrap_or_default()).into_owned(),
            address: address
                .and_then(|address| address::of_source(address, title.unwrap_or_default(), &words)),
            date: date.filter(|date| !has_word(date)),
            statement: if options.edits.is_empty() {
                "This is an edited copy. What the page did not show was removed."
            } else {
                "This is an edited copy. Some of what the page showed was removed, and all that it did not show."
            },
        }
    }

    /// For the head of the page, since a single HTML file has no headers.
    pub fn meta_elements(&self) -> String {
        let values = [
            ("source", self.address.as_ref().map(Url::to_string)),
            ("date", self.date.map(|date| date.to_rfc3339())),
        ];
        let element = |(name, value): (&str, Option<String>)| {
            Some(format!("<meta name=\"dcterms.{name}\" content=\"{}\">", escape(&value?)))
        };
        values.into_iter().filter_map(element).collect()
    }

    /// A small label in the corner of the window.
    pub fn notice(&self) -> String {
        let (host, day) = (
            self.address.as_ref().and_then(Url::host_str),
            self.date.map(|date| date.date_naive().to_string()),
        );
        let label =
            Vec::from_iter([EDITED_COPY].into_iter().chain(host).chain(day.as_deref())).join(" · ");
        format!(
            "<{EDIT_NOTICE} title=\"{}\" style=\"{NOTICE_STYLE}\">{}</{EDIT_NOTICE}>",
            self.statement,
            escape(&label)
        )
    }
}
