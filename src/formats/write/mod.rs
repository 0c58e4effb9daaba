//! Writing reports as text, JSON, CSV, web pages and pictures.
//!
//! Start with `Report` in this file. It writes games a card at a time, so that input of any length
//! can stream through, and passes each card to the file for the chosen `Format`. Reports on other
//! subjects, such as `standings` and `stats`, have a file each.

mod csv;
pub mod evening;
mod html;
mod json;
pub mod odds;
pub mod picture;
mod pretty;
pub mod schedule;
mod sheet;
pub mod standings;
pub mod stats;
pub mod tables;
mod tabs;
pub mod tournament;
pub mod web_page;

use std::io::{self, Write};
use std::rc::Rc;

use bowling::Rules;
use jiff::civil::DateTime;

use super::csv_cell::Extras;
use super::read::{Numbering, Row, series_by_day};
use crate::card::{self, Card};
use crate::series::{Entry, HandicapRules, MOST_BOWLERS, Name, Note, Round, Series};
pub use sheet::sheets;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The score alone, a line for each game
    Total,
    /// A small table of marks
    Pretty,
    /// A small table of marks, as an HTML fragment
    Html,
    /// The boxed card, with names and running totals
    Sheet,
    /// Tab-separated pinfalls and running totals
    Tabs,
    /// One line of JSON for each bowler's game
    Json,
    /// A spreadsheet with a column for each ball
    Csv,
    /// A whole web page to print or share, with the series and a chart
    Page,
    /// A picture of the card, to send
    Png,
    /// A moving replay of one game, to send
    Gif,
}

impl Format {
    /// Whether this format needs all of the input before anything can be written.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Page | Self::Png | Self::Gif)
    }
}

/// A report's part for one game: its card, with what is known of its series.
struct Part<'a> {
    card: Card<'a>,
    /// The game's number, counted from 1.
    game: usize,
    title: Option<&'a Name>,
    note: Option<&'a Note>,
    date: Option<DateTime>,
    is_first: bool,
}

impl<'a> Part<'a> {
    /// A part for each game that has begun.
    fn all(series: &'a Series, begins_report: bool) -> impl Iterator<Item = Self> {
        Card::all(series).enumerate().map(move |(index, card)| Self {
            game: card.number(),
            card,
            title: series.title.as_ref(),
            note: series.note.as_ref(),
            date: series.date,
            is_first: begins_report && index == 0,
        })
    }

    /// The card's entries, leaving out any bowler who sat this game out.
    fn games(&self) -> impl Iterator<Item = &'a Entry> {
        self.card.round.entries().filter(|entry| !entry.sat_out())
    }

    fn heading(&self) -> String {
        let date = self.date.map(|date| format!("{} · ", date.date())).unwrap_or_default();
        let round = self.card.round;
        card::heading(self.title, &format!("{date}{}", round.name(self.game)), Some(round))
    }
}

/// Consecutive rows of a file that belong on one card, because they are the same game for different
/// bowlers.
struct Group {
    key: (usize, Rules, Option<DateTime>),
    written_date: Option<Rc<str>>,
    note: Option<Note>,
    entries: Vec<Entry>,
}

pub struct Report<W: Write> {
    out: W,
    format: Format,
    is_empty: bool,
    /// The CSV's extra columns, which are settled when its header is written.
    extras: Extras,
    /// Whether a later game needed a column that the CSV's header does not have.
    has_left_out: bool,
    numbering: Numbering,
    group: Option<Group>,
    /// For a format that is written whole, the rows and series wait here.
    rows: Vec<Row>,
    series: Vec<Series>,
}

impl<W: Write> Report<W> {
    pub fn new(out: W, format: Format) -> Self {
        Self {
            out,
            format,
            is_empty: true,
            extras: Extras::default(),
            has_left_out: false,
            numbering: Numbering::default(),
            group: None,
            rows: Vec::new(),
            series: Vec::new(),
        }
    }

