//! Signed digits, which halve a table of multiples because negating a point is free.

/// Calls `emit(j, digit)` for `count` digits, such that k = Σ digit·2^(width·j), in constant time.
///
/// All but the last lie in −2^(width − 1)..2^(width − 1). The last is whatever remains: at most
/// |k| / 2^(width·(count − 1)), rounded up, in size. |k| must be below 1.4·2^126.
#[inline(always)]
pub(crate) fn recode(k: i128, width: u32, count: usize, mut emit: impl FnMut(usize, i16)) {
    // Adding half the base to every digit at once makes them all unsigned, with no carry to follow.
    let half = 1 << (width - 1);
    let offset = (1..count).fold(0, |offset: i128, _| offset << width | half);
    let mut rest = k.wrapping_add(offset);
    for j in 0..count - 1 {
        emit(j, (rest & (2 * half - 1)).wrapping_sub(half) as i16);
        rest >>= width;
    }
    emit(count - 1, rest as i16);
}
