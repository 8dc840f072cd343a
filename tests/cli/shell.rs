//! A folder with the fixtures in it, in which `mhtml` is run.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use mhtml_tests::{binary, fixture};
use serde_json::Value;
use tempfile::TempDir;

pub struct Shell(TempDir);

pub struct Run {
    pub code: i32,
    pub bytes: Vec<u8>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: status.code().unwrap_or(-1),
            out: text(&stdout),
            err: text(&stderr),
            bytes: stdout,
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        for name in ["sample.mhtml", "letter.mht", "workbook.mht"] {
            fs::copy(fixture(name), shell.path(name)).unwrap();
        }
        shell.write("bad.mht", "just some words");
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> String {
        mhtml_tests::names_in(self.path(folder)).join(" ")
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary("mhtml"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        // The index of a folder goes under the cache folder.
        command.env("HOME", self.path("home")).env("XDG_CACHE_HOME", self.path("home/caches"));
        command.env("XDG_DATA_HOME", self.path("home/data"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Run {
        self.run(arguments).exits(0)
    }

    /// The caps on memory and processor time catch a blow-up, and are no measure of speed.
    #[cfg(target_os = "linux")]
    pub fn capped(&self, megabytes: usize, arguments: &str) -> Run {
        self.script(&format!(
            "ulimit -d {}; ulimit -t 60; RAYON_NUM_THREADS=2 $MHTML {arguments}",
            megabytes << 10
        ))
    }

    /// A line for `sh`, in which `$MHTML` is the binary.
    #[cfg(target_os = "linux")]
    pub fn script(&self, line: &str) -> Run {
        Command::new("sh")
            .args(["-c", line])
            .env("MHTML", binary("mhtml"))
            .current_dir(&self.0)
            .output()
            .unwrap()
            .into()
    }
}
