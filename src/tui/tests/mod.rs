//! These tests send keys through the real event loop and check the screens that it draws. Series
//! are saved in a temporary folder. Start with `program.rs`, which drives the program.

mod baker;
mod board;
mod chances;
mod commands;
mod console;
mod demo;
mod desk;
mod ending;
mod evenings;
mod family;
mod history;
mod key_table;
mod league;
mod league_night;
mod league_screen;
mod live;
mod missed_frames;
mod monkey;
mod mouse;
mod pin_entry;
mod program;
mod repairs;
mod replay;
mod review;
mod scores_only;
mod sizes;
mod statistics;
mod tournament;
mod turns;
mod welcome;
mod windows;
mod words;

use crate::formats::saved;
use crate::series::{Series, tests::series};
use console::keys;
use program::{Program, SIZES};

/// Three unfinished games that use every field of the first saved format.
fn league() -> Series {
    saved::decode(include_str!("../../../tests/cases/series-v1.json")).unwrap()
}
