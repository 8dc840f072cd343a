//! Reads a file that another thread is still writing.

use std::io::{self, Read};
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(10);

pub fn wait_while(condition: impl Fn() -> bool) {
    while condition() {
        std::thread::sleep(PAUSE);
    }
}

/// It ends only when the file is no longer growing.
pub struct Growing<R, F> {
    pub file: R,
    pub is_growing: F,
}

impl<R: Read, F: FnMut() -> bool> Read for Growing<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // This is asked first, or the last bytes could come between the read and the question.
            let may_grow = (self.is_growing)();
            match self.file.read(buffer)? {
                0 if may_grow && !buffer.is_empty() => std::thread::sleep(PAUSE),
                len => return Ok(len),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn all_is_read_that_is_written_after_a_pause_or_at_the_last_moment() {
        let mut written = tempfile::NamedTempFile::new().unwrap();
        let (file, mut rest) = (written.reopen().unwrap(), vec!["tide", "", "", "low ", ""]);
        let is_growing = || {
            written.write_all(rest.pop().unwrap_or_default().as_bytes()).unwrap();
            !rest.is_empty()
        };
        assert_eq!(io::read_to_string(Growing { file, is_growing }).unwrap(), "low tide");
    }
}
