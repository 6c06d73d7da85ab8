fn page(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_readmes_program_is_the_first_example() {
    assert!(page("README.md").contains(include_str!("../../examples/first.rs")));
}

#[test]
fn the_tutorials_snippets_add_up_to_its_example() {
    let tutorial = page("docs/tutorial.md");
    let snippets = tutorial.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap());
    let example = include_str!("../../examples/tutorial/main.rs").replace("/examples/tutorial/assets", "/assets");
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//!");
    let (shown, compiled) = (snippets.flat_map(str::lines).filter(is_code), example.lines().filter(is_code));
    assert_eq!(shown.collect::<Vec<_>>(), compiled.collect::<Vec<_>>());
}
