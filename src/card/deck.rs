//! Where the pins stand, and a small drawing of them.

use bowling::PinSet;

/// Each pin's column from the left (0 to 6) and row from the front (0 to 3), from pin 1 on.
pub const SPOTS: [(u8, u8); 10] =
    [(3, 0), (2, 1), (4, 1), (1, 2), (3, 2), (5, 2), (0, 3), (2, 3), (4, 3), (6, 3)];
/// The legend that goes with a drawing of the pins.
pub const KEY: &str = "● up  ○ down";
pub const UP: char = '●';
pub const ROWS: usize = 4;
pub const COLUMNS: usize = 7;

/// The deck as the bowler sees it, back row first, with the standing pins filled in.
pub fn drawing(standing: PinSet) -> [String; ROWS] {
    let mut rows = [[' '; COLUMNS]; ROWS];
    for (pin, (column, row)) in (1..).zip(SPOTS) {
        rows[ROWS - 1 - usize::from(row)][usize::from(column)] =
            if standing.contains(pin) { UP } else { '○' };
    }
    rows.map(|row| row.iter().collect())
}
