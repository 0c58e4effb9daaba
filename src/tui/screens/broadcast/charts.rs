//! The game so far: each side's chance or, where there is none to show, the running totals.

use bowling::Game;
use ratatui::prelude::*;

use super::Broadcast;
use crate::card::Role;
use crate::odds::Odds;
use crate::series::Entry;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Chart, Framed, Trace};

impl Broadcast {
    pub(super) fn render_chart(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (name, chart) = match self.story.at(0) {
            [] | [_] => ("Running totals", self.running_totals(theme)),
            sides => ("Chance so far, in %", self.chances_so_far(sides, theme)),
        };
        Framed::named(name).render(area, buffer, theme);
        chart.render(area.inner(Margin::new(1, 1)), buffer);
    }

    fn chances_so_far(&self, sides: &[Odds], theme: Theme) -> Chart<'static> {
        let chance = |side: usize, balls| Some(self.story.at(balls).get(side)?.chance * 100.0);
        let trace = |(side, odds): (usize, &Odds)| Trace {
            label: odds.name.clone(),
            role: Role::Bowler(odds.captain),
            values: (0..=self.at.balls).filter_map(|balls| chance(side, balls)).collect(),
        };
        Chart {
            traces: sides.iter().enumerate().map(trace).collect(),
            last_step: self.whole_round().ball_count(),
            range: [0.0, 100.0],
            caption: "ball by ball",
            theme,
        }
    }

    fn running_totals(&self, theme: Theme) -> Chart<'static> {
        let trace = |entry: &Entry| {
            let totals: Vec<u16> = [0]
                .into_iter()
                .chain(entry.frames().map_while(|frame| entry.running_total(frame)))
                .collect();
            Trace {
                label: format!("{} {}", totals.last().unwrap_or(&0), entry.label()),
                role: Role::Bowler(entry.id()),
                values: totals.into_iter().map(f64::from).collect(),
            }
        };
        let best = self.whole_round().entries().map(|entry| entry.score()).max().unwrap_or(0);
        Chart {
            traces: self
                .round
                .entries()
                .filter(|entry| entry.game().is_some())
                .map(trace)
                .collect(),
            last_step: Game::FRAMES,
            range: [0.0, best.max(1).next_multiple_of(50).into()],
            caption: "frames 1 to 10",
            theme,
        }
    }
}
