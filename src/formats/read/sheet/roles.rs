//! Decides the role of each row of a table: games, a label, or sums of the rows above it.

use std::ops::Range;
use std::rc::Rc;

use bowling::Game;

use super::balls;
use super::cells::Cells;
use super::figures::pins;
use super::find::follows_gap;
use super::header::{Header, Layout};
use super::reading::{Check, Reading, Role, Table};
use crate::formats::read::Options;
use crate::formats::read::date_text::DateMeanings;
use crate::formats::read::grid::{ALL_COLUMNS, Cell, Kind, Record, Sheet};
use crate::formats::read::meaning::Meaning;
use crate::formats::read::notebook::Jotting;
use crate::formats::read::vocabulary::{self, means};
use crate::formats::read::written_score::{is_likely_score, is_word};

/// What the rows of games add up to, from some row on.
#[derive(Clone, Default)]
struct Sums {
    columns: Vec<f64>,
    rows: usize,
    /// One of the rows has a figure that the sheet's own sum may count differently, or leave out.
    is_uncertain: bool,
}

/// The running sums that a row of totals is compared with.
#[derive(Default)]
struct Groups {
    since_totals: Sums,
    /// The sums since the last label, empty row, new date or new team.
    since_break: Sums,
    all: Sums,
    /// The figures of the row above, if that is sums too. They may be a team's handicaps.
    above: Option<Vec<Option<f64>>>,
}

pub(super) fn assign(reading: &mut Reading, options: &Options) {
    let mut date_above: Option<(usize, Rc<str>)> = None;
    for table in &mut reading.tables {
        let sheet = &reading.sheets[table.sheet];
        let Some(first) = table.headings_row.or(table.rows.first().map(|row| row.record)) else {
            continue;
        };
        let earlier =
            date_above.take().filter(|&(sheet, _)| sheet == table.sheet).map(|(_, date)| date);
        let date = title_date(sheet, first, &table.header.span)
            .or(earlier)
            .or_else(|| date_in(sheet.name.as_deref()?));
        let has_dates = table.header.has(Meaning::Date);
        let latest =
            assign_rows(table, &sheet.records, date.clone().filter(|_| !has_dates), options);
        date_above = if has_dates { date } else { latest }.map(|date| (table.sheet, date));
    }
}

/// Gives each row its role, date and name. Returns the date that applies at the foot of the table.
fn assign_rows(
    table: &mut Table,
    records: &[Record],
    mut date: Option<Rc<str>>,
    options: &Options,
) -> Option<Rc<str>> {
    let Table { header, rows, .. } = table;
    let (mut groups, mut named_in, mut team) = (Groups::default(), None, "");
    let mut has_carried_name = false;
    for row in rows {
        let record = &records[row.record];
        let cells = Cells::new(header, record, options);
        let name = cells.text(Meaning::Bowler);
        let label = label_of(header, record);
        // "NA" says that the date is not known, which an empty cell does not.
        let has_date = !cells.text(Meaning::Date).is_empty() || cells.date().is_some();
        let is_new_day = has_date && cells.date() != date;
        let is_new_team = !["", team].contains(&header.text(record, Meaning::Team));
        let is_set_apart = label.is_some() || follows_gap(records, row.record, &header.span);
        let figures: Vec<Option<f64>> =
            header.game_columns().map(|column| pins(record.cell(column))).collect();
        let is_nameless = if header.has(Meaning::Bowler) {
            name.is_empty()
        } else {
            header.has(Meaning::Date) && !has_date
        };
        // One score may be the sum of two others by chance, where names or dates are left blank.
        let may_be_chance =
            is_new_day || has_carried_name || !header.has(Meaning::Bowler) || !is_nameless;

        if let Some(label) = label {
            row.role = Role::Label;
            date = date_in(label).or(date);
        } else if let Some(is_total) = labelled_as_sums(&cells) {
            row.role = Role::Sums;
            row.check = groups.check(header, &figures, is_total);
        } else if header.is_of_scores()
            && groups.are_matched_by(&figures, is_nameless, may_be_chance)
        {
            row.role = Role::Sums;
            let is_under_games =
                !is_set_apart && groups.above.is_none() && groups.since_break.rows > 0;
            row.check = groups.check(header, &figures, is_under_games);
        } else if is_nameless && balls::running_total(&cells).is_some() {
            row.role = Role::Sums;
        } else if has_date {
            date = cells.date();
        }
        if row.role == Role::Sums {
            groups.above = Some(figures);
            named_in = None;
            continue;
        }
        if is_set_apart || is_new_day || is_new_team {
            groups.since_break = Sums::default();
        }
        if is_new_team {
            team = header.text(record, Meaning::Team);
        }
        if row.role == Role::Games {
            groups.add(
                &figures,
                record.is_hidden
                    || header.game_columns().any(|column| is_unknown(record.cell(column))),
            );
        }
        // Games of balls or frames carry their own names and dates.
        if !matches!(header.layout, Layout::ByBall | Layout::ByFrame) {
            has_carried_name = name.is_empty() && named_in.is_some();
            named_in = if name.is_empty() { named_in } else { Some(row.record) };
            (row.date, row.named_in) = (date.clone(), named_in.unwrap_or(row.record));
        }
    }
    date
}

