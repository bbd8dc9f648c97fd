//! Short, fast signatures and key agreement.

#![no_std]
