use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use mhtml::{Archive, Error, Progress, SearchIn, Warning};
use mhtml_index::FoundFile;
use regex::{Regex, RegexBuilder};
use serde::Serialize;

use super::Outcome;
use crate::batch::{Batch, JsonFlags};
use crate::failure::{Failure, Status};
use crate::parallel::Tell;
use crate::report::{FILE, FOUND, print_json, printable, shown_path, stdout};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// A regular expression, matched against each line
    pattern: String,
    /// Archives, folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Ignore letter case
    #[arg(short, long)]
    ignore_case: bool,
    /// Print only the names of the archives that match
    #[arg(short = 'l', long)]
    files_with_matches: bool,
    /// Take the pattern as plain text
    #[arg(short = 'F', long)]
    fixed_strings: bool,
    /// Search the source of every text part, markup and CSS included
    #[arg(long)]
    source: bool,
    /// Print the matches as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Match {
    file: String,
    part: usize,
    file_name: String,
    line: u64,
    text: String,
}

const PART: Style = AnsiColor::Green.on_default();
/// Matches are handed on for printing once they come to this many bytes.
const BATCH_LEN: usize = 8 << 10;

/// A file to search.
struct Target<'a> {
    file: PathBuf,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Named,
    /// It was found under this folder.
    Found(&'a Path, FoundFile),
    /// It is a folder that cannot be read.
    Unlisted,
}

/// What a search has to say of one file. Only the main thread prints, so that all is in order.
enum News {
    Matches(Vec<Match>),
    Done(Result<(), Failure>),
    Refused(Vec<Warning>),
    Excused(Error),
    Unlisted,
    /// It is HTML that no browser has saved.
    PassedOver,
}

struct Search<'a> {
    session: &'a Session,
    args: &'a Args,
    regex: Regex,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let pattern =
        if args.fixed_strings { regex::escape(&args.pattern) } else { args.pattern.clone() };
    let regex = RegexBuilder::new(&pattern).case_insensitive(args.ignore_case).build().map_err(
        |error| {
            let reason =
                error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
            Failure::Usage(format!("bad pattern: {reason}; -F takes it as plain text"))
        },
    )?;
    let search = Search { session, args, regex };
    let (targets, mut unlisted) = targets(&args.paths);
    let (mut batch, mut kept, mut has_matched) =
        (Batch::new(session, JsonFlags::default()), Vec::new(), false);
    let mut passed_over = BTreeMap::new();
    let report = |Target { file, origin }: &Target, news| {
        let outcome = match news {
            News::PassedOver => {
                if let Origin::Found(folder, _) = origin {
                    *passed_over.entry(folder.to_path_buf()).or_default() += 1;
                }
                return Ok(());
            }
            News::Matches(matches) => {
                has_matched = true;
                if args.json {
                    kept.extend(matches);
                    return Ok(());
                }
                match search.print_all(file, &matches) {
                    Ok(()) => return Ok(()),
                    Err(error) => Err(error.into()),
                }
            }
            News::Excused(error) => {
                session.console.warn(file, &format!("not searched: {error}"));
                return Ok(());
            }
            News::Done(outcome) => outcome,
            News::Refused(objections) => session.admit(file, &objections),
            News::Unlisted => unlisted.pop_front().map_or(Ok(()), Err),
        };
        batch.record(file, outcome.map(|()| ((), Status::Success)))
    };
    session.piece_by_piece(
        &targets,
        |target, tell| _ = search.file(target, tell).map(tell),
        report,
    )?;
    passed_over.iter().for_each(|(folder, count)| session.console.passed_over(folder, *count));
    if args.json {
        session.report(|| print_json(&kept));
    }
    Ok(batch.finish().max(if has_matched { Status::Success } else { Status::Partial }))
}

/// The files in the order of the output, and why each folder that is left unlisted is so.
fn targets(paths: &[PathBuf]) -> (Vec<Target<'_>>, VecDeque<Failure>) {
    let (mut targets, mut unlisted) = (Vec::new(), VecDeque::new());
    for path in paths {
        match path.is_dir().then(|| mhtml_index::files_under(path, &Progress::default())) {
            None => targets.push(Target { file: path.clone(), origin: Origin::Named }),
            Some(Ok(files)) => targets.extend(files.into_iter().map(|found| Target {
                file: path.join(&found.path),
                origin: Origin::Found(path, found),
            })),
            Some(Err(error)) => {
                targets.push(Target { file: path.clone(), origin: Origin::Unlisted });
                unlisted.push_back(error.into());
            }
        }
    }
    (targets, unlisted)
}

