//! Work on all cores whose results are reported in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

/// A result may keep its archive open, and macOS allows a program 256 open files.
const MOST_AHEAD: usize = 48;
/// Work that has this many results waiting for their turn waits too.
const MOST_WAITING: usize = 16;

/// Hands on one of an item's results, and breaks once no more are wanted.
pub type Tell<'a, Piece> = dyn Fn(Piece) -> ControlFlow<()> + 'a;

/// Stops at the first failure of `report`, once the work that has begun is over.
pub fn in_order<Item: Sync, Done: Send, Stop>(
    items: &[Item],
    work: impl Fn(&Item) -> Done + Sync,
    report: impl FnMut(&Item, Done) -> Result<(), Stop>,
) -> Result<(), Stop> {
    piece_by_piece(items, |item, tell| _ = tell(work(item)), report)
}

/// The same for work with any number of results, of which only a few are in memory at a time.
pub fn piece_by_piece<Item: Sync, Piece: Send, Stop>(
    items: &[Item],
    work: impl Fn(&Item, &Tell<Piece>) + Sync,
    mut report: impl FnMut(&Item, Piece) -> Result<(), Stop>,
) -> Result<(), Stop> {
    // `None` follows an item's last piece.
    let (queue, jobs) = mpsc::channel::<(&Item, mpsc::SyncSender<Option<Piece>>)>();
    let (jobs, has_stopped) = (Mutex::new(jobs), AtomicBool::new(false));
    let next = || {
        let job = jobs.lock().ok()?.recv().ok()?;
        if has_stopped.load(Relaxed) { None } else { Some(job) }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from).min(items.len()) {
            scope.spawn(|| {
                while let Some((item, pieces)) = next() {
                    work(item, &|piece| match pieces.send(Some(piece)) {
                        Ok(()) => ControlFlow::Continue(()),
                        Err(_) => ControlFlow::Break(()),
                    });
                    let _ = pieces.send(None);
                }
            });
        }
        let mut started = items.iter().map(move |item| {
            let (sender, pieces) = mpsc::sync_channel(MOST_WAITING);
            // The receiver lives as long as this function runs.
            let _ = queue.send((item, sender));
            (item, pieces)
        });
        let mut ahead: VecDeque<_> = started.by_ref().take(MOST_AHEAD).collect();
        // An end is missing only after a panic, which the scope passes on.
        while let Some((item, Ok(piece))) =
            ahead.front().map(|(item, pieces)| (*item, pieces.recv()))
        {
            match piece {
                Some(piece) => {
                    report(item, piece).inspect_err(|_| has_stopped.store(true, Relaxed))?
                }
                None => {
                    ahead.pop_front();
                    ahead.extend(started.next());
                }
            }
        }
        Ok(())
    })
}
