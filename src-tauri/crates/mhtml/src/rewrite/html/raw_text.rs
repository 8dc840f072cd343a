//! Elements whose content a parser may read as raw text.
//!
//! Whether it does depends on the tree around them, which a streaming parser can only estimate.
//! So each is taken out whole and written again, closed and with no tag inside it. Then there is
//! one way to read the output, and no markup can hide from the rules.

use lol_html::html_content::{TextChunk, TextType};

use crate::Result;
use crate::base::text::escape;
use crate::markup::Tag;
use crate::rewrite::collect::to_string;
use crate::rewrite::context::Context;
use crate::rewrite::css;

pub fn is_raw_text(kind: &str) -> bool {
    matches!(
        kind,
        "style"
            | "script"
            | "noscript"
            | "title"
            | "textarea"
            | "iframe"
            | "xmp"
            | "plaintext"
            | "noembed"
            | "noframes"
    )
}

enum Treatment {
    Drop,
    /// The element stays, empty.
    Empty,
    Css,
    Text,
    /// The function gives the text that the content holds.
    TextOf(fn(&str) -> String),
    /// The content is markup that shows in the element's place.
    Unwrap,
}

pub struct RawText {
    tag: Tag,
    treatment: Treatment,
    content: String,
    /// Text that still has its entities, which a chunk's end may cut in two.
    undecoded: String,
}

impl RawText {
    pub fn new(mut tag: Tag, is_in_select: bool) -> Self {
        let treatment = match tag.kind.as_str() {
            "noscript" => Treatment::Unwrap,
            // A `<select>` ignores these tags, so what follows them is the rest of the page.
            "xmp" | "plaintext" | "noembed" | "noframes" if is_in_select => Treatment::Unwrap,
            "xmp" | "plaintext" => {
                tag.rename("pre");
                Treatment::Text
            }
            "title" | "textarea" => Treatment::Text,
            "style" => Treatment::Css,
            "iframe" => Treatment::Empty,
            _ => Treatment::Drop,
        };
        Self { tag, treatment, content: String::new(), undecoded: String::new() }
    }

    pub fn emptied(tag: Tag) -> Self {
        Self { treatment: Treatment::Empty, ..Self::new(tag, false) }
    }

    pub fn shown(tag: Tag, text_of: fn(&str) -> String) -> Self {
        Self { treatment: Treatment::TextOf(text_of), ..Self::new(tag, false) }
    }

    pub fn push(&mut self, chunk: &TextChunk) {
        match (&self.treatment, chunk.text_type()) {
            (Treatment::Drop | Treatment::Empty, _) => {}
            (_, TextType::Data | TextType::RCData) => self.undecoded.push_str(chunk.as_str()),
            _ => {
                self.decode();
                self.content.push_str(chunk.as_str());
            }
        }
    }

    fn decode(&mut self) {
        self.content.push_str(&htmlize::unescape(std::mem::take(&mut self.undecoded)));
    }

    pub fn finish(mut self, context: &Context) -> Result<String> {
        self.decode();
        let content = match self.treatment {
            Treatment::Drop => return Ok(String::new()),
            Treatment::Unwrap
                if self.tag.kind == "noscript"
                    && (!context.rewriter.producer.needs_noscript()
                        || is_escaped_markup(&self.content)) =>
            {
                return Ok(String::new());
            }
            Treatment::Unwrap => {
                let Some(inner) = context.embedded()? else { return Ok(String::new()) };
                return to_string(|out| inner.nested.fragment(&inner, &self.content, out));
            }
            Treatment::Empty => String::new(),
            Treatment::Css => css::rewrite_style_element(context, &self.content)?,
            Treatment::Text => escape(&self.content).into_owned(),
            Treatment::TextOf(text_of) => escape(&text_of(&self.content)).into_owned(),
        };
        let mut markup = String::new();
        self.tag.write_start(false, &mut markup);
        markup.push_str(&content);
        self.tag.write_end(&mut markup);
        Ok(markup)
    }
}

/// Internet Explorer saves the content of a `noscript` so, and it would show as source code.
fn is_escaped_markup(html: &str) -> bool {
    !html.contains('<') && htmlize::unescape(html).trim_start().starts_with('<')
}
