//! A lane seen from above, with the bowler off to the left.

use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::Clear;
use ratatui::widgets::canvas::{Canvas, Points};

use super::shot::{Shot, Standing, spot};
use super::{Big, Celebration, cells};
use crate::card::text;
use crate::tui::theme::{Paint, Theme};

const COLUMNS_OF_PINS: u16 = 7;

/// How large the lane is drawn.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The rows of the screen between one column of pins and the next.
    across: u16,
    /// The columns of the screen between one row of pins and the next.
    along: u16,
    pin: &'static [&'static str],
    /// A pin lying down, as it turns.
    fallen: [&'static [&'static str]; 4],
    ball: &'static [&'static str],
}

pub struct LanePicture {
    pub shot: Shot,
    pub scale: Scale,
    /// Takes the place of the boards for a moment.
    pub cheer: Option<Celebration>,
    pub theme: Theme,
}

/// Between the gutters.
struct Areas {
    boards: Rect,
    deck: Rect,
}

impl Scale {
    pub const USUAL: Self = Self {
        across: 1,
        along: 3,
        pin: &["●"],
        fallen: [&["━"], &["╲"], &["┃"], &["╱"]],
        ball: &["▟██▙", "▜██▛"],
    };
    pub const LARGE: Self = Self {
        across: 2,
        along: 6,
        pin: &["▟██▙", "▜██▛"],
        fallen: [&["▄▄▄▄"], &["▀▄  ", "  ▀▄"], &["█", "█"], &["  ▄▀", "▄▀  "]],
        ball: &[" ▄████▄ ", "████████", "████████", " ▀████▀ "],
    };

    /// With both gutters.
    pub const fn height(self) -> u16 {
        COLUMNS_OF_PINS * self.across + 2
    }

    /// Any narrower, and it is mostly pins.
    pub const fn least_width(self) -> u16 {
        self.deck_width() * 7 / 2
    }

    const fn deck_width(self) -> u16 {
        self.along * 5 + 1
    }
}

impl Widget for LanePicture {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [far_gutter, lane, near_gutter] = area.layout(&Layout::vertical(rows));
        let columns = [Constraint::Fill(1), Constraint::Length(self.scale.deck_width())];
        let [boards, deck] = lane.layout(&Layout::horizontal(columns));
        let areas = Areas { boards, deck };

        for (gutter, sign) in [(far_gutter, "▄"), (near_gutter, "▀")] {
            Span::styled(sign.repeat(gutter.width.into()), self.ink(Paint::Gutter))
                .render(gutter, buffer);
        }
        buffer.set_style(deck, self.ground(Paint::Deck));
        self.draw_pins(&areas, far_gutter, buffer);
        match self.cheer {
            Some(cheer) => {
                buffer.set_style(boards, self.ground(Paint::Deck));
                cheer.render(
                    boards.centered_vertically(Constraint::Max(Celebration::TALLEST)),
                    buffer,
                );
            }
            None if self.shot.is_blind => self.draw_sign("BLIND", Paint::Fallen, boards, buffer),
            None if self.shot.is_foul() => {
                self.draw_sign("FOUL", Paint::Foul, boards, buffer);
                for y in boards.top()..boards.bottom() {
                    buffer.set_string(boards.x, y, "██", self.ink(Paint::Foul));
                }
            }
            None => {
                self.draw_boards(&areas, buffer);
                self.draw_ball(&areas, area, buffer);
            }
        }
    }
}

impl LanePicture {
    fn draw_sign(&self, word: &str, paint: Paint, boards: Rect, buffer: &mut Buffer) {
        buffer.set_style(boards, self.ground(Paint::Deck));
        Big(Span::styled(word, self.ink(paint))).render(boards, buffer);
    }

