//! What Office's pages leave to Internet Explorer: VML pictures, and Excel's sheet tabs.

use std::cell::RefCell;

use lol_html::{RewriteStrSettings, element};

use super::context::{Context, Usage};
use super::tag::{Attribute, Tag};
use crate::Result;
use crate::resolve::Target;

/// Excel draws its tabs by script, and saves a static `tabstrip.htm` beside the sheets. Aspose
/// saves that too, but leaves the frame for it pointing at nothing.
pub fn tab_strip(context: &Context, frame: &Tag, reference: &str) -> Option<usize> {
    if frame.get("name") != Some("frTabs")
        || matches!(context.resolve(reference), Target::Part { .. })
    {
        return None;
    }
    let rewriter = context.rewriter;
    let is_strip = |part: &usize| {
        rewriter.resolver.location(*part).is_some_and(|url| url.path().ends_with("/tabstrip.htm"))
    };
    *rewriter.tab_strip.get_or_init(|| (0..rewriter.contents.len()).find(is_strip))
}

/// Office writes VML in conditional comments, normally with an `<img>` after each. With "Rely on
/// VML" set it writes none, and no browser of today would show the picture.
#[derive(Default)]
pub struct Vml {
    has_no_fallbacks: bool,
}

impl Vml {
    /// The markup that has to follow `comment`, which is mostly none.
    pub fn pictures_in(&mut self, context: &Context, comment: &str) -> Result<String> {
        let mut markup = String::new();
        self.has_no_fallbacks |=
            comment.starts_with("[if gte mso") && comment.contains("<o:RelyOnVML");
        if !self.has_no_fallbacks || !comment.starts_with("[if gte vml") {
            return Ok(markup);
        }
        for (source, size) in shapes(comment)? {
            let Some(url) = context.resource(&source, Usage::Image)? else { continue };
            let attributes = [Attribute::new("src", url), Attribute::new("style", size)];
            Tag::new("img".into(), "img".into(), attributes.into_iter())
                .write_start(false, &mut markup);
        }
        Ok(markup)
    }
}

/// Each picture's reference, and the CSS for its size.
fn shapes(vml: &str) -> Result<Vec<(String, String)>> {
    let size = RefCell::new(String::new());
    let mut found = Vec::new();
    let settings = RewriteStrSettings::new().with_strict(false).append_element_content_handler(
        element!("*", |element| {
            match element.tag_name().as_str() {
                "v:shape" => {
                    *size.borrow_mut() =
                        size_of(&element.get_attribute("style").unwrap_or_default())
                }
                "v:imagedata" => found.extend(
                    element
                        .get_attribute("src")
                        .map(|src| (htmlize::unescape_attribute(src).into(), size.take())),
                ),
                _ => {}
            }
            Ok(())
        }),
    );
    lol_html::rewrite_str(vml, settings)?;
    Ok(found)
}

fn size_of(style: &str) -> String {
    let is_length =
        |value: &str| value.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '.');
    let is_size = |declaration: &&str| {
        declaration.split_once(':').is_some_and(|(name, value)| {
            matches!(name.trim(), "width" | "height") && is_length(value)
        })
    };
    style.split(';').filter(is_size).map(str::trim).collect::<Vec<_>>().join(";")
}
