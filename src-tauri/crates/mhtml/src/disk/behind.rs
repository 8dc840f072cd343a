//! Writing on a second thread, for a long page whose rewriting keeps one thread busy.

use std::sync::mpsc;

use crate::base::Helper;
use crate::base::source::ByteSink;
use crate::{Error, Result};

const CHUNKS_BEHIND: usize = 16;

/// Hands what `produce` makes to `write`, a few chunks later.
pub fn write_behind<T>(
    produce: impl FnOnce(&mut ByteSink) -> Result<T>,
    write: impl Fn(&[u8]) -> Result<()> + Sync,
) -> Result<T> {
    std::thread::scope(|scope| {
        let (sender, chunks) = mpsc::sync_channel::<Vec<u8>>(CHUNKS_BEHIND);
        let write_all = || chunks.into_iter().try_for_each(|chunk| write(&chunk));
        let Some(writer) = Helper::start(scope, write_all) else {
            return produce(&mut |bytes| write(bytes));
        };
        // If the writer fails the receiver goes, which stops the work. The writer's error is the one to report.
        let outcome =
            produce(&mut move |bytes| sender.send(bytes.to_vec()).map_err(|_| Error::Cancelled));
        writer.finish().and(outcome)
    })
}
