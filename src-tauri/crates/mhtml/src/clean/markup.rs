//! Writes the markup of one page or one SVG file of a clean copy. It still has to pass the rewriter.

use super::attributes::Attributes;
use super::blank::blank_for;
use super::chosen::CHOSEN;
use super::draft::Kind;
use super::language::is_plain;
use super::options::BOX_MARK;
use super::origin::Origin;
use super::words::BAR;
use crate::Result;
use crate::base::text::escape;
use crate::markup::{Attribute, NodeRef, Tag, is_void};
use crate::producer::Review;
use crate::reading::conventions::{CLOSED_PANEL, EDIT_NOTICE};
use crate::reading::sight::Sight;
use crate::rewrite::for_style_element;

/// The `meta` elements that change how a page looks.
const METAS: [&str; 2] = ["viewport", "color-scheme"];
const ALMOST_STANDARD: &str =
    "<!DOCTYPE html PUBLIC \"-//W3C//DTD XHTML 1.0 Transitional//EN\" \"\">";

pub struct Writer<'a> {
    pub attributes: Attributes<'a>,
    pub origin: &'a Origin,
    pub marks_boxes: bool,
}

impl Writer<'_> {
    pub fn write(&self) -> Result<String> {
        let (draft, mut out) = (self.attributes.draft, String::new());
        if draft.kind == Kind::Svg {
            let root = draft.nodes().find(|node| node.kind() == "svg");
            return root.map_or(Ok(()), |root| self.element(root, false, &mut out)).map(|()| out);
        }
        let html = draft.tree.node(1);
        out += doctype_for(&draft.written.doctype);
        self.tag(html, false)?.write_start(false, &mut out);
        self.head(html, &mut out)?;
        for body in html.elements().filter(|child| child.kind() == "body") {
            let has_frames = body.elements().any(|child| child.kind() == "frameset");
            if !has_frames {
                self.tag(body, false)?.write_start(false, &mut out);
            }
            self.children(body, false, &mut out)?;
        }
        if draft.kind == Kind::Root {
            out += &self.origin.notice();
        }
        Ok(out)
    }

    fn head(&self, html: NodeRef, out: &mut String) -> Result<()> {
        let (draft, css) = (self.attributes.draft, self.attributes.css);
        *out += "<head><meta charset=\"utf-8\">";
        let before_body = || {
            html.children()
                .take_while(|child| child.kind() != "body")
                .flat_map(NodeRef::descendants)
        };
        let is_removed =
            |node: NodeRef| matches!(node.kind(), "head" | "title") && node.has(CHOSEN);
        let title = match draft.kind {
            _ if html.has(CHOSEN) || before_body().any(is_removed) => String::new(),
            Kind::Root => self.origin.title.clone(),
            Kind::Linked => {
                let own = before_body().find(|node| node.kind() == "title").map(NodeRef::raw_text);
                css.values.words.out_of(&own.unwrap_or_default()).into()
            }
            Kind::Framed | Kind::Svg => String::new(),
        };
        if !title.is_empty() {
            out.extend(["<title>", &escape(&title), "</title>"]);
        }
        if draft.kind == Kind::Root {
            *out += &self.origin.meta_elements();
        }
        for node in before_body() {
            if let (Some(name), Some(content)) = (node.get("name"), node.get("content"))
                && METAS.contains(&name)
                && is_plain(content)
            {
                *out += &format!("<meta name=\"{name}\" content=\"{}\">", escape(content));
            } else if css.has_sheet(node) {
                self.sheet(node, out)?;
            }
        }
        *out += "</head>";
        Ok(())
    }

    fn children(&self, parent: NodeRef, is_in_formula: bool, out: &mut String) -> Result<()> {
        let draft = self.attributes.draft;
        for child in parent.children() {
            match (child.as_text(), draft.sight(child)) {
                (None, _) => self.element(child, is_in_formula, out)?,
                (Some(_), Sight::Shown) => *out += &escape(draft.text(child)),
                (Some(text), Sight::Blank) if child.text_size() == 0 => *out += text,
                (Some(text), Sight::Blank) => *out += &blank_for(text),
                (Some(_), _) => {}
            }
        }
        Ok(())
    }

    fn element(&self, node: NodeRef, is_in_formula: bool, out: &mut String) -> Result<()> {
        let draft = self.attributes.draft;
        let is_unwritten = matches!(
            node.kind(),
            "style" | "link" | "meta" | "base" | "title" | "script" | EDIT_NOTICE
        );
        if is_unwritten || draft.sight(node) == Sight::Gone {
            return self.sheets_in(node, out);
        }
        if draft.barred.contains(&node.id) {
            // In an element of its own, it does not count among the text of the box around it.
            out.extend(["<span>", BAR, "</span>"]);
            return Ok(());
        }
        let is_in_formula = is_in_formula || draft.facts.formulas.contains_key(&node.id);
        let tag = self.tag(node, is_in_formula)?;
        if draft.kind == Kind::Svg {
            tag.write_xml_start(out);
        } else {
            tag.write_start(false, out);
        }
        self.children(node, is_in_formula, out)?;
        if draft.kind == Kind::Svg || !is_void(node.kind()) {
            tag.write_end(out);
        }
        Ok(())
    }

    fn tag(&self, node: NodeRef, is_in_formula: bool) -> Result<Tag> {
        let (draft, sight) = (self.attributes.draft, self.attributes.draft.sight(node));
        // A tracked insertion is taken to be accepted.
        let is_insertion = Review::of(node) == Some(Review::Inserted);
        let name = match draft.written_name(node) {
            _ if is_insertion => "span".to_owned(),
            name if draft.kind == Kind::Svg && name.contains(':') => node.kind().to_owned(),
            name => self.attributes.naming.element(name, is_in_formula),
        };
        let attributes =
            if is_insertion { Vec::new() } else { self.attributes.of(node, is_in_formula)? };
        let mut tag = Tag::new(name, node.kind().to_owned(), attributes.into_iter());
        if sight == Sight::Boxless {
            tag.set("style", "display:none!important");
        } else if draft.gaps.contains(&node.id) {
            tag.set(
                "style",
                format!("{}visibility:hidden!important", tag.get("style").unwrap_or_default()),
            );
        } else if self.marks_boxes
            && sight == Sight::Shown
            && node.is_element()
            && draft.kind != Kind::Svg
        {
            tag.attributes.push(Attribute::new(BOX_MARK, draft.name_of_box(node)));
        }
        if sight == Sight::Shown && draft.facts.closed.contains(&node.id) {
            tag.set(CLOSED_PANEL, "");
        }
        if draft.kind == Kind::Svg && node.kind() == "svg" {
            tag.set("xmlns", "http://www.w3.org/2000/svg");
        }
        Ok(tag)
    }

    /// A sheet holds for the whole page, also if the box that it stands in is left out.
    fn sheets_in(&self, node: NodeRef, out: &mut String) -> Result<()> {
        let mut sheets = node.descendants().filter(|one| self.attributes.css.has_sheet(*one));
        sheets.try_for_each(|sheet| self.sheet(sheet, out))
    }

    fn sheet(&self, node: NodeRef, out: &mut String) -> Result<()> {
        let css = self.attributes.css;
        let media =
            node.get("media").map(|media| css.values.written("media", media, false)).transpose()?;
        let media = media.map(|media| format!(" media=\"{}\"", escape(&media))).unwrap_or_default();
        if node.kind() == "link" {
            let address = css.address_of(node)?;
            out.extend(address.map(|address| {
                format!("<link rel=\"stylesheet\" href=\"{}\"{media}/>", escape(&address))
            }));
            return Ok(());
        }
        let text = css.text_of(node)?;
        let is_xml = self.attributes.draft.kind == Kind::Svg;
        let text = if is_xml { escape(&text) } else { for_style_element(&text) };
        out.extend(["<style", &media, ">", &text, "</style>"]);
        Ok(())
    }
}

/// One that gives a browser the same mode. <https://html.spec.whatwg.org/#the-initial-insertion-mode>
fn doctype_for(own: &str) -> &'static str {
    let own = own.to_ascii_lowercase();
    let is_loose = own.contains("transitional") || own.contains("frameset");
    let has_address = own.matches('"').count() > 2;
    if is_loose && (own.contains("xhtml 1.0") || (own.contains("html 4.01") && has_address)) {
        ALMOST_STANDARD
    } else if !own.starts_with("<!doctype html")
        || is_loose
        || own.contains("html 3")
        || own.contains("ietf")
    {
        ""
    } else {
        "<!DOCTYPE html>"
    }
}
