//! The words before a name or a date that say what it is, such as "asked" or "edited".

use super::dates;
use crate::markup::NodeRef;

/// In bytes of text, and in nodes. A larger element holds more than a name or a date.
const LARGEST: usize = 160;
const MOST_NODES: u32 = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// It is of the writing.
    Written,
    /// It is of a later change.
    Changed,
    /// It is of something else, such as a photograph or the day on which a member joined.
    Other,
}

/// The starts of words, in lower case, with a bar between each two.
const STEMS: [(Label, &str); 3] = [
    (
        Label::Written,
        "publi|posted|written|asked|answered|created|author|autor|auteur|veröffentlicht|erstellt|\
         geschrieben|verfasst|gepubliceerd|pubblicato|опубликова|автор|发布|发表|作者|投稿|公開|입력|작성",
    ),
    (
        Label::Changed,
        "update|edited|modifi|revised|aktualisiert|geändert|bearbeitet|zuletzt|mis à jour|actualiza|\
         atualiza|aggiorna|bijgewerkt|обновл|更新|编辑|수정",
    ),
    (
        Label::Other,
        "reviewed|reviewer|checked|translat|photo|foto|bild:|image|illustrat|joined|registered|registriert|\
         powered|sponsored|designed|theme|last post|latest|member since|logged in|signed in|expires|deadline|фото|摄影|注册|责编",
    ),
];

pub fn is_small(node: NodeRef) -> bool {
    node.is_element()
        && (1..=LARGEST).contains(&node.text_size())
        && node.node_count() <= MOST_NODES
}

/// The outermost small element around a node. It holds the label, the name and the date of one byline.
pub fn card_of(node: NodeRef<'_>) -> NodeRef<'_> {
    node.ancestors().take_while(|one| is_small(*one)).last().unwrap_or(node)
}

/// The last label in a text.
pub fn last_in(text: &str) -> Option<Label> {
    let text = text.to_lowercase();
    let last_place = |stem: &str| {
        let starts_word = |at: &usize| !text[..*at].ends_with(|c: char| c.is_ascii_alphabetic());
        text.rmatch_indices(stem).map(|(at, _)| at).find(starts_word)
    };
    let found = STEMS.iter().filter_map(|(label, stems)| {
        Some((stems.split('|').filter_map(last_place).max()?, *label))
    });
    found.max_by_key(|(at, _)| *at).map(|(_, label)| label)
}

/// The texts before a node in its card, from the nearest on.
pub fn texts_before(node: NodeRef<'_>) -> impl Iterator<Item = &str> {
    let earlier = (card_of(node).id..node.id).rev().map(move |id| node.tree.node(id));
    let is_in_title = |one: &NodeRef| one.ancestors().any(|it| it.kind() == "h1");
    earlier.filter(move |one| one.text_size() > 0 && !is_in_title(one)).filter_map(NodeRef::as_text)
}

/// The last label before a name. A date may stand between the two.
pub fn before_name(node: NodeRef) -> Option<Label> {
    texts_before(node).find_map(last_in)
}

/// The last label before a date, unless that belongs to another date between the two.
pub fn before_date(node: NodeRef) -> Option<Label> {
    texts_before(node).take_while(|text| dates::day_in(text).is_none()).find_map(last_in)
}
