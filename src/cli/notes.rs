//! Standard error, which is never flooded: what does not fit is counted.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::card::text;
use crate::series::printable;

/// Leaves a line for the count, and one for why the program stopped.
const MOST_LINES: usize = 38;
/// Problems stop sooner, to leave room for what is said of each file as a whole.
const MOST_LINES_OF_PROBLEMS: usize = 30;
const LONGEST_LINE: usize = 360;

static LINES_WRITTEN: AtomicUsize = AtomicUsize::new(0);
static LEFT_OUT: AtomicUsize = AtomicUsize::new(0);

pub fn note(message: &impl Display) {
    write_within(MOST_LINES, message);
}

/// For a command that must wait for the data folder's lock.
pub fn waiting() {
    note(&"Waiting for another bowling program to finish changing the saved games.");
}

/// For something that may be wrong with every line of a file.
pub fn problem(message: &impl Display) {
    write_within(MOST_LINES_OF_PROBLEMS, message);
}

/// The program's last words, which there is always room for.
pub fn conclude(message: Option<&str>) {
    match LEFT_OUT.swap(0, Relaxed) {
        0 => {}
        more => write(&format!("… and {more} more, not shown.")),
    }
    if let Some(message) = message {
        write(message);
    }
}

fn write_within(most_lines: usize, message: &impl Display) {
    if LINES_WRITTEN.load(Relaxed) + 2 > most_lines {
        LEFT_OUT.fetch_add(1, Relaxed);
    } else {
        write(&message.to_string());
    }
}

/// Standard error may be closed. Whatever is quoted stays text.
fn write(message: &str) {
    let lines: Vec<String> = message
        .lines()
        .take(2)
        .map(|line| text::clip(&printable(line), LONGEST_LINE) + "\n")
        .collect();
    LINES_WRITTEN.fetch_add(lines.len(), Relaxed);
    io::stderr().write_all(lines.concat().as_bytes()).ok();
}
