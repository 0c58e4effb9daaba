//! A match's games so far, with each side's wins and its chance of winning the match.

use ratatui::prelude::*;

use super::Section;
use crate::card::Role;
use crate::odds::Odds;
use crate::series::{Contest, MatchScore};
use crate::text;
use crate::tui::theme::Theme;
use crate::wording::{chance, match_score};

const LONGEST_NAME: usize = 16;
const GAME_WIDTH: usize = 6;
const SUM_WIDTH: usize = 7;
const CHANCE_WIDTH: usize = 9;

pub struct MatchTable<'a> {
    pub score: MatchScore,
    /// Each side's odds. This is empty if there are no chances to show.
    pub chances: &'a [Odds],
}

impl MatchTable<'_> {
    /// One row for the column headings, and one for each of the two sides.
    pub const LEAST_HEIGHT: u16 = 3;
    pub const HEIGHT: u16 = Section::HEIGHT + Self::LEAST_HEIGHT;

    pub fn render(&self, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        if area.height >= Self::HEIGHT {
            area = Section::named("The match").render(area, buffer, theme);
        }
        if area.height < Self::LEAST_HEIGHT {
            return;
        }
        let sides = &self.score.sides;
        let names = sides.iter().map(|side| text::width(&side.name));
        let name_width = names.max().unwrap_or(0).min(LONGEST_NAME) + 1;
        let room = usize::from(area.width).saturating_sub(name_width + SUM_WIDTH + CHANCE_WIDTH);
        let games = self.games();
        let games = &games[games.len().saturating_sub(room / GAME_WIDTH)..];
        let is_by_games = matches!(self.score.contest, Contest::BestOf { .. });

        let mut headings = " ".repeat(name_width);
        headings.extend(games.iter().map(|(heading, _)| format!("{heading:>GAME_WIDTH$}")));
        headings += &format!("{:>SUM_WIDTH$}", if is_by_games { "Won" } else { "Pins" });
        if !self.chances.is_empty() {
            headings += &format!("{:>CHANCE_WIDTH$}", "Chance");
        }
        let mut lines = vec![Line::from(theme.span(headings, Role::Muted))];
        for (index, side) in sides.iter().enumerate() {
            let colour = Role::Bowler(side.captain);
            let mut line = Line::from(theme.span(text::fit(&side.name, name_width), colour));
            line.extend(games.iter().map(|(_, pins)| {
                let role = if pins[index] > pins[1 - index] { colour } else { Role::Muted };
                theme.span(format!("{:>GAME_WIDTH$}", pins[index]), role)
            }));
            let sum = if is_by_games {
                match_score::games_won(side.half_wins)
            } else {
                side.pins().to_string()
            };
            let chance = self.chances.get(index).map(chance::percent).unwrap_or_default();
            let figures = format!("{sum:>SUM_WIDTH$}{chance:>CHANCE_WIDTH$}");
            line.push_span(theme.span(figures, Role::Strong));
            lines.push(line);
        }
        Text::from(lines).render(area, buffer);
    }

    /// Each game's heading and the two sides' pins, and then each roll-off's.
    fn games(&self) -> Vec<(String, [u32; 2])> {
        let [first, second] = &self.score.sides;
        let games = (0..first.games.len())
            .map(|game| ((game + 1).to_string(), [first.games[game], second.games[game]]));
        let roll_offs = std::iter::zip(&first.roll_offs, &second.roll_offs)
            .map(|(&first, &second)| ("R-O".to_owned(), [first, second]));
        games.chain(roll_offs).collect()
    }
}
