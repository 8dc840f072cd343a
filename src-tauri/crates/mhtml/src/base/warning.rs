//! Repairs, guesses and losses, reported beside a result.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

/// In characters. A detail may be text from the archive.
const LONGEST_DETAIL: usize = 100;

/// One repair, guess or loss.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Warning {
    /// The index of the part concerned, or `None` for the archive's envelope.
    pub part: Option<usize>,
    /// What happened.
    pub kind: WarningKind,
    /// The same as a sentence. It may quote the archive, so escape it before showing it.
    pub message: String,
    /// [`WarningKind::is_damage`], for readers of the JSON form.
    pub damage: bool,
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WarningKind {
    /// The body starts with no blank line after the headers.
    MissingBlankLine,
    /// A header goes on in a line that is not indented.
    BrokenHeader,
    /// The boundary is not declared, or is not the one in use.
    BoundaryGuessed,
    /// A multipart holds no boundary, and was read as one part.
    BoundaryMissing,
    /// There is no closing boundary, so the part may be cut short.
    Truncated,
    /// `start=` names no part.
    StartNotFound,
    /// The transfer encoding is unknown, so the bytes were taken as they are.
    UnknownTransferEncoding,
    /// Base64 or quoted-printable that breaks its rules.
    BadTransferEncoding,
    /// A charset label that is unknown, or that cannot fit the bytes.
    UnknownCharset,
    /// Nothing says what the charset is.
    CharsetGuessed,
    /// Bytes that are not valid in the charset became U+FFFD.
    UndecodableText,
    /// The bytes are of another type than the one declared.
    TypeCorrected,
    /// SVG or XML that is not well formed was kept up to the fault.
    MalformedXml,
    /// A frame or import that holds itself was left out the second time.
    CycleCut,
    /// The root page has no content.
    EmptyPage,
    /// A part other than the root page is past a limit, and what lies beyond that is left out.
    PastLimit,
    /// The headers come after something else, such as a server's message, which was passed over.
    TextBeforeHeaders,
    /// Something that is no archive follows the closing boundary, and was passed over.
    DataAfterEnd,
    /// Another archive follows the closing boundary. Its parts are listed, but not opened on.
    SecondArchive,
    /// A picture, shape or object that cannot be drawn, or not all of it. A placeholder says where.
    NotDrawn,
    /// The main content of a page was asked for and cannot be told from the rest, so all is kept.
    NoArticle,
    /// The page hides nearly all of its text, which is left out unless all content is asked for.
    MostlyHidden,
    /// The style sheets ask for too much work, so from there on they hide nothing.
    StylesIgnored,
    /// A cell holds more text than a workbook allows, or lies outside the largest sheet.
    CellCut,
    /// The merged cells of a workbook cover too many places, so some are left unmerged.
    NotMerged,
    /// The ZIP file holds other files beside its archive, which are not shown.
    OtherFiles,
    /// A saved frame of a Safari archive fits no frame of its page, and is shown below that page.
    FrameMoved,
    /// A page's own layout would lose text on paper, so the PDF has Reader's.
    LayoutReplaced,
    /// The page shows nothing, so the result has what it holds unseen, as Reader does.
    NothingShown,
    /// A picture is damaged or of a kind that a book cannot hold, so the book has only its alternative text.
    PictureLeftOut,
    /// Even in Reader's layout, some lines or pictures of a PDF are cut off or lie over others.
    CutOnPaper,
    /// A page names a folder that was saved with it, and that is not there, is a link, or belongs to another page.
    FolderMissing,
    /// A page's folder has files that the page does not lead to. They are not read.
    UnusedFiles,
    /// One of the files with an archive's notes cannot be read, so its notes are left out.
    NotesUnread,
    /// A text or a selector that a clean copy was to be without is not in the archive.
    NoMatch,
    /// An attachment, a film, a sound or a damaged picture cannot be cleaned, so a clean copy is without it.
    NotCleaned,
    /// Nothing of the page is left in its clean copy.
    EmptyCopy,
    /// A page is too large to tell what it hides, so only its source was searched.
    NotExamined,
}

impl WarningKind {
    /// Whether content may be lost or wrong, as opposed to a label that had to be worked out.
    pub fn is_damage(self) -> bool {
        !matches!(
            self,
            Self::UnknownCharset
                | Self::CharsetGuessed
                | Self::TypeCorrected
                | Self::CycleCut
                | Self::TextBeforeHeaders
                | Self::DataAfterEnd
                | Self::NotDrawn
                | Self::NoArticle
                | Self::MostlyHidden
                | Self::NotMerged
                | Self::OtherFiles
                | Self::FrameMoved
                | Self::LayoutReplaced
                | Self::NothingShown
                | Self::PictureLeftOut
                | Self::CutOnPaper
                | Self::FolderMissing
                | Self::UnusedFiles
                | Self::NoMatch
                | Self::NotCleaned
                | Self::EmptyCopy
                | Self::NotExamined
        )
    }

