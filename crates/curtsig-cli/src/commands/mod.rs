//! The commands.

pub mod files;
pub mod key_files;
pub mod manual;
mod report;
pub mod speed;
pub mod tokens;
