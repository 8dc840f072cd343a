use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mhtml_index::{Entry, Hit, Index, Query, Snippet, Step};

use super::Outcome;
use crate::failure::{Failure, Status};
use crate::report::{BOLD, FILE, FOUND, print_json, printable, shown_path, stdout};
use crate::session::Session;

#[derive(clap::Args)]
pub struct Args {
    /// Words in any order, and "phrases in quotes". The last word may be the start of a longer one
    query: String,
    /// The folder to look through, at any depth
    pub folder: PathBuf,
    /// Print only the best N
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    /// Print the hits as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let query = Query::parse(&args.query);
    if query.is_empty() {
        return Err(Failure::Usage(
            "the query has no word in it; `mhtml search` takes any pattern".into(),
        ));
    }
    let index = Index::of(&args.folder)?;
    update(session, &index, &args.folder)?;
    let snapshot = index.snapshot();
    session.console.warnings(&args.folder, &snapshot.problems()?);
    session.console.passed_over(&args.folder, index.passed_over());

    let mut ids = snapshot.search(&query)?;
    ids.truncate(args.limit.map_or(usize::MAX, |limit| limit as usize));
    let status = if ids.is_empty() { Status::Partial } else { Status::Success };
    if session.console.is_quiet && !args.json {
        return Ok(status);
    }
    let hits = snapshot.hits(&ids, &query)?;
    session.report(|| {
        if args.json {
            print_json(
                &hits.into_iter().map(|found| Hit::new(&args.folder, found)).collect::<Vec<_>>(),
            )
        } else {
            print(&args.folder, &hits)
        }
    });
    Ok(status)
}

/// A signal may end this at any moment, since the index keeps what it has and goes on next time.
fn update(session: &Session, index: &Index, folder: &Path) -> mhtml_index::Result<()> {
    let (done, total) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let tell = |step: Step| match step {
        Step::Listed { to_read, .. } => total.store(to_read, Relaxed),
        Step::Read(_) => _ = done.fetch_add(1, Relaxed),
        Step::Waiting => {
            session.console.warn(folder, &"waiting for another program to finish indexing it")
        }
        _ => {}
    };
    let fraction = || done.load(Relaxed) as f64 / total.load(Relaxed).max(1) as f64;
    session.console.watch_fraction("Indexing", fraction, || index.update(&session.options, &tell))
}

fn print(folder: &Path, hits: &[(Entry, Snippet)]) -> io::Result<()> {
    let mut out = stdout();
    for (entry, snippet) in hits {
        write!(out, "{FILE}{}{FILE:#}", shown_path(&folder.join(entry.path())))?;
        if let Some(title) = &entry.title {
            write!(out, ": {BOLD}{}{BOLD:#}", printable(title))?;
        }
        write!(out, "\n  ")?;
        for (piece, style) in snippet.pieces.iter().zip([Default::default(), FOUND].iter().cycle())
        {
            write!(out, "{style}{}{style:#}", printable(piece))?;
        }
        writeln!(out)?;
    }
    out.flush()
}
