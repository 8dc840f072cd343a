//! Turns what a saver added to a page back into plain markup, and takes out the saver's own controls.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use lol_html::html_content::{ContentType, Element};
use lol_html::{HandlerResult, Settings, element, end_tag, rewrite_str, text};

use super::embedded::Embedded;
use crate::Error;

const CONTROLS: &str = "single-file-infobar, singlefile-infobar, scrapbook-infobar, \
    #savepage-pageinfo-bar-container, single-file-note img.note-anchor, single-file-note img.note-remove";
/// The attributes that can hold a `data:` URL which the page loads or offers.
const REFERENCES: [&str; 8] =
    ["src", "srcset", "href", "xlink:href", "poster", "background", "data", "style"];
/// How the names start of the CSS variables in which SingleFile keeps pictures that repeat.
const VARIABLE: &str = "--sf-img-";
/// Frames and shadow roots that lie deeper inside attributes are left as they are. Each level copies its text.
const DEEPEST: usize = 8;

/// The address in each of SingleFile's variables, by its number.
type Pictures = HashMap<String, String>;

/// `depth` counts the attributes that the markup stands in.
pub fn settings<'a>(embedded: &'a Embedded, depth: usize) -> Settings<'a, 'a> {
    let pictures = Rc::new(RefCell::new(Pictures::new()));
    let (known, mut sheet) = (Rc::clone(&pictures), String::new());
    // The handlers are also called for what a removed element holds, and its icons must not become parts.
    let is_in_control = Rc::new(Cell::new(false));
    let (skips_sheet, skips_tag) = (Rc::clone(&is_in_control), Rc::clone(&is_in_control));
    Settings::new()
        .append_element_content_handler(element!(CONTROLS, move |tag| {
            tag.remove();
            if tag.can_have_content() {
                let (flag, before) = (Rc::clone(&is_in_control), is_in_control.replace(true));
                tag.on_end_tag(end_tag!(move |_| {
                    flag.set(before);
                    Ok(())
                }))?;
            }
            Ok(())
        }))
        .append_element_content_handler(text!("style", move |chunk| {
            if skips_sheet.get() {
                return Ok(());
            }
            sheet.push_str(chunk.as_str());
            chunk.remove();
            if chunk.last_in_text_node() {
                let css = embedded.with_addresses(&std::mem::take(&mut sheet))?;
                pictures.borrow_mut().extend(variables(&css));
                chunk.replace(&css, ContentType::Html);
            }
            Ok(())
        }))
        .append_element_content_handler(element!("*", move |tag| {
            if tag.removed() || skips_tag.get() {
                return Ok(());
            }
            for name in REFERENCES {
                if let Some(value) = tag.get_attribute(name).filter(|value| embedded.is_in(value)) {
                    tag.set_attribute(name, &embedded.with_addresses(&value)?)?;
                }
            }
            match tag.tag_name().as_str() {
                "img" => restore_picture(tag, &known.borrow())?,
                "template" => open_shadow_root(tag)?,
                _ => {}
            }
            if depth < DEEPEST { tidy_inner_markup(tag, embedded, depth + 1) } else { Ok(()) }
        }))
}

fn tidy_inner_markup(tag: &mut Element, embedded: &Embedded, depth: usize) -> HandlerResult {
    let tidied = |value: String| {
        rewrite_str(
            &htmlize::unescape_attribute(value),
            settings(embedded, depth).with_strict(false),
        )
        .map_err(Error::of_parser)
    };
    if let Some(page) = tag.get_attribute("srcdoc") {
        // The parser escapes the quotes.
        tag.set_attribute("srcdoc", &tidied(page)?.replace('&', "&amp;"))?;
    }
    if let Some(content) = tag.get_attribute("data-scrapbook-shadowdom") {
        tag.remove_attribute("data-scrapbook-shadowdom");
        let root = format!("<template shadowrootmode=\"open\">{}</template>", tidied(content)?);
        tag.prepend(&root, ContentType::Html);
    }
    Ok(())
}

/// Before browsers had `shadowrootmode`, each saver had a mark of its own and a script to act on it.
fn open_shadow_root(template: &mut Element) -> HandlerResult {
    if ["shadowroot", "data-savepage-shadowroot"].iter().any(|mark| template.has_attribute(mark)) {
        template.set_attribute("shadowrootmode", "open")?;
    }
    Ok(())
}

/// `--sf-img-7: url("cid:…")`, where a comment may stand before the address.
fn variables(css: &str) -> impl Iterator<Item = (String, String)> {
    css.split(VARIABLE).skip(1).filter_map(|text| {
        let (number, value) = text.split_once(':')?;
        let (_, rest) = value.split_once("url(")?;
        let end = rest.chars().next().filter(|quote| "\"'".contains(*quote)).unwrap_or(')');
        let (address, _) = rest.strip_prefix(end).unwrap_or(rest).split_once(end)?;
        number
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| (number.to_owned(), address.to_owned()))
    })
}

/// SingleFile gives a picture that repeats a blank drawing of its size as the source, and the real one as
/// the background.
fn restore_picture(image: &mut Element, pictures: &Pictures) -> HandlerResult {
    let [style, source] =
        ["style", "src"].map(|name| image.get_attribute(name).unwrap_or_default());
    let Some((before, rest)) = style.split_once(&format!("var({VARIABLE}")) else { return Ok(()) };
    let Some((number, after)) = rest.split_once(')') else { return Ok(()) };
    let Some(address) = pictures.get(number) else { return Ok(()) };
    if !source.contains("fill-opacity") {
        return Ok(());
    }
    image.set_attribute("src", &address.replace('&', "&amp;"))?;
    image.set_attribute("style", &format!("{before}none{after}"))?;
    if image.has_attribute("width") || image.has_attribute("height") {
        return Ok(());
    }
    let blank = htmlize::unescape_attribute(source);
    for side in ["width", "height"] {
        if let Some(length) =
            blank.split(&format!(" {side}=\"")).nth(1).and_then(|rest| rest.split('"').next())
        {
            image.set_attribute(side, length)?;
        }
    }
    Ok(())
}
