//! Names the targets that have the x86 backends, the curves that the features need, and the builds
//! that are optimised for speed.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(x86_simd, curve_e, curve_s, qdsa)");
    println!("cargo::rustc-check-cfg=cfg(built_for_speed, curtsig_valgrind)");
    if matches!(var("OPT_LEVEL").as_deref(), Ok("2" | "3")) {
        println!("cargo::rustc-cfg=built_for_speed");
    }
    let has = |feature: &str| var(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_ok();
    let families = [
        ("curve_e", ["jq255e", "do255e"]),
        ("curve_s", ["jq255s", "do255s"]),
        ("qdsa", ["qdsa25519", "qdsa_kummer"]),
    ];
    for (family, schemes) in families {
        if schemes.into_iter().any(has) {
            println!("cargo::rustc-cfg={family}");
        }
    }

    let cfg = |name: &str| var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    // Kernels and UEFI programs are built without vector registers; CPUID faults in an enclave.
    let has_vectors = cfg("FEATURE").split(',').any(|feature| feature == "sse2");
    if cfg("ARCH") == "x86_64" && has_vectors && cfg("POINTER_WIDTH") == "64" && cfg("ENV") != "sgx"
    {
        println!("cargo::rustc-cfg=x86_simd");
    }
}
