//! The last touches to a PDF that the webview has made, none of which a webview can do itself.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use lopdf::{Dictionary, Document, Object, ObjectId, Result, Stream, dictionary};

pub const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;
const TYPE_SIZE: f64 = 7.5;
/// In Helvetica, the widths of "page  of " and of a digit, as shares of the type's size.
const NUMBER_WIDTHS: [f64; 2] = [3.892, 0.556];
/// A page with fewer strokes than this, and no text or picture, has only backgrounds and borders.
const LEAST_STROKES: usize = 40;

/// A rectangle of a page, in points from its bottom left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub left: f32,
    pub bottom: f32,
    pub right: f32,
    pub top: f32,
}

impl Area {
    pub fn width(self) -> f32 {
        (self.right - self.left).max(0.0)
    }

    pub fn height(self) -> f32 {
        (self.top - self.bottom).max(0.0)
    }

    pub fn size(self) -> f32 {
        self.width() * self.height()
    }

    pub fn within(self, other: Self) -> Self {
        let (left, bottom) = (self.left.max(other.left), self.bottom.max(other.bottom));
        Self { left, bottom, right: self.right.min(other.right), top: self.top.min(other.top) }
    }

    pub fn joined(self, other: Self) -> Self {
        let (left, bottom) = (self.left.min(other.left), self.bottom.min(other.bottom));
        Self { left, bottom, right: self.right.max(other.right), top: self.top.max(other.top) }
    }
}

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

    /// As far as its fonts say which letters they draw.
    pub fn text(&self) -> String {
        let pages: Vec<_> = self.0.get_pages().into_keys().collect();
        self.0.extract_text_chunks(&pages).into_iter().flatten().collect()
    }

    pub fn document(&self) -> &Document {
        &self.0
    }

    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.0
    }

    /// One with no page, whose catalog has the tree of pages `Pages`.
    pub fn empty() -> Self {
        let mut document = Document::with_version("1.4");
        let pages = document
            .add_object(dictionary! { "Type" => "Pages", "Kids" => Vec::new(), "Count" => 0 });
        let catalog = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => pages });
        document.trailer.set("Root", catalog);
        Self(document)
    }

    #[cfg(test)]
    pub fn of_drawing(drawing: &str, [width, height]: [f64; 2]) -> Self {
        let mut pdf = Self::empty();
        let contents = pdf.0.add_object(Stream::new(Dictionary::new(), drawing.into()));
        let bounds = vec![0.into(), 0.into(), width.into(), height.into()];
        let page = dictionary! { "Type" => "Page", "MediaBox" => bounds, "Resources" => Dictionary::new(), "Contents" => contents };
        let page = pdf.0.add_object(page);
        pdf.add_to_pages(page, 1).unwrap();
        pdf
    }

    /// Puts the pages of another after its own. The other's objects must all have higher numbers.
    pub fn append(&mut self, Self(other): Self) -> Result<()> {
        let (tree, count) =
            (other.catalog()?.get(b"Pages")?.as_reference()?, other.page_iter().count());
        self.0.max_id = other.max_id;
        self.0.objects.extend(other.objects);
        self.add_to_pages(tree, count as i64)
    }

    fn add_to_pages(&mut self, node: ObjectId, count: i64) -> Result<()> {
        let root = self.0.catalog()?.get(b"Pages")?.as_reference()?;
        self.0.get_dictionary_mut(node)?.set("Parent", root);
        let root = self.0.get_dictionary_mut(root)?;
        root.get_mut(b"Kids")?.as_array_mut()?.push(node.into());
        root.set("Count", root.get(b"Count")?.as_i64()? + count);
        Ok(())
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

    /// Lays the first page of `notes` over the top and the bottom margin of each page. The webview has set
    /// those words, since it has a font for every script.
    pub fn add_margins(&mut self, notes: Self, margin: f64) -> Result<()> {
        let (form, margin) = (self.adopt(notes)?, margin * POINTS_PER_MILLIMETRE);
        self.stamp(
            "Margins",
            &dictionary! { "XObject" => dictionary! { "Notes" => form } },
            |_, [width, height]| {
                format!(
                    "0 0 {width} {margin} re 0 {} {width} {margin} re W n /Notes Do",
                    height - margin
                )
            },
        )
    }

    pub fn number_pages(&mut self, margin: f64) -> Result<()> {
        /// In points, from the top of the bottom margin.
        const BASELINE: f64 = 19.5;
        let (count, margin) = (self.0.page_iter().count(), margin * POINTS_PER_MILLIMETRE);
        let font = self.0.add_object(
            dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" },
        );
        self.stamp(
            "Number",
            &dictionary! { "Font" => dictionary! { "Font" => font } },
            |number, [width, _]| {
                let digits = f64::from(number.ilog10() + count.ilog10() + 2);
                let left =
                    width - margin - TYPE_SIZE * (NUMBER_WIDTHS[0] + digits * NUMBER_WIDTHS[1]);
                let label = format!("page {number} of {count}");
                format!(
                    "BT 0.33 g /Font {TYPE_SIZE} Tf {left} {} Td ({label}) Tj ET",
                    margin - BASELINE
                )
            },
        )
    }

    /// Draws over each page what `drawing` gives for its number and its size.
    fn stamp(
        &mut self,
        name: &str,
        resources: &Dictionary,
        drawing: impl Fn(u32, [f64; 2]) -> String,
    ) -> Result<()> {
        let opening = self.0.add_object(Stream::new(Dictionary::new(), b"q\n".to_vec()));
        for (number, page) in self.0.get_pages() {
            let size = size_of(&self.0, page)?;
            let own = self.0.add_object(as_form(
                drawing(number, size).into(),
                resources.clone().into(),
                size,
            ));
            let name = format!("{name}{number}");
            self.0.add_xobject(page, name.as_str(), own)?;
            let closing =
                self.0.add_object(Stream::new(Dictionary::new(), format!("\nQ /{name} Do").into()));
            let contents = [vec![opening], self.0.get_page_contents(page), vec![closing]].concat();
            self.0
                .get_dictionary_mut(page)?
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
pub fn inherited<'a>(document: &'a Document, page: ObjectId, key: &[u8]) -> Result<&'a Object> {
    let page = document.get_dictionary(page)?;
    page.get(key).or_else(|_| inherited(document, page.get(b"Parent")?.as_reference()?, key))
}

pub fn size_of(document: &Document, page: ObjectId) -> Result<[f64; 2]> {
    let bounds = document.dereference(inherited(document, page, b"MediaBox")?)?.1.as_array()?;
    let side = |at: usize| bounds.get(at).unwrap_or(&Object::Null).as_float().map(f64::from);
    Ok([side(2)?, side(3)?])
}
