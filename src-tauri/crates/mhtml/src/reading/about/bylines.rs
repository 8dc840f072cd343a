//! The elements that name a writer or a date, under a title or on a post.

use super::dates;
use crate::markup::NodeRef;
use crate::reading::names::{Word, Words, word};
use crate::reading::text::words;

/// In bytes of text, and in nodes. A larger element holds more than a name or a date.
const LARGEST: usize = 160;
const MOST_NODES: u32 = 80;

const WRITER: Words = Words::new(
    "author authors byline username poster nick nickname commenter hnuser sender writer autor auteur \
     postauthor bigusername authorname",
);
const PERSON: Words = Words::new("user member creator contributor from profile by");
const NAME: Words = Words::new("name fn username nickname");
const CLASS_WORDS_OF_NO_NAME: Words = Words::new(
    "avatar bio description title role job date time image photo mention badge rank count label \
     status location reputation follow social",
);
const TIME: Words = Words::new(
    "date time timestamp datetime published pubdate posted postdate dateline created age ago \
     relativetime",
);
const PROFILES: [&str; 12] = [
    "/user/",
    "/users/",
    "/u/",
    "/member/",
    "/members/",
    "/profile/",
    "/author/",
    "/authors/",
    "/@",
    "user?id=",
    "member.php",
    "viewprofile",
];
/// What stands before a name. The longer come first.
const LEADS: [&str; 19] = [
    "written by",
    "posted by",
    "published by",
    "submitted by",
    "created by",
    "article by",
    "story by",
    "words by",
    "about the author",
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
];
/// A text with one of these is a label or a control.
const TEXT_WORDS_OF_NO_NAME: Words = Words::new(
    "follow reply profile login log sign view more posts posted published updated share comments \
     read min ago edited subscribe about reviewed written home bio author authors online offline quote by name \
     cite articles checked starter",
);

pub fn is_small(node: NodeRef) -> bool {
    node.is_element()
        && (1..=LARGEST).contains(&node.text_size())
        && node.node_count() <= MOST_NODES
}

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
    let is_profile = |href: &str| PROFILES.iter().any(|part| href.contains(part));
    if states("rel") || states("itemprop") {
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
    } else if node.get("href").is_some_and(is_profile) {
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

/// The name at the start of a text, without the date or the job that may follow it.
pub fn as_name(text: &str) -> Option<String> {
    let text = words(text);
    let text =
        after_lead(&text).unwrap_or(&text).trim_start_matches(['–', '—', '-', '|', '·', ' ']);
    let ends =
        ["|", "·", "•", " on ", " in ", " - ", " – ", " — ", " / ", " (", " said:", " says:"];
    let end = ends.iter().filter_map(|end| text.find(end)).min().unwrap_or(text.len());
    let name = text[..end].trim_end_matches([' ', ',', '/', '-', '–']);
    let is_name = (2..=80).contains(&name.chars().count())
        && name.split(' ').count() <= 9
        && name.contains(char::is_alphabetic)
        && !name.ends_with([':', '?', '!'])
        && !name.contains("://")
        && !name.split([' ', ',', ':']).any(|one| TEXT_WORDS_OF_NO_NAME.has(word(one)))
        && dates::day_in(name).is_none();
    is_name.then(|| name.to_owned())
}

/// The first name among the texts of an element that `is_shown`.
pub fn name_in(node: NodeRef, is_shown: impl Fn(NodeRef) -> bool) -> Option<String> {
    let texts = node.descendants().filter(|one| one.text_size() > 0 && is_shown(*one));
    let mut names = texts.filter_map(|one| as_name(one.as_text()?));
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
    ["datetime", "content", "title"].iter().find_map(|name| dates::day_in(node.get(name)?))
}
