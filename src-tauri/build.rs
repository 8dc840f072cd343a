/// Naming the commands here makes each need a permission, which only `capabilities/` grants.
const COMMANDS: &[&str] = &[
    "window_state",
    "progress",
    "report",
    "part_details",
    "perform",
    "save_part",
    "remember_panel",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `include_dir!` does not tell Cargo what it has read.
    println!("cargo::rerun-if-changed=../ui");
    let manifest = tauri_build::AppManifest::new().commands(COMMANDS);
    Ok(tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))?)
}
