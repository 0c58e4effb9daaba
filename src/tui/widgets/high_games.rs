use ratatui::prelude::*;

use super::{Big, Section, TakeStrips, cells, within_margins};
use crate::card::Role;
use crate::series::label;
use crate::stats::HighGame;
use crate::text;
use crate::tui::theme::Theme;

const LONGEST_NAME: usize = 20;

/// A panel of the best games of some period. If the list has dates and there is room, the best
/// score is also shown in large type.
pub struct HighGames<'a> {
    pub name: &'a str,
    pub games: &'a [HighGame],
    /// The format of each game's date. If this is `None`, the game's lane is shown instead.
    pub date_format: Option<&'static str>,
    pub theme: Theme,
}

impl Widget for HighGames<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let mut inside = Section::named(self.name).render(within_margins(area), buffer, theme);
        let Some(best) = self.games.first() else { return };
        let spare = inside.height.saturating_sub(cells(self.games.len().min(5)));
        if spare > Big::HEIGHT && self.date_format.is_some() {
            let large = inside.take_top(Big::HEIGHT + 1);
            Big(theme.span(best.score.to_string(), Role::Strong)).render(large, buffer);
        }
        let longest = self
            .games
            .iter()
            .map(|game| text::width(label(game.bowler.as_ref())))
            .max()
            .unwrap_or(0);
        let name_width = longest.min(LONGEST_NAME).min(inside.width.saturating_sub(7).into());
        let lines: Vec<Line<'_>> = (1..)
            .zip(self.games)
            .map(|(rank, game)| {
                let remark = match self.date_format {
                    Some(format) => game.date.map(|date| date.strftime(format).to_string()),
                    None => game.lane.as_ref().map(|lane| format!("lane {lane}")),
                };
                let remark =
                    remark.filter(|remark| name_width + 9 + remark.len() <= inside.width.into());
                Line::from(vec![
                    theme.span(format!("{rank:>2} "), Role::Muted),
                    theme.span(text::fit(label(game.bowler.as_ref()), name_width), Role::Strong),
                    theme.span(format!("{:>4}", game.score), Role::Strong),
                    theme.span(
                        remark.map(|remark| format!("  {remark}")).unwrap_or_default(),
                        Role::Muted,
                    ),
                ])
            })
            .collect();
        let list = Text::from(lines);
        let width = cells(list.width());
        list.render(inside.centered_horizontally(Constraint::Max(width)), buffer);
    }
}
