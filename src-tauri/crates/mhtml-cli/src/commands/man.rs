use std::path::PathBuf;

use clap::CommandFactory;

use super::Outcome;
use crate::args::Cli;
use crate::failure::{Failure, Status};

#[derive(clap::Args)]
pub struct Args {
    /// Write a page for each subcommand too, into this new folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    match &args.output {
        Some(folder) => std::fs::create_dir(folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
            .map_err(|error| Failure::Folder(folder.clone(), error))?,
        None => clap_mangen::Man::new(Cli::command()).render(&mut std::io::stdout())?,
    }
    Ok(Status::Success)
}