/// Any folder may hold such a file for other ends, so it is no failure of the search.
fn is_excused(found: &FoundFile, error: &Error) -> bool {
    let is_wrapper = matches!(
        error,
        Error::BrokenWrapper { .. }
            | Error::Encrypted
            | Error::SeveralArchives { .. }
            | Error::Crawl { .. }
    );
    found.is_placeholder || (is_wrapper && !found.has_archive_name())
}

impl Search<'_> {
    /// Tells the matches, and returns the last news. A file in a folder has none unless its content
    /// or its extension says that it is an archive.
    fn file(&self, Target { file, origin }: &Target, tell: &Tell<News>) -> Option<News> {
        let Session { console, options, .. } = self.session;
        let opened = match origin {
            Origin::Named => self.session.open_leniently(file),
            Origin::Found(folder, found) => {
                match console.watch("Reading", &options.progress, || found.open(folder, options)) {
                    None => return found.has_page_name().then_some(News::PassedOver),
                    Some(Err(error)) if is_excused(found, &error) => {
                        return Some(News::Excused(error));
                    }
                    Some(opened) => opened.map_err(Failure::from),
                }
            }
            Origin::Unlisted => return Some(News::Unlisted),
        };
        let checked = opened.and_then(|archive| Ok((self.session.objections(&archive)?, archive)));
        Some(match checked {
            Ok((objections, _)) if !objections.is_empty() => News::Refused(objections),
            other => News::Done(other.and_then(|(_, archive)| self.archive(file, &archive, tell))),
        })
    }

    fn archive(&self, path: &Path, archive: &Archive, tell: &Tell<News>) -> Result<(), Failure> {
        let (args, Session { console, options, .. }) = (self.args, self.session);
        let is_one_enough = args.files_with_matches || (console.is_quiet && !args.json);
        let scope = if args.source { SearchIn::Source } else { SearchIn::ReadableText };
        let (mut matches, mut len) = (Vec::new(), 0);
        let outcome = archive.for_each_line_with(scope, &options.progress, |part, line, text| {
            if !self.regex.is_match(text) {
                return ControlFlow::Continue(());
            }
            let (file, file_name) = (path.to_string_lossy().into(), part.file_name().to_owned());
            matches.push(Match {
                file,
                part: part.index(),
                file_name,
                line,
                text: text.to_owned(),
            });
            len += size_of::<Match>() + text.len();
            if len >= BATCH_LEN {
                len = 0;
                tell(News::Matches(std::mem::take(&mut matches)))?;
            }
            if is_one_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if !matches.is_empty() {
            let _ = tell(News::Matches(matches));
        }
        Ok(outcome?)
    }

    fn print_all(&self, path: &Path, matches: &[Match]) -> io::Result<()> {
        if self.session.console.is_quiet {
            return Ok(());
        }
        let mut out = stdout();
        matches.iter().try_for_each(|found| self.print(&mut out, path, found))?;
        out.flush()
    }

    fn print(&self, out: &mut impl Write, path: &Path, found: &Match) -> io::Result<()> {
        write!(out, "{FILE}{}{FILE:#}", shown_path(path))?;
        if !self.args.files_with_matches {
            write!(out, ":{PART}{}{PART:#}:", found.file_name)?;
            // Tabs separate a table's cells, and are harmless.
            let shown = |text: &str| text.split('\t').map(printable).collect::<Vec<_>>().join("\t");
            let mut copied = 0;
            for hit in self.regex.find_iter(&found.text) {
                write!(
                    out,
                    "{}{FOUND}{}{FOUND:#}",
                    shown(&found.text[copied..hit.start()]),
                    shown(hit.as_str())
                )?;
                copied = hit.end();
            }
            write!(out, "{}", shown(&found.text[copied..]))?;
        }
        writeln!(out)
    }
}
