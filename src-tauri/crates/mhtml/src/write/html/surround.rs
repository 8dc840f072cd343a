//! What Reader writes around the content: the byline, and the words about what it has left out.

use chrono::{Datelike, NaiveDate};
use pure_rust_locales::en_US::LC_TIME::MON;

use crate::base::text::escape;
use crate::document::{LeftOut, Reason};

/// So many reasons are named before the rest is opened.
const MOST_NAMED: usize = 3;

/// Empty if nothing is known.
pub fn byline(author: Option<&str>, published: Option<NaiveDate>, site: Option<&str>) -> String {
    let day =
        published.map(|day| format!("{} {} {}", day.day(), MON[day.month0() as usize], day.year()));
    let site = if site == author { None } else { site };
    let known = [author, day.as_deref(), site].into_iter().flatten();
    let facts: Vec<_> = known.map(|text| format!("<bdi>{}</bdi>", escape(text))).collect();
    if facts.is_empty() {
        String::new()
    } else {
        format!("<p class=\"byline\">{}</p>", facts.join(" · "))
    }
}

/// The line that opens what was left out. `words` counts those of a run. The reasons for most come first.
pub fn summary(left_out: &[LeftOut], words: impl Fn(&LeftOut) -> usize) -> String {
    let mut totals = std::collections::BTreeMap::<Reason, usize>::new();
    left_out.iter().for_each(|run| *totals.entry(run.reason).or_default() += words(run));
    let all: usize = totals.values().sum();
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|(reason, count)| (*reason == Reason::Other, std::cmp::Reverse(*count)));
    let named: Vec<_> =
        totals.iter().take(MOST_NAMED).map(|(reason, _)| reason.to_string()).collect();
    let more = if totals.len() > MOST_NAMED { " and more" } else { "" };
    match all {
        0 => "Reader left out some pictures or lines".to_owned(),
        1 => format!("Reader left out 1 word: {}", named.join(", ")),
        _ => format!("Reader left out {all} words: {}{more}", named.join(", ")),
    }
}
