//! An archive as its reader sees it: metadata, sections, blocks and spans. Text, Markdown, JSON,
//! workbooks and Reader are all written from this model.
//!
//! All text in it comes from the archive, so escape it before showing it. It has no control
//! character, but for the line ends and tabs of code.
//!
//! ```
//! use mhtml::document::{Content, Visibility};
//!
//! let archive = mhtml::Archive::from_bytes("<html><h1>Tides</h1><details><p>Low at six")?;
//! let blocks = archive.document(&Default::default())?.blocks;
//! assert!(matches!(blocks[0].content, Content::Heading { level: 1, .. }));
//! assert_eq!(blocks[1].visibility, Visibility::Folded);
//! # Ok::<(), mhtml::Error>(())
//! ```

mod span;

mod block;

mod choice;
mod data_table;
mod language;

use serde::Serialize;

pub use crate::producer::SectionKind;
pub use block::{
    Block, CalloutKind, Cell, CellValue, Container, Content, Direction, Gap, Row, Table, Visibility,
};
pub use choice::{Choice, LeftOut, PageKind, Reason};
pub use data_table::{DataTable, Value};
pub use language::LanguageTally;
pub(crate) use language::is_language;
pub use span::{Formula, Inline, Mark, Marks, Picture, PictureSource, Span, text_of};

/// The version of the model. Fields and kinds may be added within one version, and none is taken away.
pub const VERSION: u32 = 1;

/// A whole archive.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Document {
    /// The version of the model.
    pub version: u32,
    /// What the archive says about itself.
    #[serde(flatten)]
    pub metadata: Metadata,
    /// Its content, in reading order.
    pub blocks: Vec<Block>,
}

/// What an archive says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Metadata {
    /// The page's headline, else its title without the name of its site, else the subject.
    pub title: Option<String>,
    /// Who wrote it. Several names have semicolons between them, where the page lists them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub author: Option<String>,
    /// The day on which it was published or an Office document was made, as `2024-03-09`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub published: Option<String>,
    /// The name of the site.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub site: Option<String>,
    /// The page's own summary.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub description: Option<String>,
    /// The address that the page was saved from.
    pub url: Option<String>,
    /// When it was saved, as the archive writes that.
    pub date: Option<String>,
    /// That date in seconds since 1970.
    pub timestamp: Option<i64>,
    /// The program that saved it.
    pub producer: Option<String>,
    /// Its pages, sheets, slides or steps.
    pub sections: Vec<Section>,
}

/// A page, sheet, slide or step. Its title comes from the archive: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Section {
    /// What it is.
    pub kind: SectionKind,
    /// Its own title, or else its kind and number.
    pub title: String,
    /// The index of the part that holds it.
    pub part: usize,
    /// The file that shows it when the archive is unpacked into an empty folder.
    pub file_name: String,
    /// Its id in that file, if the file shows other sections too.
    pub anchor: Option<String>,
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_docs_have_the_current_schema() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/document.schema.json");
        let generator =
            schemars::generate::SchemaSettings::default().for_serialize().into_generator();
        let schema = generator.into_root_schema_for::<super::Document>();
        let current = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if std::env::var_os("WRITE_TYPES").is_some() {
            std::fs::write(path, &current).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == current, "run `make generate`");
    }
}
