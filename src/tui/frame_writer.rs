//! Sends each frame to the terminal in one write, using the original codes for the sixteen basic
//! colours.
//!
//! crossterm writes every colour as one of 256, even the first sixteen, and a terminal that has
//! only sixteen does not understand that.

use std::io::{self, Write};

pub struct FrameWriter<W> {
    frame: Vec<u8>,
    terminal: W,
}

impl<W> FrameWriter<W> {
    pub fn new(terminal: W) -> Self {
        Self { frame: Vec::new(), terminal }
    }
}

impl<W: Write> Write for FrameWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = with_basic_codes(&String::from_utf8_lossy(&self.frame));
        self.frame.clear();
        self.terminal.write_all(frame.as_bytes())?;
        self.terminal.flush()
    }
}

const START_OF_CODE: &str = "\x1b[";

fn with_basic_codes(frame: &str) -> String {
    let mut pieces = frame.split(START_OF_CODE);
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (numbers, rest) = piece.split_at(piece.find(char::is_alphabetic).unwrap_or(0));
        rewritten += START_OF_CODE;
        if rest.starts_with('m') {
            rewritten += &basic_style(&numbers.split(';').collect::<Vec<_>>()).join(";");
        } else {
            rewritten += numbers;
        }
        rewritten += rest;
    }
    rewritten
}

/// `38;5;N` sets the text's colour, and `48;5;N` the background's.
fn basic_style(numbers: &[&str]) -> Vec<String> {
    let (first, rest) = match numbers {
        [] => return Vec::new(),
        [layer @ ("38" | "48"), "5", index, rest @ ..] => {
            let (dark, bright) = if *layer == "38" { (30, 90) } else { (40, 100) };
            let code = match index.parse::<u8>() {
                Ok(colour @ 0..8) => (dark + colour).to_string(),
                Ok(colour @ 8..16) => (bright + colour - 8).to_string(),
                _ => numbers[..3].join(";"),
            };
            (code, rest)
        }
        ["38" | "48", "2", _, _, _, rest @ ..] => (numbers[..5].join(";"), rest),
        [other, rest @ ..] => ((*other).to_owned(), rest),
    };
    [first].into_iter().chain(basic_style(rest)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_sixteen_colours_change_and_text_is_left_alone() {
        let frame = "\x1b[38;5;12;48;5;3m38;5;1m\x1b[38;5H\x1b[38;5;38;49m";
        assert_eq!(with_basic_codes(frame), "\x1b[94;43m38;5;1m\x1b[38;5H\x1b[38;5;38;49m");
    }
}