    /// With the arrows, and the track that the ball has left.
    fn draw_boards(&self, areas: &Areas, buffer: &mut Buffer) {
        let Areas { boards, .. } = *areas;
        let travelled = self.shot.travelled().unwrap_or(0.0).min(1.0);
        let dots = 2 * boards.width;
        let track: Vec<(f64, f64)> = (0..(travelled * f64::from(dots)) as u16)
            .map(|dot| f64::from(dot) / f64::from(dots))
            .map(|along| (along, -self.shot.across(along)))
            .collect();
        let color = self.theme.paint(Paint::Track).unwrap_or_default();
        Canvas::default()
            .marker(Marker::Braille)
            .x_bounds([0.0, 1.0])
            .y_bounds([0.5 - f64::from(COLUMNS_OF_PINS), 0.5])
            .paint(|context| context.draw(&Points { coords: &track, color }))
            .render(boards, buffer);
        buffer.set_style(boards, self.ground(Paint::Boards));
        for column in 0..COLUMNS_OF_PINS {
            let x = boards.x + boards.width / 4 + (3 - column.abs_diff(3)) * 2 * self.scale.across;
            let y = boards.y + column * self.scale.across;
            if let Some(cell) = buffer.cell_mut((x, y)).filter(|cell| cell.symbol() == " ") {
                cell.set_symbol("▸").set_style(self.ink(Paint::Arrow));
            }
        }
    }

    fn draw_ball(&self, areas: &Areas, whole: Rect, buffer: &mut Buffer) {
        let Some(travelled) = self.shot.travelled() else { return };
        let reach = f64::from(areas.boards.width + self.scale.along);
        // The pins slow it down, and then it drops into the pit.
        let along = travelled.min(1.0)
            + (travelled - 1.0).max(0.0) * f64::from(areas.deck.width) * 3.0 / reach;
        let x = f64::from(areas.boards.x) + along * reach;
        let (sprite, y) = if self.shot.is_in_gutter(travelled) {
            (&["▐██▌"][..], f64::from(areas.boards.bottom()) + 0.5)
        } else {
            (self.scale.ball, self.y_of(self.shot.across(travelled), areas))
        };
        draw_sprite(sprite, (x, y), self.ink(Paint::Ball), whole, buffer);
    }

    fn draw_pins(&self, areas: &Areas, beside: Rect, buffer: &mut Buffer) {
        let along = f64::from(self.scale.along);
        let place = |across, row: f64| {
            (f64::from(areas.deck.x) + (row + 1.0) * along + 0.5, self.y_of(across, areas))
        };
        for pin in self.shot.flying() {
            let sprite = self.scale.fallen[pin.turn % self.scale.fallen.len()];
            let paint = if self.shot.progress < 1.0 { Paint::Pin } else { Paint::Fallen };
            draw_sprite(sprite, place(pin.across, pin.row), self.ink(paint), areas.deck, buffer);
        }
        match self.shot.standing() {
            Standing::These(pins) => {
                for (across, row) in pins.iter().map(spot) {
                    draw_sprite(
                        self.scale.pin,
                        place(across, row),
                        self.ink(Paint::Pin),
                        areas.deck,
                        buffer,
                    );
                }
            }
            Standing::Count(count) => {
                let line = format!(" {count} standing {} ", "● ".repeat(count.into()).trim_end());
                let width = cells(text::width(&line)).max(areas.deck.width);
                let row = Rect { x: beside.right().saturating_sub(width), width, ..beside };
                Clear.render(row, buffer);
                Line::styled(line, self.ink(Paint::Pin).patch(self.ground(Paint::Deck)))
                    .render(row, buffer);
            }
        }
    }

    fn y_of(&self, across: f64, areas: &Areas) -> f64 {
        f64::from(areas.deck.y) + (across + 0.5) * f64::from(self.scale.across)
    }

    fn ink(&self, paint: Paint) -> Style {
        Style { fg: self.theme.paint(paint), ..Style::new() }
    }

    fn ground(&self, paint: Paint) -> Style {
        Style { bg: self.theme.paint(paint), ..Style::new() }
    }
}

/// With its middle at a point. Spaces, and whatever is outside `within`, are left alone.
fn draw_sprite(rows: &[&str], (x, y): (f64, f64), style: Style, within: Rect, buffer: &mut Buffer) {
    let left = (x - rows[0].chars().count() as f64 / 2.0).round() as i32;
    let top = (y - rows.len() as f64 / 2.0).round() as i32;
    for (row, y) in rows.iter().zip(top..) {
        for (sign, x) in row.chars().zip(left..).filter(|&(sign, _)| sign != ' ') {
            if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into())
                && within.contains(Position::new(x, y))
                && let Some(cell) = buffer.cell_mut((x, y))
            {
                cell.set_char(sign).set_style(style);
            }
        }
    }
}
