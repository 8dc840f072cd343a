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
           for name in mhtml mhtml.exe mhtml-quicklook libmhtml_spotlight.dylib; do echo "$name $target$RUSTFLAGS" >"$out/$name"; done"#,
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

/// Checks what every bundle inside the app needs, and returns its property list and how it was signed.
fn inner_bundle(place: &str, built_as: &str) -> (Value, String) {
    let target = tempfile::tempdir().unwrap();
    let calls = bundle(target.path(), "aarch64-apple-darwin", "");
    let config = json(target.path().join("package-files/config.json"));
    let folder = Path::new(config["bundle"]["macOS"]["files"][place].as_str().unwrap());
    let info = Value::from_file(folder.join("Contents/Info.plist")).unwrap();
    let app = json(in_app("tauri.conf.json"));

    let program = folder.join("Contents/MacOS").join(text(&info, "CFBundleExecutable"));
    assert_eq!(
        fs::read_to_string(program).unwrap(),
        format!("{built_as} aarch64-apple-darwin\n{built_as} x86_64-apple-darwin\n")
    );
    let prefix = format!("{}.", app["identifier"].as_str().unwrap());
    assert!(text(&info, "CFBundleIdentifier").starts_with(&prefix));
    for (keys, expected) in [
        ("CFBundleVersion", env!("CARGO_PKG_VERSION")),
        ("CFBundleShortVersionString", env!("CARGO_PKG_VERSION")),
        (
            "LSMinimumSystemVersion",
            app["bundle"]["macOS"]["minimumSystemVersion"].as_str().unwrap(),
        ),
    ] {
        assert_eq!(text(&info, keys), expected);
    }

    let (packaging, before) = calls.split_last().unwrap();
    assert!(packaging.starts_with("tauri build"));
    assert!(!calls.concat().contains("--deep") && !calls.concat().contains("smoke"));
    let signing = before.iter().rfind(|call| call.contains(folder.to_str().unwrap())).unwrap();
    assert!(signing.starts_with("codesign") && signing.contains("--sign - "));
    (info, signing.clone())
}

#[test]
fn both_extensions_are_whole_and_signed_before_tauri_puts_them_into_the_app() {
    let identifiers = [
        ("Preview", include_str!("../src/preview.rs"), "QLIsDataBasedPreview", Value::from(true)),
        (
            "Thumbnail",
            include_str!("../src/thumbnail.rs"),
            "QLThumbnailMinimumDimension",
            Value::from(0),
        ),
    ]
    .map(|(name, source, key, value)| {
        let (info, signing) = inner_bundle(&format!("PlugIns/{name}.appex"), "mhtml-quicklook");
        assert_eq!(text(&info, "CFBundlePackageType"), "XPC!");
        let point = format!("com.apple.quicklook.{}", name.to_lowercase());
        assert_eq!(text(&info, "NSExtension/NSExtensionPointIdentifier"), point);
        let class = text(&info, "NSExtension/NSExtensionPrincipalClass");
        assert!(source.contains(&format!("#[name = \"{class}\"]")));
        let attributes = at(&info, "NSExtension/NSExtensionAttributes");
        assert_eq!(at(attributes, key), &value);
        assert_eq!(at(attributes, "QLSupportedContentTypes"), &Value::Array(claimed("Default")));

        let entitlements =
            signing.split(' ').skip_while(|word| *word != "--entitlements").nth(1).unwrap();
        let granted = ["app-sandbox", "files.user-selected.read-only"]
            .map(|name| (format!("com.apple.security.{name}"), true));
        assert_eq!(
            Value::from_file(in_app("..").join(entitlements)).unwrap(),
            plist::Dictionary::from_iter(granted).into()
        );
        text(&info, "CFBundleIdentifier").to_owned()
    });
    assert_ne!(identifiers[0], identifiers[1]);
}

#[test]
fn the_importers_property_list_names_its_factory_and_the_apps_types() {
    let (info, _) = inner_bundle("Library/Spotlight/MHTML.mdimporter", "libmhtml_spotlight.dylib");
    let source = include_str!("../../mhtml-spotlight/src/plug_in.rs");
    let kind = "8B08C4BF-415B-11D8-B3F9-0003936726FC";
    let factory =
        at(&info, &format!("CFPlugInTypes/{kind}")).as_array().unwrap()[0].as_string().unwrap();
    for (name, uuid) in [("IMPORTER_TYPE", kind), ("FACTORY", factory)] {
        assert!(source.contains(&format!("{name}: Uuid = Uuid(0x{}_u128", uuid.replace('-', "_"))));
    }
    assert!(
        source.contains(&format!("fn {}(", text(&info, &format!("CFPlugInFactories/{factory}"))))
    );
    let types = &at(&info, "CFBundleDocumentTypes").as_array().unwrap()[0];
    assert_eq!(text(types, "CFBundleTypeRole"), "MDImporter");
    assert_eq!(at(types, "LSItemContentTypes"), &Value::Array(claimed("Default")));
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
fn the_app_is_the_default_for_its_own_types_alone_and_explains_why_it_reads_folders() {
    let own =
        ["org.ietf.mhtml", "com.microsoft.word.mhtml", "org.mozdev.maff", "org.webscrapbook.htz"];
    assert_eq!(claimed("Default"), own.map(Value::from));
    assert_eq!(
        claimed("Alternate"),
        ["com.apple.webarchive", "public.html", "public.xhtml"].map(Value::from)
    );
    assert_eq!(claimed("Owner"), []);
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
    assert_eq!(claim["ext"], serde_json::json!(["mhtml", "mht", "maff", "htz"]));
    for extension in ["mhtml", "mht", "maff", "htz", "html", "htm"] {
        let entry = format!("\\.{extension}\\OpenWithProgids\" {}", claim["name"]);
        assert_eq!(hooks.matches(&entry).count(), 2, "it is written, and deleted again");
    }
}
