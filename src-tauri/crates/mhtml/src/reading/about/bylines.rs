//! The elements that name a writer or a date, under a title or on a post.

use super::dates;
use crate::markup::NodeRef;
use crate::reading::names::{Word, Words, word};
use crate::reading::text::words;

/// In characters, and in words.
const LONGEST_NAME: usize = 100;
const MOST_WORDS: usize = 12;

const WRITER: Words = Words::new(
    "author authors byline username poster nick nickname commenter hnuser sender writer autor auteur \
     postauthor bigusername authorname",
);
const PERSON: Words = Words::new("user member creator contributor from profile by owner");
const NAME: Words = Words::new("name fn username nickname");
const CLASS_WORDS_OF_NO_NAME: Words = Words::new(
    "avatar bio description title role job date time image photo mention badge rank count label \
     status location reputation follow social",
);
/// A link with one of these in its address is about the reader's own account.
const ACCOUNT_LINKS: [&str; 7] =
    ["login", "logout", "signin", "sign-in", "sign_in", "signup", "register"];
/// After a comma, these tell of a job and not of a second writer.
const JOBS: Words = Words::new(
    "editor writer reporter correspondent contributor journalist columnist analyst manager director founder \
     ceo cto senior staff chief head lead specialist expert producer engineer president professor \
     redakteur redakteurin korrespondent korrespondentin",
);
/// These join a name to the date that follows it.
const BEFORE_DATE: Words = Words::new("on am le el il op at vom den em in");
const TIME: Words = Words::new(
    "date time timestamp datetime published pubdate posted postdate dateline created age ago \
     relativetime datum fecha publish publication",
);
const PROFILES: [&str; 16] = [
    "/user/",
    "/users/",
    "/u/",
    "/member/",
    "/members/",
    "/profile/",
    "/author/",
    "/authors/",
    "/autor/",
    "/autoren/",
    "/auteur/",
    "/people/",
    "/@",
    "user?id=",
    "member.php",
    "viewprofile",
];
/// What stands before a name. The longer come first.
const LEADS: [&str; 29] = [
    "written by",
    "posted by",
    "published by",
    "submitted by",
    "created by",
    "article by",
    "story by",
    "words by",
    "about the author",
    "geschrieben von",
    "verfasst von",
    "veröffentlicht von",
    "ein beitrag von",
    "écrit par",
    "publié par",
    "escrito por",
    "autorin",
    "auteur",
    "authors",
    "author",
    "by",
    "von",
    "par",
    "por",
    "door",
    "autor",
    "автор",
    "作者",
    "记者",
];
/// A text with one of these is a label or a control.
const TEXT_WORDS_OF_NO_NAME: Words = Words::new(
    "follow reply profile login log sign view more posts posted published updated share comments \
     read min ago edited subscribe about reviewed written home bio author authors online offline quote by name \
     cite articles checked starter said veröffentlicht kommentare beiträge artikel",
);

/// How surely an element holds a writer's name, from the least sure on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WriterEvidence {
    None,
    /// It links to a profile.
    Weak,
    /// Its class is that of a writer, or "By" stands before it.
    Likely,
    /// It states that it is the author, or its class is that of a writer's name.
    Sure,
}

/// `names` are the words in the element's names.
pub fn writer_evidence(node: NodeRef, names: &[Word]) -> WriterEvidence {
    let states = |name| {
        node.get(name)
            .is_some_and(|all| all.split(' ').any(|one| matches!(one, "author" | "creator")))
    };
    let href = node.get("href").unwrap_or_default();
    if ACCOUNT_LINKS.iter().any(|part| href.contains(part)) {
        WriterEvidence::None
    } else if states("rel") || states("itemprop") {
        WriterEvidence::Sure
    } else if node.get("class") == Some("by") {
        WriterEvidence::Likely
    } else if CLASS_WORDS_OF_NO_NAME.has_any(names) && !NAME.has_any(names) {
        WriterEvidence::None
    } else if WRITER.has_any(names) && NAME.has_any(names) {
        WriterEvidence::Sure
    } else if WRITER.has_any(names)
        || (PERSON.has_any(names) && (NAME.has_any(names) || node.kind() == "a"))
    {
        WriterEvidence::Likely
    } else if PROFILES.iter().any(|part| href.contains(part)) {
        WriterEvidence::Weak
    } else {
        WriterEvidence::None
    }
}

/// What follows a word such as "By" at the start of a text.
pub fn after_lead(text: &str) -> Option<&str> {
    LEADS.iter().find_map(|lead| {
        let (start, rest) = text.split_at_checked(lead.len())?;
        let is_lead = !rest.starts_with(char::is_alphanumeric)
            && (start.eq_ignore_ascii_case(lead)
                || (!lead.is_ascii() && start.to_lowercase() == *lead));
        is_lead.then(|| rest.trim_start_matches([' ', ':', '：', '-', '–']))
    })
}

/// The name at the start of a shown text, without the date or the job that may follow it.
pub fn as_name(text: &str) -> Option<String> {
    let text = words(text);
    let rest = after_lead(&text);
    let text = rest.unwrap_or(&text).trim_start_matches(['–', '—', '-', '|', '·', ',', ' ']);
    // A section or a town follows "in" only in a byline. Elsewhere it may be a part of the name.
    let ends = ["|", "·", "•", " - ", " – ", " — ", " / ", " (", " said:", " says:"];
    let ends = ends.into_iter().chain(rest.is_some().then_some(" in "));
    let end = ends.filter_map(|end| text.find(end)).min().unwrap_or(text.len());
    let name = without_job(without_date(&text[..end]));
    is_name(name).then(|| name.to_owned())
}

