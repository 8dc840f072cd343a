//! Having a test here also makes `cargo test` build the binary that the workspace's `tests` drive.

#[test]
fn version_names_the_program() {
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_mhtml")).arg("--version").output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).trim(),
        concat!("mhtml ", env!("CARGO_PKG_VERSION"))
    );
}