    fn sentence(self) -> &'static str {
        match self {
            Self::MissingBlankLine => "No blank line follows the headers",
            Self::BrokenHeader => "A header was broken over lines and has been joined",
            Self::BoundaryGuessed => "The line that separates the parts had to be guessed",
            Self::BoundaryMissing => "Nothing separates the parts, so they were read as one",
            Self::Truncated => "The archive ends too early, so its last part may be cut short",
            Self::StartNotFound => "The page named as the first one is not in the archive",
            Self::UnknownTransferEncoding => "An unknown transfer encoding was left undecoded",
            Self::BadTransferEncoding => "Damaged data was decoded as far as it can be read",
            Self::UnknownCharset => "A text encoding that cannot be used was ignored",
            Self::CharsetGuessed => "No text encoding is stated, so one was guessed",
            Self::UndecodableText => "Some characters could not be decoded",
            Self::TypeCorrected => "The content is not of the type that is stated",
            Self::MalformedXml => "Broken SVG or XML was kept up to the fault",
            Self::CycleCut => "A frame or style sheet that includes itself is included only once",
            Self::NotDrawn => "Something in the page cannot be drawn",
            Self::NoArticle => {
                "The main content is not certain, or the page is too large to look for it, so all of it is kept"
            }
            Self::NotMerged => {
                "Merged cells cover too much of the workbook, so some are written as single cells"
            }
            Self::MostlyHidden => {
                "The page hides nearly all of its text, which only `--all` and All Content give"
            }
            Self::StylesIgnored => {
                "The style sheets are too complex to follow, so the text may include what the page hides"
            }
            Self::CellCut => {
                "A cell is too long or too far right for a workbook, so some text is left out"
            }
            Self::OtherFiles => "The ZIP file also holds other files, which are not shown",
            Self::FrameMoved => "A saved frame has no known place, so it is shown below its page",
            Self::LayoutReplaced => {
                "The page’s own layout does not fit on paper, so all of its content has Reader’s"
            }
            Self::NothingShown => "The page shows nothing, so what it hides is given instead",
            Self::PictureLeftOut => {
                "A picture cannot be read, so the book has only its description"
            }
            Self::CutOnPaper => "Some lines or pictures are cut off on the paper",
            Self::FolderMissing => {
                "The page was saved with a folder of pictures and styles, and has none of its own beside it"
            }
            Self::UnusedFiles => {
                "Files in the page’s folder that the page does not use are left out"
            }
            Self::NotesUnread => "Some notes are left out",
            Self::NoMatch => "Nothing matches what was to be removed",
            Self::NotCleaned => "A file that cannot be cleaned is left out",
            Self::EmptyCopy => "Nothing that shows is left, so the clean copy is empty",
            Self::NotExamined => "A page is too large or too complex to tell what it hides",
            Self::EmptyPage => "The saved page is empty",
            Self::PastLimit => "What lies past a limit is left out",
            Self::TextBeforeHeaders => "Something else comes before the archive and was skipped",
            Self::DataAfterEnd => "Something else follows the closing boundary and was skipped",
            Self::SecondArchive => {
                "Another archive follows the closing boundary. Its parts are listed, but its page \
                 is not the one that opens"
            }
        }
    }
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, part: Option<usize>) -> Self {
        Self { part, kind, message: format!("{}.", kind.sentence()), damage: kind.is_damage() }
    }

    pub(crate) fn detailed(
        kind: WarningKind,
        part: impl Into<Option<usize>>,
        detail: impl fmt::Display,
    ) -> Self {
        let detail: String = detail.to_string().chars().take(LONGEST_DETAIL).collect();
        Self { message: format!("{} ({detail}).", kind.sentence()), ..Self::new(kind, part.into()) }
    }

    /// An [`Error::Limit`] that costs only one part.
    pub(crate) fn past_limit(part: usize, refusal: &Error) -> Self {
        let detail = match refusal {
            Error::Limit { limit, value } => {
                format!("{} allows {value} {}", limit.setting(), limit.unit())
            }
            other => other.to_string(),
        };
        Self::detailed(WarningKind::PastLimit, part, detail)
    }
}

impl From<WarningKind> for Warning {
    /// One about the whole archive.
    fn from(kind: WarningKind) -> Self {
        Self::new(kind, None)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.part {
            Some(part) => write!(formatter, "part {part}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}
