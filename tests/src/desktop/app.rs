//! The real app, with its first window under WebDriver.

use std::ffi::OsStr;
use std::process::Command;

use serde_json::{Value, json};

use super::{Browser, Desktop, input, run, wait_for, wait_for_rest};
use crate::binary;

/// The document of the archive's frame, in the window's own page.
const PAGE: &str = "$('#page iframe').contentDocument";

pub struct App {
    pub ui: Browser,
}

impl App {
    pub fn launch(arguments: &[&OsStr], environment: &[(&str, &str)]) -> Self {
        let arguments: Vec<_> =
            arguments.iter().map(|argument| argument.to_str().unwrap()).collect();
        let options = json!({ "binary": binary("mhtml-viewer"), "args": arguments });
        let mut driver = Command::new("WebKitWebDriver");
        driver.env("TAURI_WEBVIEW_AUTOMATION", "true").envs(environment.iter().copied());
        let app = Self {
            ui: Browser::start(&mut driver, 4444, json!({ "webkitgtk:browserOptions": options })),
        };
        app.wait("$('#message-title').textContent !== ''", true);
        wait_for(false, || run("xdotool", &["getactivewindow"]).is_empty());
        app
    }

    pub fn empty() -> Self {
        Self::launch(&[], &[])
    }

    /// Returns once the page has loaded and the panel is filled.
    pub fn showing(archive: impl AsRef<OsStr>) -> Self {
        let app = Self::launch(&[archive.as_ref()], &[]);
        app.wait_until_loaded();
        app
    }

    /// Ends the app as a crash would, with no chance to save anything.
    pub fn kill(self) {
        let process = || run("xdotool", &["getactivewindow", "getwindowpid"]);
        run("sh", &["-c", &format!("kill -9 {}", process())]);
        wait_for(String::new(), process);
        self.ui.end_driver();
    }

    pub fn wait_until_loaded(&self) {
        self.wait(
            "$('.chart') !== null && page.URL.endsWith('.html') && page.readyState",
            "complete",
        );
        wait_for_rest();
    }

    /// The window learns what happens in the page by looking at it ten times a second. Its timers run in
    /// order, so a look has been taken when this one ends.
    pub fn wait_for_look(&self) {
        self.wait_for_timers(100);
    }

    /// Returns once the window has run each timer that is due within so many milliseconds.
    pub fn wait_for_timers(&self, milliseconds: u32) {
        self.eval(&format!("new Promise((done) => setTimeout(done, {milliseconds}))"));
        wait_for_rest();
    }

    /// Starts the program a second time, and waits for that to end.
    pub fn launch_again(archive: impl AsRef<OsStr>) {
        assert!(Command::new(binary("mhtml-viewer")).arg(archive).status().unwrap().success());
    }

    /// In `expression`, `$` selects in the window's page and `page` is the archive's document.
    pub fn eval(&self, expression: &str) -> Value {
        let page = if expression.contains("page.") { PAGE } else { "null" };
        self.ui.eval(&format!("((page) => {expression})({page})"))
    }

    #[track_caller]
    pub fn wait(&self, expression: &str, expected: impl Into<Value>) {
        wait_for(expected.into(), || self.eval(expression));
    }

    /// Waits until an element that is on screen holds `text`.
    #[track_caller]
    pub fn wait_for_text(&self, selector: &str, text: &str) {
        let shown = format!(
            "$({selector:?}).getClientRects().length ? $({selector:?}).innerText.replace(/\\s+/g, ' ') : ''"
        );
        self.wait(&format!("((shown) => shown.includes({}) || shown)({shown})", json!(text)), true);
    }

    /// Types over the text of the field that a shortcut leads to. The shortcut takes the way through the
    /// menu, and keys that came before its answer would miss the field or add to its old text.
    #[track_caller]
    pub fn type_after(&self, desktop: &Desktop, shortcut: &str, text: &str) {
        self.eval("document.activeElement.matches('input') && document.activeElement.blur()");
        desktop.keys(shortcut);
        self.wait("document.activeElement.matches('input')", true);
        desktop.type_text(text);
    }

    /// Chooses an option of a menu, once that has it.
    pub fn choose(&self, menu: &str, value: &str) {
        self.wait(
            &format!("{{ $('{menu}').value = '{value}'; return $('{menu}').value; }}"),
            value,
        );
        self.eval(&format!("$('{menu}').dispatchEvent(new Event('change'))"));
    }

    /// Puts the real pointer on an element, which may be in any frame.
    pub fn point_at(&self, element: &str) {
        self.move_to(&format!(
            "let node = {element}; node.scrollIntoView({{ block: 'nearest' }});
             const box = node.getClientRects()[0];
             let [x, y] = [box.x + box.width / 2, box.y + box.height / 2];"
        ));
    }

    /// `code` sets `node`, and `x` and `y` in the window of that.
    fn move_to(&self, code: &str) {
        let place = self.eval(&format!(
            "{{ {code}
                while ((node = node.ownerDocument.defaultView.frameElement)) {{
                  x += node.getBoundingClientRect().x + node.clientLeft; y += node.getBoundingClientRect().y + node.clientTop;
                }}
                return [x, y - innerHeight].map(Math.round); }}"
        ));
        let geometry = run("xdotool", &["getactivewindow", "getwindowgeometry", "--shell"]);
        let field = |name| geometry.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        let y = field("HEIGHT=").parse::<i64>().unwrap()
            + place[1].as_i64().unwrap_or_else(|| panic!("{place}"));
        input(&["mousemove", "--window", field("WINDOW="), &place[0].to_string(), &y.to_string()]);
        self.wait_for_look();
    }

    /// Drags the real pointer from the start of `first` to the end of `last`, which are texts inside an element.
    pub fn select(&self, element: &str, first: &str, last: &str) {
        let edge = |words: &str, side: &str| {
            self.move_to(&format!(
                "const root = {element}, words = {}, walker = root.ownerDocument.createTreeWalker(root, 4);
                 let node; while ((node = walker.nextNode()) && !node.data.includes(words));
                 node.parentElement.scrollIntoView({{ block: 'nearest' }});
                 const range = node.ownerDocument.createRange(), start = node.data.indexOf(words);
                 range.setStart(node, start); range.setEnd(node, start + words.length);
                 const box = [...range.getClientRects()].at({side} ? -1 : 0);
                 let [x, y] = [{side} ? box.right - 1 : box.left + 1, box.y + box.height / 2];",
                json!(words)
            ));
        };
        edge(first, "false");
        input(&["mousedown", "1"]);
        edge(last, "true");
        input(&["mouseup", "1"]);
        self.wait_for_look();
    }

    pub fn click_on(&self, element: &str) {
        self.point_at(element);
        input(&["click", "1"]);
    }

    pub fn click(&self, selector: &str) {
        self.wait(&format!("$({selector:?}).getClientRects().length"), 1);
        self.click_on(&format!("$({selector:?})"));
    }

    pub fn click_in_page(&self, selector: &str) {
        self.click_on(&format!("page.querySelector({selector:?})"));
    }
}
