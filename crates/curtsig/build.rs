//! Names the targets that have the x86 backends.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(x86_simd)");
    let cfg = |name: &str| var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    // Kernels and UEFI programs are built without vector registers; CPUID faults in an enclave.
    let has_vectors = cfg("FEATURE").split(',').any(|feature| feature == "sse2");
    if cfg("ARCH") == "x86_64" && has_vectors && cfg("ENV") != "sgx" {
        println!("cargo::rustc-cfg=x86_simd");
    }
}
