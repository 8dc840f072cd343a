//! Ties the frames of a page to their saved contents. Safari leaves `src` as the site wrote it, so
//! a frame that was redirected, or filled by a script, cannot be found by its address.

use std::collections::{HashMap, HashSet, VecDeque};

use lol_html::html_content::Element;
use lol_html::{AsciiCompatibleEncoding, HtmlRewriter, Settings, element};
use url::Url;

use super::tree::Frame;
use crate::base::text::encoding_for_label;
use crate::{Error, Result};

struct Slot {
    name: Option<String>,
    /// `None` for a frame that has no address of its own.
    url: Option<Url>,
    is_plugin: bool,
}

/// `html` with `address_of(child)` as the `src` of each frame whose own would not lead to its child.
/// It comes with the children that no frame leads to.
pub fn tie(
    html: &[u8],
    parent: &Frame,
    address_of: impl Fn(usize) -> String,
) -> Result<(Vec<u8>, Vec<usize>)> {
    let mut slots = Vec::new();
    let base = Url::parse(&parent.page.url).ok();
    rewrite(html, parent, |tag| {
        let value =
            |name| tag.get_attribute(name).map(|raw| htmlize::unescape_attribute(raw).into_owned());
        let reference = value("src").or(value("data")).filter(|src| !src.trim().is_empty());
        let url = reference.and_then(|src| Url::options().base_url(base.as_ref()).parse(&src).ok());
        slots.push(Slot {
            name: value("name").or(value("id")),
            url: url.filter(|url| !matches!(url.scheme(), "about" | "javascript")),
            is_plugin: !tag.tag_name().ends_with("frame"),
        });
    })?;
    let paired = pair(&slots, &parent.frames);
    let tied: HashSet<_> = paired.iter().flatten().copied().collect();
    let mut pairs = slots.iter().zip(paired);
    let html = rewrite(html, parent, |tag| {
        let Some((slot, Some(child))) = pairs.next() else { return };
        let address = address_of(child);
        // What the frame had become counts, and not what it started as.
        tag.remove_attribute("srcdoc");
        if slot.url.as_ref().is_none_or(|url| url.as_str() != address) {
            // Both names are valid ones.
            let _ = tag
                .set_attribute(if tag.tag_name() == "object" { "data" } else { "src" }, &address);
        }
    })?;
    Ok((html, (0..parent.frames.len()).filter(|child| !tied.contains(child)).collect()))
}

/// The child for each slot: by name and then by address, as WebKit does it, and then by order.
fn pair(slots: &[Slot], children: &[Frame]) -> Vec<Option<usize>> {
    let (mut paired, mut is_taken) = (vec![None; slots.len()], vec![false; children.len()]);
    let mut pair_by = |of_slot: &dyn Fn(&Slot) -> Option<String>,
                       of_child: &dyn Fn(&Frame) -> Option<String>,
                       must_be_even: bool| {
        let mut groups: HashMap<String, [VecDeque<usize>; 2]> = HashMap::new();
        for (at, slot) in slots.iter().enumerate().filter(|(at, _)| paired[*at].is_none()) {
            of_slot(slot)
                .into_iter()
                .for_each(|key| groups.entry(key).or_default()[0].push_back(at));
        }
        for (at, child) in children.iter().enumerate().filter(|(at, _)| !is_taken[*at]) {
            of_child(child)
                .into_iter()
                .for_each(|key| groups.entry(key).or_default()[1].push_back(at));
        }
        let is_sure = |[slots, children]: &[VecDeque<usize>; 2]| {
            !must_be_even || slots.len() == children.len()
        };
        for [slots, children] in groups.into_values().filter(is_sure) {
            for (slot, child) in slots.into_iter().zip(children) {
                (paired[slot], is_taken[child]) = (Some(child), true);
            }
        }
    };
    let name = |child: &Frame| Some(child.page.frame_name.clone()).filter(|name| !name.is_empty());
    pair_by(&|slot| slot.name.clone(), &name, false);
    pair_by(&|slot| slot.url.clone().map(Url::into), &|child| Some(child.page.url.clone()), false);
    // Order proves something only where as many are left on each side.
    let one_key_if = |is_wanted: bool| is_wanted.then(String::new);
    pair_by(&|slot| one_key_if(!slot.is_plugin), &|_| one_key_if(true), true);
    let is_blank = |child: &Frame| child.page.url.starts_with("about:");
    pair_by(
        &|slot| one_key_if(slot.url.is_none() && !slot.is_plugin),
        &|child| one_key_if(is_blank(child)),
        true,
    );
    paired
}

fn rewrite(html: &[u8], parent: &Frame, mut on_frame: impl FnMut(&mut Element)) -> Result<Vec<u8>> {
    let encoding = encoding_for_label(&parent.page.charset).and_then(AsciiCompatibleEncoding::new);
    let settings = Settings::new()
        .with_strict(false)
        .with_encoding(encoding.unwrap_or(AsciiCompatibleEncoding::utf_8()))
        .append_element_content_handler(element!("iframe, frame, object, embed", |tag| {
            on_frame(tag);
            Ok(())
        }));
    let mut out = Vec::with_capacity(html.len());
    let mut rewriter = HtmlRewriter::new(settings, |bytes: &[u8]| out.extend_from_slice(bytes));
    rewriter.write(html).map_err(Error::of_parser)?;
    rewriter.end().map_err(Error::of_parser)?;
    Ok(out)
}
