//! Styles by role. The colours are mid-tones, which read on light and dark backgrounds alike.

use std::borrow::Cow;

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::scripts;
use crate::card::Role;
use crate::series::MOST_BOWLERS;

/// A colour of the 256, and the one that stands in for it among 16.
#[derive(Clone, Copy)]
struct Ink(u8, Color);

const GREEN: Ink = Ink(35, Color::Green);
const AMBER: Ink = Ink(172, Color::Yellow);
const RED: Ink = Ink(160, Color::Red);
const GREY: Ink = Ink(245, Color::DarkGray);
const FAINT: Ink = Ink(240, Color::DarkGray);
/// None is red, which is kept for refusals and fouls. `assets/page.css` has the same twelve.
const BOWLERS: [Ink; MOST_BOWLERS] = [
    Ink(33, Color::LightBlue),
    Ink(166, Color::Yellow),
    GREEN,
    Ink(170, Color::Magenta),
    Ink(136, Color::Cyan),
    Ink(37, Color::LightMagenta),
    Ink(168, Color::LightBlue),
    Ink(99, Color::Yellow),
    Ink(64, Color::Green),
    Ink(67, Color::Magenta),
    Ink(130, Color::Cyan),
    Ink(96, Color::LightMagenta),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// It sets no colour at all: under `NO_COLOR`, crossterm turns each into a reset of every style.
    Plain,
    SixteenColours,
    Full,
}

/// A part of the lane's picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Gutter,
    Boards,
    Arrow,
    Track,
    Ball,
    Deck,
    Pin,
    Fallen,
    Foul,
}

impl Theme {
    /// For a terminal with these values of `TERM` and `COLORTERM`. Windows sets neither.
    pub fn for_terminal(term: Option<&str>, has_colorterm: bool) -> Self {
        let is_basic = |term: &str| {
            matches!(term, "linux" | "ansi" | "xterm" | "xterm-color" | "screen" | "tmux" | "rxvt")
                || term.starts_with("vt")
                || term.ends_with("-16color")
        };
        if term.is_some_and(is_basic) && !has_colorterm { Self::SixteenColours } else { Self::Full }
    }

    pub fn style(self, role: Role) -> Style {
        let plain = Style::new();
        let (style, ink) = match role {
            Role::Plain => (plain, None),
            Role::Border => (plain, Some(FAINT)),
            Role::Muted => (plain, Some(GREY)),
            Role::Strong => (plain.bold(), None),
            Role::Underlined => (plain.underlined(), None),
            Role::Accent => (plain.bold(), Some(GREEN)),
            Role::Bowler(id) => (plain.bold(), Some(BOWLERS[id.colour()])),
            Role::Filled(id) => (plain.bold().reversed(), Some(BOWLERS[id.colour()])),
            Role::Pointer => (plain.bold().reversed(), None),
            Role::Meaning => (plain, Some(BOWLERS[0])),
            Role::Doubt => (plain.bold(), Some(AMBER)),
            Role::Error => (plain.bold(), Some(RED)),
        };
        Style { fg: ink.and_then(|ink| self.colour(ink)), ..style }
    }

    pub fn span<'a>(self, text: impl Into<Cow<'a, str>>, role: Role) -> Span<'a> {
        Span::styled(scripts::disguise(text.into()), self.style(role))
    }

    /// One of a cycle of colours, for celebrating.
    pub fn hue(self, index: usize) -> Style {
        Style { fg: self.colour(BOWLERS[index % BOWLERS.len()]), ..Style::new().bold() }
    }

    /// The lane has its own backgrounds, so these do not depend on the terminal's.
    pub fn paint(self, paint: Paint) -> Option<Color> {
        self.colour(match paint {
            Paint::Gutter => Ink(239, Color::DarkGray),
            Paint::Boards => Ink(180, Color::Yellow),
            Paint::Arrow => Ink(94, Color::Black),
            Paint::Track => Ink(52, Color::Black),
            Paint::Ball => Ink(20, Color::Blue),
            Paint::Deck => Ink(236, Color::Black),
            Paint::Pin => Ink(231, Color::White),
            Paint::Fallen => Ink(243, Color::Gray),
            Paint::Foul => Ink(196, Color::LightRed),
        })
    }

    fn colour(self, Ink(index, basic): Ink) -> Option<Color> {
        match self {
            Self::Plain => None,
            Self::SixteenColours => Some(basic),
            Self::Full => Some(Color::Indexed(index)),
        }
    }
}
