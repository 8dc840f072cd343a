//! Work on all cores whose results are reported in order.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

/// A result may keep its archive open, and macOS allows a program 256 open files.
const MOST_AHEAD: usize = 48;

/// Stops at the first failure of `report`, once the work that has begun is over.
pub fn in_order<Item: Sync, Done: Send, Stop>(
    items: &[Item],
    work: impl Fn(&Item) -> Done + Sync,
    mut report: impl FnMut(&Item, Done) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (queue, jobs) = mpsc::channel::<(&Item, mpsc::Sender<Done>)>();
    let (jobs, has_stopped) = (Mutex::new(jobs), AtomicBool::new(false));
    let next = || jobs.lock().ok()?.recv().ok().filter(|_| !has_stopped.load(Relaxed));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                std::iter::from_fn(next).for_each(|(item, done)| drop(done.send(work(item))))
            });
        }
        let mut started = items.iter().map(move |item| {
            let (done, result) = mpsc::channel();
            // The receiver lives as long as this function runs.
            let _ = queue.send((item, done));
            (item, result)
        });
        let mut ahead: VecDeque<_> = started.by_ref().take(MOST_AHEAD).collect();
        // A result is missing only after a panic, which the scope passes on.
        while let Some((item, Ok(done))) =
            ahead.pop_front().map(|(item, result)| (item, result.recv()))
        {
            report(item, done).inspect_err(|_| has_stopped.store(true, Relaxed))?;
            ahead.extend(started.next());
        }
        Ok(())
    })
}
