//! Tables as named columns and rows of values.

use mhtml::document::{DataTable, Value};
use mhtml::{Archive, ConvertOptions, Error, Limit};

use crate::build::*;

fn tables(html: &str, has_header: Option<bool>) -> Vec<DataTable> {
    let bytes = archive(&[page(format!("<meta charset=utf-8>{html}"))]);
    Archive::from_bytes(bytes).unwrap().tables(has_header, &Default::default()).unwrap().0
}

/// The lines above it, the names of its columns and its rows, with `;` after each and text in quotes.
fn outline(table: &DataTable) -> String {
    let cell = |value: &Value| match value {
        Value::Empty => String::new(),
        Value::Text(text) => format!("'{text}'"),
        Value::Number(number) => number.to_string(),
        other => format!("{other:?}"),
    };
    let rows = table.rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join("|"));
    let start = table.lines_above.iter().cloned().chain([table.columns.join("|")]);
    start.chain(rows).collect::<Vec<_>>().join(";")
}

fn only(rows: &str, has_header: Option<bool>) -> String {
    let all = tables(&format!("<table border=1>{rows}</table>"), has_header);
    assert_eq!(all.len(), 1, "{rows}");
    outline(&all[0])
}

#[test]
fn a_header_is_marked_or_stands_out_and_no_data_is_taken_for_one() {
    for (rows, expected) in [
        ("<tr><th>A<th>B<tr><td>x<td>y", "A|B;'x'|'y'"),
        ("<tr><td><b>A</b><td><b>2025</b><tr><td>x<td>y", "A|2025;'x'|'y'"),
        ("<tr><td>A<td>B<tr><td>x<td>1<tr><td>y<td>2", "A|B;'x'|1;'y'|2"),
        ("<tr><td>x<td>1<tr><td>y<td>2", "Column 1|Column 2;'x'|1;'y'|2"),
        ("<tr><td>A<td>B<tr><td>x<td>y", "Column 1|Column 2;'A'|'B';'x'|'y'"),
        (
            "<tr><th>Name<td>Newt<tr><th>Legs<td>4<tr><th>Home<td>Pond",
            "Column 1|Column 2;'Name'|'Newt';'Legs'|4;'Home'|'Pond'",
        ),
        ("<tr><th>A<th>B<tr><th>C<th>D", "Column 1|Column 2;'A'|'B';'C'|'D'"),
        ("<tr><th>A<th><tr><td>x<td>y", "A|Column 2;'x'|'y'"),
        ("<tr><th>A<th>A<th>A (2)<tr><td>x<td>y<td>z", "A|A (2)|A (2) (3);'x'|'y'|'z'"),
    ] {
        assert_eq!(only(rows, None), expected);
    }
}

#[test]
fn the_caller_can_say_whether_there_is_a_header() {
    assert_eq!(only("<tr><td>A<td>B<tr><td>x<td>y", Some(true)), "A|B;'x'|'y'");
    assert_eq!(only("<tr><th>A<th>B<tr><th>C<th>D", Some(true)), "A|B;'C'|'D'");
    assert_eq!(only("<tr><th>A<th>B<tr><td>1<td>2", Some(false)), "Column 1|Column 2;'A'|'B';1|2");
}

#[test]
fn merged_cells_are_repeated_and_the_rows_of_a_header_are_joined() {
    let rows = "<tr><th colspan=3>Counts<tr><th rowspan=2>Pond<th colspan=2>2025<tr><th>May<th>June\
                <tr><th colspan=3>North<tr><td rowspan=2>Mill<td>1<td>2<tr><td><td>4<tr><td><td><td>";
    assert_eq!(
        only(rows, None),
        "Counts;Pond|2025 May|2025 June;'North'|'North'|'North';'Mill'|1|2;'Mill'||4"
    );
}

#[test]
fn a_title_and_a_long_cell_stay_whole() {
    let (title, long) = ("Newts and frogs of the mill pond: 2025/26", "x".repeat(40_000));
    let all = tables(&format!("<h1>{title}</h1><table><tr><th>A<th>B<tr><td>{long}<td>y"), None);
    assert_eq!((all[0].title.as_str(), &all[0].rows[0][0]), (title, &Value::Text(long)));
}

#[test]
fn excels_days_are_dates_only_where_the_calendar_has_them() {
    const DAY: i64 = 86_400_000;
    for (number, expected) in [
        (25_569.5, Value::Date(DAY / 2)),
        (1.0, Value::Date(-25_567 * DAY)),
        (60.0, Value::Number(60.0)),
        (61.0, Value::Date(-25_508 * DAY)),
        (3e6, Value::Number(3e6)),
    ] {
        let cell = format!("<td x:num={number} style='mso-number-format:\"Short Date\"'>x");
        let sheet = office_page("Excel.Sheet", "a.htm", &format!("<table><tr>{cell}<td>y"));
        let opened = Archive::from_bytes(archive(&[sheet])).unwrap();
        assert_eq!(opened.tables(None, &Default::default()).unwrap().0[0].rows[0][0], expected);
    }
}

#[test]
fn a_small_table_with_very_many_empty_places_is_refused() {
    let wide = "<td>x".repeat(6_000);
    let html = format!("<table border=1><tr>{wide}{}", "<tr><td>y<td>z".repeat(6_000));
    let opened = Archive::from_bytes(archive(&[page(html)])).unwrap();
    let outcome = opened.tables(None, &ConvertOptions::default()).map(|(all, _)| all.len());
    assert!(matches!(outcome, Err(Error::Limit { limit: Limit::InlineSize, .. })), "{outcome:?}");
}
