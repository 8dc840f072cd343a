//! The archive's sheets and tables of data, as an Excel workbook or as rows of values.

// None of these imports one that comes after it.
mod names;
mod values;

mod sheet;

mod rows;
mod xlsx;

use crate::base::source::ByteSink;
use crate::document::{Block, Content, DataTable, Gap, SectionKind, text_of};
use crate::{Error, Limits, Progress, Result, Warning};
use sheet::Sheet;
use values::Formats;

#[derive(Default)]
pub struct Writer {
    sheets: Vec<Sheet>,
    formats: Formats,
    /// A table that would make its sheet longer goes on in a new one.
    most_rows: Option<usize>,
    /// The latest heading, until a table has been named after it.
    heading: String,
    /// Whether the latest sheet is one of the archive's own, which takes all tables of its page.
    is_in_section: bool,
    has_table: bool,
}

impl Writer {
    pub fn for_excel() -> Self {
        Self { most_rows: Some(xlsx::MOST_ROWS), ..Self::default() }
    }

    pub fn finish(self, progress: &Progress, out: &mut ByteSink) -> Result<Vec<Warning>> {
        if !self.has_table {
            return Err(Error::NoTable);
        }
        xlsx::write(self.sheets, self.formats, progress, out)
    }

    pub fn into_tables(
        mut self,
        has_header: Option<bool>,
        limits: &Limits,
        progress: &Progress,
    ) -> Result<Vec<DataTable>> {
        let mut job = rows::Job { has_header, limits, progress, repeated: 0 };
        let filled = self.sheets.into_iter().filter(Sheet::has_text);
        filled.map(|sheet| job.table(&sheet, &mut self.formats)).collect()
    }

    pub fn block(&mut self, Block { content, gap, .. }: Block) {
        match content {
            Content::Section { kind: SectionKind::Sheet, title } => {
                self.sheets.push(Sheet::new(title));
                self.is_in_section = true;
            }
            Content::Section { title, .. } => self.heading = title,
            Content::Heading { spans, .. } => self.heading = text_of(&spans),
            Content::Table(mut table) => {
                let goes_on = gap == Gap::None || (self.is_in_section && table.is_sheet);
                let has_room = |sheet: &Sheet| {
                    self.most_rows.is_none_or(|most| sheet.rows + table.rows.len() <= most)
                };
                if !self.sheets.last().is_some_and(|sheet| goes_on && has_room(sheet)) {
                    let [heading, caption] =
                        [&mut self.heading, &mut table.caption].map(std::mem::take);
                    self.sheets.push(Sheet::new(if caption.is_empty() {
                        heading
                    } else {
                        caption
                    }));
                    self.is_in_section = false;
                }
                self.has_table = true;
                if let Some(sheet) = self.sheets.last_mut() {
                    sheet.add(table, &mut self.formats);
                }
            }
            _ => {}
        }
    }
}
