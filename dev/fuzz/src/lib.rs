//! What the fuzz targets share.

use std::fmt::Display;
use std::sync::LazyLock;

use curtsig_formats::PublicKey;

/// The contents of one of the frozen sample files.
#[macro_export]
macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../crates/curtsig-formats/tests/samples/v1/", $name))
    };
}

pub static SAMPLE_KEY: LazyLock<PublicKey> =
    LazyLock::new(|| PublicKey::parse(sample!("gls254.pub").as_bytes()).unwrap());

/// The value, if there is one. An error must be fit to show.
pub fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().contains(char::is_control))).ok()
}
