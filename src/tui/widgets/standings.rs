use std::cmp::Reverse;
use std::collections::HashMap;

use ratatui::prelude::*;

use super::{Framed, cells};
use crate::card::{Role, text};
use crate::series::{Presence, Ranked, Series, Tally, Totals};
use crate::stats::{Highlight, Records};
use crate::tui::theme::Theme;

const LONGEST_NAME: usize = 16;
/// Earlier games give way to keep this much room for a highlight.
const HIGHLIGHT_WIDTH: usize = 24;

/// The night so far: teams and then bowlers, best first, with each one's games and highlight.
pub struct Standings {
    rows: Vec<Row>,
    games: usize,
    has_handicaps: bool,
    scroll: usize,
}

struct Row {
    place: Option<usize>,
    name: String,
    role: Role,
    scores: Vec<Option<u32>>,
    totals: Totals,
    remark: String,
}

impl Standings {
    pub fn new(series: &Series, records: &Records, scroll: usize) -> Self {
        let round = series.current();
        let games: Vec<Tally> =
            series.begun_rounds().map(|(_, round)| Tally::of([round])).collect();
        let tally = series.tally();
        let teams = round.teams().into_iter().map(|team| Row {
            place: None,
            name: team.to_string(),
            role: Role::Accent,
            scores: games.iter().map(|game| Some(game.team(team).scratch)).collect(),
            totals: tally.team(team),
            remark: String::new(),
        });
        let mut rows: Vec<Row> = teams.collect();
        rows.sort_by_key(|row| Reverse(row.totals.with_handicap));
        let in_last_game: HashMap<_, _> = round.entries().map(|entry| (entry.id, entry)).collect();
        rows.extend(series.ranking().into_iter().map(|Ranked { place, entry, scores, totals }| {
            let latest = in_last_game.get(&entry.id).copied().filter(|entry| !entry.sat_out());
            let highlight = latest.and_then(|entry| Highlight::of(entry, series, records));
            let has_left = latest.is_none_or(|entry| entry.presence == Presence::Left);
            let remarks = [
                highlight.map(|highlight| highlight.to_string()),
                entry.is_blind().then(|| "blind".to_owned()),
                entry.pacer.then(|| "pacer".to_owned()),
                has_left.then(|| "left early".to_owned()),
            ];
            Row {
                place: Some(place),
                name: entry.label().to_owned(),
                role: Role::Bowler(entry.id),
                scores: scores.into_iter().map(|score| score.map(u32::from)).collect(),
                totals,
                remark: remarks.into_iter().flatten().collect::<Vec<_>>().join(", "),
            }
        }));
        let has_handicaps = rows.iter().any(|row| row.totals.with_handicap != row.totals.scratch);
        Self { rows, games: games.len(), has_handicaps, scroll }
    }

    pub fn height(&self) -> u16 {
        cells(self.rows.len()) + Framed::EDGES
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        // With so few rows, a frame would leave none for the table.
        let is_framed = area.height >= self.height().min(5);
        let inside = if is_framed { Framed::inside(area) } else { area };
        let shown = usize::from(inside.height);
        let first = self.scroll.min(self.rows.len().saturating_sub(shown));
        let hidden = self.rows.len().saturating_sub(shown);
        let note = if hidden > 0 { format!("↑↓ {hidden} more") } else { String::new() };
        let name = match (self.games, self.has_handicaps) {
            (1, false) => "Scores",
            (1, true) => "Scores, and with handicap",
            (_, false) => "The night: games and total",
            (_, true) => "The night: games, total, and with handicap",
        };
        if is_framed {
            Framed { name, note: &note }.render(area, buffer, theme);
        }
        let name_width =
            self.rows.iter().map(|row| text::width(&row.name)).max().unwrap_or(0).min(LONGEST_NAME);
        let fixed =
            "12 ".len() + name_width + "  1234  ".len() + if self.has_handicaps { 6 } else { 0 };
        let room = usize::from(inside.width).saturating_sub(fixed);
        let games = (room.saturating_sub(HIGHLIGHT_WIDTH) / 5).max(3).min(room / 5);
        let games = if self.games > 1 { games.min(self.games) } else { 0 };
        for (row, line) in self.rows[first..].iter().zip(inside.rows()) {
            let or_blank =
                |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
            let scores: String = row.scores[self.games - games..]
                .iter()
                .map(|&score| format!("{:>5}", or_blank(score)))
                .collect();
            let with_handicap = if self.has_handicaps {
                format!("{:>6}", row.totals.with_handicap)
            } else {
                String::new()
            };
            let spans = vec![
                theme.span(
                    format!("{:>2} ", or_blank(row.place.map(|place| place as u32))),
                    Role::Muted,
                ),
                theme.span(text::fit(&row.name, name_width), row.role),
                theme.span(scores, Role::Plain),
                theme.span(format!("{:>6}", row.totals.scratch), Role::Strong),
                theme.span(with_handicap, Role::Accent),
                theme.span(format!("  {}", text::clip(&row.remark, room - games * 5)), Role::Plain),
            ];
            Line::from(spans).render(line, buffer);
        }
    }
}
