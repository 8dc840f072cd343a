//! Rewrites the URLs in CSS by splicing, so that every other byte stays as it is.

mod blank_font;
mod escape;
mod unsaved_font;

pub use escape::for_style_element;

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use cssparser::Token;

use super::context::{Context, INERT};
use super::policy::Usage;
use super::{added, unseen};
use crate::Result;
use crate::base::WordSearch;
use crate::base::source::ByteSink;
use crate::markup::css::{skim, tokens};
use crate::producer::rules;

const OVERSCROLL: &str = "overscroll-behavior";
/// An address stands right in an `image-set()`, or in a `url()` there.
const LEVELS_OF_IMAGE_SET: usize = 2;

/// Rewrites a style sheet or a list of declarations.
pub fn rewrite(context: &Context, css: &str) -> Result<String> {
    rewrite_value(context, "", &adapted(context, css)?)
}

/// Makes the changes that have nothing to do with URLs. They come first, so that the rest sees them.
fn adapted<'a>(context: &Context, css: &'a str) -> Result<Cow<'a, str>> {
    let rewriter = context.rewriter;
    let mut css =
        if rewriter.policy.drops_unseen() { unseen::without_comments(css) } else { css.into() };
    if let Some(editor) = rewriter.editor {
        let noticing = added::noticing_selectors(&css);
        if !noticing.is_empty() && editor.adds_elements()? {
            css = added::with_overlooking(&css, &noticing).into();
        }
    }
    Ok(css)
}

/// Rewrites the value of `property`, as in SVG's `fill="url(…)"`.
pub fn rewrite_value(context: &Context, property: &str, css: &str) -> Result<String> {
    let (changed, rest) = rewrite_start(context, property, css)?;
    Ok(changed + rest)
}

/// Rewrites a style sheet without copying what follows its last change.
pub fn write_sheet(context: &Context, css: &str, out: &mut ByteSink) -> Result<()> {
    let css = adapted(context, css)?;
    let (changed, rest) = rewrite_start(context, "", &css)?;
    out(changed.as_bytes())?;
    out(rest.as_bytes())
}

pub fn mentions_overscroll(css: &str) -> bool {
    css.as_bytes()
        .windows(OVERSCROLL.len())
        .any(|it| it.eq_ignore_ascii_case(OVERSCROLL.as_bytes()))
}

/// The text up to the last change, and the rest as it was.
fn rewrite_start<'a>(context: &Context, property: &str, css: &'a str) -> Result<(String, &'a str)> {
    let mut splicer = Splicer {
        context,
        css,
        out: String::new(),
        copied: 0,
        blocks: Vec::new(),
        at_rule: AtRule::None,
        previous: Previous::Boundary,
        usage: usage_in(property),
        alternatives: None,
        font_face: None,
    };
    splicer.run()?;
    Ok((splicer.out, &css[splicer.copied..]))
}

/// Rewrites the content of a `<style>` element in HTML.
pub fn rewrite_style_element(context: &Context, css: &str) -> Result<String> {
    Ok(escape::for_style_element(&rewrite(context, css)?).into_owned())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Curly,
    Square,
    Round,
    /// A function whose string is a URL: `url("…")`.
    Url,
    /// A function that lists alternatives, whose strings are URLs.
    ImageSet,
}

/// An at-rule whose string or URL is still to come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AtRule {
    None,
    Import,
    Namespace,
    Charset,
}

/// The last token that was not white space or a comment.
#[derive(Clone, Copy)]
enum Previous {
    Boundary,
    /// A name at the start of a statement, and what URLs would be for if it is a property.
    Name(Usage),
    Colon,
    Other,
}

struct Splicer<'a> {
    context: &'a Context<'a>,
    css: &'a str,
    out: String,
    copied: usize,
    blocks: Vec<Block>,
    at_rule: AtRule,
    previous: Previous,
    usage: Usage,
    /// In a font's `src` or an image set: the missing mark, and whether one of them was saved.
    alternatives: Option<(usize, bool)>,
    /// In `@font-face`: where its keyword ends, and whether a file of it was saved.
    font_face: Option<(usize, bool)>,
}

