use std::cmp::Reverse;

use ratatui::prelude::*;

use super::{Section, cells};
use crate::card::Role;
use crate::series::{Entry, Presence, Ranked, Series, Tally, Totals, ranking};
use crate::stats::{Highlight, Records};
use crate::text;
use crate::tui::theme::Theme;

const SHORTEST_NAME: usize = 8;
const LONGEST_NAME: usize = 24;
const RANK_WIDTH: usize = 3;
/// The width of a column under a heading such as "Game 1". The narrow width is for "G1".
const WIDE_FIGURE: usize = 9;
const NARROW_FIGURE: usize = 6;
/// Earlier games are dropped to keep this much room for a remark.
const REMARK_WIDTH: usize = 28;
const RECENT_GAMES: usize = 3;
/// Two halves of the table go side by side only if each has this much room, and this many rows.
const NARROWEST_HALF: u16 = 36;
const FEWEST_ROWS_TO_HALVE: usize = 5;
const BETWEEN_HALVES: u16 = 3;

/// The night's table: teams and then bowlers, best first, with each one's games and total.
pub struct Standings {
    rows: Vec<Row>,
    /// The number of each game that counts, for the column headings.
    games: Vec<usize>,
    has_handicaps: bool,
    /// Whether to show ranks and remarks, which appear once a game is over.
    is_ranked: bool,
    /// How many rows have scrolled off the top.
    pub scroll: usize,
}

struct Row {
    rank: Option<usize>,
    name: String,
    role: Role,
    scores: Vec<Option<u32>>,
    totals: Totals,
    remark: String,
}

/// How the table's width is shared out.
struct Columns {
    rank: usize,
    name: usize,
    figure: usize,
    /// How many of the earliest games have no column.
    skipped: usize,
}

impl Standings {
    /// The table without ranks or remarks, for while a game is being bowled.
    pub fn so_far(series: &Series) -> Self {
        Self::new(series, |_| String::new())
    }

    /// The table with ranks, and a remark on each bowler's night. `records` are from other nights.
    pub fn ranked(series: &Series, records: &Records) -> Self {
        Self { is_ranked: true, ..Self::new(series, |entry| remark(entry, series, records)) }
    }

    fn new(series: &Series, remark: impl Fn(&Entry) -> String) -> Self {
        let tally = series.tally();
        let teams = series.current().teams().into_iter().map(|team| Row {
            rank: None,
            name: team.to_string(),
            role: Role::Strong,
            scores: series
                .counted_rounds()
                .map(|(_, round)| Some(Tally::of([round]).team(team).scratch))
                .collect(),
            totals: tally.team(team),
            remark: String::new(),
        });
        let mut rows: Vec<Row> = teams.collect();
        rows.sort_by_key(|row| Reverse(row.totals.with_handicap));
        // A shared game is left out here, because its team's row shows it already.
        rows.extend(ranking::of_rows(series, |entry| !entry.is_shared()).into_iter().map(
            |Ranked { rank, entry, scores, totals }| Row {
                rank: Some(rank),
                name: entry.label().to_owned(),
                role: Role::Bowler(entry.id()),
                scores: scores.into_iter().map(|score| score.map(u32::from)).collect(),
                totals,
                remark: remark(entry),
            },
        ));
        Self {
            games: series.counted_rounds().map(|(game, _)| series.game_number(game)).collect(),
            has_handicaps: rows.iter().any(|row| row.totals.with_handicap != row.totals.scratch),
            rows,
            is_ranked: false,
            scroll: 0,
        }
    }

    pub fn height(&self) -> u16 {
        self.least_height().saturating_add(self.has_headings().into())
    }

    /// The height of the rows with a single line above them.
    pub fn least_height(&self) -> u16 {
        cells(self.rows.len() + 1)
    }

    /// Like [`Self::least_height`], but with the rows in two halves side by side if `width` allows.
    pub fn least_height_in(&self, width: u16) -> u16 {
        let can_halve =
            self.rows.len() >= FEWEST_ROWS_TO_HALVE && width >= 2 * NARROWEST_HALF + BETWEEN_HALVES;
        if can_halve { cells(self.rows.len().div_ceil(2) + 1) } else { self.least_height() }
    }

    /// The width that the names and figures take, given this much room.
    pub fn width(&self, room: u16) -> u16 {
        let columns = self.columns(room.into());
        cells(self.width_of(&columns))
    }

