//! Word's fields whose result is not in the page: check boxes, lists to choose from, and buttons.

use super::conditional;
use crate::Result;
use crate::markup::{Event, EventSink, Events};

enum Field {
    CheckBox,
    DropDown,
    /// Its label is a part of its instruction.
    Button(String),
}

pub fn pass(events: impl Events, out: &mut EventSink) -> Result<()> {
    let (mut open, mut data) = (None, Vec::new());
    events(&mut |event| {
        if let Some(content) = conditional::hidden(&event, "supportFields") {
            if let Some(field) = Field::in_instruction(content)? {
                (open, data) = (Some(field), Vec::new());
            }
            if content.contains("field-end")
                && let Some(field) = open.take()
            {
                return out(Event::Text(&field.result(&data).unwrap_or_default()));
            }
        } else if open.is_some() {
            if let Some(content) = conditional::hidden(&event, "gte mso") {
                data = units(&conditional::tree(content)?.words());
            }
            // Older versions write a control of HTML's.
            open.take_if(
                |_| matches!(&event, Event::Open(tag) if matches!(&*tag.kind, "input" | "select")),
            );
        }
        out(event)
    })
}

impl Field {
    fn in_instruction(content: &str) -> Result<Option<Self>> {
        Ok(if content.contains("FORMCHECKBOX") {
            Some(Self::CheckBox)
        } else if content.contains("FORMDROPDOWN") {
            Some(Self::DropDown)
        } else if content.contains("MACROBUTTON") {
            let words = conditional::tree(content)?.words();
            let label = words.split_once("MACROBUTTON ").and_then(|(_, rest)| rest.split_once(' '));
            label.map(|(_, label)| Self::Button(label.to_owned()))
        } else {
            None
        })
    }

    fn result(self, data: &[u16]) -> Option<String> {
        match self {
            Self::Button(label) => Some(label),
            Self::CheckBox => {
                Some(if choice(data).is_some_and(|(at, _)| at == 1) { "☒" } else { "☐" }.into())
            }
            Self::DropDown => {
                let (chosen, mut rest) = choice(data)?;
                // A format, two help texts and two macros come first, and then the list's header.
                for _ in 0..5 {
                    rest = string(rest)?.1.get(1..)?;
                }
                rest = rest.get(3..)?;
                for _ in 0..chosen {
                    rest = string(rest)?.1;
                }
                Some(String::from_utf16_lossy(string(rest)?.0))
            }
        }
    }
}

/// Hexadecimal digits as 16-bit units with the low byte first.
fn units(hex: &str) -> Vec<u16> {
    let digits: Vec<u32> = hex.chars().filter_map(|c| c.to_digit(16)).collect();
    let unit =
        |four: &[u32]| four.iter().fold(0, |unit, digit| unit << 4 | *digit as u16).swap_bytes();
    digits.chunks_exact(4).map(unit).collect()
}

/// A string that starts with its length, and what follows it.
fn string(data: &[u16]) -> Option<(&[u16], &[u16])> {
    let (len, rest) = data.split_first()?;
    rest.split_at_checked(usize::from(*len))
}

/// The state in an FFData structure ([MS-DOC], section 2.9.78), and what follows its default.
fn choice(data: &[u16]) -> Option<(u16, &[u16])> {
    const AS_DEFAULT: u16 = 25;
    let own = data.get(2)? >> 2 & 0x1F;
    let (default, rest) = string(data.get(5..)?)?.1.get(1..)?.split_first()?;
    Some((if own == AS_DEFAULT { *default } else { own }, rest))
}