impl Splicer<'_> {
    fn run(&mut self) -> Result<()> {
        let (mut at, end_of_interest) = (0, end_of_interest(self.css));
        while at < self.css.len() && (at < end_of_interest || !self.blocks.is_empty()) {
            at = self.statement(at)?;
        }
        self.end_alternatives();
        Ok(())
    }

    /// Reads from the start of a statement up to and with its end, and returns where the next starts.
    fn statement(&mut self, start: usize) -> Result<usize> {
        let start = self.end_of_harmless_statement(start).unwrap_or(start);
        let sign = match self.css.as_bytes()[start] {
            b';' => Some(Token::Semicolon),
            b'{' => Some(Token::CurlyBracketBlock),
            b'}' if self.blocks.last() == Some(&Block::Curly) => Some(Token::CloseCurlyBracket),
            _ => None,
        };
        if let Some(sign) = sign {
            return self.token(&sign, start..start + 1).map(|()| start + 1);
        }
        for (token, span) in tokens(&self.css[start..]) {
            let end = start + span.end;
            self.token(&token, start + span.start..end)?;
            if matches!(
                token,
                Token::Semicolon | Token::CurlyBracketBlock | Token::CloseCurlyBracket
            ) && matches!(self.previous, Previous::Boundary)
            {
                return Ok(end);
            }
        }
        Ok(self.css.len())
    }

    /// Nearly all statements have nothing to rewrite, and need no tokens.
    fn end_of_harmless_statement(&self, start: usize) -> Option<usize> {
        if !matches!(self.blocks.last(), None | Some(Block::Curly)) {
            return None;
        }
        let end = start + skim::end_of_plain_statement(&self.css.as_bytes()[start..])?;
        let statement = self.css[start..end].trim_ascii_start();
        // Only a selector has a pseudo-class, and a selector stands before a block.
        let is_selector = self.css.as_bytes()[end] == b'{';
        let mut colons = statement.bytes().enumerate().filter(|(_, byte)| *byte == b':');
        let has_pseudo_class = is_selector
            && colons.any(|(at, _)| rules::starts_with_pseudo_class(&statement[at + 1..]));
        (!has_pseudo_class && !self.stops_the_wheel(statement)).then_some(end)
    }

    fn token(&mut self, token: &Token, span: Range<usize>) -> Result<()> {
        if matches!(token, Token::WhiteSpace(_) | Token::Comment(_)) {
            return Ok(());
        }
        let previous = std::mem::replace(&mut self.previous, Previous::Other);
        let at_rule = std::mem::replace(&mut self.at_rule, AtRule::None);
        let block = self.blocks.last().copied();
        match token {
            Token::AtKeyword(name) if name.eq_ignore_ascii_case("font-face") => {
                self.font_face = Some((span.end, false))
            }
            // These rules count only at the top level, where they cannot be part of a value.
            Token::AtKeyword(name) if block.is_none() => self.at_rule = at_rule_named(name),
            Token::AtKeyword(name) if name.eq_ignore_ascii_case("import") => {
                self.at_rule = AtRule::Import
            }
            Token::Ident(_) if at_rule == AtRule::Namespace && block.is_none() => {
                self.at_rule = at_rule
            }
            Token::Ident(name) => match previous {
                Previous::Boundary if self.stops_the_wheel(name) => {
                    self.splice(span, "unsupported")
                }
                Previous::Boundary => self.previous = Previous::Name(usage_in(name)),
                Previous::Colon if let Some(other) = rules::pseudo_class(name) => {
                    self.splice(span, other)
                }
                _ => {}
            },
            Token::Colon => {
                self.previous = Previous::Colon;
                if let Previous::Name(usage) = previous {
                    self.usage = usage;
                }
            }
            Token::QuotedString(_) if at_rule == AtRule::Charset && block.is_none() => {
                self.splice(span, "\"utf-8\"");
            }
            Token::QuotedString(_) | Token::UnquotedUrl(_) if at_rule == AtRule::Namespace => {}
            Token::UnquotedUrl(url) => self.url(url, at_rule, span, ("url(\"", "\")"))?,
            // Parsers have differed on where one of these ends.
            Token::BadUrl(_) => self.splice(span, "unsupported()"),
            Token::QuotedString(url)
                if at_rule == AtRule::Import
                    || matches!(block, Some(Block::Url | Block::ImageSet)) =>
            {
                self.url(url, at_rule, span, ("\"", "\""))?;
            }
            Token::Function(name) => self.function(&name.to_ascii_lowercase(), at_rule, span),
            Token::ParenthesisBlock => self.blocks.push(Block::Round),
            Token::SquareBracketBlock => self.blocks.push(Block::Square),
            Token::CurlyBracketBlock => {
                self.blocks.push(Block::Curly);
                self.end_statement();
            }
            Token::Semicolon => self.end_statement(),
            Token::CloseCurlyBracket if block == Some(Block::Curly) => {
                self.end_font_face(span.start);
                self.blocks.pop();
                self.end_statement();
            }
            Token::CloseSquareBracket if block == Some(Block::Square) => drop(self.blocks.pop()),
            Token::CloseParenthesis if !matches!(block, Some(Block::Curly | Block::Square)) => {
                self.blocks.pop();
            }
            _ => {}
        }
        Ok(())
    }

    /// WebKit lets this property swallow the wheel in a framed page, and over any box that has
    /// nothing to scroll. A page at rest looks the same without it.
    fn stops_the_wheel(&self, property: &str) -> bool {
        let start = property.get(..OVERSCROLL.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(OVERSCROLL))
            && self.context.rewriter.policy.is_framed()
    }

    fn function(&mut self, name: &str, at_rule: AtRule, span: Range<usize>) {
        let block = match name {
            "url" | "src" => {
                self.at_rule = at_rule;
                Block::Url
            }
            "image-set" | "-webkit-image-set" | "image" => Block::ImageSet,
            _ => Block::Round,
        };
        // Otherwise a statement with this function would be skimmed, and its address never seen.
        debug_assert!(
            block == Block::Round || skim::ADDRESS_FUNCTIONS.iter().any(|end| name.ends_with(end))
        );
        // A string that `var()` and its like bring in would become a URL that was never seen.
        let is_known =
            block != Block::Round || matches!(name, "type" | "calc") || name.ends_with("gradient");
        let takes_urls = matches!(self.blocks.last(), Some(Block::ImageSet | Block::Url));
        if takes_urls && (!is_known || name.starts_with("--")) {
            self.splice(span, "unsupported(");
        }
        self.blocks.push(block);
    }

    fn url(
        &mut self,
        reference: &str,
        at_rule: AtRule,
        span: Range<usize>,
        around: (&str, &str),
    ) -> Result<()> {
        let usage = if at_rule == AtRule::Import { Usage::Style } else { self.usage };
        let mark = self.context.missing_mark();
        let url = self.context.resource(reference, usage)?;
        if usage == Usage::Font
            || self
                .blocks
                .iter()
                .rev()
                .take(LEVELS_OF_IMAGE_SET)
                .any(|block| *block == Block::ImageSet)
        {
            self.alternatives.get_or_insert((mark, false)).1 |= url.is_some();
        }
        if usage == Usage::Font
            && let Some((_, is_saved)) = &mut self.font_face
        {
            *is_saved |= url.is_some();
        }
        let inert = if usage == Usage::Style { "data:text/css," } else { INERT };
        let url = url.as_deref().unwrap_or(inert);
        if url != reference {
            self.splice(span, &[around.0, &escape_string(url), around.1].concat());
        }
        Ok(())
    }

    fn end_font_face(&mut self, end: usize) {
        let Some((start, false)) = self.font_face.take() else { return };
        let rule = &self.css[start..end];
        if let Some(declarations) = unsaved_font::declarations(rule) {
            self.splice(end..end, &declarations);
        }
    }

    fn end_statement(&mut self) {
        self.end_alternatives();
        (self.previous, self.usage) = (Previous::Boundary, Usage::Image);
    }

    fn end_alternatives(&mut self) {
        if let Some((mark, true)) = self.alternatives.take() {
            self.context.forget_missing_since(mark);
        }
    }

    fn splice(&mut self, span: Range<usize>, replacement: &str) {
        self.out.extend([&self.css[self.copied..span.start], replacement]);
        self.copied = span.end;
    }
}