    pub fn render(&self, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let is_halved =
            (self.least_height_in(area.width)..self.least_height()).contains(&area.height);
        let hidden = if is_halved { 0 } else { self.least_height().saturating_sub(area.height) };
        let more = if hidden > 0 { format!("↑↓ {hidden} more") } else { String::new() };
        if area.height >= self.height() || !self.has_headings() {
            area = Section { name: "Tonight", note: &more }.render(area, buffer, theme);
        }
        if is_halved {
            let halves =
                Layout::horizontal([Constraint::Fill(1); 2]).spacing(BETWEEN_HALVES).split(area);
            for (rows, &half) in self.rows.chunks(self.rows.len().div_ceil(2)).zip(halves.iter()) {
                self.render_rows(rows, "", half, buffer, theme);
            }
        } else {
            self.render_rows(
                &self.rows[self.scroll.min(hidden.into()).min(self.rows.len())..],
                &more,
                area,
                buffer,
                theme,
            );
        }
    }

    fn render_rows(&self, rows: &[Row], more: &str, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let columns = self.columns(area.width.into());
        let headings = self.has_headings().then(|| self.headings(&columns, more, theme));
        let rows = rows.iter().map(|row| self.line(row, &columns, area.width.into(), theme));
        for (line, line_area) in headings.into_iter().chain(rows).zip(area.rows()) {
            line.render(line_area, buffer);
        }
    }

    /// A table with only one column of scores needs no headings.
    fn has_headings(&self) -> bool {
        self.games.len() > 1 || self.has_handicaps
    }

    /// The roomiest columns that fit. A single game gets no column, because it equals the total.
    fn columns(&self, width: usize) -> Columns {
        let longest = self.rows.iter().map(|row| text::width(&row.name)).max().unwrap_or(0);
        let name = longest.min(LONGEST_NAME).min(width / 2);
        let rank = if self.is_ranked { RANK_WIDTH } else { 0 };
        let for_remarks = if self.is_ranked { REMARK_WIDTH } else { 0 };
        let games = self.games.len();
        let skipped = usize::from(games == 1);
        let mut columns =
            Columns { rank, name: name.max(SHORTEST_NAME), figure: WIDE_FIGURE, skipped };
        if self.width_of(&columns) + for_remarks > width {
            columns = Columns { name, figure: NARROW_FIGURE, ..columns };
        }
        while columns.skipped < games {
            let is_recent = games - columns.skipped <= RECENT_GAMES;
            if self.width_of(&columns) + if is_recent { 0 } else { for_remarks } <= width {
                break;
            }
            columns.skipped += 1;
        }
        columns
    }

    fn width_of(&self, columns: &Columns) -> usize {
        let figures = self.games.len() - columns.skipped + 1 + usize::from(self.has_handicaps);
        columns.rank + columns.name + figures * columns.figure
    }

    fn headings(&self, columns: &Columns, more: &str, theme: Theme) -> Line<'static> {
        let Columns { rank, name, figure, skipped } = *columns;
        let game = if figure == WIDE_FIGURE { "Game " } else { "G" };
        let games = self.games[skipped..].iter().map(|number| format!("{game}{number}"));
        let totals = ["Total"].into_iter().chain(self.has_handicaps.then_some("+hcp"));
        let headings: String = games
            .chain(totals.map(str::to_owned))
            .map(|heading| format!("{heading:>figure$}"))
            .collect();
        theme.span(format!("{}{headings}   {more}", " ".repeat(rank + name)), Role::Muted).into()
    }

    fn line(&self, row: &Row, columns: &Columns, width: usize, theme: Theme) -> Line<'static> {
        let figure = |pins: Option<u32>, role| {
            let pins = pins.map(|pins| pins.to_string()).unwrap_or_default();
            theme.span(format!("{pins:>0$}", columns.figure), role)
        };
        let rank = row.rank.map(|rank| rank.to_string()).unwrap_or_default();
        let mut line = Line::from(theme.span(text::fit(&rank, columns.rank), Role::Muted));
        line.push_span(theme.span(text::fit(&row.name, columns.name), row.role));
        line.extend(row.scores[columns.skipped..].iter().map(|&score| figure(score, Role::Plain)));
        line.push_span(figure(Some(row.totals.scratch), Role::Strong));
        if self.has_handicaps {
            line.push_span(figure(Some(row.totals.with_handicap), Role::Strong));
        }
        let room = width.saturating_sub(self.width_of(columns));
        if !row.remark.is_empty() && room > SHORTEST_NAME {
            line.push_span(
                theme.span(text::clip(&format!("   {}", row.remark), room), Role::Plain),
            );
        }
        line
    }
}

/// The remark at the end of a bowler's row. `entry` is the bowler's latest game.
fn remark(entry: &Entry, series: &Series, records: &Records) -> String {
    let in_last_game = series.current().entry(entry.id()).filter(|entry| !entry.sat_out());
    let has_left = series.current().rotation().is_none()
        && in_last_game.is_none_or(|entry| entry.presence() == Presence::Left);
    let highlight = Highlight::of_night(entry, series, records);
    let remarks = [
        highlight.map(|highlight| highlight.to_string()),
        entry.is_blind().then(|| "blind".to_owned()),
        entry.is_pacer().then(|| "pacer".to_owned()),
        has_left.then(|| "left early".to_owned()),
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
