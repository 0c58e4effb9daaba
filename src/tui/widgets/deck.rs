use bowling::{PinSet, Rack};
use ratatui::prelude::*;

use super::pin::Pin;
use super::pixels::Pixels;
use super::{Big, Framed, cells};
use crate::card::deck::{COLUMNS, ROWS, SPOTS};
use crate::card::{Role, text};
use crate::tui::theme::{Paint, Theme};

/// From this many rows, pins are pictures.
const PICTURE_HEIGHT: u16 = 7;
const LEAST_WIDTH: u16 = 22;

/// A panel of the pins as the bowler sees them, or of their number if their places are not known.
pub struct Deck {
    pub rack: Rack,
    /// In pin entry, the pins picked as left standing.
    pub picked: Option<PinSet>,
}

enum Drawing {
    Picture(PinSet),
    Diagram(PinSet),
    Count,
}

impl Deck {
    /// For pin entry, which does without the frame if it must.
    pub const LEAST_HEIGHT: u16 = ROWS as u16;

    pub fn width(height: u16) -> u16 {
        let inside = height.saturating_sub(Framed::EDGES);
        let picture = (picture_pin(inside).width() as u16 + 1) * cells(COLUMNS) + 2;
        if inside >= PICTURE_HEIGHT { picture + 4 } else { LEAST_WIDTH }
    }

    pub fn pin_at(&self, area: Rect, position: Position) -> Option<u8> {
        let inside = self.inside(area);
        let places: Vec<(u8, Rect)> = match self.drawing(inside) {
            Drawing::Picture(pins) => {
                pins.iter().map(|pin| (pin, Scene::of(inside).outline(pin))).collect()
            }
            Drawing::Diagram(pins) => {
                pins.iter().map(|pin| (pin, diagram_place(pin, inside))).collect()
            }
            Drawing::Count => Vec::new(),
        };
        // The lowest numbers are in front.
        places.into_iter().find(|(_, place)| place.contains(position)).map(|(pin, _)| pin)
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let inside = self.inside(area);
        let name = match (self.picked, self.rack.pins()) {
            (Some(_), _) => "Pick the pins left".to_owned(),
            (None, Some(pins)) if pins.len() <= 4 => format!("Standing: {pins}"),
            (None, _) => "Pins standing".to_owned(),
        };
        if inside != area {
            let note = if self.picked.is_some() { "0 is the 10 pin" } else { "" };
            Framed { name: &name, note }.render(area, buffer, theme);
        }
        match self.drawing(inside) {
            Drawing::Picture(pins) => Scene::of(inside).render(pins, buffer, theme),
            Drawing::Count => Big(theme.span(self.rack.standing().to_string(), Role::Strong))
                .render(inside, buffer),
            Drawing::Diagram(pins) => {
                for pin in pins.iter() {
                    let (sign, role) = match self.picked {
                        Some(picked) if picked.contains(pin) => {
                            (format!("({})", pin % 10), Role::Pointer)
                        }
                        Some(_) => (format!(" {} ", pin % 10), Role::Strong),
                        None => (" ● ".to_owned(), Role::Plain),
                    };
                    theme
                        .span(text::fit(&sign, 3), role)
                        .render(diagram_place(pin, inside), buffer);
                }
            }
        }
    }

    fn inside(&self, area: Rect) -> Rect {
        let is_cramped = self.picked.is_some() && area.height < Self::LEAST_HEIGHT + Framed::EDGES;
        if is_cramped { area } else { Framed::inside(area) }
    }

    fn drawing(&self, inside: Rect) -> Drawing {
        match self.rack.pins() {
            pins if self.picked.is_some() => Drawing::Diagram(pins.unwrap_or(PinSet::ALL)),
            Some(pins) if inside.height >= PICTURE_HEIGHT => Drawing::Picture(pins),
            Some(pins) if inside.height >= Self::LEAST_HEIGHT => Drawing::Diagram(pins),
            _ => Drawing::Count,
        }
    }
}

fn spot(pin: u8) -> (u8, u8) {
    SPOTS[usize::from(pin) - 1]
}

fn diagram_place(pin: u8, area: Rect) -> Rect {
    let (column, row) = spot(pin);
    let (across, down) = if area.height >= 7 { (4, 2) } else { (2, 1) };
    let left = area.x + area.width.saturating_sub(6 * across + 3) / 2;
    let top = area.y + area.height.saturating_sub(3 * down + 1) / 2;
    Rect::new(left + u16::from(column) * across, top + (3 - u16::from(row)) * down, 3, 1)
        .intersection(area)
}

fn picture_pin(rows: u16) -> Pin {
    Pin::at_most(f32::from(rows) * 0.95)
}

/// The picture's measurements, in pixels.
struct Scene {
    area: Rect,
    pin: Pin,
    /// How much higher each row stands than the one in front.
    step: f32,
    head_pin: f32,
}

impl Scene {
    fn of(area: Rect) -> Self {
        let (height, pin) = (f32::from(area.height) * 2.0, picture_pin(area.height));
        let step = ((height - pin.height() - 1.0) / 3.0).min(pin.height() / 2.5).floor();
        Self {
            area,
            pin,
            step,
            head_pin: ((height + pin.height() + 3.0 * step) / 2.0).floor() - 1.0,
        }
    }

    fn foot(&self, pin: u8) -> (f32, f32) {
        let (column, row) = spot(pin);
        (
            (f32::from(column) + 0.5) * (self.pin.width() + 1.0) + 0.5,
            self.head_pin - self.step * f32::from(row),
        )
    }

    fn outline(&self, pin: u8) -> Rect {
        let (x, y) = self.foot(pin);
        let (left, top) =
            ((x - self.pin.width() / 2.0) as u16, (y + 1.0 - self.pin.height()) as u16 / 2);
        Rect::new(
            self.area.x + left,
            self.area.y + top,
            self.pin.width() as u16 + 1,
            y as u16 / 2 + 1 - top,
        )
    }

    fn render(&self, pins: PinSet, buffer: &mut Buffer, theme: Theme) {
        let back_edge = self.head_pin - 3.0 * self.step - 1.0;
        let mut picture =
            Pixels::new(
                self.area,
                theme,
                |y| if y < back_edge { Paint::Wall } else { Paint::Board },
            );
        for pin in (1..=PinSet::ALL.len()).rev().filter(|&pin| pins.contains(pin)) {
            self.pin.draw(&mut picture, self.foot(pin), 0.0);
        }
        picture.render(self.area, buffer);
    }
}
