//! Runs the real `mhtml` binary, for each subcommand, flag and exit code.

mod books;
mod conventions;
mod cost;
mod finding;
mod folders;
mod interruptions;
mod limits;
mod lookalikes;
mod messages;
mod reading;
mod reruns;
mod searching;
mod shell;
mod wrapped;
mod writing;
