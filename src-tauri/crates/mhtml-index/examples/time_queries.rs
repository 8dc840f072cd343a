//! Times queries on an open index for the benchmark: `time_queries FOLDER QUERY...`.
//! The clock stops when all hits are ranked, and the first screen of them has titles and snippets.

use std::time::Instant;

use mhtml_index::{Index, Query, Result};

const RUNS: usize = 11;
const HITS_ON_SCREEN: usize = 20;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let index = Index::of(arguments.next().unwrap_or_default())?;
    index.update(&mhtml::OpenOptions::default(), &|_| {})?;
    let snapshot = index.snapshot();
    for text in arguments {
        let run = |_| {
            let (start, query) = (Instant::now(), Query::parse(&text));
            let hits = snapshot.search(&query)?;
            for id in hits.iter().take(HITS_ON_SCREEN) {
                std::hint::black_box((snapshot.entry(*id)?, snapshot.snippet(*id, &query)?));
            }
            Ok((start.elapsed(), hits.len()))
        };
        let mut runs = (0..RUNS).map(run).collect::<Result<Vec<_>>>()?;
        runs.sort();
        let (time, hits) = runs[RUNS / 2];
        println!("  query {text:<24}{:6.1} ms, {hits} hits", time.as_secs_f64() * 1000.0);
    }
    Ok(())
}
