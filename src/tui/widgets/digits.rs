//! Large digits, drawn in one heavy stroke.

use super::cells;

pub const HEIGHT: u16 = 3;
const WIDTH: usize = 3;

#[rustfmt::skip]
const STROKES: [[&str; 10]; HEIGHT as usize] = [
    ["┏━┓", "╺┓ ", "╺━┓", "╺━┓", "╻ ╻", "┏━╸", "┏━╸", "╺━┓", "┏━┓", "┏━┓"],
    ["┃ ┃", " ┃ ", "┏━┛", " ━┫", "┗━┫", "┗━┓", "┣━┓", "  ┃", "┣━┫", "┗━┫"],
    ["┗━┛", "╺┻╸", "┗━╸", "╺━┛", "  ╹", "╺━┛", "┗━┛", "  ╹", "┗━┛", "╺━┛"],
];

/// The number's lines, from the top.
pub fn lines(number: u32) -> [String; HEIGHT as usize] {
    let digits = number.to_string();
    STROKES.map(|line| digits.bytes().map(|digit| line[usize::from(digit - b'0')]).collect())
}

pub fn width(number: u32) -> u16 {
    cells(WIDTH * number.to_string().len())
}
