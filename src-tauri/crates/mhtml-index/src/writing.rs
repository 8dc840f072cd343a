//! Reads files on all cores and writes their records, in batches that each survive a kill.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use mhtml::OpenOptions;
use rayon::ThreadPoolBuilder;
use tantivy::merge_policy::LogMergePolicy;
use tantivy::{IndexWriter, Term};

use crate::error::{Result, store};
use crate::files::FoundFile;
use crate::reading::{self, Record};
use crate::schema;

/// tantivy queues whatever it is given, so a batch is also the bound on memory.
const BATCH_BYTES: usize = 32 << 20;
const FIRST_BATCH_TIME: Duration = Duration::from_millis(500);
const LONGEST_BATCH_TIME: Duration = Duration::from_secs(4);
const INDEXER_MEMORY: usize = 48 << 20;
/// More would wait for the disk and the indexer, and each can hold a long text.
const MOST_READERS: usize = 8;
/// A merge maps all that it merges, so segments that are large enough are left as they are.
const LARGEST_MERGED: usize = 600;

pub struct Writer {
    writer: IndexWriter,
    bytes: usize,
    started: Instant,
    /// It starts short, so that the first files can soon be searched.
    batch_time: Duration,
}

impl Writer {
    pub fn new(index: &tantivy::Index) -> tantivy::Result<Self> {
        let writer = index.writer_with_num_threads(1, INDEXER_MEMORY)?;
        let mut policy = LogMergePolicy::default();
        policy.set_max_docs_before_merge(LARGEST_MERGED);
        policy.set_del_docs_ratio_before_merge(0.5);
        writer.set_merge_policy(Box::new(policy));
        Ok(Self { writer, bytes: 0, started: Instant::now(), batch_time: FIRST_BATCH_TIME })
    }

    pub fn remove(&self, id: u64) {
        self.writer.delete_term(Term::from_field_u64(schema::ID, id));
    }

    /// Returns whether this has ended a batch.
    pub fn add(&mut self, record: &Record) -> tantivy::Result<bool> {
        if let Err(death) = self.writer.add_document(schema::document(record)) {
            // This says only that the indexer's thread has ended. A commit asks that thread why.
            return Err(self.writer.commit().err().unwrap_or(death));
        }
        self.bytes += record.text.len();
        let is_due = self.bytes > BATCH_BYTES || self.started.elapsed() > self.batch_time;
        if is_due {
            self.writer.commit()?;
            (self.bytes, self.started) = (0, Instant::now());
            self.batch_time = LONGEST_BATCH_TIME.min(self.batch_time * 2);
        }
        Ok(is_due)
    }

    pub fn finish(mut self) -> tantivy::Result<()> {
        self.writer.commit().and_then(|_| self.writer.wait_merging_threads())
    }
}

/// Hands each record to `take` on this thread, until that fails or the work is cancelled.
pub fn read_all(
    files: &[&FoundFile],
    folder: &Path,
    options: &OpenOptions,
    take: impl FnMut(Record) -> Result<()>,
) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (next, (sender, records)) = (AtomicUsize::new(0), mpsc::sync_channel(1));
    // The global pool has no threads in a process that was forked, as Python's workers are.
    let pool =
        ThreadPoolBuilder::new().num_threads(cores.min(MOST_READERS)).build().map_err(store)?;
    pool.in_place_scope(|scope| {
        let next = &next;
        scope.spawn_broadcast(move |_, _| {
            let files = std::iter::from_fn(|| files.get(next.fetch_add(1, Relaxed)));
            let files = files.take_while(|_| !options.progress.is_cancelled());
            files
                .map_while(|file| reading::read(file, folder, options))
                .try_for_each(|record| sender.send(record).ok());
        });
        records.into_iter().try_for_each(take)
    })
}
