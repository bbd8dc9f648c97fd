//! Gives the shared library the name that programs record and look for.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let cfg = |name: &str| std::env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    if cfg("VENDOR") == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libcurtsig.0.dylib");
    } else if cfg("OS") == "android" {
        // An app's package takes only libraries whose names end so.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcurtsig.so");
    } else if cfg("FAMILY") == "unix" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcurtsig.so.0");
    }
}
