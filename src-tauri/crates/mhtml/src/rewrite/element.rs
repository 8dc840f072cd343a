//! What happens to each element and attribute, in HTML and in XML alike.

use super::context::{Context, INERT};
use super::pictures::Picture;
use super::policy::Usage;
use super::verdict::Verdict;
use super::{animation, css, frames, frameset, links, pictures, unseen};
use crate::Result;
use crate::markup::{Attribute, Tag};
use crate::producer::rules;
use crate::resolve::address;

/// A transparent GIF. In a drawing, a browser stretches its sign for a broken picture over the whole place.
const NO_PICTURE: &str =
    "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==";

/// What an attribute's value is, whichever element it stands on.
#[derive(PartialEq, Eq)]
enum Role {
    Url,
    Srcset,
    Css,
    Handler,
    /// It can reach outside, or it makes a browser refuse a local file.
    Unwanted,
}

fn role(key: &str) -> Option<Role> {
    Some(match key {
        "src" | "href" | "poster" | "background" => Role::Url,
        "srcset" => Role::Srcset,
        "style" | "fill" | "stroke" | "filter" | "mask" | "clip-path" | "cursor" | "marker"
        | "marker-start" | "marker-mid" | "marker-end" | "color-profile" => Role::Css,
        "crossorigin" | "integrity" | "ping" | "action" | "formaction" | "manifest" | "srcdoc"
        | "attributionsrc" | "imagesrcset" | "lowsrc" | "dynsrc" | "longdesc" | "codebase"
        | "archive" | "classid" | "xml:base" | "download" | "browsingtopics" => Role::Unwanted,
        _ if key.ends_with(":href") => Role::Url,
        _ if key.len() > 2 && key.starts_with("on") => Role::Handler,
        _ => return None,
    })
}

/// Whether an attribute, by its name in lower case, keeps its tag from being copied as it is.
pub fn concerns_attribute(key: &str, raw_value: impl FnOnce() -> String) -> bool {
    match role(key) {
        // Every URL in CSS needs a parenthesis, and only an entity can hide one. A comment has a star.
        Some(Role::Css) => {
            let value = raw_value();
            value.contains(['(', '&', '*']) || css::mentions_overscroll(&value)
        }
        other => other.is_some(),
    }
}

/// Whether an element has a rule of its own.
pub fn concerns_element(kind: &str) -> bool {
    matches!(kind, "script" | "frameset" | "link" | "meta" | "base" | "picture" | "param" | "img")
        || frames::is_frame(kind)
        || animation::is_animation(kind)
        || rules::concerns(kind)
}

/// The rules, with what they remember of the document so far.
pub struct Rules<'a> {
    pub context: &'a Context<'a>,
    picture: Option<Picture>,
    base_target: Option<String>,
    has_frameset: bool,
}

