//! What the elements of a chat between a person and a program say about who speaks.

use crate::markup::NodeRef;
use crate::reading::names::{self, Word, Words, word};

const PERSON: Words = Words::new("user human you prompter");
const PROGRAM: Words = Words::new("assistant bot chatbot model ai agent llm gpt claude copilot");
const TURN: Words = Words::new("message msg turn query prompt response answer reply bubble chat");
/// Words in the name of an attribute that states the speaker.
const SPEAKER: Words = Words::new("role author sender speaker turn from source type actor");
/// In bytes. A longer value of an attribute is no name.
const LONGEST_VALUE: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Person,
    Program,
}

fn speaker_in(words: &[Word]) -> Option<Speaker> {
    match (PERSON.has_any(words), PROGRAM.has_any(words)) {
        (true, false) => Some(Speaker::Person),
        (false, true) => Some(Speaker::Program),
        _ => None,
    }
}

fn words_of(name: &str) -> Vec<Word> {
    let mut words = Vec::new();
    names::add_words_in(name, &mut words);
    words
}

/// The speaker that an attribute for programs states. That is surer than a class.
pub fn stated_in_data(node: NodeRef) -> Option<Speaker> {
    let mut data = node
        .attributes()
        .filter(|(name, value)| name.starts_with("data-") && value.len() < LONGEST_VALUE);
    data.find_map(|(name, value)| {
        let words = words_of(value);
        let speaker = speaker_in(&words)?;
        let is_whole = PERSON.has(word(value)) || PROGRAM.has(word(value));
        let is_of_turn = TURN.has_any(&words) || (is_whole && SPEAKER.has_any(&words_of(name)));
        is_of_turn.then_some(speaker)
    })
}

/// `all_names` are the words in the element's names.
pub fn stated(node: NodeRef, all_names: &[Word]) -> Option<Speaker> {
    let by_data = stated_in_data(node);
    if by_data.is_some() || !TURN.has_any(all_names) {
        return by_data;
    }
    node.classes().chain([node.kind()]).find_map(|name| {
        let words = words_of(name);
        if TURN.has_any(&words) || !name.contains(['-', '_']) { speaker_in(&words) } else { None }
    })
}

/// Whether it is a box to write the next question in.
pub fn is_prompt(node: NodeRef) -> bool {
    node.kind() == "textarea" || node.get("contenteditable") == Some("true")
}

/// The person's first turn, if the marked turns are what the page is about. A shop's helper in a corner is not.
pub fn first_question(root: NodeRef<'_>) -> Option<NodeRef<'_>> {
    let (mut first, mut names, mut end) = (None::<NodeRef>, Vec::new(), 0);
    let (mut has_answer, mut said) = (false, 0);
    for node in root.descendants().filter(|one| one.is_element() && one.text_size() > 0) {
        names.clear();
        names::add_words_of(node, &mut names);
        let Some(speaker) = stated(node, &names) else { continue };
        match speaker {
            Speaker::Person => first = first.or(Some(node)),
            Speaker::Program => has_answer = true,
        }
        if node.id >= end {
            (said, end) = (said + node.text_size(), node.end());
        }
    }
    let first = first?;
    let is_much = has_answer && said * 4 >= root.text_size();
    let is_sure =
        || stated_in_data(first).is_some() && (has_answer || root.descendants().any(is_prompt));
    (is_much || is_sure()).then_some(first)
}