/// No rule that starts after this place needs rewriting. Many sheets have no address at all.
fn end_of_interest(css: &str) -> usize {
    const STEP: usize = 16 << 10;
    static SIGNS: LazyLock<WordSearch> = LazyLock::new(|| {
        let functions = skim::ADDRESS_FUNCTIONS.map(|name| format!("{name}("));
        let others = ["\\", "@import", "@charset", "@font-face", rules::DEFINED, OVERSCROLL];
        WordSearch::new(functions.iter().map(String::as_str).chain(others))
    });
    let mut end = css.len();
    while end > STEP
        && !SIGNS
            .finds_any_in(&css.as_bytes()[(end - STEP).saturating_sub(WordSearch::LONGEST)..end])
    {
        end -= STEP;
    }
    end
}

fn at_rule_named(name: &str) -> AtRule {
    match name.to_ascii_lowercase().as_str() {
        "import" => AtRule::Import,
        "namespace" => AtRule::Namespace,
        "charset" => AtRule::Charset,
        _ => AtRule::None,
    }
}

fn usage_in(property: &str) -> Usage {
    let is = |name: &str| property.eq_ignore_ascii_case(name);
    let is_mask = property.as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"mask"));
    if is_mask || is("shape-outside") || is("clip-path") || is("filter") {
        Usage::Mask
    } else if property.starts_with("--") {
        Usage::Variable
    } else if is("src") {
        Usage::Font
    } else {
        Usage::Image
    }
}

fn escape_string(text: &str) -> Cow<'_, str> {
    let is_special = |c: char| matches!(c, '"' | '\\') || c.is_ascii_control();
    if !text.contains(is_special) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        let _ = if is_special(c) {
            write!(escaped, "\\{:x} ", u32::from(c))
        } else {
            escaped.write_char(c)
        };
    }
    escaped.into()
}
