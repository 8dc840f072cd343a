//! As much of WebDriver as the tests need.

use std::net::TcpStream;
use std::process::{Child, Command};

use serde_json::{Value, json};

use super::{start, wait_for};

pub struct Browser {
    driver: Child,
    session: String,
}

fn request(url: &str, body: &Value) -> Value {
    let agent: ureq::Agent =
        ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
    let mut response =
        agent.post(url).content_type("application/json").send(body.to_string()).unwrap();
    serde_json::from_str::<Value>(&response.body_mut().read_to_string().unwrap()).unwrap()["value"]
        .take()
}

impl Browser {
    pub fn start(driver: &mut Command, port: u16, capabilities: Value) -> Self {
        let driver = start(driver.arg(format!("--port={port}")));
        wait_for(true, || TcpStream::connect(("127.0.0.1", port)).is_ok());
        let url = format!("http://127.0.0.1:{port}/session");
        let reply = request(&url, &json!({ "capabilities": { "alwaysMatch": capabilities } }));
        Self {
            driver,
            session: format!(
                "{url}/{}",
                reply["sessionId"].as_str().unwrap_or_else(|| panic!("{reply}"))
            ),
        }
    }

    pub fn chromium() -> Self {
        // The test is root inside its namespace, where Chromium's own sandbox refuses to start.
        let flags = [
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-site-isolation-trials",
        ];
        let capabilities = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "ALL" } });
        Self::start(&mut Command::new("chromedriver"), 4445, capabilities)
    }

    /// Frees the port for another driver.
    pub fn end_driver(mut self) {
        self.driver.kill().unwrap();
        self.driver.wait().unwrap();
    }

    pub fn post(&self, command: &str, body: Value) -> Value {
        request(&format!("{}/{command}", self.session), &body)
    }

    pub fn visit(&self, file: &std::path::Path) {
        self.post("url", json!({ "url": url::Url::from_file_path(file).unwrap().as_str() }));
    }

    /// The value of an expression, awaited; an error comes back as a value too.
    pub fn eval(&self, expression: &str) -> Value {
        let script = format!(
            "const $ = (selector) => document.querySelector(selector); return {expression}"
        );
        self.post("execute/sync", json!({ "script": script, "args": [] }))
    }

    /// Clicks as a user does, on the first element that matches.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        wait_for(Value::Null, || {
            let found = self.post("element", json!({ "using": "css selector", "value": selector }));
            match found["element-6066-11e4-a52e-4f735466cecf"].as_str() {
                Some(element) => self.post(&format!("element/{element}/click"), json!({})),
                None => found,
            }
        });
    }

    /// Goes into the frame with this index, or with `None` back to the top.
    pub fn enter_frame(&self, index: Option<usize>) {
        self.post("frame", json!({ "id": index }));
    }
}
