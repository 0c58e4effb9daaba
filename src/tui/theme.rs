//! Styles by role. The colours are mid-tones, which read on light and dark backgrounds alike.

use std::borrow::Cow;

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::card::Role;

const ORANGE: Color = Color::Indexed(166);
const BLUE: Color = Color::Indexed(32);
const MAGENTA: Color = Color::Indexed(164);
const RED: Color = Color::Indexed(160);
const GREEN: Color = Color::Indexed(29);
const VIOLET: Color = Color::Indexed(98);
const GREY: Color = Color::Indexed(244);
const HUES: [Color; 6] = [ORANGE, BLUE, GREEN, MAGENTA, VIOLET, RED];

#[derive(Clone, Copy)]
pub struct Theme {
    has_colour: bool,
}

/// What a pixel of a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Wall,
    Gutter,
    Board,
    DarkBoard,
    Marking,
    Pin,
    PinShade,
    Stripe,
    Ball,
    FingerHole,
}

impl Theme {
    pub const COLOUR: Self = Self { has_colour: true };
    /// It sets no colour at all: under `NO_COLOR`, crossterm turns each into a reset of every style.
    pub const PLAIN: Self = Self { has_colour: false };

    pub fn style(self, role: Role) -> Style {
        let plain = Style::new();
        let (style, colour) = match role {
            Role::Plain => (plain, None),
            Role::Border | Role::Muted => (plain, Some(GREY)),
            Role::Strong => (plain.bold(), None),
            Role::Accent => (plain.bold(), Some(GREEN)),
            Role::Pointer | Role::Selected => (plain.bold().reversed(), None),
            Role::Strike | Role::Heading => (plain.bold(), Some(ORANGE)),
            Role::Spare | Role::News => (plain.bold(), Some(BLUE)),
            Role::Split => (plain.bold(), Some(MAGENTA)),
            Role::Foul | Role::Error => (plain.bold(), Some(RED)),
        };
        Style { fg: colour.filter(|_| self.has_colour), ..style }
    }

    pub fn span<'a>(self, text: impl Into<Cow<'a, str>>, role: Role) -> Span<'a> {
        Span::styled(text, self.style(role))
    }

    /// One of a cycle of colours, for telling lines apart and for celebrating.
    pub fn hue(self, index: usize) -> Color {
        if self.has_colour { HUES[index % HUES.len()] } else { Color::Reset }
    }

    /// For text on a picture's dark wall.
    pub fn on_wall(self) -> Style {
        Style { fg: self.paint(Paint::Pin), ..Style::new() }
    }

    /// `None` leaves the background showing. Without colour, only the objects are drawn.
    pub fn paint(self, paint: Paint) -> Option<Color> {
        let (colour, is_object) = match paint {
            Paint::Wall => (17, false),
            Paint::Gutter => (238, true),
            Paint::Board => (179, false),
            Paint::DarkBoard => (137, false),
            Paint::Marking => (94, true),
            Paint::Pin => (231, true),
            Paint::PinShade => (250, true),
            Paint::Stripe => (160, true),
            Paint::Ball => (26, true),
            Paint::FingerHole => (153, false),
        };
        if self.has_colour {
            Some(Color::Indexed(colour))
        } else {
            is_object.then_some(Color::Reset)
        }
    }
}
