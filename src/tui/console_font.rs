//! Support for the Linux console, whose font has little beyond the characters of the first PCs. A
//! screen is drawn as usual, and then each character that the font lacks is replaced by the nearest
//! that it has.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;

/// The characters that the font lacks, and their replacements. Heavy lines become double lines.
const STAND_INS: [(&str, &str); 6] = [
    ("╭╮╰╯", "┌┐└┘"),
    ("━┃┏┓┗┛┣┫┳┻╋╸╺╹╻", "═║╔╗╚╝╠╣╦╩╬══║║"),
    ("┯┷┠┨┲┱┺┹┢┡┪┩╆╅╄╃", "╤╧╟╢╔╗╚╝╔╚╗╝╔╗╚╝"),
    ("▶▷★◆●◐✗", "►>*♦•½x"),
    ("⌫…–╌▸╲╱", "◄.--►\\/"),
    ("▟▙▜▛", "▄▄▀▀"),
];

const BRAILLE: RangeInclusive<char> = '\u{2801}'..='\u{28ff}';

pub fn is_in_use() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "linux")
}

pub fn simplify(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let mut pairs =
            STAND_INS.iter().flat_map(|(signs, plain)| signs.chars().zip(plain.chars()));
        if let Some((_, plain)) = pairs.find(|&(sign, _)| cell.symbol().starts_with(sign)) {
            cell.set_char(plain);
        } else if cell.symbol().starts_with(|sign| BRAILLE.contains(&sign)) {
            cell.set_char('·');
        }
    }
}
