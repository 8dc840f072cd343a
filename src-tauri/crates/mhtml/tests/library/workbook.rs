//! Workbooks, as another library reads them.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use mhtml::{Archive, Error, OutputFormat, WarningKind};

use crate::build::*;
use crate::unpacked::{assert_everywhere, case};

pub fn workbook(bytes: Vec<u8>) -> Xlsx<Cursor<Vec<u8>>> {
    let mut out = Vec::new();
    Archive::from_bytes(bytes)
        .unwrap()
        .convert(OutputFormat::Xlsx, &mut out, &Default::default())
        .unwrap();
    Xlsx::new(Cursor::new(out)).unwrap()
}

/// The cells of a sheet: text in quotes, a date as its number after `@`, and `;` between rows.
fn cells(book: &mut Xlsx<Cursor<Vec<u8>>>, sheet: usize) -> String {
    let cell = |cell: &Data| match cell {
        Data::String(text) => format!("'{text}'"),
        Data::DateTime(date) => format!("@{}", date.as_f64()),
        other => other.to_string(),
    };
    let range = book.worksheet_range_at(sheet).unwrap().unwrap();
    range
        .rows()
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join("|"))
        .collect::<Vec<_>>()
        .join(";")
}

#[test]
fn sheets_keep_their_names() {
    let mut book = workbook(case("reading/excel-chart.mht"));
    assert_eq!(book.sheet_names(), ["Counts", "Costs"]);
    assert_eq!(cells(&mut book, 0), "'Animal'|'Count';'Newt'|4;'Frog'|9");
}

#[test]
fn a_value_is_whole_and_exact_and_text_stays_text() {
    let mut book = workbook(case("reading/excel-cut-cell.mht"));
    assert_eq!(
        cells(&mut book, 0),
        "'Role'|'Code'|'Share';'Pond Keeper'|'007'|0.125;'=1+1'|'B2'|40"
    );
    assert!(book.worksheet_formula("Table 1").unwrap().is_empty());
}

#[test]
fn a_sheets_formats_say_what_its_text_means() {
    for (format, texts, expected) in [
        ("General", "-1,5 007 12345678901234567", "-1.5;'007';'12345678901234567'"),
        (r"\@", "12", "'12'"),
        ("Percent", "12.50%", "0.125"),
        (r"\#\,\#\#0", "1,234 1.234", "1234;1234"),
        (
            r"\0022$\0022\#\,\#\#0\.00\;\\\(\0022$\0022\#\,\#\#0\.00\\\)",
            "$1,234.50 ($3.00) none",
            "1234.5;-3;'none'",
        ),
        ("Short Date", "1/2/2026 1/13/2026", "@46024;@46035"),
        ("Short Date", "1/2/2026", "'1/2/2026'"),
        (r"dd\/mm\/yyyy", "01/02/2026", "@46054"),
        ("Short Date", "1/2/2026 1/13/2026 14/1/2026", "'1/2/2026';@46035;@46036"),
        ("Short Date", "1.2.2026 25/3/2569", "@46054;'25/3/2569'"),
        ("Medium Date", "01-Feb-26", "'01-Feb-26'"),
        (r"d\-mmm\-yyyy", "1-Feb-2026 1-févr.-2026 30-Feb-2026", "@46054;@46054;'30-Feb-2026'"),
        // This is November in Polish, and October in Croatian.
        (r"d\-mmmm\-yyyy", "1-listopad-2026", "'1-listopad-2026'"),
        (r"\[$-1070000\]d\/m\/yyyy", "1/2/2569", "'1/2/2569'"),
        (r"\[h\]\:mm", "36:00 1:75", "@1.5;'1:75'"),
        (r"0\;\[Red\]0", "5", "'5'"),
        (r"0\.0\,", "1.2", "'1.2'"),
        (r"0\.00E+00", "1,25E-02", "0.0125"),
        ("General", "1,234 0.5", "'1,234';0.5"),
        ("General", "1,234 0,5 2.345", "1.234;0.5;'2.345'"),
        ("Short Time", "6:00", "@0.25"),
    ] {
        let rows: String = texts.split(' ').map(|text| format!("<tr><td class=x>{text}")).collect();
        let html = format!("<style>.x{{mso-number-format:\"{format}\"}}</style><table>{rows}");
        assert_eq!(
            cells(&mut workbook(archive(&[office_page("Excel.Sheet", "a.htm", &html)])), 0),
            expected,
            "{format}"
        );
    }
}

#[test]
fn a_column_of_a_page_has_numbers_only_if_they_can_be_read_in_one_way() {
    let html = "<table><tr><td>1,234<td>1,234<td>1.234<td>007<td>5%<td>2026-02-01<tr><td>999<td>0.5<td>0,5<td>12<td>n/a<td>1/2</table>";
    assert_eq!(
        cells(&mut workbook(archive(&[page(html)])), 0),
        "'1,234'|1234|1234|'007'|0.05|@46054;'999'|0.5|0.5|'12'|'n/a'|'1/2'"
    );
}

#[test]
fn spans_become_merged_cells() {
    let mut book = workbook(case("reading/rowspan.mhtml"));
    assert_eq!(cells(&mut book, 0), "'Pond'|'Animal'|'Count';'North'|'Newt'|4;|'Frog'|9");
    let merged = book.merge_cells_by_sheet_id(0).unwrap();
    assert_eq!(
        merged.iter().map(|range| (range.start, range.end)).collect::<Vec<_>>(),
        [((1, 0), (2, 0))]
    );
}

