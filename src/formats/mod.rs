//! Files in and reports out, one reader or writer to a file.

mod csv_cell;
pub mod desk_file;
pub mod encoding;
pub mod league_file;
pub mod offer;
pub mod question;
pub mod read;
pub mod saved;
mod toml_changes;
pub mod toml_text;
pub mod tournament_file;
pub mod write;
