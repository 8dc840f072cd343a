//! Runs the packaging script as on a Mac and on Windows, with stand-ins for the tools.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use plist::Value;

/// Each tool logs its call. A "program" is a line that names it, and `lipo` joins those lines.
const TOOLS: [(&str, &str); 6] = [
    ("rustc", "echo $HOST"),
    ("rustup", ""),
    (
        "cargo",
        r#"for target; do :; done; out=$CARGO_TARGET_DIR/$target/release; mkdir -p "$out"
           for name in mhtml mhtml.exe mhtml-quicklook; do echo "$name $target$RUSTFLAGS" >"$out/$name"; done"#,
    ),
    (
        "lipo",
        r#"shift; while [ "$1" != -output ]; do cat "$1"; shift; done >"$CARGO_TARGET_DIR/joined"; mv "$CARGO_TARGET_DIR/joined" "$2""#,
    ),
    ("codesign", ""),
    ("tauri", ""),
];

fn in_app(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn json(path: PathBuf) -> serde_json::Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The value under keys that are separated by `/`.
fn at<'a>(value: &'a Value, keys: &str) -> &'a Value {
    keys.split('/').fold(value, |value, key| &value.as_dictionary().unwrap()[key])
}

fn text<'a>(value: &'a Value, keys: &str) -> &'a str {
    at(value, keys).as_string().unwrap()
}

/// The types that the app claims with this rank.
fn claimed(rank: &str) -> Vec<Value> {
    let app = Value::from_file(in_app("Info.plist")).unwrap();
    let kinds = at(&app, "CFBundleDocumentTypes").as_array().unwrap().iter();
    let kinds = kinds.filter(|kind| text(kind, "LSHandlerRank") == rank);
    kinds.flat_map(|kind| at(kind, "LSItemContentTypes").as_array().unwrap().clone()).collect()
}

