//! The ways to look for a leak.

pub mod dudect;
pub mod stack;
pub mod steps;
pub mod valgrind;

use crate::cases::{Case, Kind};

pub trait Check {
    fn applies_to(&self, case: &Case) -> bool {
        case.kind != Kind::Irregular
    }

    /// Describes a leak, if it finds one.
    fn find_leak(&mut self, case: &Case) -> Option<String>;

    /// How much was examined, to follow the number of operations.
    fn extent(&self) -> String {
        String::new()
    }
}
