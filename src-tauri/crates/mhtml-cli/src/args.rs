//! The command line.

use std::path::Path;

use clap::{Parser, Subcommand};

use crate::commands::{
    cat, check, completions, convert, diff, find, info, list, man, notes, search, text, thumbnail,
    unpack,
};
use crate::flags::Common;

const EXIT_CODES: &str = "Exit codes:
  0  success
  1  partial failure, nothing selected, no match, or damage or changes found
  2  usage
  3  input unreadable, not an archive, or past a limit";

/// Unpack, convert, read, search and check MHTML web archives
#[derive(Parser)]
#[command(name = "mhtml", version, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write archives as folders that any browser opens
    Unpack(unpack::Args),
    /// Write archives as one HTML or MHTML file, text, Markdown, JSON, a workbook, a PDF or a book
    Convert(convert::Args),
    /// Print the readable text of archives
    Text(text::Args),
    /// Print the highlights and notes of archives as Markdown
    Notes(notes::Args),
    /// Print what has changed between two archives
    Diff(diff::Args),
    /// List the parts of an archive
    List(list::Args),
    /// Print what archives are, their stats and their headers
    Info(info::Args),
    /// Print one part
    Cat(cat::Args),
    /// Search the text of archives, and of folders of them
    Search(search::Args),
    /// Find archives in a folder by words in any order, with an index that is kept
    Find(find::Args),
    /// Report what archives lack, and what had to be repaired
    Check(check::Args),
    /// Write a small picture of an archive, as a file manager shows it
    Thumbnail(thumbnail::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the man page
    Man(man::Args),
}

impl Command {
    /// The archive or folder that a failure of the whole command is about.
    pub fn single_file(&self) -> Option<&Path> {
        match self {
            Self::List(list::Args { file, .. })
            | Self::Find(find::Args { folder: file, .. })
            | Self::Thumbnail(thumbnail::Args { file, .. })
            | Self::Cat(cat::Args { file, .. }) => Some(file),
            _ => None,
        }
    }
}
