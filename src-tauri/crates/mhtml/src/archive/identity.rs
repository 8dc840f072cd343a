//! Tells what kind of file an archive is, and which program wrote it.

use serde::Serialize;

use super::Contents;
use crate::unwrap::kind::{
    CONVERTED_FROM, INTERNET_EXPLORER, Kind, MHTML_VIEWER, MONOLITH, SAVED_BY,
};
use crate::{Result, WarningKind, mime};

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
    /// Safari's `.webarchive`, which is read as the MHTML that is made of it.
    Safari,
    /// A page with all that it uses in one file, from SingleFile, monolith or Save Page WE.
    SinglePage,
    /// A page with a folder beside it, which browsers call "Webpage, Complete".
    CompletePage,
    /// Mozilla's archive format, a ZIP file with one or more pages.
    Maff,
    /// A page of ScrapBook or WebScrapBook: a folder, an HTZ file or a single file.
    #[serde(rename = "scrapbook")]
    ScrapBook,
}

/// A program that saves its own documents as web archives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Application {
    /// Microsoft Word.
    Word,
    /// Microsoft Excel.
    Excel,
    /// Microsoft PowerPoint.
    PowerPoint,
    /// Microsoft Publisher.
    Publisher,
    /// Microsoft OneNote.
    OneNote,
    /// Atlassian Confluence.
    Confluence,
    /// The Steps Recorder of Windows.
    StepsRecorder,
}

/// What Office's programs call themselves, after "Microsoft".
const OFFICE: [(&str, Application); 5] = [
    ("Word", Application::Word),
    ("Excel", Application::Excel),
    ("PowerPoint", Application::PowerPoint),
    ("Publisher", Application::Publisher),
    ("OneNote", Application::OneNote),
];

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

/// Who wrote the envelope, as far as that changes how the pages are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saver {
    Blink,
    /// Another program that saves a page as it was after its scripts had run.
    Snapshot,
    /// This program.
    Export,
    OtherBrowser,
    StepsRecorder,
    /// Office leaves no mark in the envelope, so this includes it.
    Other,
}

