//! Writes a clean copy as a message: the root page, and only the parts that what stays of it leads to.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use encodify::base64;

use super::attributes::Attributes;
use super::blacking::black_out;
use super::css::Css;
use super::draft::{Draft, Kind, Source};
use super::drawings::{decoded, keep_what_is_drawn};
use super::files;
use super::markup::Writer;
use super::naming::Naming;
use super::options::CleanOptions;
use super::origin::Origin;
use super::removal::remove_boxes;
use super::resources::Resources;
use super::sheet::{Item, parse_sheet};
use super::values::fragment;
use super::words::Words;
use crate::archive::{Category, Format, Syntax};
use crate::base::Budget;
use crate::base::source::ByteSink;
use crate::mime::write::{self, Label, Parts, Top};
use crate::pack::{EDITED, ROOT_ID};
use crate::resolve::{self, Target, data_url_bytes, data_url_format, data_url_text};
use crate::site::Site;
use crate::style::{SCREEN_WIDTH, Sheets};
use crate::unwrap::kind::{MHTML_VIEWER, SAVED_BY};
use crate::{Limit, Progress, Result, Warning, WarningKind};

/// `export` is the MHTML export of the archive.
pub fn write_copy(
    export: &Site,
    origin: &Origin,
    options: &CleanOptions,
    out: &mut ByteSink,
) -> Result<Vec<Warning>> {
    let (budget, progress) = (&export.budget(), &options.progress.uncounted());
    let date = origin.date.map(|date| date.to_rfc2822()).unwrap_or_default();
    let texts = [(SAVED_BY, MHTML_VIEWER), (EDITED, origin.statement), ("Date", &date)];
    let address = origin.address.as_ref().map_or("", |url| url.as_str());
    write::message(Top { texts: &texts, address, start: ROOT_ID }, out, |parts| {
        let root = export.contents.root;
        let copier = Copier {
            export,
            base: export.resolver.origin(&export.contents, root)?,
            origin,
            options,
            words: options.words(),
            cascade: export.sheets(budget, progress),
            budget,
            progress,
            parts: parts.into(),
            depth: Cell::new(0),
            state: RefCell::default(),
        };
        copier.page_at(root, Kind::Root, SCREEN_WIDTH);
        while let Some((part, kind, width, id)) = { copier.state.borrow_mut().waiting.pop_front() }
        {
            let html = copier.document(
                &Source { text: &copier.text_of(part)?, kind, name: &part.to_string(), width },
                "",
            )?;
            let location = if kind == Kind::Root { address } else { "" };
            copier.add(
                Label { content_id: &id, location, ..label_for("text/html") },
                html.as_bytes(),
            )?;
        }
        Ok(copier.state.into_inner().warnings)
    })
}

struct Copier<'a, 'out, 'sink> {
    export: &'a Site,
    base: resolve::Origin,
    origin: &'a Origin,
    options: &'a CleanOptions,
    words: Words,
    cascade: Sheets<'a>,
    budget: &'a Budget,
    progress: &'a Progress,
    parts: RefCell<&'a mut Parts<'out, 'sink>>,
    /// How many documents are being cleaned inside each other.
    depth: Cell<u64>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    /// The new address of each old one. It is `None` for what is left out, or is still being cleaned.
    files: HashMap<String, Option<String>>,
    /// The ids of the pages, by their parts in the export.
    pages: HashMap<usize, String>,
    waiting: VecDeque<(usize, Kind, u32, String)>,
    parsed: HashMap<String, Option<Rc<Vec<Item>>>>,
    /// The addresses of the new sheets, by their text.
    sheets: HashMap<String, String>,
    last_id: usize,
    size: u64,
    warnings: Vec<Warning>,
}

impl State {
    fn new_id(&mut self) -> String {
        self.last_id += 1;
        format!("{}@archive", self.last_id)
    }
}

