//! Runs the real `mhtml` binary, for each subcommand, flag and exit code.

mod conventions;
mod cost;
mod finding;
mod folders;
mod interruptions;
mod limits;
mod reading;
mod shell;
mod wrapped;
mod writing;
