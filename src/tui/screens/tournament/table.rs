//! Draws the standings of a stage that counts pins, with a line across them at the cut.

use ratatui::prelude::*;

use crate::card::Role;
use crate::text;
use crate::tournament::{Chances, Progress, StageResult, Standing, lanes};
use crate::tui::theme::Theme;
use crate::wording::tournament as wording;

const LONGEST_NAME: usize = 22;
const SHORTEST_NAME: usize = 8;
const RANK_WIDTH: usize = 5;
const BAR_WIDTH: usize = 16;
const CHANCE_WIDTH: usize = 9;

pub struct StageTable<'a> {
    pub progress: &'a Progress,
    pub stage: usize,
    pub result: &'a StageResult,
    /// Each entrant's chance of making the cut. It is `None` unless this stage's cut is undecided.
    pub chances: Option<&'a Chances>,
    pub selected: Option<usize>,
    pub theme: Theme,
}

/// A line of the table, with the index of its entrant. A heading or the cut's line has no entrant.
pub type TableLine = (Option<usize>, Line<'static>);

/// A column of figures. A cell may end in a dim note, such as the frame that a game has reached.
struct Column {
    heading: String,
    cells: Vec<(String, String)>,
    role: Role,
    /// When the window is too narrow, the columns with the lowest importance are dropped first.
    importance: usize,
}

impl Column {
    fn of(
        heading: &str,
        importance: usize,
        role: Role,
        cells: impl Iterator<Item = String>,
    ) -> Self {
        Self {
            heading: heading.to_owned(),
            cells: cells.map(|cell| (cell, String::new())).collect(),
            role,
            importance,
        }
    }

    fn widths(&self) -> (usize, usize) {
        let figure = self.cells.iter().map(|(figure, _)| text::width(figure)).max().unwrap_or(0);
        let remark = self.cells.iter().map(|(_, remark)| remark.len()).max().unwrap_or(0);
        (figure.max(self.heading.len()).max(3) + 2, remark)
    }

    fn width(&self) -> usize {
        self.widths().0 + self.widths().1
    }
}

impl StageTable<'_> {
    pub fn lines(&self, width: usize) -> Vec<TableLine> {
        let (theme, tournament, standings) =
            (self.theme, &self.progress.tournament, &self.result.standings);
        let longest =
            standings.iter().map(|one| text::width(tournament.name_of(one.entrant))).max();
        let name_width = longest.unwrap_or(0).clamp(SHORTEST_NAME, LONGEST_NAME).min(width / 3);
        let for_chance = if self.chances.is_some() { CHANCE_WIDTH } else { 0 };
        let room = width.saturating_sub(RANK_WIDTH + name_width + for_chance);
        let mut columns = self.columns();
        while columns.iter().map(Column::width).sum::<usize>() > room
            && let Some(least) = (0..columns.len()).min_by_key(|&index| columns[index].importance)
        {
            columns.remove(least);
        }
        let spare = room - columns.iter().map(Column::width).sum::<usize>();
        let bar = if spare >= BAR_WIDTH / 2 { spare.min(BAR_WIDTH + 2) - 2 } else { 0 };
        let padding = (spare.saturating_sub(bar + 2) / columns.len().max(1)).min(2);
        let widths: Vec<(usize, usize)> =
            columns.iter().map(|column| (column.widths().0 + padding, column.widths().1)).collect();

        let mut headings = format!(
            "{:RANK_WIDTH$}{}",
            "",
            text::fit(wording::entrants_heading(tournament), name_width)
        );
        for (column, &(figure, remark)) in columns.iter().zip(&widths) {
            headings += &format!("{:>figure$}{:remark$}", column.heading, "");
        }
        if self.chances.is_some() {
            headings += if bar >= BAR_WIDTH { "  Chance of the cut" } else { "  Chance" };
        }
        let mut lines = vec![(None, Line::from(theme.span(headings, Role::Muted)))];
        for (row, standing) in standings.iter().enumerate() {
            let is_selected = self.selected == Some(standing.entrant);
            let rank = format!("{}{:>3} ", if is_selected { '▶' } else { ' ' }, standing.rank);
            let name = text::fit(tournament.name_of(standing.entrant), name_width);
            let mut line = Line::from_iter([
                theme.span(rank, Role::Muted),
                theme.span(name, if is_selected { Role::Pointer } else { Role::Strong }),
            ]);
            for (column, &(figure, remark)) in columns.iter().zip(&widths) {
                let (words, more) = &column.cells[row];
                line.extend([
                    theme.span(format!("{words:>figure$}"), column.role),
                    theme.span(format!("{more:remark$}"), Role::Muted),
                ]);
            }
            line.extend(self.chance(standing, bar));
            lines.push((Some(standing.entrant), line));
            if self.result.last_above_cut().is_some_and(|last| last.entrant == standing.entrant) {
                let label = format!("╌╌╌╌ {} ", wording::cut_line(self.result));
                lines.push((None, theme.span(format!("{label:╌<width$}"), Role::Doubt).into()));
            }
        }
        lines
    }

    fn columns(&self) -> Vec<Column> {
        let (progress, standings) = (self.progress, || self.result.standings.iter());
        let unless_zero = |pins: u32| if pins == 0 { String::new() } else { pins.to_string() };
        let lane =
            |one: &Standing| lanes::of_entrant(progress, one.entrant, self.stage, one.next_game()?);
        let squad = |one: &Standing| {
            progress.tournament.entrants[one.entrant]
                .squad
                .as_ref()
                .filter(|_| self.stage == 0)
                .map(|name| text::clip(name.as_str(), SHORTEST_NAME))
        };
        let needs = |one: &Standing| self.chances?.get(one.entrant)?.needs.map(wording::needed);
        let games = standings().map(|one| one.games.len()).max().unwrap_or(0);
        // A narrow window keeps the columns of the games nearest to the one being bowled.
        let current = standings().filter_map(Standing::next_game).min().unwrap_or(games);
        let game = |index: usize| Column {
            heading: (index + 1).to_string(),
            cells: standings()
                .map(|one| wording::score(one.games[index].as_ref()))
                .map(|(pins, frame)| {
                    (pins, if frame.is_empty() { frame } else { format!(" {frame}") })
                })
                .collect(),
            role: Role::Plain,
            importance: 100 - (2 * index + 1).abs_diff(2 * current).min(99),
        };
        let mut columns = vec![
            Column::of(
                "Squad",
                96,
                Role::Muted,
                standings().map(|one| squad(one).unwrap_or_default()),
            ),
            Column::of(
                "Lane",
                101,
                Role::Muted,
                standings().map(|one| lane(one).map(|lane| lane.to_string()).unwrap_or_default()),
            ),
            Column::of("Carried", 95, Role::Muted, standings().map(|one| unless_zero(one.carried))),
        ];
        columns.retain(|column| column.cells.iter().any(|(cell, _)| !cell.is_empty()));
        columns.extend((0..games).map(game));
        let sums = [
            Column::of("Hcp", 94, Role::Muted, standings().map(|one| unless_zero(one.handicap()))),
            Column::of("Bonus", 98, Role::Muted, standings().map(|one| unless_zero(one.bonus))),
            Column::of("Total", 104, Role::Strong, standings().map(|one| one.total.to_string())),
            Column::of(
                "To the cut",
                103,
                Role::Plain,
                standings().map(|one| wording::distance_from_cut(self.result, one)),
            ),
            Column::of(
                "Needs",
                98,
                Role::Plain,
                standings().map(|one| needs(one).unwrap_or_default()),
            ),
        ];
        columns.extend(
            sums.into_iter().filter(|column| column.cells.iter().any(|(cell, _)| !cell.is_empty())),
        );
        columns
    }

    fn chance(&self, standing: &Standing, bar: usize) -> Vec<Span<'static>> {
        let Some(chance) = self.chances.and_then(|chances| chances.get(standing.entrant)) else {
            return Vec::new();
        };
        let (theme, words) = (self.theme, wording::chance(chance));
        if [0.0, 1.0].contains(&chance.chance) {
            return vec![theme.span(
                format!("  {words}"),
                if chance.chance > 0.0 { Role::Accent } else { Role::Muted },
            )];
        }
        let filled = (chance.chance * bar as f64).round() as usize;
        vec![
            theme.span(format!("  {}", "━".repeat(filled)), Role::Accent),
            theme.span("─".repeat(bar - filled), Role::Border),
            theme.span(format!("{words:>6}"), Role::Plain),
        ]
    }
}
