use bowling::{PinSet, Rack};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use crate::card::Role;
use crate::card::deck::{COLUMNS, ROWS, SPOTS};
use crate::series::BowlerId;
use crate::tui::theme::Theme;

/// How large a pin is drawn, and how far apart the columns and rows of pins are.
#[derive(Clone, Copy)]
struct Scale {
    pin: Size,
    step: Size,
}

const BOXED: Scale = Scale { pin: Size::new(6, 3), step: Size::new(4, 3) };
const SPACED: Scale = Scale { pin: Size::new(4, 1), step: Size::new(3, 2) };
const TIGHT: Scale = Scale { pin: Size::new(4, 1), step: Size::new(3, 1) };

/// The pins as the bowler sees them, for picking those that a ball left standing.
pub struct Deck {
    pub rack: Rack,
    pub picked: PinSet,
    pub bowler: BowlerId,
}

impl Scale {
    fn fitting(area: Rect) -> Self {
        let fits =
            |scale: &Self| scale.size().width <= area.width && scale.size().height <= area.height;
        [BOXED, SPACED].into_iter().find(fits).unwrap_or(TIGHT)
    }

    const fn size(self) -> Size {
        Size::new(
            (COLUMNS as u16 - 1) * self.step.width + self.pin.width,
            (ROWS as u16 - 1) * self.step.height + self.pin.height,
        )
    }
}

impl Deck {
    pub const LEAST_HEIGHT: u16 = TIGHT.size().height;

    /// The width of the deck when it is drawn at the left of `area`.
    pub fn width(area: Rect) -> u16 {
        Scale::fitting(area).size().width
    }

    pub fn pin_at(area: Rect, position: Position) -> Option<u8> {
        Self::pin_areas(area).find(|(_, pin_area)| pin_area.contains(position)).map(|(pin, _)| pin)
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let bowler_role = Role::Bowler(self.bowler);
        for (pin, pin_area) in Self::pin_areas(area) {
            if !self.may_stand(pin) {
                let middle = pin_area.centered_vertically(Constraint::Length(1));
                theme.span("·", Role::Border).into_centered_line().render(middle, buffer);
                continue;
            }
            let is_picked = self.picked.contains(pin);
            if pin_area.height < BOXED.pin.height {
                let (sign, role) = if is_picked {
                    (format!("({pin:>2})"), Role::Filled(self.bowler))
                } else {
                    (format!(" {pin:>2} "), Role::Plain)
                };
                theme.span(sign, role).render(pin_area, buffer);
                continue;
            }
            let (edge, edge_role, role) = if is_picked {
                (BorderType::Thick, bowler_role, bowler_role)
            } else {
                (BorderType::Rounded, Role::Border, Role::Muted)
            };
            let outline = Block::bordered().border_type(edge).border_style(theme.style(edge_role));
            theme.span(format!("{pin:>3}"), role).render(outline.inner(pin_area), buffer);
            outline.render(pin_area, buffer);
        }
    }

    /// Whether this pin could be standing. If the rack's pins are not known, any pin could be.
    fn may_stand(&self, pin: u8) -> bool {
        self.rack.pins().is_none_or(|standing| standing.contains(pin))
    }

    fn pin_areas(area: Rect) -> impl Iterator<Item = (u8, Rect)> {
        let Scale { pin: size, step } = Scale::fitting(area);
        PinSet::ALL.iter().map(move |pin| {
            let (column, row) = SPOTS[usize::from(pin) - 1];
            let x = area.x + u16::from(column) * step.width;
            let y = area.y + (ROWS as u16 - 1 - u16::from(row)) * step.height;
            (pin, Rect::new(x, y, size.width, size.height).intersection(area))
        })
    }
}
