//! Messages on standard error. Only a screenful is printed, and any further messages are counted.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::series::printable;
use crate::text;

/// The limit leaves room to say how many messages were left out and why the program stopped.
const MOST_LINES: usize = 38;
/// Problems with single lines have a lower limit, to leave room for notes about a whole file.
const MOST_LINES_OF_PROBLEMS: usize = 30;
const LONGEST_LINE: usize = 360;

static LINES_WRITTEN: AtomicUsize = AtomicUsize::new(0);
static LEFT_OUT: AtomicUsize = AtomicUsize::new(0);

pub fn note(message: &impl Display) {
    write_within(MOST_LINES, message);
}

/// Tells the user that the command is waiting for the data folder's lock.
pub fn waiting() {
    note(&"Waiting for another bowling program to finish changing the saved games.");
}

/// Reports a problem that could repeat on every line of a file, so it has the lower limit.
pub fn problem(message: &impl Display) {
    write_within(MOST_LINES_OF_PROBLEMS, message);
}

/// Prints how many messages were left out, and then the final message. Neither is ever cut off by
/// the limit on lines.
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

/// Prints up to two lines of a message. Control characters are made harmless, since a message may
/// quote a file. A failed write is ignored, since standard error may be closed.
fn write(message: &str) {
    let lines: Vec<String> = message
        .lines()
        .take(2)
        .map(|line| text::clip(&printable(line), LONGEST_LINE) + "\n")
        .collect();
    LINES_WRITTEN.fetch_add(lines.len(), Relaxed);
    io::stderr().write_all(lines.concat().as_bytes()).ok();
}
