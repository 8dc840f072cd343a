//! Office's own attributes. They also come with text that was pasted into a site.

use std::sync::Arc;

use crate::base::is_unseen;
use crate::document::{Block, Cell, CellValue, Content, Inline, Span};
use crate::markup::NodeRef;
use crate::producer::Workbook;

/// Word's hollow bullet is a letter.
pub fn label(text: String) -> String {
    if text == "o" { "◦".to_owned() } else { text }
}

/// Word 2000 does not mark a label, but it follows each with spaces in this font.
pub fn ends_label(node: NodeRef) -> bool {
    node.get("style").is_some_and(|style| style.starts_with("font:7.0pt"))
}

pub fn cell_value(cell: NodeRef, format: Option<Arc<str>>, book: Workbook) -> CellValue {
    let format = format.filter(|format| !format.eq_ignore_ascii_case("General"));
    // No format that can be read has a control character, and one could drive a terminal.
    let format = format.map(|format| if format.contains(is_unseen) { "".into() } else { format });
    let number = cell.get("x:num").or(cell.get("sdval")).and_then(|number| number.parse().ok());
    CellValue {
        number: number.filter(|number: &f64| number.is_finite()),
        is_text: cell.get("x:str").is_some()
            || (format.as_deref() == Some("@") && cell.get("x:num").is_none()),
        format,
        is_aligned_as_number: cell.get("align") == Some("right"),
        counts_from_1904: book.counts_from_1904,
        overflows: cell.get("style").is_some_and(|style| style.contains("mso-ignore:colspan")),
    }
}

/// Excel shows `####` for a number that is too wide for its cell. A date's number would mislead.
pub fn show_whole_value(cell: &mut Cell) {
    let is_date =
        |format: &Arc<str>| ["Date", "Time", "yy", "mm"].iter().any(|sign| format.contains(sign));
    if let Some(CellValue { number: Some(number), format, .. }) = cell.value.as_deref()
        && let [Block { content: Content::Paragraph { spans }, .. }] = &mut cell.blocks[..]
        && let [Span { inline: Inline::Text { text }, .. }] = &mut spans[..]
        && text.bytes().all(|byte| byte == b'#')
        && !format.as_ref().is_some_and(is_date)
    {
        *text = number.to_string();
    }
}
