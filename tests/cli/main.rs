//! Runs the real `mhtml` binary, for each subcommand, flag and exit code.

mod books;
mod cleaning;
mod conventions;
mod cost;
mod diff;
mod downloads;
mod finding;
mod folders;
mod interruptions;
mod limits;
mod lookalikes;
mod messages;
mod notes;
mod on_windows;
mod pipelines;
mod reading;
mod reruns;
mod saves;
mod searching;
mod shell;
mod thumbnails;
mod wrapped;
mod writing;
