//! A book's chapter as a reading program lays it out.

use std::process::Command;

use mhtml_tests::binary;
use mhtml_tests::build::{archive, at, page};
use mhtml_tests::desktop::{Browser, on_desktop, run};
use serde_json::json;

/// Such a program has a narrow page, and forces its own font and its own limit for pictures.
const READER: &str = "body { width: 400px } img { max-width: 400px !important } \
                      body *:not(pre):not(code) { font-family: serif !important }";

#[test]
fn tables_stay_on_the_page_and_formulas_keep_their_font() {
    on_desktop(|desktop| {
        let table = |cell: &str, count| {
            let (head, row) = ("<th>Fish".repeat(count), format!("<td>{cell}").repeat(count));
            format!("<table border=1><tr>{head}<tr>{row}<tr>{row}</table>")
        };
        let html = [
            table("Sticklebacks", 9),
            table(&table("Sticklebacks", 4), 2),
            table("<img src=/a.png width=600 height=300>", 2),
            "<p><math><mi>a</mi><mo>-</mo><mi>b</mi></math>".into(),
        ];
        let picture = at("image/png", "/a.png", include_bytes!("../../icons/32x32.png"));
        let saved = desktop.write("pond.mhtml", archive(&[page(html.concat()), picture]));
        let [book, folder] = ["pond.epub", "pond"].map(|name| desktop.path(name));
        let mut mhtml = Command::new(binary("mhtml"));
        mhtml.args(["convert", "--to", "epub", "-o"]).args([&book, &saved]);
        assert!(mhtml.status().unwrap().success());
        run("python3", &["-m", "zipfile", "-e", book.to_str().unwrap(), folder.to_str().unwrap()]);
        let style = desktop.read("pond/book/style.css");
        desktop.write("pond/book/style.css", style + READER);

        let browser = Browser::chromium();
        browser.visit(&folder.join("book/chapter-1-1.xhtml"));
        let fit = "[...document.querySelectorAll('table:not(table *)')].map((it) => it.offsetWidth <= 400)";
        let font = "getComputedStyle($('mo')).fontFamily.includes('Math')";
        assert_eq!(browser.eval(&format!("[{fit}, {font}]")), json!([[true, true, true], true]));
    });
}
