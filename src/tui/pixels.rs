//! Showing pixels in a terminal. A cell holds two, one above the other, as a half block.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use resvg::tiny_skia::Pixmap;

use super::palette::{BASIC, FIRST_GREY, FIRST_OF_CUBE, LEVELS};
use super::theme::Theme;
use crate::scene::Rgb;

/// The size of a picture that fills the area.
pub fn size(area: Rect) -> (u32, u32) {
    (area.width.into(), 2 * u32::from(area.height))
}

pub fn show(picture: &Pixmap, area: Rect, buffer: &mut Buffer, theme: Theme) {
    for position in area.positions() {
        let pixel = |half| {
            let pixel = picture
                .pixel((position.x - area.x).into(), 2 * u32::from(position.y - area.y) + half);
            pixel.map_or([0; 3], |pixel| [pixel.red(), pixel.green(), pixel.blue()])
        };
        let Some(cell) = buffer.cell_mut(position) else { continue };
        cell.reset();
        let halves = [pixel(0), pixel(1)];
        match halves.map(|rgb| colour(rgb, theme)) {
            [Some(upper), Some(lower)] if upper == lower => cell.set_bg(lower),
            [Some(upper), Some(lower)] => cell.set_char('▀').set_fg(upper).set_bg(lower),
            _ => cell.set_char(match halves.map(|[red, ..]| red > 127) {
                [true, true] => '█',
                [true, false] => '▀',
                [false, true] => '▄',
                [false, false] => ' ',
            }),
        };
    }
}

/// The terminal's colour for a pixel. The match is exact, because a scene is painted only in
/// colours that the theme has.
fn colour(rgb: Rgb, theme: Theme) -> Option<Color> {
    let [red, green, blue] = rgb;
    let level = |part: u8| {
        (0..6).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(part)).unwrap_or(0_u8)
    };
    match theme {
        Theme::Plain => None,
        Theme::SixteenColours => {
            BASIC.iter().find(|(_, basic)| *basic == rgb).map(|&(colour, _)| colour)
        }
        Theme::Full if red == green && green == blue && (8..=238).contains(&red) => {
            Some(Color::Indexed(FIRST_GREY + (red - 8) / 10))
        }
        Theme::Full => {
            Some(Color::Indexed(FIRST_OF_CUBE + 36 * level(red) + 6 * level(green) + level(blue)))
        }
        Theme::TrueColour => Some(Color::Rgb(red, green, blue)),
    }
}
