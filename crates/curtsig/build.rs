//! Tells the library what kind of target it is built for, and which of its parts the features need.

use std::env::var;

/// The parts that several schemes share, each with the features or families that need it.
const FAMILIES: &[(&str, &[&str])] = &[
    ("curve_e", &["jq255e", "do255e"]),
    ("curve_s", &["jq255s", "do255s"]),
    ("double_odd", &["curve_e", "curve_s"]),
    ("groups", &["double_odd", "gls254"]),
    ("gf255", &["double_odd", "qdsa25519"]),
    ("qdsa", &["qdsa25519", "qdsa-kummer"]),
    ("prime_fields", &["gf255", "qdsa-kummer"]),
    ("blake2s", &["jq255e", "jq255s", "gls254"]),
    ("shake", &["double_odd", "qdsa"]),
    ("shake_batches", &["do255e", "do255s", "qdsa"]),
    ("schemes", &["groups", "qdsa"]),
];

/// How the names of some microcontrollers' targets start, what their multiplier can do in constant
/// time, and which kernels `arch` has in assembly for it. Any other gets plain Rust.
///
/// | Multiplier | Its widest product |
/// | --- | --- |
/// | `mul8`, `mul16`, `mul32` | The whole product of two factors of so many bits |
/// | `umaal` | As `mul32`, with two more words added for free |
///
/// The compiler does not tell ARM's features to a stable build script, so the names must.
const MICROCONTROLLERS: &[(&str, &str, &[&str])] = &[
    ("avr-", "mul8", &["gf255", "gf127", "digits", "keccak"]),
    ("thumbv6m-", "mul16", &["gf255", "gf127", "scan"]),
    ("thumbv8m.base-", "mul16", &["gf255", "gf127", "scan"]),
    ("thumbv7em-", "umaal", &["gf255", "gf254", "scan"]),
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    flag("curtsig_bochs", false);
    flag("curtsig_valgrind", false);
    flag("built_for_speed", matches!(var("OPT_LEVEL").as_deref(), Ok("2" | "3")));
    for (family, _) in FAMILIES {
        flag(family, needs(family));
    }
    // Without its tables, Curve25519 has only ladders.
    flag("combs", needs("groups") || needs("qdsa25519") && needs("tables"));
    flag("gf255_combs", needs("double_odd") || needs("qdsa25519") && needs("tables"));
    name_vectors();
    name_small_cpus();
}

/// Declares a `cfg`, and perhaps sets it.
fn flag(name: &str, is_set: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if is_set {
        println!("cargo::rustc-cfg={name}");
    }
}

/// Declares one value of a `cfg`, and perhaps sets it.
fn value(name: &str, value: &str, is_set: bool) {
    println!("cargo::rustc-check-cfg=cfg({name}, values({value:?}))");
    if is_set {
        println!("cargo::rustc-cfg={name}={value:?}");
    }
}

/// Whether this feature is on, or any of this family.
fn needs(name: &str) -> bool {
    match FAMILIES.iter().find(|(family, _)| *family == name) {
        Some((_, features)) => features.iter().copied().any(needs),
        None => var(format!("CARGO_FEATURE_{}", name.to_uppercase().replace('-', "_"))).is_ok(),
    }
}

fn target(property: &str) -> String {
    var(format!("CARGO_CFG_TARGET_{property}")).unwrap_or_default()
}

fn name_vectors() {
    let is = |arch: &str| target("ARCH") == arch && target("POINTER_WIDTH") == "64";
    let enables = |wanted: &str| target("FEATURE").split(',').any(|feature| feature == wanted);
    // Kernels and UEFI programs are built without vector registers; CPUID faults in an enclave.
    let x86_simd = is("x86_64") && enables("sse2") && target("ENV") != "sgx";
    flag("x86_simd", x86_simd);
    flag("aarch64_simd", is("aarch64") && enables("neon") && target("ENDIAN") == "little");
    flag("riscv_clmul", is("riscv64") && (enables("zbc") || enables("zbkc")));
    // Some backend has prime fields in vector lanes.
    flag("lanes", x86_simd && needs("prime_fields"));
}

fn name_small_cpus() {
    // Its registers have 32 bits or fewer. WebAssembly's have 64, whatever its pointers have.
    let is_narrow = target("POINTER_WIDTH") != "64" && target("ARCH") != "wasm32";
    flag("narrow", is_narrow);
    // GLS254's batches add affine points, which takes more stack and code than such a CPU repays.
    flag("chords", needs("gls254") && !is_narrow);
    let is_bare = match target("OS").as_str() {
        "uefi" => false,
        // They count as Unix, but a task has a few kilobytes of stack.
        "espidf" | "nuttx" => true,
        _ => target("FAMILY").is_empty(),
    };
    let is_microcontroller = is_narrow && is_bare && target("ENDIAN") == "little";
    flag("microcontroller", is_microcontroller);

    let name = var("TARGET").unwrap_or_default();
    let name = if target("ARCH") == "avr" { "avr-" } else { &name };
    let (multiplier, assembly) = match MICROCONTROLLERS.iter().find(|row| name.starts_with(row.0)) {
        Some(&(_, multiplier, assembly)) if is_microcontroller => (multiplier, assembly),
        _ => (if target("POINTER_WIDTH") == "16" { "mul8" } else { "mul32" }, &[][..]),
    };
    for kind in ["mul8", "mul16", "mul32", "umaal"] {
        value("multiplier", kind, is_narrow && kind == multiplier);
    }
    let kernels = [
        ("gf255", needs("gf255")),
        ("gf254", needs("gls254")),
        ("gf127", needs("qdsa-kummer")),
        ("scan", needs("groups")),
        ("digits", true),
        ("keccak", needs("shake")),
    ]
    .map(|(kernel, is_needed)| (kernel, is_needed && assembly.contains(&kernel)));
    for (kernel, is_set) in kernels {
        value("assembly", kernel, is_set);
    }
    flag("assembly", kernels.iter().any(|&(_, is_set)| is_set));
}
