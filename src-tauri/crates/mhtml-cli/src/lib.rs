//! The `mhtml` command, for its own program and for the Python package. The work is the library's;
//! each subcommand only reads flags and prints.

mod args;
mod batch;
mod book;
mod choice;
mod cleaning;
mod commands;
mod console;
mod converted;
mod failure;
mod flags;
mod format;
mod inputs;
mod naming;
mod parallel;
mod pdf;
mod report;
mod session;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use failure::{Failure, Status};
use session::Session;

/// The arguments of this process. Windows' shells leave wildcards to the program, so there they
/// are expanded.
pub fn arguments() -> impl Iterator<Item = OsString> {
    wild::args_os()
}

/// Gives the exit code. It takes over the signals of the process and may end it, so it has to be
/// all that the process does.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Cli { command, common } = Cli::parse_from(arguments);
    let session = Session::new(&common);
    let outcome = session.validate().and_then(|()| match &command {
        Command::Unpack(args) => commands::unpack::run(&session, args),
        Command::Convert(args) => commands::convert::run(&session, args),
        Command::Text(args) => commands::text::run(&session, args),
        Command::Notes(args) => commands::notes::run(&session, args),
        Command::Diff(args) => commands::diff::run(&session, args),
        Command::List(args) => commands::list::run(&session, args),
        Command::Info(args) => commands::info::run(&session, args),
        Command::Cat(args) => commands::cat::run(&session, args),
        Command::Search(args) => commands::search::run(&session, args),
        Command::Find(args) => commands::find::run(&session, args),
        Command::Check(args) => commands::check::run(&session, args),
        Command::Thumbnail(args) => commands::thumbnail::run(&session, args),
        Command::Completions(args) => commands::completions::run(Cli::command(), args),
        Command::Man(args) => commands::man::run(Cli::command(), args),
    });
    let status = match outcome {
        Ok(status) => status,
        Err(Failure::ReaderGone(status)) => status,
        Err(failure) if failure.is_closed_pipe() => Status::Success,
        Err(failure) => {
            session.console.error(command.single_file(), &failure);
            failure.status()
        }
    };
    let lost_report = session.take_report_failure();
    lost_report.iter().for_each(|failure| session.console.error(None, failure));
    lost_report.map_or(status, |failure| status.max(failure.status())) as u8
}
