//! A lane seen from the side, with the bowler off to the left.

use bowling::{PinSet, Rack, Roll};
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::pin::Pin;
use super::pixels::Pixels;
use super::{Big, Carve};
use crate::card::deck::SPOTS;
use crate::tui::theme::{Paint, Theme};

/// The share of a shot that the ball spends reaching the pins.
const IMPACT: f32 = 0.62;
const POCKET: f32 = 3.5;
const GUTTER: f32 = 7.2;
const LEAST_SCREEN: u16 = " standing ".len() as u16;

/// One ball, from release until the pins are still.
#[derive(Clone, Copy)]
pub struct Shot {
    pub before: Standing,
    pub after: Standing,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    These(PinSet),
    /// Their places were not entered, so a screen with their number hides the deck.
    Count(u8),
}

impl Standing {
    pub fn of(rack: Rack) -> Self {
        rack.pins().map_or(Self::Count(rack.standing()), Self::These)
    }

    /// What this ball left of the rack.
    pub fn after(rack: Rack, roll: Roll) -> Self {
        match (roll.leave(), rack.standing() - roll.pins()) {
            (Some(leave), _) => Self::These(leave),
            (None, 0) => Self::These(PinSet::EMPTY),
            (None, _) if roll.pins() == 0 => Self::of(rack),
            (None, left) => Self::Count(left),
        }
    }

    fn pins(self) -> Option<PinSet> {
        if let Self::These(pins) = self { Some(pins) } else { None }
    }
}

impl Shot {
    pub fn still(standing: Standing) -> Self {
        Self { before: standing, after: standing, progress: 0.0 }
    }

    /// The number on the screen that hides the deck, if it is down.
    fn hidden_count(self) -> Option<u8> {
        match (self.before, self.after) {
            (_, Standing::Count(left)) if self.progress >= IMPACT => Some(left),
            (Standing::Count(count), _) if self.progress < IMPACT => Some(count),
            _ => None,
        }
    }
}

pub struct LanePicture {
    pub shot: Shot,
    pub theme: Theme,
}

/// The picture's measurements, in pixels.
struct Geometry {
    width: f32,
    height: f32,
    wall: f32,
    pin: Pin,
    head_pin: f32,
}

impl Geometry {
    fn of(area: Rect) -> Self {
        let (width, height) = (f32::from(area.width), f32::from(area.height) * 2.0);
        let wall = match area.height {
            ..8 => 2.0,
            8..11 => 8.0,
            11..19 => 10.0,
            _ => 20.0,
        };
        let pin = match area.width < 50 || area.height < 6 {
            true => Pin::TINY,
            false => Pin::at_most((height * 0.36).min(width / 9.0)),
        };
        Self { width, height, wall, pin, head_pin: width - pin.width() * 8.5 }
    }

    /// A point on the boards: `along` the lane in pixels, and across it in columns of pins.
    fn point(&self, along: f32, column: f32) -> (f32, f32) {
        let across = self.wall + (self.height - self.wall - 1.0) * (column + 1.4) / 8.8;
        (along + (3.0 - column) * self.pin.width() * 0.25, across)
    }

    fn spot(&self, (column, row): (u8, u8)) -> (f32, f32) {
        self.point(self.head_pin + f32::from(row) * self.pin.width() * 2.0, column.into())
    }
}

impl LanePicture {
    /// The part of the wall that is clear of the pins, for writing on.
    pub fn wall(area: Rect) -> Rect {
        let geometry = Geometry::of(area);
        Rect { width: geometry.head_pin as u16, height: geometry.wall as u16 / 2, ..area }
            .intersection(area)
    }

    /// The column of pins that the ball arrives at.
    fn target(&self) -> f32 {
        let (before, after) = match (self.shot.before, self.shot.after) {
            (Standing::These(before), Standing::These(after)) => (before, after),
            (before, after) => return if before == after { GUTTER } else { POCKET },
        };
        let spots = || (1..).zip(SPOTS);
        match spots().find(|&(pin, _)| before.contains(pin) && !after.contains(pin)) {
            Some((1, _)) => POCKET,
            Some((_, (column, _))) => column.into(),
            None if spots().any(|(pin, (column, _))| column > 4 && before.contains(pin)) => {
                6.0 - GUTTER
            }
            None => GUTTER,
        }
    }