/// A name that a page states for programs is taken whole: "Von" may start it, and "on" stand in it.
pub fn as_stated_name(text: &str) -> Option<&str> {
    let has_lead = text.starts_with("By ") || text.starts_with("by ") || text.contains(':');
    let name = if has_lead { after_lead(text).unwrap_or(text) } else { text };
    let name = without_job(name.split(" | ").next().unwrap_or(name));
    is_name(name).then_some(name)
}

fn is_name(name: &str) -> bool {
    (2..=LONGEST_NAME).contains(&name.chars().count())
        && name.split(' ').count() <= MOST_WORDS
        && name.contains(char::is_alphabetic)
        && !name.ends_with([':', '：', '?', '!'])
        && !name.contains("://")
        && !name.contains("www.")
        && !name.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
        && !name.split([' ', ',', ':']).any(|one| TEXT_WORDS_OF_NO_NAME.has(word(one)))
        && dates::day_in(name).is_none()
}

fn without_date(text: &str) -> &str {
    let has_day = dates::day_in(text).is_some();
    let mut name = text;
    if has_day || dates::looks_like_moment(text) {
        let starts_figures = |at: &usize| text[at + 1..].starts_with(char::is_numeric);
        let figures = text.match_indices(' ').map(|(at, _)| at).find(starts_figures);
        let Some(at) = figures else { return "" };
        if text.starts_with(char::is_numeric) {
            return "";
        }
        name = &text[..at];
        // The month may stand before the figures, and the weekday with its comma before that.
        if has_day && dates::day_in(&text[at..]).is_none() {
            name = without_last_word(name, |_| true);
        }
        name = without_last_word(name, |last| last.ends_with(',') && dates::is_weekday(last));
    }
    let joins_date =
        |last: &str| last.starts_with(char::is_lowercase) && BEFORE_DATE.has(word(last));
    let ends = [' ', ',', '/', '-', '–'];
    without_last_word(name.trim_end_matches(ends), joins_date).trim_end_matches(ends)
}

fn without_last_word(text: &str, is_unwanted: impl Fn(&str) -> bool) -> &str {
    let (start, last) = text.rsplit_once(' ').unwrap_or(("", text));
    if is_unwanted(last) { start } else { text }
}

fn without_job(text: &str) -> &str {
    let is_job = |at: &usize| {
        let part = text[at + 1..].split(',').next().unwrap_or_default();
        part.split(' ').any(|one| JOBS.has(word(one)))
    };
    &text[..text.match_indices(',').map(|(at, _)| at).find(is_job).unwrap_or(text.len())]
}

/// Whether it is written as the name of a person is: a few words with capitals, or a few wide letters.
pub fn looks_like_person(name: &str) -> bool {
    let first = name.split([',', ';', '&']).next().unwrap_or(name).trim();
    let capitalised = first.split(' ').filter(|one| one.starts_with(char::is_uppercase)).count();
    let has_no_case = first.chars().all(|c| !c.is_lowercase() && !c.is_uppercase());
    let count = first.split(' ').count();
    !first.contains(char::is_numeric)
        && ((capitalised >= 2 && count <= capitalised + 1 && count <= 5)
            || (has_no_case && count <= 3))
}

/// Whether a text goes on with the name that the one before it starts, as after a styled initial or a
/// first name in an element of its own.
fn goes_on(before: NodeRef, next: NodeRef) -> bool {
    let [start, rest] = [before, next].map(|one| one.as_text().unwrap_or_default());
    if start.trim().chars().count() == 1 {
        return start.ends_with(char::is_alphabetic) && rest.starts_with(char::is_lowercase);
    }
    let is_one_name = |text: &str| {
        let text = text.trim();
        text.starts_with(char::is_uppercase) && !text.contains(' ') && after_lead(text).is_none()
    };
    let is_part_of_name = |text: NodeRef| {
        let is_for_name =
            |class: &str| ["given", "family", "first", "last"].iter().any(|it| class.contains(it));
        text.parent()
            .is_some_and(|it| it.kind() == "span" && it.get("class").is_none_or(is_for_name))
    };
    let [first_box, second_box] = [before, next].map(|one| Some(one.parent()?.parent()?.id));
    is_one_name(start)
        && is_one_name(rest)
        && is_part_of_name(before)
        && is_part_of_name(next)
        && first_box == second_box
}

/// The first name among the texts of an element that `is_shown`.
pub fn name_in(node: NodeRef, is_shown: impl Fn(NodeRef) -> bool) -> Option<String> {
    let is_text = |one: &NodeRef| {
        let is_of_icon = one.parent().is_some_and(|it| matches!(it.kind(), "title" | "desc"));
        !one.is_element() && one.text_size() > 0 && is_shown(*one) && !is_of_icon
    };
    let texts: Vec<_> = node.descendants().filter(is_text).collect();
    let mut names = texts.chunk_by(|before, next| goes_on(*before, *next)).filter_map(|pieces| {
        let mut whole = String::new();
        for text in pieces.iter().filter_map(|one| one.as_text()) {
            whole.extend([if text.starts_with(char::is_lowercase) { "" } else { " " }, text]);
        }
        as_name(&whole)
    });
    let first = names.next()?;
    // A picture of a person is often just their initials.
    let is_initials = first.len() == 2 && first.bytes().all(|byte| byte.is_ascii_uppercase());
    if is_initials { names.next().or(Some(first)) } else { Some(first) }
}

/// Whether an element with these words in its names says that it holds a date.
pub fn is_time(node: NodeRef, names: &[Word]) -> bool {
    node.kind() == "time" || node.has("datetime") || TIME.has_any(names)
}

/// The day that an element states for programs.
pub fn stated_day(node: NodeRef) -> Option<chrono::NaiveDate> {
    ["datetime", "content", "title", "data-datetime", "data-date"]
        .iter()
        .find_map(|name| dates::day_in(node.get(name)?))
}
