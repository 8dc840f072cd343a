//! Runs the real `mhtml` binary, for each subcommand, flag and exit code.

mod conventions;
mod limits;
mod reading;
mod shell;
mod writing;
