//! Spells CSS so that it can stand in a `<style>` element of a page.
//!
//! Inside `<svg>` a browser reads that element's content as markup, and elsewhere as raw text. With
//! nothing in it that could start a tag or an entity, both readings are the same. This is the last
//! step, and it keeps every token as it is, so it can neither make a URL nor uncover one.

use std::borrow::Cow;

use cssparser::Token;

use crate::markup::css::tokens;

pub fn for_style_element(css: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'<', b'&', css.as_bytes()).is_none() {
        return css.into();
    }
    let mut escaped = String::with_capacity(css.len());
    for (token, span) in tokens(css) {
        let next = css[span.end..].chars().next().unwrap_or(' ');
        match token {
            // `<=` in a media query has to stay in one piece.
            Token::Delim('<') => escaped.push_str(if next == '=' { "<" } else { "< " }),
            // In a nested selector a space would be a combinator, and a comment is none.
            Token::Delim('&') if next == '#' || next.is_ascii_alphanumeric() => {
                escaped.push_str("&/**/");
            }
            Token::Delim('&') => escaped.push('&'),
            // CSS treats `<!--` and `-->` alike. A hexadecimal escape may swallow the first space.
            Token::CDO => escaped.push_str("  -->"),
            _ => escape_inside_token(&css[span], &mut escaped),
        }
    }
    escaped.into()
}

/// In a name, a string or a URL any character may be written as an escape.
fn escape_inside_token(source: &str, escaped: &mut String) {
    let mut follows_backslash = false;
    for c in source.chars() {
        if matches!(c, '<' | '&') {
            escaped.push_str(if follows_backslash { "" } else { "\\" });
            escaped.push_str(if c == '<' { "3c " } else { "26 " });
        } else {
            escaped.push(c);
        }
        follows_backslash = c == '\\' && !follows_backslash;
    }
}
