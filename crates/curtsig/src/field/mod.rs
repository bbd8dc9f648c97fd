//! Finite fields. A value holds one element in each lane of its backend's vector.

pub(crate) mod backend;
#[cfg(feature = "qdsa-kummer")]
pub(crate) mod gf127;
#[cfg(feature = "gls254")]
pub(crate) mod gf254;
pub(crate) mod gf255;
mod in_place;
#[cfg(lanes)]
mod lane_mask;
pub(crate) mod u256;

pub(crate) use in_place::InPlace;
