//! Sorts the parts of a message into its text, its attachments and the messages attached to it.

use crate::Result;
use crate::archive::{Category, Contents, Format};
use crate::mime::Headers;

const FIELDS: [&str; 6] = ["From", "To", "Cc", "Bcc", "Date", "Subject"];

#[derive(Default)]
pub struct Message {
    pub fields: Vec<(&'static str, String)>,
    pub body: Option<usize>,
    /// Some programs cut the text at each attachment, and lists add a footer.
    pub further_texts: Vec<usize>,
    pub attachments: Vec<usize>,
    pub attached_messages: Vec<Message>,
}

impl Message {
    pub fn outermost(contents: &Contents) -> Result<Self> {
        let (root, format) = (contents.root, contents.format(contents.root));
        let is_text =
            format.is_page() || (format == Format::TEXT && !contents.mime_part(root).is_attachment);
        Self::read(contents, 0, contents.message.envelope.as_ref(), is_text.then_some(root))
    }

    fn attached(contents: &Contents, group: usize) -> Result<Self> {
        let message = &contents.message;
        let inner = message.groups.get(group + 1).filter(|inner| inner.parent == Some(group));
        let only_part = contents.mime_part(message.groups[group].parts.start);
        let span = inner.map_or(&only_part.header_span, |inner| &inner.header_span);
        let headers = Headers::read(&message.source, span, &contents.limits)?;
        Self::read(contents, group, Some(&headers), contents.body_of_group(group))
    }

    fn read(
        contents: &Contents,
        group: usize,
        headers: Option<&Headers>,
        body: Option<usize>,
    ) -> Result<Self> {
        let field = |name| Some((name, contents.header_text(&headers?.get(name)?)));
        let fields = FIELDS.into_iter().filter_map(field).collect();
        let mut message = Self { fields, body, ..Self::default() };
        let groups = &contents.message.groups;
        let mut part = groups[group].parts.start;
        while part < groups[group].parts.end {
            let around =
                std::iter::successors(Some(contents.mime_part(part).group), |g| groups[*g].parent);
            let is_other_message = |inner: &usize| {
                groups[*inner].is_message
                    && !body.is_some_and(|body| groups[*inner].parts.contains(&body))
            };
            if let Some(inner) =
                around.take_while(|inner| *inner != group).filter(is_other_message).last()
            {
                message.attached_messages.push(Self::attached(contents, inner)?);
                part = groups[inner].parts.end;
            } else {
                message.sort(contents, part)?;
                part += 1;
            }
        }
        Ok(message)
    }

    fn sort(&mut self, contents: &Contents, part: usize) -> Result<()> {
        let (own, format) = (contents.mime_part(part), contents.format(part));
        let group = &contents.message.groups[own.group];
        let is_related = group.is_scope && !group.is_message && group.parent.is_some();
        let is_text = (format.is_page() || format == Format::TEXT) && own.name.is_none();
        let is_resource =
            matches!(format.category, Category::Image | Category::Style | Category::Font);
        // Another form of the body, or something that the body uses.
        let serves_body =
            (is_text && group.is_alternative) || ((is_text || is_resource) && is_related);
        if Some(part) == self.body || (serves_body && !own.is_attachment) {
            return Ok(());
        }
        if own.is_attachment || !is_text {
            self.attachments.push(part);
        } else if !contents.is_blank(part)? {
            self.further_texts.push(part);
        }
        Ok(())
    }
}