impl Groups {
    fn add(&mut self, figures: &[Option<f64>], is_uncertain: bool) {
        if self.above.take().is_some() {
            self.since_totals = Sums::default();
        }
        for sums in [&mut self.since_totals, &mut self.since_break, &mut self.all] {
            sums.columns.resize(figures.len(), 0.0);
            for (sum, figure) in sums.columns.iter_mut().zip(figures) {
                *sum += figure.unwrap_or(0.0);
            }
            sums.rows += usize::from(figures.iter().any(Option::is_some));
            sums.is_uncertain |= is_uncertain;
        }
    }

    fn each(&self) -> impl Iterator<Item = &Sums> {
        [&self.since_totals, &self.since_break, &self.all].into_iter().filter(|sums| sums.rows > 0)
    }

    /// Whether a row's figures are the sums of the rows above, even though it has no label such as
    /// "Total".
    fn are_matched_by(
        &self,
        figures: &[Option<f64>],
        is_nameless: bool,
        may_be_chance: bool,
    ) -> bool {
        let written = || figures.iter().flatten();
        let are_several = written().count() > 1;
        let are_too_high =
            written().count() > 0 && written().all(|&figure| figure > Game::PERFECT.into());
        let is_sum =
            self.each().any(|sums| sums.rows > 1 && sums.excess(figures).all(|(_, by)| by == 0.0));
        let has_fraction = written().any(|figure| figure.fract() != 0.0);
        (is_sum
            && written().any(|&figure| figure > 0.0)
            && (are_several || are_too_high || !may_be_chance))
            || (self.all.rows > 0 && are_too_high && (are_several || is_nameless))
            || (is_nameless && has_fraction)
    }

    /// Checks a row of totals against the games above it. A total may include the team's handicap,
    /// which is either the same in every game or written in the row above.
    fn check(&self, header: &Header, figures: &[Option<f64>], must_agree: bool) -> Check {
        let agrees = |sums: &Sums| {
            let excess: Vec<(usize, f64)> = sums.excess(figures).collect();
            let above = |index: usize| self.above.as_ref().and_then(|above| above[index]);
            excess.iter().all(|&(_, by)| by == 0.0)
                || excess.iter().all(|&(index, by)| Some(by) == above(index))
                || (excess.len() > 1 && excess.iter().all(|&(_, by)| by > 0.0 && by == excess[0].1))
        };
        let nearest = self
            .each()
            .min_by_key(|sums| sums.excess(figures).map(|(_, by)| by.abs() as u64).sum::<u64>());
        let Some(nearest) =
            nearest.filter(|_| header.is_of_scores() && figures.iter().any(Option::is_some))
        else {
            return Check::NotChecked;
        };
        if self.each().any(agrees)
            && (must_agree || nearest.excess(figures).all(|(_, by)| by == 0.0))
        {
            return Check::Agrees;
        }
        let may_have_handicaps =
            header.has(Meaning::Handicap) && nearest.excess(figures).all(|(_, by)| by > 0.0);
        match nearest.excess(figures).find(|&(_, by)| by != 0.0) {
            Some((index, _)) if must_agree && !nearest.is_uncertain && !may_have_handicaps => {
                Check::Differs {
                    column: header.game_columns().nth(index).unwrap_or_default(),
                    expected: nearest.columns[index],
                }
            }
            _ => Check::NotChecked,
        }
    }
}

