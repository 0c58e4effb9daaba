use ratatui::prelude::*;

use super::{Big, Framed};
use crate::card::{Role, result};
use crate::series::{Entry, Round};
use crate::tui::theme::Theme;

/// A few words to write large, in a panel if that has a name and there is room.
pub struct Headline {
    pub name: &'static str,
    pub words: String,
    pub role: Role,
}

impl Headline {
    /// The least that has room for a frame.
    pub const FRAMED_HEIGHT: u16 = Big::LEAST_HEIGHT + Framed::EDGES;

    pub fn of_bowler(name: &'static str, entry: &Entry) -> Self {
        Self { name, words: entry.label().to_owned(), role: Role::Bowler(entry.id) }
    }

    /// Who won a game that is over, or the score if there was nobody to beat.
    pub fn of_result(round: &Round) -> Option<Self> {
        let lead = round.lead()?;
        let bowler =
            round.entries().find(|entry| !lead.is_of_teams && lead.leaders[..] == [entry.label()]);
        let role = bowler.map_or(Role::Accent, |entry| Role::Bowler(entry.id));
        let words = match round.winner() {
            Some(winner) if winner.leaders.len() > 1 => "A tie!".to_owned(),
            Some(winner) => result::wins(&winner) + "!",
            None => lead.total.to_string(),
        };
        Some(Self { name: "This game", words, role })
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let inside = Self::frame(self.name, area, buffer, theme);
        Big(theme.span(&self.words, self.role)).render(inside, buffer);
    }

    /// Draws the panel for a headline, or for what takes its place, and returns the area inside.
    pub fn frame(name: &str, area: Rect, buffer: &mut Buffer, theme: Theme) -> Rect {
        match name.is_empty() || area.height < Self::FRAMED_HEIGHT {
            true => area,
            false => Framed::named(name).render(area, buffer, theme),
        }
    }
}
