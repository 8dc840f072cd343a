//! Finds e-mail addresses, tokens, paths and authors in any source text, by their form.

use percent_encoding::percent_decode_str;

use super::finding::FindingKind;
use crate::archive::Format;
use crate::base::token::{has_token, is_in_token};

/// In bytes. Nothing that is looked for is longer.
const REACH: usize = 256;
/// The name of a secret ends with one of these.
const SECRET_NAMES: [&str; 14] = [
    "token",
    "secret",
    "apikey",
    "api_key",
    "api-key",
    "accesskey",
    "password",
    "passwd",
    "session",
    "sessionid",
    "session_id",
    "csrf",
    "signature",
    "authorization",
];
/// With one of these, a value counts only if it looks random.
const DOUBTFUL_NAMES: [&str; 6] = ["key", "auth", "sig", "sid", "code", "bearer"];
/// These name a kind of plug-in, and the letters that a font has.
const HARMLESS_NAMES: [&str; 2] = ["clsid", "font-signature"];
const SHORTEST_SECRET: usize = 6;
/// The starts of JSON Web Tokens, and of the keys of Amazon, Google, GitHub, GitLab, OpenAI, Stripe and Slack.
const KEY_STARTS: [&str; 11] = [
    "eyJ",
    "AKIA",
    "AIza",
    "ghp_",
    "gho_",
    "github_pat_",
    "glpat-",
    "sk-",
    "sk_live_",
    "xoxb-",
    "xoxp-",
];
const HOME_FOLDERS: [&str; 3] = ["Users", "home", "Documents and Settings"];
const AUTHOR_ELEMENTS: [&str; 5] =
    ["<o:Author>", "<o:LastAuthor>", "<o:Manager>", "<o:Company>", "<x:Author>"];

pub fn find(source: &str, add: &mut dyn FnMut(FindingKind, &str)) {
    // Addresses and JSON spell the same things with escapes.
    let decoded = percent_decode_str(source).decode_utf8_lossy();
    let text = htmlize::unescape_attribute(decoded).replace("\\u0040", "@").replace("\\\"", "\"");
    let text = text.replace("\\\\", "\\").replace("\\/", "/");
    for (at, _) in text.match_indices('@') {
        match login(&text, at) {
            Some(found) => add(FindingKind::Token, found),
            None => mail_address(&text, at)
                .into_iter()
                .for_each(|found| add(FindingKind::EmailAddress, found)),
        }
    }
    tokens(&text, &mut |found| add(FindingKind::Token, found));
    for folder in HOME_FOLDERS {
        text.match_indices(folder)
            .filter_map(|(at, _)| path(&text, at, folder))
            .for_each(|found| add(FindingKind::LocalPath, found));
    }
    for start in AUTHOR_ELEMENTS {
        source
            .split(start)
            .skip(1)
            .for_each(|rest| add(FindingKind::Author, &htmlize::unescape(until(rest, &['<']))));
    }
    for rest in source.split("mso-comment-author:").skip(1) {
        let name = until(rest.trim_start().trim_start_matches(['"', '\'']), &['"', '\'', ';']);
        add(FindingKind::Author, &htmlize::unescape(name.replace('\\', "")));
    }
    text.split("cite=\"mailto:")
        .skip(1)
        .for_each(|rest| add(FindingKind::Author, until(rest, &['"'])));
}

fn until<'a>(text: &'a str, ends: &[char]) -> &'a str {
    text[..text.floor_char_boundary(REACH)].split(ends).next().unwrap_or_default()
}

/// The run of such characters that `text` starts with.
fn run_of(text: &str, is_in_run: impl Fn(char) -> bool) -> &str {
    text[..text.floor_char_boundary(REACH)].split(|c| !is_in_run(c)).next().unwrap_or_default()
}

/// The `user:password` of an address on the web, which ends at this place.
fn login(text: &str, at: usize) -> Option<&str> {
    let (_, own) =
        text[text.ceil_char_boundary(at.saturating_sub(REACH))..at].rsplit_once("://")?;
    (own.contains(':') && !own.contains(|c: char| c.is_whitespace() || "/\"'<>?".contains(c)))
        .then_some(own)
}

fn mail_address(text: &str, at: usize) -> Option<&str> {
    // Other scripts have no spaces to tell where an address starts.
    let is_in_host = |c: char| is_in_token(c) || c == '.' || (c.is_alphabetic() && c < '\u{250}');
    let is_in_name = |c: char| is_in_host(c) || c == '+';
    let before = &text[text.ceil_char_boundary(at.saturating_sub(REACH))..at];
    let name = before.rsplit(|c| !is_in_name(c)).next()?.trim_start_matches('.');
    let host = run_of(&text[at + 1..], is_in_host).trim_end_matches('.');
    let (domain, ending) = host.rsplit_once('.')?;
    // These are `logo@2x.png`, and the ids that browsers give to parts.
    let is_file = Format::binary_by_extension(ending).is_some()
        || matches!(ending, "svg" | "jpeg" | "js" | "css" | "blink");
    let is_ending = ending.len() >= 2 && ending.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_id = before[..before.len() - name.len()].ends_with("cid:");
    (is_ending && !is_file && !is_id && !name.is_empty() && !domain.is_empty())
        .then(|| &text[at - name.len()..=at + host.len()])
}

