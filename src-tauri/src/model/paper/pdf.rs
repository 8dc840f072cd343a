//! The last touches to a PDF that the webview has made, none of which a webview can do itself.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use lopdf::{Dictionary, Document, Object, ObjectId, Result, Stream, dictionary};

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;
const TYPE_SIZE: f64 = 7.5;
/// In Helvetica, the widths of "page  of " and of a digit, as shares of the type's size.
const NUMBER_WIDTHS: [f64; 2] = [3.892, 0.556];
/// A page with fewer strokes than this, and no text or picture, has only backgrounds and borders.
const LEAST_STROKES: usize = 40;

pub struct Pdf(Document);

impl Pdf {
    pub fn load(path: &Path) -> Result<Self> {
        Document::load(path).map(Self)
    }

    pub fn save(mut self, path: &Path) -> Result<()> {
        self.0.prune_objects();
        let mut file = BufWriter::new(File::create(path)?);
        self.0.save_to(&mut file)?;
        Ok(file.flush()?)
    }

    pub fn set_title(&mut self, title: &str) {
        let info = dictionary! { "Title" => lopdf::text_string(title), "Creator" => Object::string_literal("MHTML Viewer") };
        let info = self.0.add_object(info);
        self.0.trailer.set("Info", info);
    }

    fn is_blank(&self, page: ObjectId) -> bool {
        let content = self.0.get_page_content(page);
        let words = || {
            content.split(|byte| byte.is_ascii_whitespace() || matches!(byte, b')' | b']' | b'>'))
        };
        !words().any(|word| matches!(word, b"Tj" | b"TJ" | b"Do" | b"BI"))
            && words().filter(|word| matches!(*word, b"c" | b"l")).count() < LEAST_STROKES
    }

    pub fn drop_blank_pages(&mut self) {
        let pages = self.0.get_pages();
        self.keep_pages(&Vec::from_iter(pages.values().map(|page| !self.is_blank(*page))));
    }

    /// If none is wanted, the first stays.
    pub fn keep_pages(&mut self, wanted: &[bool]) {
        let is_unwanted = |number: &u32| wanted.get(*number as usize - 1) != Some(&true);
        let mut unwanted: Vec<_> = self.0.get_pages().into_keys().filter(is_unwanted).collect();
        unwanted.retain(|number| *number > 1 || wanted.contains(&true));
        self.0.delete_pages(&unwanted);
    }

    /// Lays the first page of `notes` over the top and the bottom margin of each page, and numbers
    /// them. The webview has set those words, since it has a font for every script.
    pub fn add_margins(&mut self, notes: Self, margin: f64) -> Result<()> {
        let (form, margin) = (self.adopt(notes)?, margin * POINTS_PER_MILLIMETRE);
        let font = self.0.add_object(
            dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" },
        );
        let opening = self.0.add_object(Stream::new(Dictionary::new(), b"q\n".to_vec()));
        let pages = self.0.get_pages();
        for (number, page) in &pages {
            let [width, height] = size_of(&self.0, *page)?;
            let (count, label) = (pages.len(), format!("page {number} of {}", pages.len()));
            let digits = f64::from(number.ilog10() + count.ilog10() + 2);
            let left = width - margin - TYPE_SIZE * (NUMBER_WIDTHS[0] + digits * NUMBER_WIDTHS[1]);
            let drawing = format!(
                "0 0 {width} {margin} re 0 {} {width} {margin} re W n /Notes Do \
                 BT 0.33 g /Font {TYPE_SIZE} Tf {left} {} Td ({label}) Tj ET",
                height - margin,
                margin - 19.5,
            );
            let resources = dictionary! { "XObject" => dictionary! { "Notes" => form }, "Font" => dictionary! { "Font" => font } };
            let own =
                self.0.add_object(as_form(drawing.into_bytes(), resources.into(), [width, height]));
            let name = format!("Margins{number}");
            self.0.add_xobject(*page, name.as_str(), own)?;
            let closing =
                self.0.add_object(Stream::new(Dictionary::new(), format!("\nQ /{name} Do").into()));
            let contents = [vec![opening], self.0.get_page_contents(*page), vec![closing]].concat();
            self.0
                .get_dictionary_mut(*page)?
                .set("Contents", Vec::from_iter(contents.into_iter().map(Object::from)));
        }
        Ok(())
    }

    /// Takes in the first page of another PDF, as a drawing that each page can use.
    fn adopt(&mut self, Self(mut other): Self) -> Result<ObjectId> {
        other.renumber_objects_with(self.0.max_id + 1);
        let page = other.page_iter().next().ok_or(lopdf::Error::PageNumberNotFound(1))?;
        let resources = inherited(&other, page, b"Resources")?.clone();
        let form = as_form(other.get_page_content(page), resources, size_of(&other, page)?);
        self.0.max_id = other.max_id;
        self.0.objects.extend(other.objects);
        Ok(self.0.add_object(form))
    }
}

fn as_form(content: Vec<u8>, resources: Object, [width, height]: [f64; 2]) -> Stream {
    let bounds = vec![0.into(), 0.into(), width.into(), height.into()];
    Stream::new(
        dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => bounds, "Resources" => resources },
        content,
    )
}

/// A page may leave an entry to the nodes above it.
fn inherited<'a>(document: &'a Document, page: ObjectId, key: &[u8]) -> Result<&'a Object> {
    let page = document.get_dictionary(page)?;
    page.get(key).or_else(|_| inherited(document, page.get(b"Parent")?.as_reference()?, key))
}

fn size_of(document: &Document, page: ObjectId) -> Result<[f64; 2]> {
    let bounds = document.dereference(inherited(document, page, b"MediaBox")?)?.1.as_array()?;
    let side = |at: usize| bounds.get(at).unwrap_or(&Object::Null).as_float().map(f64::from);
    Ok([side(2)?, side(3)?])
}