impl<'a> Rules<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, picture: None, base_target: None, has_frameset: false }
    }

    pub fn apply(&mut self, tag: &mut Tag) -> Result<Verdict> {
        let context = self.context;
        rules::amend(tag);
        // Each rule takes the attributes that it has a say in, and returns what replaces them.
        let mut settled = Vec::new();
        let verdict = match tag.kind.as_str() {
            "script" => {
                context.note_script();
                Verdict::Remove
            }
            "param" => Verdict::Remove,
            "meta" => meta(tag),
            "link" => self.link(tag, &mut settled)?,
            "base" => self.base(tag)?,

            "a" | "area" => {
                links::rewrite(context, tag, self.base_target.as_deref(), &mut settled)?
            }
            "frameset" if context.rewriter.policy.inlines_frames() => {
                frameset::to_grid(tag, !std::mem::replace(&mut self.has_frameset, true));
                Verdict::Keep
            }
            "picture" => {
                self.picture = Some(Picture::new(context));
                Verdict::Keep
            }
            "source" => pictures::source(context, tag, self.picture.as_mut(), &mut settled)?,
            "img" => pictures::image(context, tag, self.picture.take(), &mut settled)?,
            kind if frames::is_frame(kind) => frames::rewrite(context, tag, &mut settled)?,
            kind if animation::is_animation(kind) => animation::judge(tag),
            _ => Verdict::Keep,
        };
        if verdict != Verdict::Remove {
            if context.rewriter.policy.drops_unseen() {
                unseen::clear(tag);
            }
            self.rewrite_attributes(tag)?;
            tag.attributes.append(&mut settled);
        }
        Ok(verdict)
    }

    fn rewrite_attributes(&self, tag: &mut Tag) -> Result<()> {
        let context = self.context;
        let mut kept = Vec::with_capacity(tag.attributes.len());
        for attribute in std::mem::take(&mut tag.attributes) {
            let key = attribute.key();
            let value = match role(&key) {
                None => attribute.value,
                Some(Role::Url) => self.url(&tag.kind, &key, &attribute.value)?,
                Some(Role::Css) if key == "style" => css::rewrite(context, &attribute.value)?,
                Some(Role::Css) => css::rewrite_value(context, &key, &attribute.value)?,
                Some(Role::Handler) => {
                    context.note_script();
                    continue;
                }
                Some(Role::Srcset | Role::Unwanted) => continue,
            };
            kept.push(Attribute { name: attribute.name, value });
        }
        tag.attributes = kept;
        Ok(())
    }

    fn url(&self, kind: &str, key: &str, reference: &str) -> Result<String> {
        // On a custom element these are words of its own, which its styles may select.
        if kind.contains('-') && matches!(key, "poster" | "background") {
            return Ok(reference.to_owned());
        }
        let is_media = key == "src" && matches!(kind, "video" | "audio" | "source" | "track");
        // Older browsers copy the content of a `data:` document into the page.
        if kind == "use" && address::strip_prefix(&address::clean(reference), "data:").is_some() {
            return Ok(INERT.to_owned());
        }
        let mark = self.context.missing_mark();
        let url =
            self.context.resource(reference, if is_media { Usage::Media } else { Usage::Image })?;
        let is_loaded = is_media
            || matches!(key, "poster" | "background")
            || matches!(kind, "image" | "feimage" | "use" | "input");
        if !is_loaded {
            self.context.forget_missing_since(mark);
        }
        Ok(url.unwrap_or_else(|| if kind == "image" { NO_PICTURE } else { INERT }.to_owned()))
    }

    /// Only style sheets and icons stay: preconnect and its like get past every CSP.
    fn link(&self, tag: &mut Tag, settled: &mut Vec<Attribute>) -> Result<Verdict> {
        let rel = tag.get("rel").unwrap_or_default().to_ascii_lowercase();
        let has = |wanted| rel.split_ascii_whitespace().any(|word| word == wanted);
        let (rel, usage) = match (has("stylesheet"), has("alternate"), has("icon")) {
            (true, false, _) => ("stylesheet", Usage::Style),
            (true, true, _) => ("alternate stylesheet", Usage::Style),
            (false, _, true) => ("icon", Usage::Image),
            _ => return Ok(Verdict::Remove),
        };
        let mark = self.context.missing_mark();
        let href = self.context.resource(&tag.take("href").unwrap_or_default(), usage)?;
        if usage == Usage::Image {
            // Few producers save icons, and the page looks the same without.
            self.context.forget_missing_since(mark);
        }
        let Some(href) = href.filter(|href| !href.is_empty()) else { return Ok(Verdict::Remove) };
        tag.set("rel", rel);
        tag.take("charset");
        settled.push(Attribute::new("href", href));
        Ok(Verdict::Keep)
    }

    fn base(&mut self, tag: &mut Tag) -> Result<Verdict> {
        if let Some(href) = tag.take("href") {
            self.context.set_base(&href)?;
        }
        self.base_target = self.base_target.take().or(tag.get("target").map(str::to_owned));
        let stays =
            tag.get("target").is_some() && self.context.rewriter.policy.leaves_links_to_browser();
        Ok(if stays { Verdict::Keep } else { Verdict::Remove })
    }
}

/// Of the pragmas only harmless ones stay, which leaves out refresh and the page's own CSP.
fn meta(tag: &mut Tag) -> Verdict {
    if tag.get("charset").is_some() {
        tag.set("charset", "utf-8");
    }
    match tag.get("http-equiv").map(|name| name.trim().to_ascii_lowercase()).as_deref() {
        Some("content-type") => tag.set("content", "text/html; charset=utf-8"),
        None | Some("content-language" | "default-style") => {}
        Some(_) => return Verdict::Remove,
    }
    Verdict::Keep
}
