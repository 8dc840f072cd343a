//! What is made of a downloaded archive is marked as a download too.

use std::path::Path;

use crate::shell::Shell;

const MARK: &[u8] = b"0083;65f0a000;Safari;";

#[cfg(unix)]
const NAME: &str =
    if cfg!(target_os = "macos") { "com.apple.quarantine" } else { "user.com.apple.quarantine" };

#[cfg(unix)]
fn mark(file: &Path) {
    rustix::fs::setxattr(file, NAME, MARK, rustix::fs::XattrFlags::empty()).unwrap();
}

#[cfg(unix)]
fn is_marked(file: &Path) -> bool {
    rustix::fs::getxattr(file, NAME, &mut [0; 256][..]).is_ok()
}

#[cfg(windows)]
fn mark(file: &Path) {
    std::fs::write(format!("{}:Zone.Identifier", file.display()), MARK).unwrap();
}

#[cfg(windows)]
fn is_marked(file: &Path) -> bool {
    std::fs::read(format!("{}:Zone.Identifier", file.display())).is_ok()
}

#[test]
fn each_file_that_is_made_of_a_download_has_its_mark() {
    let shell = Shell::new();
    mark(&shell.path("sample.mhtml"));
    for (command, file, expected) in [
        ("unpack sample.mhtml", "sample/shore.png", true),
        ("unpack sample.mhtml --clear", "sample/index.html", true),
        ("convert sample.mhtml --to xlsx -o a.xlsx", "a.xlsx", true),
        ("convert sample.mhtml --to markdown --save-images -o a.md", "a-images/shore.png", true),
        ("convert letter.mht sample.mhtml --to epub -o a.epub", "a.epub", true),
        ("convert sample.mhtml --to mhtml --clean -o a.mhtml", "a.mhtml", true),
        ("convert letter.mht --to html -o a.html", "a.html", false),
    ] {
        shell.ok(command);
        assert_eq!(is_marked(&shell.path(file)), expected, "{command}");
    }
}
