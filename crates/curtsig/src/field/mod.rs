//! Finite fields. A value holds one element in each lane of its backend's vector.

#[cfg(prime_fields)]
pub(crate) mod backend;
#[cfg(feature = "qdsa-kummer")]
pub(crate) mod gf127;
#[cfg(feature = "gls254")]
pub(crate) mod gf254;
#[cfg(gf255)]
pub(crate) mod gf255;
#[cfg(prime_fields)]
mod in_place;
#[cfg(all(lanes, gf255))]
mod lane_mask;
pub(crate) mod u256;

#[cfg(prime_fields)]
pub(crate) use in_place::InPlace;
