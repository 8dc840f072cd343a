//! What becomes of a resource reference: an address, a part that is copied into the text, or a
//! `data:` URL that is rewritten in its turn.

use std::cell::RefCell;
use std::sync::PoisonError;

use super::collect::to_bytes;
use super::context::Context;
use super::policy::{Placement, Usage};
use super::rewriter::{InlinedSheet, data_url_start};
use crate::Result;
use crate::archive::{Format, Syntax};
use crate::markup::xml::Fault;
use crate::resolve::{address, data_url_format, data_url_text};

impl Context<'_> {
    /// What to write for a resource reference other than a frame; `None` if it must load nothing.
    pub fn resource(&self, reference: &str, usage: Usage) -> Result<Option<String>> {
        let reference = address::clean(reference);
        let is_style = usage == Usage::Style;
        if reference.is_empty() || reference.starts_with('#') {
            return Ok((!is_style).then(|| reference.into()));
        }
        if address::strip_prefix(&reference, "data:").is_some() {
            return self.embedded_resource(&reference, usage);
        }
        let Some((part, fragment)) = self.find_part(&reference, usage) else { return Ok(None) };
        let format = self.rewriter.contents.format(part);
        // A browser may read any file as CSS, and only CSS has been rewritten as such.
        if is_style && format.syntax != Syntax::Css {
            return Ok(None);
        }
        // Chrome makes `url(#gradient)` absolute.
        if !is_style && (format.is_page() || part == self.part()) {
            return Ok(Some(fragment).filter(|fragment| !fragment.is_empty()));
        }
        let url = match self.place(part, usage) {
            Placement::Url(url) => Some(url),
            Placement::Inline => self.inline_url(part, false)?,
            Placement::Omitted => None,
        };
        Ok(url.map(|url| url + &fragment))
    }

    /// The rewritten part; `None` if it holds the document that asks for it.
    pub fn inline_bytes(&self, part: usize, is_link: bool) -> Result<Option<Vec<u8>>> {
        self.within(part, |inner| {
            inner.is_behind_link |= is_link;
            inner.is_in_data_url = true;
            to_bytes(|out| inner.nested.part(inner, out))
        })
    }

    /// Runs `produce` in the context of `part`, and counts its result against the limit.
    pub fn within(
        &self,
        part: usize,
        produce: impl FnOnce(&mut Context) -> Result<Vec<u8>>,
    ) -> Result<Option<Vec<u8>>> {
        let findings = RefCell::default();
        let Some(mut inner) = self.enter(part, &findings)? else { return Ok(None) };
        let bytes = produce(&mut inner)?;
        self.findings.borrow_mut().warnings.append(&mut findings.borrow_mut().warnings);
        self.rewriter.count_inlined(part, self.rewriter.deferred.final_len(&bytes))?;
        Ok(Some(bytes))
    }

    pub fn inline_url(&self, part: usize, is_link: bool) -> Result<Option<String>> {
        let rewriter = self.rewriter;
        let format = rewriter.contents.format(part);
        if matches!(format.syntax, Syntax::Binary | Syntax::PlainText) {
            let size = rewriter.contents.estimated_size(part);
            rewriter.count_inlined(part, size)?;
            return Ok(Some(data_url_start(format) + &rewriter.deferred.part(part, size)));
        }
        if format.syntax == Syntax::Css && !is_link {
            return self.inline_sheet(part);
        }
        Ok(self.inline_bytes(part, is_link)?.map(|bytes| rewriter.data_url(format, bytes)))
    }

    fn inline_sheet(&self, part: usize) -> Result<Option<String>> {
        let (rewriter, usage) = (self.rewriter, self.use_of_sheet(part));
        let sheets = || rewriter.inlined_sheets.lock().unwrap_or_else(PoisonError::into_inner);
        let known = sheets().get(&usage).cloned();
        if let Some(Some(InlinedSheet { url, len })) = known {
            return rewriter.count_inlined(part, len).map(|()| Some(url));
        }
        let Some(bytes) = self.inline_bytes(part, false)? else { return Ok(None) };
        let len = rewriter.deferred.final_len(&bytes);
        let url = rewriter.data_url(Format::CSS, bytes);
        sheets().insert(usage, known.is_some().then(|| InlinedSheet { url: url.clone(), len }));
        Ok(Some(url))
    }

    /// CSS and SVG in a `data:` URL can name other files like any other, so they are rewritten too.
    pub fn embedded_resource(&self, url: &str, usage: Usage) -> Result<Option<String>> {
        let Some(declared) = data_url_format(url) else { return Ok(None) };
        let format = match declared {
            _ if usage == Usage::Style => Format::CSS,
            Some(Format::SVG) => Format::SVG,
            Some(format) if format.is_page() || format == Format::XML => return Ok(None),
            // No browser takes any other type for markup.
            _ => return Ok(Some(url.to_owned())),
        };
        let (Some(text), Some(mut inner)) = (data_url_text(url), self.embedded()?) else {
            return Ok(None);
        };
        inner.is_in_data_url = true;
        let rewritten = to_bytes(|out| {
            if format == Format::CSS {
                return inner.nested.sheet(&inner, &text, out);
            }
            // A malformed one was written so by its site, and says nothing about the archive.
            if let Some(fault @ Fault::TooMuchGrowth) = inner.nested.xml(&inner, &text, out)? {
                self.findings.borrow_mut().warnings.push(fault.warning(self.part()));
            }
            Ok(())
        })?;
        let is_name = |c: char| c.is_alphanumeric() || "#-_.:".contains(c);
        let fragment = url.find('#').map(|at| &url[at..]).filter(|id| id.chars().all(is_name));
        Ok(Some(self.rewriter.data_url(format, rewritten) + fragment.unwrap_or_default()))
    }
}
