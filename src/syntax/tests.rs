use super::*;
#[test]
fn bundled_programs_parse() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/programs")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        parse(FileId::default(), &text).unwrap_or_else(|error| panic!("{path:?}: {error:?}"));
    }
}