    pub fn series(&mut self, series: &Series) -> io::Result<()> {
        if self.format.is_whole() {
            self.series.push(series.clone());
            return Ok(());
        }
        for round in series.rounds() {
            self.make_room_for(Extras::needed_for(round, series.note.as_ref()));
        }
        Part::all(series, self.is_empty).try_for_each(|part| self.write(&part))
    }

    pub fn row(&mut self, row: Row) -> io::Result<()> {
        if self.format.is_whole() {
            self.rows.push(row);
            return Ok(());
        }
        // A total is normally written at once. A row with a game number must wait for the rest of
        // its game, because a game that nobody began is left out.
        if self.format == Format::Total && row.game.is_none() && self.group.is_none() {
            return total(&mut self.out, &row.entry);
        }
        self.make_room_for(row.extras);
        let (rules, date, stated) = (row.rules, row.date, row.game);
        let (written_date, note) = (row.written_date.clone(), row.note.clone());
        let (entry, counted) = self.numbering.assign(row);
        let key = (stated.unwrap_or(counted), rules, date);
        let fits = |group: &Group| {
            group.key == key
                && group.note == note
                && (group.written_date == written_date || entry.game().is_some())
                && group.entries.len() < MOST_BOWLERS
                && group.entries.iter().all(|other| other.id() != entry.id())
        };
        if !self.group.as_ref().is_some_and(fits) {
            self.write_group()?;
        }
        self.group
            .get_or_insert(Group { key, written_date, note, entries: Vec::new() })
            .entries
            .push(entry);
        Ok(())
    }

    /// Writes what is waiting, and numbers the next file's games afresh.
    pub fn end_file(&mut self) -> io::Result<()> {
        self.write_group()?;
        self.numbering = Numbering::default();
        self.series.extend(series_by_day(self.rows.drain(..)));
        self.out.flush()
    }

    /// Ends the report. For a format that is written whole, this returns the series for the caller
    /// to write.
    pub fn finish(mut self) -> io::Result<Vec<Series>> {
        self.end_file()?;
        self.series.retain(Series::has_begun);
        Ok(self.series)
    }

    /// Whether the CSV left out some details because the first file needed no column for them.
    pub fn has_left_out(&self) -> bool {
        self.has_left_out
    }

    fn make_room_for(&mut self, extras: Extras) {
        if self.is_empty {
            self.extras = self.extras.and(extras);
        }
    }

    fn write_group(&mut self) -> io::Result<()> {
        let Some(Group { key: (game, rules, date), written_date, note, entries }) =
            self.group.take()
        else {
            return Ok(());
        };
        let round = Round::new(rules, HandicapRules::default(), entries);
        if !round.has_begun() {
            return Ok(());
        }
        if self.format == Format::Sheet && round.entries().all(|entry| entry.game().is_none()) {
            self.is_empty = false;
            return sheet::write_scores(&mut self.out, written_date.as_deref(), &round);
        }
        let card = Card::new(&round, &[]);
        self.write(&Part {
            card,
            game,
            title: None,
            note: note.as_ref(),
            date,
            is_first: self.is_empty,
        })
    }

    fn write(&mut self, part: &Part<'_>) -> io::Result<()> {
        self.is_empty = false;
        let out = &mut self.out;
        match self.format {
            Format::Total => part.games().try_for_each(|entry| total(out, entry)),
            Format::Pretty => pretty::write(out, part),
            Format::Html => html::write(out, part),
            Format::Sheet => sheet::write(out, part, sheet::WIDTH),
            Format::Tabs => tabs::write(out, part),
            Format::Json => json::write(out, part),
            Format::Csv => {
                self.has_left_out |=
                    self.extras.and(Extras::needed_for(part.card.round, part.note)) != self.extras;
                csv::write(out, part, self.extras)
            }
            Format::Page | Format::Png | Format::Gif => Ok(()),
        }
    }
}

fn total(out: &mut impl Write, entry: &Entry) -> io::Result<()> {
    writeln!(out, "{}", entry.score())
}