fn label_for(media_type: &str) -> Label<'_> {
    let is_text = media_type.starts_with("text/") || media_type == Format::SVG.media_type;
    Label { media_type, charset: if is_text { "utf-8" } else { "" }, ..Label::default() }
}

impl Copier<'_, '_, '_> {
    /// `wanted` is the id that the document's address names.
    fn document(&self, source: &Source, wanted: &str) -> Result<String> {
        self.depth.update(|depth| depth + 1);
        self.export.contents.limits.check(Limit::FrameDepth, self.depth.get() - 1)?;
        let mut draft = Draft::load(source, self.export, &self.cascade, self.progress)?;
        let (edits, mut wanted) = (&self.options.edits, BTreeSet::from([decoded(wanted)]));
        remove_boxes(&mut draft, edits);
        keep_what_is_drawn(&mut draft, &wanted);
        // A rule that applies may name a gradient, which a hidden drawing holds.
        wanted.extend(Css::new(&draft, &self.words, self, self.budget)?.needs.ids);
        keep_what_is_drawn(&mut draft, &wanted);
        // A drawing may have brought back something that the user has removed.
        remove_boxes(&mut draft, edits);
        black_out(&mut draft, edits);
        if source.kind == Kind::Root && draft.shows_nothing() {
            self.state.borrow_mut().warnings.push(WarningKind::EmptyCopy.into());
        }

        let css = &Css::new(&draft, &self.words, self, self.budget)?;
        let naming = &Naming::new(&draft, &wanted, &css.needs, &self.words);
        let attributes = Attributes { draft: &draft, css, naming };
        let markup =
            Writer { attributes, origin: self.origin, marks_boxes: self.options.marks_boxes }
                .write();
        self.depth.update(|depth| depth - 1);
        markup
    }

    /// With the fragment, without its `#`.
    fn part_at(&self, address: &str) -> Option<(usize, String)> {
        let Site { contents, resolver, .. } = self.export;
        match address
            .starts_with("cid:")
            .then(|| resolver.resolve(contents, &self.base, address))?
        {
            Target::Part { part, fragment } => {
                Some((part, fragment.trim_start_matches('#').to_owned()))
            }
            _ => None,
        }
    }

    fn text_of(&self, part: usize) -> Result<String> {
        Ok(self.export.contents.read_text(part, self.progress)?.0)
    }

    fn add(&self, label: Label, bytes: &[u8]) -> Result<()> {
        let state = &mut self.state.borrow_mut();
        state.size += bytes.len() as u64;
        self.export.contents.limits.check(Limit::Size, state.size)?;
        self.parts.borrow_mut().add(label, |out| out(bytes))
    }

    fn add_file(&self, media_type: &str, bytes: &[u8]) -> Result<String> {
        let id = self.state.borrow_mut().new_id();
        self.add(Label { content_id: &id, ..label_for(media_type) }, bytes)
            .map(|()| format!("cid:{id}"))
    }

    /// The page is cleaned later, since pages can lead to each other.
    fn page_at(&self, part: usize, kind: Kind, width: u32) -> String {
        let state = &mut *self.state.borrow_mut();
        if !state.pages.contains_key(&part) {
            let id = if kind == Kind::Root { ROOT_ID.to_owned() } else { state.new_id() };
            state.pages.insert(part, id.clone());
            state.waiting.push_back((part, kind, width, id));
        }
        format!("cid:{}", state.pages[&part])
    }

    fn leave_out(&self, format: Format) {
        let warning =
            Warning::detailed(WarningKind::NotCleaned, None, format!(".{}", format.extension));
        self.state.borrow_mut().warnings.push(warning);
    }

    fn new_file(&self, address: &str) -> Result<Option<String>> {
        let (contents, part) = (&self.export.contents, self.part_at(address));
        let (format, bytes) = match (&part, data_url_bytes(address)) {
            (Some((part, _)), _) => {
                (contents.format(*part), contents.read_bytes(*part, self.progress)?)
            }
            (None, Some(bytes)) if !bytes.is_empty() => {
                (data_url_format(address).flatten().unwrap_or(Format::UNKNOWN), bytes)
            }
            (None, _) => return Ok(None),
        };
        let id = address.split_once('#').map_or("", |(_, id)| id);
        let cleaned = if format == Format::SVG {
            let source = Source {
                text: &String::from_utf8_lossy(&bytes),
                kind: Kind::Svg,
                name: "",
                width: SCREEN_WIDTH,
            };
            Some((format.media_type, self.document(&source, id)?.into_bytes()))
        } else {
            files::cleaned(bytes, &self.words)
        };
        let Some((media_type, bytes)) = cleaned else {
            self.leave_out(format);
            return Ok(None);
        };
        let new = match part {
            Some(_) => self.add_file(media_type, &bytes)?,
            None => format!("data:{media_type};base64,{}", base64::STANDARD.encode(bytes)),
        };
        Ok(Some(if id.is_empty() || format != Format::SVG {
            new
        } else {
            new + &fragment(id, &self.words)
        }))
    }
}