#[test]
fn tables_are_named_after_their_captions_and_headings() {
    let table = |caption: &str| {
        format!("<table><caption>{caption}</caption><tr><td>a<td>b<tr><td>c<td>d</table>")
    };
    let long = "Newts [all]: counted in the ponds of the north";
    let html = [table(long), table(long), "<h2>History</h2>".into(), table(""), table("")].concat();
    assert_eq!(
        workbook(archive(&[page(html)])).sheet_names(),
        [
            "Newts all counted in the ponds",
            "Newts all counted in the po (2)",
            "History (3)",
            "Table 4"
        ]
    );
}

#[test]
fn what_a_workbook_cannot_hold_is_said() {
    let convert = |html: &str| {
        Archive::from_bytes(archive(&[page(html)])).unwrap().convert(
            OutputFormat::Xlsx,
            Vec::new(),
            &Default::default(),
        )
    };
    assert!(matches!(
        convert("<table><tr><td><h1>Layout</h1><td>alone</table>"),
        Err(Error::NoTable)
    ));
    let long = format!("<table><tr><th>a<th>b<tr><td>c<td>{}", "d".repeat(40_000));
    assert_eq!(convert(&long).unwrap().warnings[0].kind, WarningKind::CellCut);
}

fn second_column(name: &str) -> Vec<String> {
    let all = cells(&mut workbook(case(name)), 0);
    all.split(';').map(|row| row.split_once('|').unwrap().1.to_owned()).collect()
}

#[test]
fn the_literal_text_of_a_format_is_neither_digit_nor_sign() {
    assert_eq!(
        second_column("values/excel-numbers.mht"),
        ["5551234567", "5551234567", "85", "1200", "7", "85", "42", "-1234", "5"]
    );
}

#[test]
fn the_format_says_which_field_of_a_date_is_which() {
    let afternoon = format!("@{}", 46106.0 + (13.0 * 3600.0 + 300.0) / 86_400.0);
    let dates = ["@46301", "@46301", "@46083", "@46054.4375", &afternoon, &afternoon];
    let without_century = ["'15-Jan-35'", "'01-Jun-31'", "'6/1/45'"];
    assert_eq!(second_column("values/excel-dates.mht"), [&dates[..], &without_century].concat());
}

#[test]
fn a_date_that_excel_took_for_text_says_nothing_about_the_others() {
    let html = "<style>.x{mso-number-format:'Short Date'}</style>\
                <table><tr><td class=x align=right>1/2/2026<tr><td class=x>25/3/2026"
        .replace('\'', "\"");
    let mut book = workbook(archive(&[office_page("Excel.Sheet", "a.htm", &html)]));
    assert_eq!(cells(&mut book, 0), "'1/2/2026';@46106");
}

#[test]
fn days_that_are_counted_from_1904_give_the_date_that_showed() {
    let html = "<!--[if gte mso 9]><xml><x:Date1904/></xml><![endif]--><table><tr>\
                <td style='mso-number-format:\"Short Date\"' x:num=44592>2/1/26<td x:num=44592>44592";
    let mut book = workbook(archive(&[office_page("Excel.Sheet", "a.htm", html)]));
    assert_eq!(cells(&mut book, 0), "@46054|44592");
}

#[test]
fn a_backslash_before_an_amount_is_the_currency_that_its_font_draws() {
    assert_everywhere(&case("values/excel-yen.mht"), &["¥1,200"]);
    assert_eq!(second_column("values/excel-yen.mht"), ["'価格'", "1200"]);
    let html = r"<style>td{font-family:'맑은 고딕'} .a{font-family:Arial}</style>
                 <table><tr><td>\500<td>C:\2026\1.txt<td class=a>\7";
    let bytes = archive(&[office_page("Excel.Sheet", "a.htm", html)]);
    assert_everywhere(&bytes, &["₩500", r"C:\2026\1.txt", r"\7"]);
}

#[test]
fn a_span_ends_with_its_row_group() {
    let mut book = workbook(case("values/rowspan-past-group.mhtml"));
    assert_eq!(cells(&mut book, 0), "'Team'|'Score';'Red'|1;|2;'Blue'|3;|4");
    let merged = book.merge_cells_by_sheet_id(0).unwrap();
    let rows: Vec<_> = merged.iter().map(|range| (range.start.0, range.end.0)).collect();
    assert_eq!(rows, [(1, 2), (3, 4)]);
}

#[test]
fn a_long_cell_is_cut_where_excel_counts_its_limit() {
    let (archive, mut out) =
        (Archive::from_bytes(case("values/long-cell.mhtml.gz")).unwrap(), vec![]);
    let warnings =
        archive.convert(OutputFormat::Xlsx, &mut out, &Default::default()).unwrap().warnings;
    assert_eq!(warnings[0].kind, WarningKind::CellCut);
    let all = cells(&mut Xlsx::new(Cursor::new(out)).unwrap(), 0);
    assert_eq!(all.matches('🦆').count(), 32_767 / 2);
}

#[test]
fn a_day_before_excels_first_and_digits_around_a_picture_stay_text() {
    let mut book = workbook(case("lost/xlsx-values.mhtml"));
    assert_eq!(cells(&mut book, 0), "'Day'|'Score';'1899-12-31'|'12 34';@1|5");
}
