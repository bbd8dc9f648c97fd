//! A comb's table, in the form in which each representation reads it.

#[cfg(x86_simd)]
use super::ifma;

pub(super) const PLACES: usize = 50;
pub(super) const ENTRIES: usize = 16;

/// Four elements for each entry of each place.
pub(super) type Entries = [[u128; 4]; PLACES * ENTRIES];

/// Where and how the lanes look for their entries.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub(crate) place: usize,
    /// Whether lane i reads `place` + i. Past the last place it gets an entry of no meaning.
    pub(crate) is_ascending: bool,
    /// Whether addresses may depend on the indices.
    pub(crate) is_public: bool,
}

pub(crate) struct Table {
    pub(super) entries: &'static Entries,
    #[cfg(x86_simd)]
    pub(super) by_limbs: ifma::TableByLimbs,
}

impl Table {
    pub(crate) const fn new(entries: &'static Entries) -> Self {
        Self {
            entries,
            #[cfg(x86_simd)]
            by_limbs: ifma::TableByLimbs::new(entries),
        }
    }
}
