//! Tells what kind of file an archive is, and which program wrote it.

use serde::Serialize;

use super::Contents;

/// What a file turned out to be, whatever its extension says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ArchiveKind {
    /// A web archive, of one part or many.
    Mhtml,
    /// An e-mail message.
    Email,
    /// A bare HTML page with no MIME headers.
    Html,
}

/// A part in which Office keeps active content. It is listed and written, and never opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OfficeData {
    /// `editdata.mso`, which can hold macros.
    Macros,
    /// `oledata.mso`, which holds embedded objects.
    EmbeddedObjects,
}

/// A header, a piece of its value in lower case, and the producer that this gives away.
const SIGNATURES: [(&str, &str, &str); 11] = [
    ("from", "saved by blink", "Chrome or Edge (Blink)"),
    ("from", "saved by webkit", "WebKit"),
    ("from", "internet explorer", "Internet Explorer"),
    ("from", "unmht", "Firefox (UnMHT)"),
    ("from", "tencent", "QQ"),
    ("from", "wizmime", "WizNote"),
    ("subject", "exported from confluence", "Confluence"),
    ("x-mssqlrs-producerversion", "", "SQL Server Reporting Services"),
    ("content-type", "_nextpart_smp_", "Steps Recorder"),
    ("content-type", "analyzer_report", "DebugDiag"),
    ("content-type", "=_qute-", "qutebrowser"),
];

impl Contents {
    pub fn envelope_text(&self, name: &str) -> Option<String> {
        let value = self.message.envelope.as_ref()?.get(name)?;
        Some(self.header_text(&value)).filter(|text| !text.is_empty())
    }

    pub fn kind(&self) -> ArchiveKind {
        let has = |name| self.envelope_text(name).is_some();
        let says =
            |name, text| self.envelope_text(name).is_some_and(|v| v.to_lowercase().contains(text));
        let is_addressed = has("to") || has("received") || has("cc");
        let is_mail_shaped = says("content-type", "multipart/mixed")
            || (says("content-type", "multipart/alternative") && !says("content-type", "related"))
            || says("from", "@");
        match self.message.envelope {
            None => ArchiveKind::Html,
            Some(_) if is_addressed => ArchiveKind::Email,
            Some(_)
                if is_mail_shaped
                    && self.leaf(self.root).location.is_none()
                    && self.signature().is_none() =>
            {
                ArchiveKind::Email
            }
            Some(_) => ArchiveKind::Mhtml,
        }
    }

    /// `generator` is the root page's. It names the saving program only where no browser saved
    /// the page: otherwise it names the site's own software.
    pub fn producer(&self, generator: Option<String>) -> Option<String> {
        let header = |name| self.envelope_text(name);
        let saved_by = || {
            Some(
                header("from")?.trim_matches(['<', '>', '"']).strip_prefix("Saved by ")?.to_owned(),
            )
        };
        self.signature()
            .map(str::to_owned)
            .or_else(|| {
                header("x-maf")
                    .or_else(|| header("x-maf-information"))
                    .map(|_| "Firefox (MAF)".to_owned())
            })
            .or_else(|| header("x-mailer").or_else(|| header("user-agent")))
            .or_else(saved_by)
            .or(generator)
            .or_else(|| header("x-mimeole"))
    }

    fn signature(&self) -> Option<&'static str> {
        let matches = |(name, piece, _): &&(&str, &str, &str)| {
            self.envelope_text(name).is_some_and(|value| value.to_lowercase().contains(piece))
        };
        SIGNATURES.iter().find(matches).map(|(.., producer)| *producer)
    }

    pub fn office_data(&self, part: usize) -> Option<OfficeData> {
        let location = self.address(&self.leaf(part).location)?.to_ascii_lowercase();
        match location.rsplit(['/', '\\']).next()? {
            "editdata.mso" => Some(OfficeData::Macros),
            "oledata.mso" => Some(OfficeData::EmbeddedObjects),
            _ => None,
        }
    }
}
