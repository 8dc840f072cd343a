mod manual;

/// Naming the commands here makes each need a permission, which only `capabilities/` grants.
const COMMANDS: &[&str] = &[
    "window_state",
    "progress",
    "report",
    "checksum",
    "questions",
    "page_warnings",
    "part_details",
    "part_text",
    "piece_html",
    "piece_texts",
    "piece_with_anchor",
    "piece_with_quote",
    "find_quote",
    "perform",
    "save_part",
    "remember_panel",
    "remember_reader_type",
    "remember_place",
    "show_context_menu",
    "privacy",
    "change_copy",
    "copy",
    "copy_picture",
    "copy_selection",
    "notes",
    "place_notes",
    "edit_notes",
    "row_changes",
    "search_rows",
    "row_snippet",
    "select_rows",
    "show_row",
    "list_choice",
    "remember_list",
    "last_read",
    "rename_row",
    "trash_rows",
    "put_back",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `include_dir!` does not tell Cargo what it has read.
    println!("cargo::rerun-if-changed=../ui");
    let out = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("manual.mhtml"), manual::archive()?)?;
    let manifest = tauri_build::AppManifest::new().commands(COMMANDS);
    Ok(tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest))?)
}
