//! What all wrappers share: the limits on what they unpack to.

use std::io::{self, Read};
use std::path::PathBuf;

use super::start::read_start;
use crate::base::source::Source;
use crate::{Error, Limits, Progress, Result, Warning};

pub struct Job<'a> {
    pub limits: &'a Limits,
    pub progress: &'a Progress,
    /// The size of the user's file. Wrappers inside each other share one allowance.
    pub file_size: u64,
}

/// What unwrapping has found beside the message.
#[derive(Default)]
pub struct Report {
    pub warnings: Vec<Warning>,
    /// The files of a page's folder that went into the message.
    pub files: Vec<PathBuf>,
}

impl Job<'_> {
    /// Refuses a file that has made `unpacked` bytes out of `packed`, if that is past a limit.
    pub(super) fn check_growth(&self, packed: u64, unpacked: u64) -> Result<()> {
        self.limits.check_file_size(unpacked)?;
        self.limits.check_ratio(packed.min(self.file_size), unpacked)
    }

    /// Copies what `decoder` gives into a temporary file. `packed` says how much it has taken so far.
    pub(super) fn spool(
        &self,
        format: &'static str,
        decoder: impl Read,
        packed: &dyn Fn() -> u64,
    ) -> Result<Source> {
        let mut counted = Counted { job: self, decoder, packed, unpacked: 0 };
        let outcome = read_start(&mut counted, self.limits).and_then(|start| {
            Source::spool(start.as_slice().chain(counted), self.limits, self.progress)
        });
        outcome.map_err(|error| while_decoding(format, error))
    }

    /// The same for a file that need not be an archive, when `unpacked` bytes have been made before it.
    pub(super) fn copy(
        &self,
        format: &'static str,
        decoder: impl Read,
        unpacked: u64,
    ) -> Result<Source> {
        let counted = Counted { job: self, decoder, packed: &|| self.file_size, unpacked };
        Source::spool(counted, self.limits, self.progress)
            .map_err(|error| while_decoding(format, error))
    }
}

fn while_decoding(format: &'static str, error: Error) -> Error {
    match error {
        Error::Read(cause) => failure(format, cause),
        other => other,
    }
}

/// Our own errors pass through a decoder wrapped in an `io::Error`. Any other is the decoder's.
pub(super) fn failure(format: &'static str, cause: io::Error) -> Error {
    cause.downcast().unwrap_or_else(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::broken(format, "it ends too early"),
        io::ErrorKind::Unsupported => {
            Error::broken(format, "it uses a rare kind of compression, so unzip it first")
        }
        _ => Error::broken(format, cause),
    })
}

struct Counted<'a, R> {
    job: &'a Job<'a>,
    decoder: R,
    packed: &'a dyn Fn() -> u64,
    unpacked: u64,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer)?;
        self.unpacked += count as u64;
        self.job.check_growth((self.packed)(), self.unpacked).map_err(io::Error::other)?;
        Ok(count)
    }
}
