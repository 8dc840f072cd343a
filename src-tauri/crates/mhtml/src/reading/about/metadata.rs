//! What an archive's root page says about itself, from its start alone and without its styles.

use super::choice::About;
use super::dates;
use crate::archive::ArchiveKind;
use crate::producer::onenote;
use crate::reading::page::Page;
use crate::reading::page::driver::load_start_of_root;
use crate::reading::text::words;
use crate::site::Site;
use crate::style::{Cascade, SCREEN_WIDTH};
use crate::{Progress, Result};

/// In bytes of the tree. A title and its byline stand before this.
const HEAVIEST_START: usize = 4 << 20;

pub fn about(site: &Site, progress: &Progress) -> Result<About> {
    let contents = &site.contents;
    let title = contents.title()?.as_deref().map(words);
    if contents.kind() == ArchiveKind::Email {
        return Ok(About {
            title,
            author: contents.envelope_text("from").as_deref().map(words),
            ..About::default()
        });
    }
    if !site.is_from_web() {
        let head = contents.head_text(contents.root)?;
        let property = |name: &str| office_property(&head, name);
        let title = if title.is_none() && head.contains("OneNote.File") {
            onenote::title(&head)?.as_deref().map(words)
        } else {
            title
        };
        return Ok(About {
            title,
            author: property("Author"),
            published: property("Created").and_then(|text| dates::day_in(&text)),
            description: property("Description").or_else(|| property("Subject")),
            ..About::default()
        });
    }
    let progress = &progress.uncounted();

    let budget = site.budget();
    let sheets = site.sheets(&budget, progress);
    let mut page =
        Page::new(site, contents.root, Cascade::new(&sheets, SCREEN_WIDTH), false, progress)?;
    load_start_of_root(&mut page, HEAVIEST_START)?;
    let about = About::of(&page, title.as_deref().unwrap_or_default());
    Ok(About { title: about.title.or(title), ..about })
}

/// Office writes a document's properties as XML, in a comment in the head of its page.
fn office_property(head: &str, name: &str) -> Option<String> {
    let (_, properties) = head.split_once("<o:DocumentProperties>")?;
    let (_, rest) = properties.split_once(&format!("<o:{name}>"))?;
    Some(words(&htmlize::unescape(rest.split_once('<')?.0))).filter(|text| !text.is_empty())
}
