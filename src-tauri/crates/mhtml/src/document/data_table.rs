//! A table as a program wants it: a name for each column, and a value at each place.

/// A sheet, or a table of data. Rows and columns with no text of their own are left out, and a
/// merged cell is repeated in each place that it covers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DataTable {
    /// The name of the sheet, the caption or the heading above it. It may be empty.
    pub title: String,
    /// The rows above the header that have only one cell, such as the name of a report.
    pub lines_above: Vec<String>,
    /// No two are the same. One that the header does not name is `Column 1`, `Column 2` and so on.
    pub columns: Vec<String>,
    /// Those below the header, each with a value for every column.
    pub rows: Vec<Vec<Value>>,
}

/// What a cell holds. It is text unless its value is certain, as in a workbook.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Nothing, or only a picture.
    Empty,
    /// Its lines.
    Text(String),
    /// A number. `12%` is 0.12.
    Number(f64),
    /// A day and a time of no zone, in milliseconds since 1970.
    Date(i64),
    /// A time of day or a length of time, in milliseconds.
    Duration(i64),
}
