use bowling::{PinSet, Rack};
use ratatui::prelude::*;

use super::cells;
use super::pin::Pin;
use super::pixels::Pixels;
use crate::card::Role;
use crate::card::deck::{COLUMNS, ROWS, SPOTS};
use crate::tui::theme::{Paint, Theme};

/// From this many rows, pins are pictures.
const PICTURE_HEIGHT: u16 = 8;

/// The pins as the bowler sees them.
pub struct Deck {
    pub rack: Rack,
    /// In pin entry, the pins picked as left standing.
    pub picked: Option<PinSet>,
    pub theme: Theme,
}

impl Deck {
    pub const LEAST_HEIGHT: u16 = ROWS as u16;

    pub fn width(&self, height: u16) -> u16 {
        if self.is_picture(height) {
            (picture_pin(height).width() as u16 + 1) * cells(COLUMNS) + 3
        } else {
            cells(COLUMNS) * pitch(height) + 3
        }
    }

    fn is_picture(&self, height: u16) -> bool {
        height >= PICTURE_HEIGHT && self.picked.is_none()
    }

    /// Where pins stand. When only their number is known they are lined up, on no real spots.
    fn standing_spots(&self) -> Vec<(f32, u8)> {
        let Some(pins) = self.rack.pins() else {
            let pins = self.rack.standing();
            let back = if pins > 4 { pins.div_ceil(2) } else { pins };
            let row = |count: u8, row| {
                (0..count).map(move |pin| {
                    (3.0 + 1.5 * (f32::from(pin) - f32::from(count - 1) / 2.0), row)
                })
            };
            return row(back, 2).chain(row(pins - back, 1)).collect();
        };
        let spots = (1..).zip(SPOTS).filter(|&(pin, _)| pins.contains(pin));
        let mut spots: Vec<_> = spots.map(|(_, (column, row))| (f32::from(column), row)).collect();
        spots.reverse();
        spots
    }

    fn render_picture(&self, area: Rect, buffer: &mut Buffer) {
        let (height, pin) = (f32::from(area.height) * 2.0, picture_pin(area.height));
        let step = ((height - pin.height() - 3.0) / 3.0).floor().min(pin.height() / 2.5).floor();
        let front = ((height + pin.height() + 3.0 * step) / 2.0).floor();
        let back_edge = front - 3.0 * step - 1.0;
        let mut picture =
            Pixels::new(
                area,
                self.theme,
                |y| if y < back_edge { Paint::Wall } else { Paint::Board },
            );
        let foot = |column: f32, row: u8| {
            ((column + 0.5) * (pin.width() + 1.0) + 1.0, front - step * f32::from(row))
        };
        for (column, row) in self.rack.pins().map_or(&[][..], |_| &SPOTS) {
            picture.disc(foot(f32::from(*column), *row), 0.0, Paint::Marking);
        }
        for (column, row) in self.standing_spots() {
            pin.draw(&mut picture, foot(column, row), 0.0);
        }
        picture.render(area, buffer);
    }

    fn render_text(&self, area: Rect, buffer: &mut Buffer) {
        let pitch = pitch(area.height);
        let mut put = |column: f32, row: u8, text: String, role| {
            let x = area.x + 1 + (column * f32::from(pitch)) as u16;
            let y = area.y + (Self::LEAST_HEIGHT - 1 - u16::from(row)) * pitch / 2;
            self.theme.span(text, role).render(Rect::new(x, y, 4, 1).intersection(area), buffer);
        };
        for (pin, (column, row)) in (1..).zip(SPOTS) {
            let can_stand = self.rack.pins().is_none_or(|pins| pins.contains(pin));
            // The key for the 10 pin is 0.
            let (text, role) = match self.picked {
                Some(picked) if picked.contains(pin) => (format!("({})", pin % 10), Role::Pointer),
                Some(_) if can_stand => (format!(" {}", pin % 10), Role::Strong),
                _ if self.rack.pins().is_some() => (" ·".to_owned(), Role::Muted),
                _ => continue,
            };
            put(column.into(), row, text, role);
        }
        if self.picked.is_none() {
            self.standing_spots()
                .into_iter()
                .for_each(|(column, row)| put(column, row, " ●".to_owned(), Role::Plain));
        }
    }
}

fn picture_pin(rows: u16) -> Pin {
    Pin::at_most(f32::from(rows) * 0.95)
}

/// The columns from one column of pins to the next, when they are text.
fn pitch(height: u16) -> u16 {
    if height >= 7 { 4 } else { 2 }
}

impl Widget for &Deck {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if self.is_picture(area.height) {
            self.render_picture(area, buffer)
        } else {
            self.render_text(area, buffer)
        }
    }
}