fn tokens(text: &str, add: &mut dyn FnMut(&str)) {
    if text.contains("PRIVATE KEY-----") {
        add("A private key");
    }
    let mut end = 0;
    for piece in text.split_inclusive(|c| !is_in_token(c)) {
        let (start, word) = (end, piece.trim_end_matches(|c| !is_in_token(c)));
        end += piece.len();
        // A picture in base64 has such runs too, but no quote or sign before them.
        let stands_alone = !text[..start].ends_with(['+', '/']);
        if stands_alone && KEY_STARTS.iter().any(|key| word.starts_with(key)) && has_token(word) {
            add(run_of(&text[start..], |c| is_in_token(c) || c == '.'));
        } else if let Some(value) = secret_named(word, &text[start + word.len()..]) {
            add(&format!("{word} = {value}"));
        }
    }
}

/// `rest` is what follows the name: `=value`, `":"value"`, or the other attribute of a `meta` element.
fn secret_named<'a>(name: &str, rest: &'a str) -> Option<&'a str> {
    let has_end = |end: &&str| {
        name.len().checked_sub(end.len()).is_some_and(|at| name[at..].eq_ignore_ascii_case(end))
    };
    let is_sure = SECRET_NAMES.iter().any(has_end);
    if (!is_sure && !DOUBTFUL_NAMES.iter().any(has_end)) || HARMLESS_NAMES.iter().any(has_end) {
        return None;
    }
    let rest = rest.trim_start_matches(['"', '\'']);
    let rest = [" content=", "=", ":", " = "]
        .iter()
        .find_map(|sign| rest.strip_prefix(sign))?
        .trim_start_matches(' ');
    let (is_quoted, rest) = (
        rest.starts_with(['"', '\'']),
        rest.trim_start_matches(['"', '\'']).trim_start_matches("Bearer "),
    );
    let value = run_of(rest, |c| is_in_token(c) || matches!(c, '.' | '+' | '/' | '='));
    // Without quotes, a plain word is the name of a variable or a part of a selector.
    let is_literal = is_quoted
        || value.contains(|c: char| c.is_ascii_digit())
        || !value.contains(|c: char| c.is_ascii_lowercase());
    (has_token(value) || (is_sure && is_literal && value.len() >= SHORTEST_SECRET)).then_some(value)
}

/// A path whose home `folder` stands at this place. That of an address on the web is none.
fn path<'a>(text: &'a str, at: usize, folder: &str) -> Option<&'a str> {
    let before = text[..at].strip_suffix(['/', '\\'])?;
    let drive = before
        .strip_suffix([':', '|'])
        .and_then(|rest| rest.strip_suffix(|c: char| c.is_ascii_alphabetic()));
    let is_in_file_url =
        before.rsplit_once('/').is_some_and(|(start, _host)| start.ends_with("file:/"));
    let is_local = drive.is_some() || is_in_file_url;
    // Sites have pages under `/home`, but hardly any under `/Users`.
    let is_at_root = folder == "Users"
        && (before.is_empty() || before.ends_with(['"', '\'', ' ', '=', '(', '>']));
    let own = until(
        &text[drive.unwrap_or(before).len()..],
        &['"', '\'', '<', '>', ')', '\n', '\r', '?', '#'],
    );
    let after = own.split_once(folder)?.1.strip_prefix(['/', '\\'])?;
    ((is_local && !after.is_empty()) || (is_at_root && after.contains(['/', '\\']))).then_some(own)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_sign_is_told_from_what_resembles_it() {
        for (source, expected) in [
            ("?to=ann%40ponds.example&x", "ann@ponds.example"),
            ("logo@2x.png cid:frame-1@mhtml.blink pkg@1.2.3 @media .a\\@md", ""),
            ("{&quot;csrfToken&quot;:&quot;abcdef&quot;}", "csrfToken = abcdef"),
            ("<meta name=\"csrf-token\" content=\"x1-y2z3\">", "csrf-token = x1-y2z3"),
            ("\"eyJhbGciOiJIUzI1NiJ9.e30.x\"", "eyJhbGciOiJIUzI1NiJ9.e30.x"),
            (
                ".token:before{mso-font-signature:-536869121} var token = options.token; key=\"row-title\"",
                "",
            ),
            ("href=\"file:///C:/Users/Ann%20Lee/a.doc\"", "C:/Users/Ann Lee/a.doc"),
            ("'file:///home/ann/a' https://a.example/home/b/c \"/home/news/today\"", "/home/ann/a"),
            ("zoë&#64;müller.example https://u:hunter2@a.example/", "zoë@müller.example|u:hunter2"),
            ("<a href=file://mill/home/ann>", "/home/ann"),
            ("<o:Author>Ann &amp; Co</o:Author>", "Ann & Co"),
        ] {
            let mut found = Vec::new();
            super::find(source, &mut |_, value| found.push(value.to_owned()));
            assert_eq!(found.join("|"), expected);
        }
    }
}
