//! How a record is kept in tantivy.

use tantivy::TantivyDocument;
use tantivy::schema::{
    FAST, Field, INDEXED, IndexRecordOption, STRING, Schema, TextFieldIndexing, TextOptions,
};

use crate::reading::Record;
use crate::words::initials;

/// Raise the number with any change to these fields, to an entry or to how words are cut. The
/// program's own version is a part of it, since each release may read more of an archive.
pub const VERSION: &str = concat!("6 ", env!("CARGO_PKG_VERSION"));
pub const SPLITTER: &str = "words";

/// These three are columns, so that a list can be made without touching any text.
pub const ID_COLUMN: &str = "id";
pub const STAMP_COLUMN: &str = "stamp";
pub const ENTRY_COLUMN: &str = "entry";

// Fields are numbered in the order in which `schema` adds them.
pub const ID: Field = Field::from_field_id(0);
const STAMP: Field = Field::from_field_id(1);
const ENTRY: Field = Field::from_field_id(2);
pub const TITLE: Field = Field::from_field_id(3);
pub const TEXT: Field = Field::from_field_id(4);
/// The letters with which the text's words begin. Too many words do for each to be looked up.
pub const INITIALS: Field = Field::from_field_id(5);

pub fn schema() -> Schema {
    let indexing = TextFieldIndexing::default().set_tokenizer(SPLITTER);
    let words = TextOptions::default()
        .set_indexing_options(indexing.set_index_option(IndexRecordOption::WithFreqsAndPositions));
    let mut schema = Schema::builder();
    schema.add_u64_field(ID_COLUMN, FAST | INDEXED);
    schema.add_u64_field(STAMP_COLUMN, FAST);
    schema.add_bytes_field(ENTRY_COLUMN, FAST);
    schema.add_text_field("title", words.clone());
    schema.add_text_field("text", words.set_stored());
    schema.add_text_field("initials", STRING);
    schema.build()
}

pub fn document(record: &Record) -> TantivyDocument {
    let mut document = TantivyDocument::new();
    document.add_u64(ID, record.id);
    document.add_u64(STAMP, record.stamp);
    if let Some(entry) = &record.entry {
        document.add_bytes(ENTRY, &serde_json::to_vec(entry).unwrap_or_default());
        let name = entry.path().file_stem().unwrap_or_default().to_string_lossy();
        entry.title.iter().for_each(|title| document.add_text(TITLE, title));
        document.add_text(TITLE, name);
        document.add_text(TEXT, &record.text);
        for letter in initials(&record.text) {
            document.add_text(INITIALS, letter.encode_utf8(&mut [0; 4]));
        }
    }
    document
}
