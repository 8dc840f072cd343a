//! A desktop for one test: its own network with loopback alone, processes, X server and home.

mod app;
mod rest;
mod webdriver;

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::waiting::comes_true_within;
pub use crate::{Traps, wait_for};
pub use app::App;
pub use rest::wait_for_rest;
pub use webdriver::Browser;

const HOME: &str = "MHTML_TEST_HOME";
/// A starting X server writes and removes a keymap file that is named after its display, in a folder
/// that all desktops share. So each takes a display that no other has: the id of its first process.
const IN_NAMESPACES: &str = r#"DISPLAY=:$$ exec unshare -rn --pid --fork --kill-child --mount-proc \
    sh -c 'ip link set lo up && "$@"' sh "$@""#;

pub struct Desktop {
    pub home: PathBuf,
}

impl AsRef<Path> for Desktop {
    fn as_ref(&self) -> &Path {
        &self.home
    }
}

/// Runs the calling test again inside new namespaces, where it gets to `test`. When it ends, so
/// does every process that it has started.
pub fn on_desktop<F: FnOnce(&Desktop)>(test: F) {
    if let Some(home) = std::env::var_os(HOME) {
        return test(&Desktop::start(home.into()));
    }
    let name =
        std::any::type_name::<F>().split_once("::").unwrap().1.trim_end_matches("::{{closure}}");
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", IN_NAMESPACES, "sh"]);
    command.arg(std::env::current_exe().unwrap()).args(["--exact", name, "--nocapture"]);
    for variable in
        [HOME, "HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
    {
        command.env(variable, home.path());
    }
    let path =
        format!("{}/bin:/usr/sbin:{}", home.path().display(), std::env::var("PATH").unwrap());
    command.env("PATH", path).env("TMPDIR", home.path().join("tmp")).env_remove("WAYLAND_DISPLAY");
    command.envs([("TZ", "UTC"), ("LC_ALL", "C.UTF-8"), ("NO_AT_BRIDGE", "1")]);
    command.envs([("DBUS_SESSION_BUS_ADDRESS", "disabled:"), ("GTK_PRINT_BACKENDS", "file")]);
    let output = command.output().unwrap();
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && log.contains("1 passed"), "{log}");
}

/// Runs a program to its end, and returns what it printed.
pub fn run(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// Has xdotool press keys, click or move something, and waits until that has had its effect.
pub fn input(arguments: &[&str]) {
    run("xdotool", arguments);
    wait_for_rest();
}

/// Starts a program that lasts as long as the desktop.
pub fn start(command: &mut Command) -> Child {
    command.stdout(Stdio::null()).spawn().unwrap()
}

#[expect(clippy::zombie_processes, reason = "the namespace ends them")]
impl Desktop {
    fn start(home: PathBuf) -> Self {
        let desktop = Self { home };
        for folder in ["tmp", "bin", "out"] {
            std::fs::create_dir(desktop.path(folder)).unwrap();
        }
        let opener = desktop.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n");
        std::fs::set_permissions(opener, PermissionsExt::from_mode(0o755)).unwrap();
        let mut x = Command::new("Xvfb");
        x.arg(std::env::var("DISPLAY").unwrap()).args(["-screen", "0", "1800x1400x24"]);
        x.args(["-nolisten", "unix", "-nolock", "-noreset", "-displayfd", "1"]);
        // It prints its number once it is ready.
        let said = x.stdout(Stdio::piped()).spawn().unwrap().stdout.unwrap();
        assert!(BufReader::new(said).lines().next().is_some(), "Xvfb did not start");
        start(Command::new("openbox").stderr(Stdio::null()));
        wait_for(true, || run("wmctrl", &["-m"]).contains("Openbox"));
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// What the app has handed to the default browser or file manager.
    pub fn opened(&self) -> String {
        self.read("opened").trim().to_owned()
    }

    pub fn temporary_folders(&self) -> Vec<PathBuf> {
        let names = crate::names_in(self.path("tmp"))
            .into_iter()
            .filter(|name| name.starts_with("mhtml-viewer-"));
        names.map(|name| self.path("tmp").join(name)).filter(|path| path.is_dir()).collect()
    }

    pub fn window_titles(&self) -> Vec<String> {
        let title = |line: &str| line.split_whitespace().skip(3).collect::<Vec<_>>().join(" ");
        let mut titles: Vec<_> = run("wmctrl", &["-l"]).lines().map(title).collect();
        titles.sort();
        titles
    }

    pub fn wait_for_focus(&self, title: &str) {
        wait_for(title, || run("xdotool", &["getactivewindow", "getwindowname"]));
        wait_for_rest();
    }

    /// Presses keys, written as xdotool names them and separated by spaces.
    pub fn keys(&self, keys: &str) {
        for key in keys.split(' ') {
            input(&["key", key]);
        }
    }

    pub fn type_text(&self, text: &str) {
        input(&["type", "--delay", "15", text]);
    }

    /// Answers GTK's file dialog with a path.
    pub fn answer_dialog(&self, title: &str, path: &Path) {
        self.wait_for_focus(title);
        self.keys(if title == "Save As" { "ctrl+a" } else { "alt+Home ctrl+l" });
        self.type_text(path.to_str().unwrap());
        // Drops what the dialog has completed on its own.
        self.keys("Delete");
        // The dialog ignores Return while it is still listing the folder.
        let is_closed = || run("xdotool", &["getactivewindow", "getwindowname"]) != title;
        wait_for(true, || {
            self.keys("Return");
            comes_true_within(Duration::from_secs(1), is_closed)
        });
    }

    /// What the app remembers of the archive that was read last.
    pub fn remembered_place(&self) -> serde_json::Value {
        let stored = serde_json::from_str(&self.read("mhtml-viewer/places.json"));
        stored.map(|all: serde_json::Value| all["archives"][0]["place"].clone()).unwrap_or_default()
    }

    /// The connections and file reads since the last call, once all that is under way has arrived.
    pub fn leaks(&self, traps: &mut Traps) -> (usize, usize) {
        wait_for_rest();
        traps.sprung()
    }

    pub fn clipboard(&self) -> String {
        run("xclip", &["-o", "-selection", "clipboard"])
    }

    /// How many pixels of the screen have this colour, given as `#RRGGBB`.
    pub fn pixels_of(&self, colour: &str) -> usize {
        let wanted = &u32::from_str_radix(&colour[1..], 16).unwrap().to_be_bytes()[1..];
        let screen = Command::new("import")
            .args(["-window", "root", "-depth", "8", "rgb:-"])
            .output()
            .unwrap();
        screen.stdout.chunks(3).filter(|pixel| *pixel == wanted).count()
    }
}
