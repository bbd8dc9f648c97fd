//! How much stack a microcontroller's deep calls take, and so how far they lower its mark.

/// A call that an operation with a key makes. The lesser ones between them reach no deeper.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each scheme makes only some of them")]
pub(crate) enum Callee {
    /// A small routine, such as `memcpy`.
    Helper,
    Keccak,
    /// A product of scalars.
    Scalars,
    /// Montgomery's, on Curve25519.
    Ladder,
    /// That of the feature `ladder-table`.
    TableLadder,
    /// Its Edwards points, a bit at a time.
    Edwards,
    /// The Kummer surface's ladder and compression.
    Kummer,
    /// A multiple of the generator of curve e or s.
    OddBase,
    /// A multiple of any other point there.
    OddPoint,
    OddEncoding,
    /// do255's ladder.
    OddLadder,
    BinaryBase,
    BinaryPoint,
    BinaryEncoding,
    /// The combs of the feature `tables`, from here on.
    CombOnE,
    CombOnS,
    BinaryComb,
    EdwardsComb,
    KummerComb,
}

#[cfg(microcontroller)]
impl Callee {
    /// Each covers builds with LTO and without. If one is too small or too large,
    /// `cargo xtask firmware --check stack` fails and tells by how much.
    #[inline(always)]
    pub(super) const fn bytes(self) -> usize {
        // AVR, the Cortex-M0's kernels, the M4's, RV32IM, and plain Rust. Frames vary a little with
        // `-Ctarget-cpu`, so most figures have 32 bytes to spare. The groups and the combs do not fit
        // the emulated AVR, where they get more than on any other CPU.
        let columns = match self {
            Self::Helper => [20, 56, 32, 64, 48],
            Self::Keccak if cfg!(any(opt_level_s, opt_level_z, assembly = "keccak")) => {
                [20, 72, 72, 80, 76]
            }
            // At the other levels, a round spills most of the state.
            Self::Keccak => [256; 5],
            Self::Scalars => [192, 304, 328, 288, 288],
            Self::Ladder => [266, 324, 388, 224, 576],
            Self::TableLadder => [266, 324, 284, 224, 576],
            Self::Edwards => [1920, 2068, 1988, 1808, 2060],
            Self::Kummer => [272, 340, 312, 296, 448],
            Self::OddBase => [1000, 684, 672, 640, 832],
            Self::OddPoint => [2000, 1556, 1452, 1440, 1808],
            // Inlining decides how many frames the inversion has.
            Self::OddEncoding if cfg!(built_for_speed) => [1000, 700, 600, 784, 640],
            Self::OddEncoding if cfg!(opt_level_z) => [1100, 844, 912, 800, 856],
            Self::OddEncoding if cfg!(opt_level_s) => [1000, 724, 664, 656, 872],
            Self::OddEncoding => [1100, 756, 696, 800, 872],
            Self::OddLadder => [1800, 1416, 1372, 1300, 1580],
            Self::BinaryBase => [1000, 776, 648, 784, 720],
            Self::BinaryPoint => [2100, 1840, 1768, 1808, 1744],
            Self::BinaryEncoding => [1000, 760, 672, 772, 704],
            Self::CombOnE => [3200, 2764, 2644, 2560, 2812],
            Self::CombOnS => [2500, 2060, 1988, 1888, 2060],
            Self::BinaryComb => [3200, 2832, 2652, 2784, 2736],
            Self::EdwardsComb => [3200, 2612, 2548, 2448, 2652],
            Self::KummerComb => [2000, 1616, 1576, 1496, 1572],
        };
        let column = core::cfg_select! {
            target_arch = "avr" => 0,
            all(assembly, multiplier = "mul16") => 1,
            multiplier = "umaal" => 2,
            assembly => 3,
            _ => 4,
        };
        // At opt-levels z and 1, a comb has a frame for each iterator.
        let iterators = match self {
            _ if cfg!(any(opt_level_s, built_for_speed)) => 0,
            Self::EdwardsComb if cfg!(opt_level_z) => 352,
            Self::CombOnE
            | Self::CombOnS
            | Self::BinaryComb
            | Self::EdwardsComb
            | Self::KummerComb => 192,
            _ => 0,
        };
        with_margin(columns[column]) + iterators
    }
}

/// The figures are for opt-level s, and those of plain Rust for RV32I. Other frames are often larger.
#[cfg(microcontroller)]
#[inline(always)]
pub(super) const fn with_margin(bytes: usize) -> usize {
    const MOST: usize = core::cfg_select! {
        all(built_for_speed, not(assembly)) => 64,
        opt_level_1 => 112,
        _ => 128,
    };
    let for_level = if bytes < 3 * MOST { (bytes / 3).next_multiple_of(8) } else { MOST };
    let for_cpu = if cfg!(any(assembly, target_arch = "riscv32")) { 0 } else { 64 + bytes / 8 };
    bytes + for_cpu + if cfg!(opt_level_s) { 0 } else { for_level }
}
