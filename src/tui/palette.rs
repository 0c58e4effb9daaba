//! The red, green and blue of a terminal's numbered colours.

use ratatui::style::Color;

use crate::scene::Rgb;

/// The levels of red, green and blue in the cube that most of the 256 colours make.
pub const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
pub const FIRST_OF_CUBE: u8 = 16;
pub const FIRST_GREY: u8 = 232;
/// The sixteen colours, as a VGA screen shows them.
pub const BASIC: [(Color, Rgb); 16] = [
    (Color::Black, [0, 0, 0]),
    (Color::Red, [170, 0, 0]),
    (Color::Green, [0, 170, 0]),
    (Color::Yellow, [170, 85, 0]),
    (Color::Blue, [0, 0, 170]),
    (Color::Magenta, [170, 0, 170]),
    (Color::Cyan, [0, 170, 170]),
    (Color::Gray, [170, 170, 170]),
    (Color::DarkGray, [85, 85, 85]),
    (Color::LightRed, [255, 85, 85]),
    (Color::LightGreen, [85, 255, 85]),
    (Color::LightYellow, [255, 255, 85]),
    (Color::LightBlue, [85, 85, 255]),
    (Color::LightMagenta, [255, 85, 255]),
    (Color::LightCyan, [85, 255, 255]),
    (Color::White, [255, 255, 255]),
];

pub fn of_basic(colour: Color) -> Rgb {
    BASIC.iter().find(|(basic, _)| *basic == colour).map_or([0; 3], |&(_, rgb)| rgb)
}

/// The red, green and blue of a colour in the 256-colour palette's cube.
pub fn of_index(index: u8) -> Rgb {
    [36, 6, 1].map(|step| LEVELS[usize::from(index.saturating_sub(FIRST_OF_CUBE) / step % 6)])
}
