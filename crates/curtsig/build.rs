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
    // The long multiplication of a Cortex-M3 ends early for small factors.
    ("thumbv7m-", "mul16", &["gf255", "gf127", "scan"]),
    // The DSP extension is optional, and ARM does not state the timing of a core that lacks it.
    ("thumbv8m.main-", "mul16", &["gf255", "gf127", "scan"]),
    ("thumbv7em-", "umaal", &["gf255", "gf254", "gf127", "scan", "keccak"]),
    ("riscv32im-", "mul32", &["gf255", "gf127", "scan"]),
];

/// The values of `-C target-cpu` that give ARMv8-M its DSP extension.
const CPUS_WITH_DSP: &[&str] =
    &["cortex-m33", "cortex-m35p", "cortex-m52", "cortex-m55", "cortex-m85", "star-mc1"];

/// How the names start of the targets for ARM11, Cortex-A and Cortex-R, whose products take a fixed
/// time. Any other may run on an ARM7, an ARM9, an XScale or a Cortex-M3.
const STEADY_ARMS: &[&str] = &[
    "arm-unknown-",
    "armeb",
    "armv6",
    "armv7",
    "armv8",
    "thumbv6-",
    "thumbv7a",
    "thumbv7neon",
    "thumbv7r",
    "thumbv8r",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    flag("curtsig_bochs", false);
    flag("curtsig_valgrind", false);
    // As for the compiler, a level in the flags overrides the profile's.
    let level = given("opt-level=").pop().or(var("OPT_LEVEL").ok()).unwrap_or_default();
    flag("built_for_speed", matches!(&*level, "2" | "3"));
    for name in ["1", "s", "z"] {
        flag(&format!("opt_level_{name}"), level == name);
    }
    for (family, _) in FAMILIES {
        flag(family, needs(family));
    }
    // Without its tables, Curve25519 has only ladders.
    flag("combs", needs("groups") || needs("qdsa25519") && needs("tables"));
    flag("gf255_combs", needs("double_odd") || needs("qdsa25519") && needs("tables"));
    name_vectors();
    name_small_cpus();
    refuse_outliner(&level);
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

fn enables(wanted: &str) -> bool {
    target("FEATURE").split(',').any(|feature| feature == wanted)
}

fn name_vectors() {
    let is = |arch: &str| target("ARCH") == arch && target("POINTER_WIDTH") == "64";
    // Kernels and UEFI programs are built without vector registers; CPUID faults in an enclave.
    let x86_simd = is("x86_64") && enables("sse2") && target("ENV") != "sgx";
    flag("x86_simd", x86_simd);
    // Windows has a second name for that architecture.
    flag("arm64", matches!(&*target("ARCH"), "aarch64" | "arm64ec"));
    let aarch64_simd = is("aarch64") && enables("neon") && target("ENDIAN") == "little";
    flag("aarch64_simd", aarch64_simd);
    flag("riscv_clmul", is("riscv64") && (enables("zbc") || enables("zbkc")));
    // Some backend has prime fields in vector lanes.
    flag("lanes", (x86_simd || aarch64_simd) && needs("prime_fields"));
    // The tests that stand in for every kind of lane need the code of all.
    flag("proofs", x86_simd && needs("prime_fields"));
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

    flag("armv8m", is_armv8m());
    let name = name_in_table();
    let has_a_row = is_microcontroller || is_armv7_linux();
    let row = MICROCONTROLLERS.iter().find(|row| has_a_row && name.starts_with(row.0));
    // The guarded products are only for narrow CPUs.
    let only_verifies = row.is_none() && branches_on_carries(is_microcontroller)
        || target("ARCH") == "riscv64" && !enables("m");
    flag("only_verifies", only_verifies);
    let guard = if row.is_none() && is_narrow && !only_verifies { guard(&name) } else { None };
    let (multiplier, assembly) = match row {
        Some(&(_, multiplier, assembly)) => (multiplier, assembly),
        None if guard.is_some() || only_verifies => ("mul16", &[][..]),
        None => ("mul32", &[][..]),
    };
    for kind in ["padding", "shifts"] {
        value("guard", kind, guard == Some(kind));
    }
    flag("guard", guard.is_some());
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

/// Whether the compiler turns the carries of our plain Rust into branches.
fn branches_on_carries(is_microcontroller: bool) -> bool {
    match target("ARCH").as_str() {
        "m68k" | "xtensa" => true,
        // Only those of 64-bit words, which a microcontroller's code does not have.
        "csky" | "loongarch32" | "powerpc" | "riscv32" | "sparc" => !is_microcontroller,
        _ => target("POINTER_WIDTH") == "16",
    }
}

/// The target's name, or that of the row of `MICROCONTROLLERS` that its features earn it.
fn name_in_table() -> String {
    match target("ARCH").as_str() {
        "avr" if enables("mul") => "avr-".into(),
        // RV32E has too few registers for the kernels.
        "riscv32" if enables("m") && target("ABI") != "ilp32e" => "riscv32im-".into(),
        "avr" | "riscv32" => String::new(),
        "arm" if is_armv7_linux() || is_armv8m() && asks_for_dsp() => "thumbv7em-".into(),
        _ => var("TARGET").unwrap_or_default(),
    }
}

/// Its Cortex-A has all the instructions of the M4's kernels.
fn is_armv7_linux() -> bool {
    let is_armv7 = |name: String| name.starts_with("armv7-") || name.starts_with("thumbv7neon-");
    matches!(target("OS").as_str(), "linux" | "android") && var("TARGET").is_ok_and(is_armv7)
}

fn is_armv8m() -> bool {
    var("TARGET").is_ok_and(|name| name.starts_with("thumbv8m.main-"))
}

/// What follows `option` in each of the compiler's flags that has it.
fn given(option: &str) -> Vec<String> {
    let flags = var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default().replace('_', "-");
    flags.split('\x1f').filter_map(|flag| Some(flag.split_once(option)?.1.into())).collect()
}

/// By the flags. As for the compiler, the last CPU counts, and the last feature overrides it.
fn asks_for_dsp() -> bool {
    let features = given("target-feature=").join(",");
    match features.split(',').filter_map(|feature| feature.strip_suffix("dsp")).next_back() {
        Some(sign) => sign == "+",
        None => given("target-cpu=").pop().is_some_and(|it| CPUS_WITH_DSP.contains(&&*it)),
    }
}

/// At opt-level z, LLVM 22 shares the ends of RISC-V functions, and jumps there through t1 even if
/// that holds a value (llvm-project, pull request 177126). No stable attribute stops it.
fn refuse_outliner(level: &str) {
    let is_off = given("enable-machine-outliner=").iter().any(|it| it.starts_with("never"));
    if target("ARCH").starts_with("riscv") && level == "z" && !is_off {
        println!(
            "cargo::error=At opt-level \"z\" for RISC-V, the compiler can make curtsig give wrong \
             results. Add `-Cllvm-args=-enable-machine-outliner=never` to RUSTFLAGS, or build the \
             whole program at opt-level \"s\"."
        );
    }
}

/// The routine of `arch/kernels/products.rs` that a CPU of 32 bits or fewer needs, if it has no row
/// and its own product would show the factors.
fn guard(name: &str) -> Option<&'static str> {
    match target("ARCH").as_str() {
        "arm" if STEADY_ARMS.iter().any(|start| name.starts_with(start)) => None,
        "riscv32" if enables("m") => None,
        // Many of their cores end early if the high bytes of a factor are all zeros or all ones.
        "arm" | "mips" | "mips32r6" => Some("padding"),
        // It has no multiplier.
        "riscv32" => Some("shifts"),
        _ => None,
    }
}
