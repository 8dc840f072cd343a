//! The types that parts are written as. An extension comes from this table and nowhere else, so
//! no part gets one that a double-click would execute.

use serde::{Deserialize, Serialize};

/// The broad type of a part, for stats and filters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Category {
    /// HTML and XHTML.
    Page,
    /// CSS.
    Style,
    /// Pictures, SVG included.
    Image,
    /// Web fonts.
    Font,
    /// Sound and video.
    Media,
    /// Scripts, which are kept as text and never run.
    Script,
    /// Plain text, XML and other text.
    Text,
    /// Everything else.
    Other,
}

impl Category {
    /// The name used in JSON, such as `image`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Page => "page",
            Self::Style => "style",
            Self::Image => "image",
            Self::Font => "font",
            Self::Media => "media",
            Self::Script => "script",
            Self::Text => "text",
            Self::Other => "other",
        }
    }
}

/// How a part has to be read and rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Html,
    Xhtml,
    Css,
    Xml,
    PlainText,
    Binary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub media_type: &'static str,
    pub extension: &'static str,
    pub category: Category,
    pub syntax: Syntax,
}

const fn text(
    media_type: &'static str,
    extension: &'static str,
    category: Category,
    syntax: Syntax,
) -> Format {
    Format { media_type, extension, category, syntax }
}

const fn binary(media_type: &'static str, extension: &'static str, category: Category) -> Format {
    Format { media_type, extension, category, syntax: Syntax::Binary }
}

use Category::{Font, Image, Media, Other};

const BINARY: &[Format] = &[
    binary("image/png", "png", Image),
    binary("image/jpeg", "jpg", Image),
    binary("image/gif", "gif", Image),
    binary("image/webp", "webp", Image),
    binary("image/avif", "avif", Image),
    binary("image/jxl", "jxl", Image),
    binary("image/heif", "heif", Image),
    binary("image/jp2", "jp2", Image),
    binary("image/bmp", "bmp", Image),
    binary("image/x-icon", "ico", Image),
    binary("image/tiff", "tif", Image),
    binary("image/x-wmf", "wmf", Image),
    binary("image/x-emf", "emf", Image),
    binary("image/x-wmz", "wmz", Image),
    binary("image/x-emz", "emz", Image),
    binary("image/x-pcz", "pcz", Image),
    binary("font/woff2", "woff2", Font),
    binary("font/woff", "woff", Font),
    binary("font/ttf", "ttf", Font),
    binary("font/otf", "otf", Font),
    binary("application/vnd.ms-fontobject", "eot", Font),
    binary("video/mp4", "mp4", Media),
    binary("video/x-m4v", "m4v", Media),
    binary("video/webm", "webm", Media),
    binary("video/x-matroska", "mkv", Media),
    binary("video/quicktime", "mov", Media),
    binary("video/x-msvideo", "avi", Media),
    binary("audio/mpeg", "mp3", Media),
    binary("audio/mp4", "m4a", Media),
    binary("audio/ogg", "ogg", Media),
    binary("audio/opus", "opus", Media),
    binary("audio/flac", "flac", Media),
    binary("audio/wav", "wav", Media),
    binary("application/pdf", "pdf", Other),
    binary("application/vnd.ms-officetheme", "thmx", Other),
    binary("application/x-mso", "mso", Other),
    binary("application/zip", "zip", Other),
    binary("application/gzip", "gz", Other),
    binary("application/x-7z-compressed", "7z", Other),
    binary("application/vnd.rar", "rar", Other),
    binary("application/rtf", "rtf", Other),
    binary("application/epub+zip", "epub", Other),
    binary("application/vnd.oasis.opendocument.text", "odt", Other),
    binary("application/vnd.oasis.opendocument.spreadsheet", "ods", Other),
    binary("application/vnd.oasis.opendocument.presentation", "odp", Other),
    binary("application/msword", "doc", Other),
    binary("application/vnd.ms-excel", "xls", Other),
    binary("application/vnd.ms-powerpoint", "ppt", Other),
    binary(
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        "docx",
        Other,
    ),
    binary("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsx", Other),
    binary(
        "application/vnd.openxmlformats-officedocument.presentationml.presentation",
        "pptx",
        Other,
    ),
];

const PLAIN_TEXT: &[Format] = &[
    text("application/json", "json", Category::Text, Syntax::PlainText),
    text("text/calendar", "ics", Category::Text, Syntax::PlainText),
    text("text/csv", "csv", Category::Text, Syntax::PlainText),
    text("text/vtt", "vtt", Category::Text, Syntax::PlainText),
];

impl Format {
    pub const HTML: Self = text("text/html", "html", Category::Page, Syntax::Html);
    /// Written out as HTML, where the CSP meta is sure to hold.
    pub const XHTML: Self = text("application/xhtml+xml", "html", Category::Page, Syntax::Xhtml);
    pub const CSS: Self = text("text/css", "css", Category::Style, Syntax::Css);
    pub const SVG: Self = text("image/svg+xml", "svg", Image, Syntax::Xml);
    pub const XML: Self = text("text/xml", "xml", Category::Text, Syntax::Xml);
    /// Windows runs a `.js` file when it is double-clicked.
    pub const SCRIPT: Self = text("text/javascript", "js.txt", Category::Script, Syntax::PlainText);
    pub const TEXT: Self = text("text/plain", "txt", Category::Text, Syntax::PlainText);
    pub const UNKNOWN: Self = binary("application/octet-stream", "bin", Other);

    pub fn binary_by_extension(extension: &str) -> Option<Self> {
        BINARY.iter().find(|format| format.extension == extension).copied()
    }

    /// The format that a `Content-Type` names, under any of its usual spellings.
    pub fn declared(media_type: &str) -> Option<Self> {
        let subtype = media_type.split_once('/')?.1;
        match subtype {
            "html" => Some(Self::HTML),
            "xhtml+xml" => Some(Self::XHTML),
            "css" => Some(Self::CSS),
            "svg+xml" => Some(Self::SVG),
            "plain" => Some(Self::TEXT),
            "jpg" | "pjpeg" => Self::binary_by_extension("jpg"),
            "wmf" | "emf" => Self::binary_by_extension(subtype),
            _ if subtype == "xml" || subtype.ends_with("+xml") => Some(Self::XML),
            _ if subtype.ends_with("script") && subtype != "postscript" => Some(Self::SCRIPT),
            _ => BINARY.iter().chain(PLAIN_TEXT).find(|one| one.media_type == media_type).copied(),
        }
    }

    pub fn is_page(self) -> bool {
        self.category == Category::Page
    }

    pub fn is_text(self) -> bool {
        self.syntax != Syntax::Binary
    }

    /// Whether a browser shows the format in a frame, rather than downloading it or handing it
    /// to a plug-in with scripts of its own.
    pub fn is_viewable(self) -> bool {
        const PICTURES: [&str; 8] = ["png", "jpg", "gif", "webp", "avif", "bmp", "ico", "svg"];
        self.is_page() || self.extension.ends_with("txt") || PICTURES.contains(&self.extension)
    }

    /// Whether `declared_type` claims another kind of thing. Octet-stream claims nothing.
    pub fn contradicts(self, declared_type: &str) -> bool {
        Self::declared(declared_type).is_some_and(|declared| declared.category != self.category)
    }
}