impl Sums {
    /// By how much each written figure is more than its column's sum, with the figure's index.
    fn excess(&self, figures: &[Option<f64>]) -> impl Iterator<Item = (usize, f64)> {
        let pairs = figures.iter().zip(&self.columns).enumerate();
        pairs.filter_map(|(index, (figure, sum))| Some((index, (*figure)? - sum)))
    }
}

/// A blind, an error or a word may stand for any number of pins in the sheet's own sums.
pub(super) fn is_unknown(cell: Cell<'_>) -> bool {
    !matches!(cell.kind, Kind::Empty | Kind::Number | Kind::NumberFromAbove) && cell.text != "-"
}

fn label_of<'a>(header: &Header, record: &'a Record) -> Option<&'a str> {
    let label = record.label_in(&header.span)?;
    let is_merged = record.filled(&header.span).count() > header.game_columns().count();
    let is_score = header.game_columns().any(|column| !record.text(column).is_empty())
        && !is_word(label)
        && date_in(label).is_none();
    let has_bowler_beside =
        header.column(Meaning::Bowler).is_some_and(|column| !header.span.contains(&column));
    ((is_merged || !is_score) && !has_bowler_beside).then_some(label)
}

/// Returns `Some(true)` for a row labelled as a total, `Some(false)` for one labelled as other
/// sums, averages or handicaps, and `None` for any other row.
fn labelled_as_sums(cells: &Cells<'_>) -> Option<bool> {
    let has_word =
        |cell: &str, test: fn(&str) -> bool| vocabulary::words(cell).iter().any(|word| test(word));
    let is_total = |word: &str| {
        means(word, "total")
            || means(word, "team")
            || (word.starts_with("tota") && means(word, "sum"))
    };
    let is_label =
        |cell: &str| !cell.starts_with(char::is_numeric) && means(&vocabulary::key(cell), "sum");
    // This accepts "Team total" and "Total pins". It rejects a bowler called Ana Media, although
    // "media" is Spanish for average.
    let mentions_sum = |cell: &str| {
        cell.contains(' ')
            && has_word(cell, |word| {
                (word.starts_with("tota") && means(word, "sum")) || word == "average"
            })
    };
    let name = cells.text(Meaning::Bowler);
    let (span, is_dated) = (&cells.header.span, cells.date().is_some());
    let label_cells = [name, cells.text(Meaning::Date), cells.text(Meaning::GameNumber)];
    // In a row that has a bowler's name, "Scratch" or "Handicap" in the first column is a division,
    // and not the label of a sum.
    let first = Some(cells.record.text(span.start)).filter(|first| {
        is_label(first) && (name.is_empty() || means(&vocabulary::key(first), "total"))
    });
    let others = cells.record.filled(span).map(|(_, cell)| cell.text);
    let label = (label_cells.into_iter().find(|cell| is_label(cell)).or(first))
        .or(Some(name).filter(|name| mentions_sum(name) || means(&vocabulary::key(name), "team")))
        .or_else(|| {
            others
                .take_while(|_| name.is_empty() && !is_dated)
                .find(|cell| is_label(cell) || mentions_sum(cell))
        })?;
    Some(
        has_word(label, is_total)
            && !has_word(label, |word| means(word, "average") || word == "points"),
    )
}

/// The date in the titles above a table. A date in the table's own columns is preferred to one
/// beside them.
fn title_date(sheet: &Sheet, table_start: usize, span: &Range<usize>) -> Option<Rc<str>> {
    let is_title =
        |record: &&Record| !record.filled(span).any(|(_, cell)| is_likely_score(cell.text));
    let titles = sheet.records[..table_start].iter().rev().take_while(is_title);
    [span, &ALL_COLUMNS].into_iter().find_map(|columns| {
        let cells = titles.clone().flat_map(|record| record.filled(columns));
        cells.filter(|(_, cell)| cell.kind != Kind::Number).find_map(|(_, cell)| date_in(cell.text))
    })
}

pub(super) fn date_in(label: &str) -> Option<Rc<str>> {
    let found = Jotting::of(label)
        .and_then(|jotting| jotting.date)
        .filter(|date| DateMeanings::of(date).is_date());
    let is_date =
        !label.bytes().all(|byte| byte.is_ascii_digit()) && DateMeanings::of(label).is_date();
    found.or(is_date.then_some(label)).map(Rc::from)
}
