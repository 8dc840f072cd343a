//! Quick looks into HTML that is not decoded yet, or not whole.

use lol_html::{HtmlRewriter, Settings, element};

/// The labels in the page's `<meta>` tags, in order, up to the first that `is_usable`.
pub fn charset_labels(bytes: &[u8], is_usable: impl Fn(&str) -> bool) -> Vec<String> {
    let mut labels = Vec::new();
    let settings = Settings::new().append_element_content_handler(element!("meta", |meta| {
        let from_content = || {
            meta.get_attribute("http-equiv")
                .filter(|name| name.eq_ignore_ascii_case("content-type"))?;
            let content = meta.get_attribute("content")?.to_ascii_lowercase();
            let value = content.split_once("charset")?.1.trim_start().strip_prefix('=')?;
            let value = value.trim_start_matches([' ', '"', '\'']);
            value.split([' ', ';', '"', '\'']).next().map(str::to_owned)
        };
        labels.extend(meta.get_attribute("charset").or_else(from_content));
        match labels.last() {
            Some(label) if is_usable(label) => Err("found".into()),
            _ => Ok(()),
        }
    }));
    scan(bytes, settings);
    labels
}

/// Calls the handlers of `settings` until one of them fails.
pub fn scan(bytes: &[u8], settings: Settings) {
    // An error only ends the search: a handler has what it wanted, or the rest is not HTML.
    let _ = HtmlRewriter::new(settings.with_strict(false), |_: &[u8]| {}).write(bytes);
}
