//! What `convert` can write, and which flags go with each format.

use clap::ValueEnum;
use mhtml::{ConvertFlag, OutputFormat};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One self-contained page
    Html,
    /// The readable text
    #[value(alias = "txt")]
    Text,
    /// Text with headings, lists, tables, code, formulas, links and pictures
    #[value(alias = "md")]
    Markdown,
    /// The document model: metadata, blocks and spans
    Json,
    /// An Excel workbook of the sheets or the tables of data
    Xlsx,
    /// The pages as they print. This needs the app
    Pdf,
    /// A book. With -o NAME.epub, one book with a chapter for each archive
    Epub,
    /// One web archive that Chrome opens
    #[value(alias = "mht")]
    Mhtml,
}

impl Format {
    /// A PDF is made of the same pages as the HTML file.
    pub fn output(self) -> OutputFormat {
        match self {
            Self::Html | Self::Pdf => OutputFormat::Html,
            Self::Text => OutputFormat::Text,
            Self::Markdown => OutputFormat::Markdown,
            Self::Json => OutputFormat::Json,
            Self::Xlsx => OutputFormat::Xlsx,
            Self::Epub => OutputFormat::Epub,
            Self::Mhtml => OutputFormat::Mhtml,
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Pdf { "pdf" } else { self.output().extension() }
    }

    /// Why a flag cannot be used with this format, if it cannot. It names the shorter list of formats.
    pub fn refusal_of(self, flag: ConvertFlag, spelling: &str) -> Option<String> {
        if flag.fits(self.output()) {
            return None;
        }
        let (fitting, others): (Vec<_>, Vec<_>) =
            Self::value_variants().iter().partition(|one| flag.fits(one.output()));
        Some(if fitting.len() < others.len() {
            format!("{spelling} is for --to {}", listed(&fitting, "and"))
        } else {
            format!("{spelling} is not for --to {}", listed(&others, "or"))
        })
    }
}

fn listed(formats: &[Format], conjunction: &str) -> String {
    let values = formats.iter().filter_map(Format::to_possible_value);
    let names: Vec<_> = values.map(|value| value.get_name().to_owned()).collect();
    match &names[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => names.concat(),
    }
}
