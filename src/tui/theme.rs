//! Styles by role. The colours are mid-tones, which read on light and dark backgrounds alike.

use std::borrow::Cow;

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::{palette, scripts};
use crate::card::Role;
use crate::scene::Look;
use crate::series::{BowlerId, MOST_BOWLERS};

/// An index into the 256-colour palette, and the colour to use on a terminal that has only 16.
#[derive(Clone, Copy)]
struct Ink(u8, Color);

const GREEN: Ink = Ink(35, Color::Green);
const AMBER: Ink = Ink(172, Color::Yellow);
const RED: Ink = Ink(160, Color::Red);
const GREY: Ink = Ink(245, Color::DarkGray);
const FAINT: Ink = Ink(240, Color::DarkGray);
/// The bowlers' colours. Red is left out, because it marks refusals and fouls. `assets/page.css`
/// has the same twelve colours.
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
    /// No colour is set at all, because under `NO_COLOR` crossterm turns a colour into a reset of
    /// every style.
    Plain,
    SixteenColours,
    /// The 256 colours.
    Full,
    /// Text uses the 256 colours, and pictures may use any colour.
    TrueColour,
}

impl Theme {
    /// Chooses a theme from the values of `TERM` and `COLORTERM`. Windows sets neither.
    pub fn for_terminal(term: Option<&str>, colorterm: Option<&str>) -> Self {
        let is_basic = |term: &str| {
            matches!(term, "linux" | "ansi" | "xterm" | "xterm-color" | "screen" | "tmux" | "rxvt")
                || term.starts_with("vt")
                || term.ends_with("-16color")
        };
        match colorterm {
            Some("truecolor" | "24bit") => Self::TrueColour,
            None if term.is_some_and(is_basic) => Self::SixteenColours,
            _ => Self::Full,
        }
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

    /// A style from a repeating cycle of colours, for a celebration's sparks.
    pub fn hue(self, index: usize) -> Style {
        Style { fg: self.colour(BOWLERS[index % BOWLERS.len()]), ..Style::new().bold() }
    }

    /// The colours for a picture of the lane, with the ball in this bowler's colour.
    pub fn look(self, bowler: BowlerId) -> Look {
        let Ink(index, basic) = BOWLERS[bowler.colour()];
        match self {
            Self::Plain => Look::one_colour(),
            // A yellow ball would be invisible on the boards, which are the same yellow.
            Self::SixteenColours if basic == Color::Yellow => {
                Look::sixteen_colours(palette::of_basic(Color::LightYellow))
            }
            Self::SixteenColours => Look::sixteen_colours(palette::of_basic(basic)),
            Self::Full => Look::flat(palette::of_index(index)),
            Self::TrueColour => Look::true_colour(palette::of_index(index)),
        }
    }

    fn colour(self, Ink(index, basic): Ink) -> Option<Color> {
        match self {
            Self::Plain => None,
            Self::SixteenColours => Some(basic),
            Self::Full | Self::TrueColour => Some(Color::Indexed(index)),
        }
    }
}