impl Resources for Copier<'_, '_, '_> {
    fn file(&self, address: &str) -> Result<Option<String>> {
        self.progress.advance(0)?;
        if let Some(known) = self.state.borrow().files.get(address) {
            return Ok(known.clone());
        }
        self.state.borrow_mut().files.insert(address.to_owned(), None);
        let new = self.new_file(address)?;
        self.state.borrow_mut().files.insert(address.to_owned(), new.clone());
        Ok(new)
    }

    fn framed(&self, address: &str, name: &str, width: u32) -> Result<Option<String>> {
        let part = self.part_at(address).map(|(part, _)| part);
        let format = part
            .map(|part| self.export.contents.format(part))
            .or(data_url_format(address).flatten());
        match (part, format) {
            (Some(part), Some(format)) if format.is_page() => {
                Ok(Some(self.page_at(part, Kind::Framed, width)))
            }
            (None, Some(format)) if format.is_page() => {
                let html =
                    self.framed_html(&data_url_text(address).unwrap_or_default(), name, width)?;
                self.add_file("text/html", html.as_bytes()).map(Some)
            }
            (Some(part), Some(format)) if format.syntax == Syntax::PlainText => self
                .add_file("text/plain", self.words.out_of(&self.text_of(part)?).as_bytes())
                .map(Some),
            _ => self.file(address),
        }
    }

    fn framed_html(&self, html: &str, name: &str, width: u32) -> Result<String> {
        self.document(&Source { text: html, kind: Kind::Framed, name, width }, "")
    }

    fn linked(&self, address: &str) -> Result<Option<String>> {
        let Some((part, _)) = self.part_at(address) else { return Ok(None) };
        let format = self.export.contents.format(part);
        if format.is_page() {
            return Ok(Some(self.page_at(part, Kind::Linked, SCREEN_WIDTH)));
        }
        // A link to a picture leads to a larger form of one that is shown.
        if format.category != Category::Image {
            self.leave_out(format);
        }
        Ok(None)
    }

    fn sheet(&self, address: &str) -> Result<Option<Rc<Vec<Item>>>> {
        if let Some(known) = self.state.borrow().parsed.get(address) {
            return Ok(known.clone());
        }
        let text = self
            .part_at(address)
            .map(|(part, _)| self.text_of(part))
            .transpose()?
            .or_else(|| data_url_text(address));
        let sheet = text.map(|css| Rc::new(parse_sheet(&css)));
        self.state.borrow_mut().parsed.insert(address.to_owned(), sheet.clone());
        Ok(sheet)
    }

    fn add_sheet(&self, css: String) -> Result<String> {
        if let Some(known) = self.state.borrow().sheets.get(&css) {
            return Ok(known.clone());
        }
        let address = self.add_file("text/css", css.as_bytes())?;
        self.state.borrow_mut().sheets.insert(css, address.clone());
        Ok(address)
    }
}
