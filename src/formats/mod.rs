//! The files that the program reads and the reports that it writes, with a module for each format.
//!
//! Start with `read/mod.rs`, which opens a bowler's score file of any kind. `saved` is the
//! program's own file for a series, `offer` plans an import, and `write` makes the reports.

mod csv_cell;
pub mod desk_file;
pub mod encoding;
pub mod league_file;
pub mod offer;
pub mod read;
pub mod saved;
mod toml_changes;
pub mod toml_text;
pub mod tournament_file;
pub mod write;