    fn draw_ball(&self, picture: &mut Pixels, geometry: &Geometry) {
        let travelled = self.shot.progress / IMPACT;
        let radius = geometry.pin.height() * 0.33 + 0.7;
        // It runs straight down the outside, and hooks late.
        let column = 5.5 + (self.target() - 5.5) * travelled.min(1.0).powi(3);
        let (x, y) =
            geometry.point(-2.0 * radius + travelled * (geometry.head_pin + radius), column);
        picture.disc((x, y - radius + 1.0), radius, Paint::Ball);
        for hole in [0.0, 0.9, 2.6] {
            let (sin, cos) = (travelled * 16.0 + hole).sin_cos();
            picture.disc(
                (x + cos * radius * 0.5, y - radius + 1.0 + sin * radius * 0.5),
                radius * 0.15,
                Paint::FingerHole,
            );
        }
    }

    fn draw_pin(
        &self,
        picture: &mut Pixels,
        geometry: &Geometry,
        pin: u8,
        (column, row): (u8, u8),
    ) {
        let (x, y) = geometry.spot((column, row));
        let struck_at = IMPACT + 0.03 * f32::from(row);
        let flight = ((self.shot.progress - struck_at) / (1.0 - struck_at)).max(0.0);
        if self.shot.after.pins().is_some_and(|left| left.contains(pin)) || flight == 0.0 {
            geometry.pin.draw(picture, (x, y), 0.0);
        } else if flight < 1.0 {
            let vigour = 1.0 + f32::from(pin * 7 % 5) * 0.25;
            let sideways =
                (f32::from(column) - self.target()) * 0.12 - 1.8 * vigour * (1.0 - flight);
            let foot = (
                x + flight * vigour * geometry.pin.height() * 1.6,
                y + flight * sideways * geometry.pin.height(),
            );
            geometry.pin.draw(
                picture,
                foot,
                flight * vigour * if pin.is_multiple_of(2) { 5.0 } else { -4.0 },
            );
        }
    }
}

impl Widget for LanePicture {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let geometry = Geometry::of(area);
        let mut picture = Pixels::new(area, self.theme, |y| match y - geometry.wall {
            ..0.0 => Paint::Wall,
            board if board < 1.0 || y >= geometry.height - 1.0 => Paint::Gutter,
            board if board % 6.0 == 5.0 => Paint::DarkBoard,
            _ => Paint::Board,
        });
        for column in [0.0, 1.5, 3.0, 4.5, 6.0] {
            let tip =
                geometry.point(geometry.width * (0.3 - (column - 3.0_f32).abs() * 0.02), column);
            let length = geometry.pin.height() * 0.25;
            picture.shape(tip, length, |dx, dy| (dy.abs() * 2.0 <= -dx).then_some(Paint::Marking));
        }
        // Far things first, so that near ones cover them.
        let hidden_count = self.shot.hidden_count();
        let shown = if hidden_count.is_some() { None } else { self.shot.before.pins() };
        let mut pins: Vec<_> = (1..)
            .zip(SPOTS)
            .filter(|&(pin, _)| shown.is_some_and(|pins| pins.contains(pin)))
            .collect();
        pins.sort_by_key(|&(_, (column, _))| column);
        let (far, near) = pins
            .split_at(pins.partition_point(|&(_, (column, _))| f32::from(column) <= self.target()));
        far.iter().for_each(|&(pin, spot)| self.draw_pin(&mut picture, &geometry, pin, spot));
        if self.shot.progress > 0.0 && self.shot.progress < 1.0 {
            self.draw_ball(&mut picture, &geometry);
        }
        near.iter().for_each(|&(pin, spot)| self.draw_pin(&mut picture, &geometry, pin, spot));
        picture.render(area, buffer);
        if let Some(count) = hidden_count {
            let mut deck = area;
            let width = (area.width - Self::wall(area).width).max(LEAST_SCREEN);
            deck.take_left(area.width.saturating_sub(width));
            render_count(count, deck, buffer, self.theme);
        }
    }
}

fn render_count(count: u8, area: Rect, buffer: &mut Buffer, theme: Theme) {
    Clear.render(area, buffer);
    Pixels::new(area, theme, |_| Paint::Wall).render(area, buffer);
    let mut area = area.centered_vertically(Constraint::Max(12));
    Line::styled("standing", theme.on_wall()).centered().render(area.take_bottom(1), buffer);
    Big(Span::styled(count.to_string(), theme.on_wall())).render(area, buffer);
}
