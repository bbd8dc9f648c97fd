//! Names the targets that have backends of their own, the curves that the features need, and the
//! builds that are optimised for speed.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(
        "cargo::rustc-check-cfg=cfg(x86_simd, aarch64_simd, riscv_clmul, curve_e, curve_s, gf255, qdsa)"
    );
    println!("cargo::rustc-check-cfg=cfg(lanes, built_for_speed, curtsig_bochs, curtsig_valgrind)");
    println!("cargo::rustc-check-cfg=cfg(narrow, microcontroller, armv6m, armv7em)");
    if matches!(var("OPT_LEVEL").as_deref(), Ok("2" | "3")) {
        println!("cargo::rustc-cfg=built_for_speed");
    }
    let has = |feature: &str| var(format!("CARGO_FEATURE_{}", feature.to_uppercase())).is_ok();
    let families: [(&str, &[&str]); _] = [
        ("curve_e", &["jq255e", "do255e"]),
        ("curve_s", &["jq255s", "do255s"]),
        ("gf255", &["jq255e", "do255e", "jq255s", "do255s", "qdsa25519"]),
        ("qdsa", &["qdsa25519", "qdsa_kummer"]),
    ];
    for (family, schemes) in families {
        if schemes.iter().copied().any(has) {
            println!("cargo::rustc-cfg={family}");
        }
    }

    let cfg = |name: &str| var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    let is_narrow = matches!(cfg("POINTER_WIDTH").as_str(), "16" | "32") && cfg("ARCH") != "wasm32";
    if is_narrow {
        println!("cargo::rustc-cfg=narrow");
    }
    let is_small = match cfg("OS").as_str() {
        "uefi" => false,
        // They count as Unix, but a task has a few kilobytes of stack.
        "espidf" | "nuttx" => true,
        _ => cfg("FAMILY").is_empty(),
    };
    if is_narrow && is_small && cfg("ENDIAN") == "little" {
        println!("cargo::rustc-cfg=microcontroller");
        // The compiler does not tell ARM's features to a stable build script.
        let target = var("TARGET").unwrap_or_default();
        match target.split('-').next() {
            Some("thumbv6m" | "thumbv8m.base") => println!("cargo::rustc-cfg=armv6m"),
            Some("thumbv7em") => println!("cargo::rustc-cfg=armv7em"),
            _ => {}
        }
    }
    // Kernels and UEFI programs are built without vector registers; CPUID faults in an enclave.
    let is = |arch: &str| cfg("ARCH") == arch && cfg("POINTER_WIDTH") == "64";
    let enables = |wanted: &str| cfg("FEATURE").split(',').any(|feature| feature == wanted);
    if is("x86_64") && enables("sse2") && cfg("ENV") != "sgx" {
        println!("cargo::rustc-cfg=x86_simd");
        // Some backend has prime fields in vector lanes.
        println!("cargo::rustc-cfg=lanes");
    }
    if is("aarch64") && enables("neon") && cfg("ENDIAN") == "little" {
        println!("cargo::rustc-cfg=aarch64_simd");
    }
    if is("riscv64") && (enables("zbc") || enables("zbkc")) {
        println!("cargo::rustc-cfg=riscv_clmul");
    }
}