/// Returns the calls that the script has made.
fn bundle(target: &Path, host: &str, lacking: &str) -> Vec<String> {
    let tools = target.join("tools");
    fs::create_dir(&tools).unwrap();
    for (name, script) in TOOLS.into_iter().filter(|(name, _)| *name != lacking) {
        let script =
            format!("#!/bin/sh\necho \"{name} $*\" >>\"$CARGO_TARGET_DIR/calls\"\n{script}\n");
        fs::write(tools.join(name), script).unwrap();
        fs::set_permissions(tools.join(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut script = Command::new(in_app("packaging/bundle"));
    script.env("PATH", format!("{}:/usr/bin:/bin", tools.display())).env("TAURI", "tauri");
    script.env("HOST", host).env_remove("RUSTFLAGS");
    assert!(
        script
            .env("CARGO_TARGET_DIR", target)
            .env_remove("APPLE_SIGNING_IDENTITY")
            .status()
            .unwrap()
            .success()
    );
    fs::read_to_string(target.join("calls")).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_extension_is_whole_and_signed_before_tauri_puts_it_into_the_app() {
    let target = tempfile::tempdir().unwrap();
    let calls = bundle(target.path(), "aarch64-apple-darwin", "");
    let config = json(target.path().join("package-files/config.json"));
    let extension =
        Path::new(config["bundle"]["macOS"]["files"]["PlugIns/Preview.appex"].as_str().unwrap());
    let (info, app) = (
        Value::from_file(extension.join("Contents/Info.plist")).unwrap(),
        json(in_app("tauri.conf.json")),
    );

    let program = extension.join("Contents/MacOS").join(text(&info, "CFBundleExecutable"));
    assert_eq!(
        fs::read_to_string(program).unwrap(),
        "mhtml-quicklook aarch64-apple-darwin\nmhtml-quicklook x86_64-apple-darwin\n"
    );
    assert!(
        text(&info, "CFBundleIdentifier")
            .starts_with(&format!("{}.", app["identifier"].as_str().unwrap()))
    );
    for (keys, expected) in [
        ("CFBundlePackageType", "XPC!"),
        ("CFBundleVersion", env!("CARGO_PKG_VERSION")),
        ("CFBundleShortVersionString", env!("CARGO_PKG_VERSION")),
        (
            "LSMinimumSystemVersion",
            app["bundle"]["macOS"]["minimumSystemVersion"].as_str().unwrap(),
        ),
        ("NSExtension/NSExtensionPointIdentifier", "com.apple.quicklook.preview"),
    ] {
        assert_eq!(text(&info, keys), expected);
    }
    let class = text(&info, "NSExtension/NSExtensionPrincipalClass");
    assert!(include_str!("../src/extension.rs").contains(&format!("#[name = \"{class}\"]")));
    let attributes = at(&info, "NSExtension/NSExtensionAttributes");
    assert_eq!(at(attributes, "QLIsDataBasedPreview"), &Value::Boolean(true));
    assert_eq!(at(attributes, "QLSupportedContentTypes"), &Value::Array(claimed("Default")));

    let [.., signing, packaging] = &calls[..] else { panic!() };
    assert!(
        signing.starts_with("codesign")
            && signing.ends_with(&format!("--sign - {}", extension.display()))
    );
    assert!(
        packaging.starts_with("tauri build")
            && !calls.concat().contains("--deep")
            && !calls.concat().contains("smoke")
    );
    let entitlements =
        signing.split(' ').skip_while(|word| *word != "--entitlements").nth(1).unwrap();
    let granted = ["app-sandbox", "files.user-selected.read-only"]
        .map(|name| (format!("com.apple.security.{name}"), true));
    assert_eq!(
        Value::from_file(in_app("..").join(entitlements)).unwrap(),
        plist::Dictionary::from_iter(granted).into()
    );
}

#[test]
fn without_rustup_a_mac_builds_for_itself_alone() {
    let target = tempfile::tempdir().unwrap();
    let calls = bundle(target.path(), "aarch64-apple-darwin", "rustup");
    assert!(
        calls.last().unwrap().contains("--target aarch64-apple-darwin")
            && !calls.concat().contains("x86_64")
    );
    let program = target.path().join("package-files/Preview.appex/Contents/MacOS/mhtml-quicklook");
    assert_eq!(fs::read_to_string(program).unwrap(), "mhtml-quicklook aarch64-apple-darwin\n");
}

#[test]
fn the_command_for_windows_holds_its_c_runtime() {
    let target = tempfile::tempdir().unwrap();
    bundle(target.path(), "x86_64-pc-windows-msvc", "");
    let command = target.path().join("package-files/mhtml-x86_64-pc-windows-msvc.exe");
    assert!(fs::read_to_string(command).unwrap().contains("+crt-static"));
}

#[test]
fn the_app_is_the_default_for_mhtml_alone_and_explains_why_it_reads_folders() {
    assert_eq!(claimed("Default"), ["org.ietf.mhtml", "com.microsoft.word.mhtml"].map(Value::from));
    assert_eq!(
        (claimed("Owner"), claimed("Alternate")),
        (vec![], vec!["com.apple.webarchive".into()])
    );
    let app = Value::from_file(in_app("Info.plist")).unwrap();
    for folder in ["Desktop", "Documents", "Downloads"] {
        assert!(!text(&app, &format!("NS{folder}FolderUsageDescription")).is_empty());
    }
}

#[test]
fn the_windows_installer_offers_the_app_for_each_type_that_it_claims() {
    let bundle = &json(in_app("tauri.conf.json"))["bundle"];
    let hooks =
        fs::read_to_string(in_app(bundle["windows"]["nsis"]["installerHooks"].as_str().unwrap()))
            .unwrap();
    let [claim] = &bundle["fileAssociations"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(claim["ext"], serde_json::json!(["mhtml", "mht"]));
    for extension in ["mhtml", "mht"] {
        let entry = format!("\\.{extension}\\OpenWithProgids\" {}", claim["name"]);
        assert_eq!(hooks.matches(&entry).count(), 2, "it is written, and deleted again");
    }
}
