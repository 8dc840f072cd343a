//! The real app, built with the feature `smoke` and driven through its standard input.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use mhtml_tests::{binary, names_in, wait_for};
use serde_json::Value;

pub struct App {
    home: PathBuf,
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

/// The app with a home of its own, so that it neither finds nor is found by the user's.
fn command(home: &Path, archive: &Path) -> Command {
    let mut command = Command::new(binary("mhtml-viewer"));
    command.arg(archive).env("HOME", home).env("MHTML_VIEWER_SMOKE", home.join("out"));
    command.env("USERNAME", "smoke").envs(["TMPDIR", "TMP"].map(|name| (name, home.join("tmp"))));
    command
}

impl App {
    pub fn launch(home: &Path, archive: &Path) -> Self {
        let mut command = command(home, archive);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap()).lines();
        Self { home: home.to_owned(), process, answers }
    }

    /// Starts the program a second time, which hands the archive over.
    pub fn open(&self, archive: &Path) {
        assert!(command(&self.home, archive).status().unwrap().success());
    }

    fn send(&mut self, expression: &str) {
        let script = format!(
            "(() => {{ try {{ const $ = (selector) => document.querySelector(selector);
               const page = $('#page iframe')?.contentDocument; return {expression};
             }} catch (error) {{ return String(error); }} }})()"
        );
        writeln!(self.process.stdin.as_ref().unwrap(), "{}", script.replace('\n', " ")).unwrap();
    }

    /// In `expression`, `$` selects in the window's page and `page` is the archive's document.
    pub fn eval(&mut self, expression: &str) -> Value {
        self.send(expression);
        serde_json::from_str(&self.answers.next().unwrap().unwrap()).unwrap_or_default()
    }

    #[track_caller]
    pub fn wait(&mut self, expression: &str, expected: impl Into<Value>) {
        wait_for(expected.into(), || self.eval(expression));
    }

    /// Does what a menu item does.
    pub fn perform(&mut self, action: &str) {
        self.eval(&format!("Boolean({})", invocation(action)));
    }

    /// Returns whether the app has ended well.
    pub fn quit(&mut self) -> bool {
        self.send(&invocation("quit"));
        wait_for(true, || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap().success()
    }

    /// The folders that archives are unpacked into.
    pub fn folders(&self) -> Vec<PathBuf> {
        let parent =
            if cfg!(target_os = "macos") { "Library/Caches/mhtml-viewer/open" } else { "tmp" };
        let parent = self.home.join(parent);
        let names = names_in(&parent).into_iter().filter(|name| name.starts_with("mhtml-viewer-"));
        names.map(|name| parent.join(name)).filter(|path| path.is_dir()).collect()
    }
}

fn invocation(action: &str) -> String {
    format!("__TAURI__.core.invoke('perform', {{ action: '{action}' }})")
}

impl Drop for App {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
