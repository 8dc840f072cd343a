//! The program `mhtml`.

use std::process::ExitCode;

fn main() -> ExitCode {
    mhtml_cli::run(mhtml_cli::arguments()).into()
}
