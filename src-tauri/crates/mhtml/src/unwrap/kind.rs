//! The headers by which a message of our making says what it was made of.

/// It has the name of a [`Kind`].
pub const CONVERTED_FROM: &str = "X-Converted-From";
/// It names the program that saved the page, where the file says so.
pub const SAVED_BY: &str = "X-Saved-By";

pub const INTERNET_EXPLORER: &str = "Internet Explorer";
pub const MHTML_VIEWER: &str = "MHTML Viewer";
pub const MONOLITH: &str = "monolith";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Safari,
    SinglePage,
    CompletePage,
    Maff,
    ScrapBook,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Safari => "Safari web archive",
            Self::SinglePage => "single page",
            Self::CompletePage => "complete page",
            Self::Maff => "MAFF",
            Self::ScrapBook => "ScrapBook page",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Safari, Self::SinglePage, Self::CompletePage, Self::Maff, Self::ScrapBook];
        all.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}
