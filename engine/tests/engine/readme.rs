#[test]
fn the_readmes_program_is_the_first_example() {
    let readme = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../README.md")).unwrap();
    assert!(readme.contains(include_str!("../../examples/first.rs")));
}