/// A header, a piece of its value in lower case, and the program that this gives away.
type Signature = (&'static str, &'static str, &'static str, Saver);

const CONFLUENCE: Signature = ("subject", "exported from confluence", "Confluence", Saver::Other);
const SIGNATURES: [Signature; 13] = [
    ("x-converted-from", "safari web archive", "Safari", Saver::Snapshot),
    (SAVED_BY, "mhtml viewer", MHTML_VIEWER, Saver::Export),
    ("from", "saved by blink", "Chrome or Edge (Blink)", Saver::Blink),
    ("from", "saved by webkit", "WebKit", Saver::Blink),
    ("from", "internet explorer", "Internet Explorer", Saver::OtherBrowser),
    ("from", "unmht", "Firefox (UnMHT)", Saver::OtherBrowser),
    ("from", "tencent", "QQ", Saver::Other),
    ("from", "wizmime", "WizNote", Saver::Other),
    CONFLUENCE,
    ("x-mssqlrs-producerversion", "", "SQL Server Reporting Services", Saver::Other),
    ("content-type", "_nextpart_smp_", "Steps Recorder", Saver::StepsRecorder),
    ("content-type", "analyzer_report", "DebugDiag", Saver::Other),
    ("content-type", "=_qute-", "qutebrowser", Saver::OtherBrowser),
];

impl Contents {
    pub fn envelope_text(&self, name: &str) -> Option<String> {
        let value = self.message.envelope.as_ref()?.get(name)?;
        Some(self.header_text(&value)).filter(|text| !text.is_empty())
    }

    fn converted_from(&self) -> Option<Kind> {
        Kind::named(&self.envelope_text(CONVERTED_FROM)?)
    }

    /// Whether the message is of our making, from a save that is neither MHTML nor Safari's.
    fn is_other_save(&self) -> bool {
        self.converted_from().is_some_and(|kind| kind != Kind::Safari)
    }

    pub fn kind(&self) -> ArchiveKind {
        let has = |name| self.envelope_text(name).is_some();
        let says =
            |name, text| self.envelope_text(name).is_some_and(|v| v.to_lowercase().contains(text));
        let is_addressed = has("to") || has("received") || has("cc");
        let is_mail_shaped = says("content-type", "multipart/mixed")
            || (says("content-type", "multipart/alternative") && !says("content-type", "related"))
            || says("from", "@");
        if let Some(kind) = self.converted_from() {
            return match kind {
                Kind::Safari => ArchiveKind::Safari,
                Kind::SinglePage => ArchiveKind::SinglePage,
                Kind::CompletePage => ArchiveKind::CompletePage,
                Kind::Maff => ArchiveKind::Maff,
                Kind::ScrapBook => ArchiveKind::ScrapBook,
            };
        }
        match self.message.envelope {
            None => ArchiveKind::Html,
            Some(_) if is_addressed => ArchiveKind::Email,
            Some(_)
                if is_mail_shaped
                    && self.mime_part(self.root).location.is_none()
                    && self.signature().is_none() =>
            {
                ArchiveKind::Email
            }
            Some(_) => ArchiveKind::Mhtml,
        }
    }

    /// Whether the file is a message from its first byte, and no text that quotes or resembles one.
    pub fn is_evident(&self) -> bool {
        if self.is_other_save() {
            let names_saver =
                self.envelope_text(SAVED_BY).is_some() || self.envelope_text("date").is_some();
            return names_saver || self.kind() == ArchiveKind::CompletePage;
        }
        let message = &self.message;
        let is_doubtful = |kind| match kind {
            // A download that has kept the server's answer is still what was downloaded.
            WarningKind::TextBeforeHeaders => {
                !message.source.head(&(0..message.source.len()), 5).is_ok_and(|it| it == b"HTTP/")
            }
            other => other == WarningKind::BoundaryMissing,
        };
        let has_parts = message.groups.len() > 1 && self.has_root_page();
        message.envelope.as_ref().is_some_and(|headers| has_parts || mime::is_evident(headers))
            && !message.warnings.iter().any(|warning| is_doubtful(warning.kind))
    }

    /// `generator` is the root page's. It names the saving program only where no browser saved
    /// the page: otherwise it names the site's own software.
    pub fn producer(&self, generator: Option<String>) -> Option<String> {
        let header = |name| self.envelope_text(name);
        if self.is_other_save() {
            return header(SAVED_BY);
        }
        let saved_by = || {
            Some(
                header("from")?.trim_matches(['<', '>', '"']).strip_prefix("Saved by ")?.to_owned(),
            )
        };
        self.signature()
            .map(|(.., name, _)| (*name).to_owned())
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

    /// `generator` is the root page's, and counts as it does for [`producer`](Self::producer).
    pub fn application(&self, generator: Option<String>) -> Option<Application> {
        match self.signature() {
            Some(&CONFLUENCE) => Some(Application::Confluence),
            Some((.., Saver::StepsRecorder)) => Some(Application::StepsRecorder),
            Some(_) => None,
            None => {
                let own_name = self.producer(generator)?;
                let program = own_name.strip_prefix("Microsoft ")?;
                OFFICE.iter().find(|(name, _)| program.starts_with(name)).map(|(_, one)| *one)
            }
        }
    }

    pub fn saver(&self) -> Saver {
        if self.is_other_save() {
            return match self.envelope_text(SAVED_BY).as_deref() {
                // These two save the page's source.
                Some(INTERNET_EXPLORER | MONOLITH) => Saver::OtherBrowser,
                Some(name) if name.starts_with("Microsoft ") => Saver::Other,
                _ => Saver::Snapshot,
            };
        }
        // Internet Explorer translates its `From`, and leaves the name of its MIME library beside it.
        let has = |name| self.envelope_text(name).is_some();
        let is_browser =
            (has("from") && has("x-mimeole")) || has("x-maf") || has("x-maf-information");
        match self.signature() {
            Some((.., saver)) => *saver,
            None if is_browser => Saver::OtherBrowser,
            None => Saver::Other,
        }
    }

    /// The root page's title, else the `Subject`. For an e-mail the `Subject` comes first.
    pub fn title(&self) -> Result<Option<String>> {
        let own = self.page_head(self.root)?.title.filter(|title| !title.is_empty());
        let subject = self.envelope_text("subject");
        Ok(if self.kind() == ArchiveKind::Email { subject.or(own) } else { own.or(subject) })
    }

    fn signature(&self) -> Option<&'static Signature> {
        if self.is_other_save() {
            return None;
        }
        let matches = |(name, piece, ..): &&Signature| {
            self.envelope_text(name).is_some_and(|value| value.to_lowercase().contains(piece))
        };
        SIGNATURES.iter().find(matches)
    }

    pub fn office_data(&self, part: usize) -> Option<OfficeData> {
        let location = self.address(&self.mime_part(part).location)?.to_ascii_lowercase();
        match location.rsplit(['/', '\\']).next()? {
            "editdata.mso" => Some(OfficeData::Macros),
            "oledata.mso" => Some(OfficeData::EmbeddedObjects),
            _ => None,
        }
    }
}
