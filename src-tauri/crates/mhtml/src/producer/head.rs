//! Tells from the start of a page which Office program it is for.

use super::page::{Job, Page};
use crate::Result;
use crate::markup::{self, Event, Tag};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    /// Also OneNote, and what others write for Word to open.
    Word,
    Excel,
    PowerPoint,
    Publisher,
}

#[derive(Default)]
pub struct Head {
    pub program: Option<Program>,
    /// Whether the page says so outright. A namespace alone is also found on ordinary sites.
    pub names_program: bool,
    pub doctype: Option<String>,
    /// The reference to the list of a presentation's slides.
    pub presentation: Option<String>,
}

/// How a `ProgId` or a `Generator` starts, in lower case and without `microsoft `.
const NAMES: [(&str, Program); 7] = [
    ("word", Program::Word),
    ("onenote", Program::Word),
    ("aspose.words", Program::Word),
    ("excel", Program::Excel),
    ("aspose.cell", Program::Excel),
    ("powerpoint", Program::PowerPoint),
    ("publisher", Program::Publisher),
];

const CLUES: [&str; 6] =
    ["schemas-microsoft", "progid", "generator", "frsheet", "presentation-xml", "relyonvml"];
const DOCTYPE_REACH: usize = 2048;

/// Every page that is read is asked whether it is a sheet, and this spares nearly all of them the parsing.
pub fn may_name_excel(job: &Job, part: usize) -> Result<bool> {
    let text = job.contents.head_text(part)?.to_ascii_lowercase();
    Ok(["excel", "aspose.cell", "frsheet"].iter().any(|clue| text.contains(clue)))
}

impl Head {
    pub fn read(page: &Page) -> Result<Self> {
        let mut head = Self::default();
        let text = page.job.contents.head_text(page.part)?;
        let lower = text.to_ascii_lowercase();
        // Few pages of the web have any of these, and looking for them is quicker than parsing.
        let end =
            if CLUES.iter().any(|clue| lower.contains(clue)) { text.len() } else { DOCTYPE_REACH };
        markup::parse_str(&text[..text.floor_char_boundary(end)], &mut |event| {
            match event {
                Event::Comment(text) if !head.names_program && text.contains("<o:RelyOnVML") => {
                    (head.program, head.names_program) =
                        (head.program.or(Some(Program::Word)), true);
                }
                Event::Open(tag) => head.note(&tag),
                Event::Doctype(text) => _ = head.doctype.get_or_insert_with(|| text.to_owned()),
                _ => {}
            }
            Ok(())
        })?;
        Ok(head)
    }

    fn note(&mut self, tag: &Tag) {
        let is =
            |name, value: &str| tag.get(name).is_some_and(|own| own.eq_ignore_ascii_case(value));
        let declares = |program: &str| {
            let name = format!("urn:schemas-microsoft-com:{program}");
            tag.attributes.iter().any(|one| one.value.eq_ignore_ascii_case(&name))
        };
        match tag.kind.as_str() {
            "meta" if !self.names_program && (is("name", "progid") || is("name", "generator")) => {
                let named = program_named(tag.get("content").unwrap_or_default());
                (self.program, self.names_program) = (named.or(self.program), named.is_some());
            }
            _ if self.names_program && tag.kind != "link" => {}
            "html" if declares("office:excel") => self.program = Some(Program::Excel),
            "html" if declares("office:word") || declares("vml") => {
                self.program = Some(Program::Word)
            }
            "frame" if is("name", "frSheet") => self.program = Some(Program::Excel),
            "link" if is("rel", "Presentation-XML") => {
                self.program = Some(Program::PowerPoint);
                self.presentation = tag.get("href").map(str::to_owned);
            }
            _ => {}
        }
    }
}

fn program_named(name: &str) -> Option<Program> {
    let name = name.trim().to_ascii_lowercase();
    let name = name.trim_start_matches("microsoft ");
    // WordPress is not Word.
    let is_whole = |start: &str| {
        name.strip_prefix(start).is_some_and(|rest| {
            start.contains('.') || !rest.starts_with(|c: char| c.is_ascii_alphabetic())
        })
    };
    NAMES.iter().find(|(start, _)| is_whole(start)).map(|(_, program)| *program)
}
