//! What `convert` says of each archive.

use std::io::Write;
use std::path::Path;

use mhtml::Warning;
use serde::Serialize;

use crate::report::{printable, shown_path, stdout};
use crate::session::Session;

#[derive(Serialize)]
pub struct Report {
    pub output: Option<String>,
    pub warnings: Vec<Warning>,
}

impl Report {
    pub fn print(&self, session: &Session, file: &Path, is_json: bool) {
        session.console.warnings(file, &self.warnings);
        if !is_json
            && !session.console.is_quiet
            && let Some(output) = &self.output
        {
            session.report(|| {
                let mut out = stdout();
                writeln!(out, "{} -> {}", shown_path(file), printable(output))?;
                out.flush()
            });
        }
    }
}
