//! The extensions under which archives come.

use std::path::Path;

/// What the extension of a file's name says about it. Only its content can settle what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extension {
    /// Nothing but a web archive goes by it.
    Archive,
    /// A mail message.
    Mail,
    /// An Office document, which may be MHTML inside.
    Office,
    /// A compressed file, which may hold an archive.
    Wrapper,
    /// A web page, which a browser may have saved.
    Page,
}

impl Extension {
    /// Each extension in lower case and without its dot, the most usual first.
    pub const ALL: &[(&str, Self)] = &[
        ("mhtml", Self::Archive),
        ("mht", Self::Archive),
        ("webarchive", Self::Archive),
        ("maff", Self::Archive),
        ("htz", Self::Archive),
        ("html", Self::Page),
        ("htm", Self::Page),
        ("xhtml", Self::Page),
        ("eml", Self::Mail),
        ("doc", Self::Office),
        ("xls", Self::Office),
        ("ppt", Self::Office),
        ("zip", Self::Wrapper),
        ("gz", Self::Wrapper),
    ];

    /// That of a path, in any letter case.
    ///
    /// ```
    /// assert_eq!(mhtml::Extension::of("Tides.MHT"), Some(mhtml::Extension::Archive));
    /// assert_eq!(mhtml::Extension::of("tides.txt"), None);
    /// ```
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let own = path.as_ref().extension()?;
        Self::ALL.iter().find(|(name, _)| own.eq_ignore_ascii_case(name)).map(|(_, kind)| *kind)
    }
}
