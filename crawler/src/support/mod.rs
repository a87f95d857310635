//! What every stage needs and none owns: exit codes, the terminal, locks, and units.

pub mod exit;
pub mod gate;
pub mod lock;
pub mod terminal;
pub mod units;
