//! The frozen sample files.

pub const COMMENT: &str = "release 1.0 für alle";

pub fn sample(name: &str) -> String {
    let path = format!("{}/tests/samples/v1/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}
