//! The sentences and tables that describe games, leagues and tournaments. The screens and the
//! written reports share them, so both say the same things.
//!
//! Each file puts one subject into words. Start with `summary`, for a card's headings and notes,
//! and `table`, for the tables that the other files fill.

pub mod call;
pub mod chance;
pub mod chat;
pub mod commentary;
pub mod evening;
pub mod figures;
pub mod import_report;
pub mod league_notes;
pub mod match_score;
pub mod needs;
pub mod points;
pub mod practice;
pub mod result;
pub mod schedule;
pub mod slip;
pub mod squad;
pub mod summary;
pub mod table;
pub mod tournament;
pub mod weekly;
