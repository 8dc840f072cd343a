//! The smoke test's hands, on systems that have neither WebDriver nor xdotool. Each line of
//! standard input is run in the page of the window in front, and its value is printed as JSON.

#[cfg(not(debug_assertions))]
compile_error!("the feature `smoke` runs any script that it is sent, and must be in no release");

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::viewer::Viewer;

/// A page that is still loading may never answer.
const PATIENCE: Duration = Duration::from_secs(2);

/// The answer to every dialog that asks where to save. Without it the app is as it always is.
pub fn folder() -> Option<PathBuf> {
    std::env::var_os("MHTML_VIEWER_SMOKE").map(PathBuf::from)
}

pub fn listen(viewer: &Arc<Viewer>) {
    let Some(viewer) = folder().map(|_| Arc::clone(viewer)) else { return };
    std::thread::spawn(move || {
        for script in std::io::stdin().lines().map_while(Result::ok) {
            let (answer, answers) = mpsc::channel();
            if let Some(window) = viewer.model.front_label().and_then(|label| viewer.window(&label))
            {
                let _ = window.eval_with_callback(script, move |json| drop(answer.send(json)));
            }
            println!("{}", answers.recv_timeout(PATIENCE).unwrap_or_default().replace('\n', " "));
        }
    });
}
