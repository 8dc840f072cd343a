//! The TeX in the address of a picture that a server has drawn from it.

use percent_encoding::percent_decode_str;

use super::source::has_command;
use crate::reading::conventions;

/// These start a source, and only tell the server how to draw it.
const SETTINGS: [&str; 10] = [
    "\\inline", "\\dpi", "\\bg_", "\\bg{", "\\fn_", "\\small", "\\large", "\\Large", "\\LARGE",
    "\\huge",
];

pub fn tex_in(address: &str) -> Option<String> {
    let (server, query) = address.strip_prefix("http")?.split_once('?')?;
    let (host, path) = server.split_once("//")?.1.split_once('/')?;
    if !conventions::FORMULA_SERVERS.iter().any(|name| path.contains(name))
        && !host.starts_with("latex.")
    {
        return None;
    }
    // Of all the charts that Google drew, only this kind was a formula.
    if path.starts_with("chart") && !query.contains("cht=tx") {
        return None;
    }
    let mut parameters = url::form_urlencoded::parse(query.as_bytes());
    let is_drawn_from = |name: &str| conventions::TEX_PARAMETERS.contains(&name);
    let source = match parameters.find(|(name, _)| is_drawn_from(name)) {
        Some((_, source)) => source.into_owned(),
        None => {
            let whole = percent_decode_str(query)
                .decode_utf8()
                .ok()?
                .replace("&space;", " ")
                .replace("&plus;", "+");
            // A file may just lie in a folder of that name, and have its size or its version in the query.
            let is_script =
                path.ends_with(".latex") || path.ends_with("tex.cgi") || host.starts_with("latex.");
            (is_script || has_command(&whole)).then_some(whole)?
        }
    };
    let tex = without_settings(source.trim());
    (!tex.is_empty()).then(|| tex.to_owned())
}

fn without_settings(mut source: &str) -> &str {
    while SETTINGS.iter().any(|setting| source.starts_with(setting)) {
        let len = source[1..].find([' ', '\\', '}']).map_or(source.len(), |at| at + 1);
        source = source[len..].strip_prefix('}').unwrap_or(&source[len..]).trim_start();
    }
    source
}
