//! A league's standings: the weekly sheet as text or a page, and the teams as JSON or CSV.

use std::io::{self, Write};

use maud::html;
use serde::Serialize;

use super::csv::{BYTE_ORDER_MARK, writer};
use super::tables::text_table;
use super::{json, web_page};
use crate::card::table::Table;
use crate::card::{league_notes, points, weekly};
use crate::formats::csv_cell::guard;
use crate::league::{Season, TeamRecord};

const LINES_FOR_HEADER: usize = 4;

#[derive(Serialize)]
struct Line {
    rank: usize,
    team: String,
    points_won: f64,
    points_lost: f64,
    games: usize,
    pins: u32,
    with_handicap: u32,
}

pub fn text(out: &mut impl Write, season: &Season) -> io::Result<()> {
    writeln!(out, "{}", weekly::heading(season))?;
    weekly::tables(season).iter().try_for_each(|table| text_table(out, table))
}

pub fn page(season: &Season) -> String {
    let heading = weekly::heading(season);
    let mut left = weekly::of_teams(season);
    let mut right = vec![weekly::bowlers(season)];
    let shorter =
        if lines_in_print(&left) <= lines_in_print(&right) { &mut left } else { &mut right };
    shorter.push(weekly::highs(season));
    let notes: Vec<String> = league_notes::all(season).collect();
    let lines =
        LINES_FOR_HEADER + 2 * notes.len() + lines_in_print(&left).max(lines_in_print(&right));
    let body = html! {
        article.weekly style={ "--lines:" (lines) } {
            header { h1 { (heading) } }
            div.columns { @for column in [left, right] {
                div { @for table in column.iter().filter(|table| !table.rows.is_empty()) { (web_page::table(table)) } }
            } }
            @for note in notes { p.note { (note) } }
        }
    };
    web_page::document(&heading, &body)
}

/// About how many lines of text high these are, from which the styles fit them to one sheet.
fn lines_in_print(tables: &[Table]) -> usize {
    let rows = |table: &Table| table.rows.iter().filter(|row| !row.is_empty()).count();
    tables.iter().map(rows).filter(|&rows| rows > 0).map(|rows| 5 + rows * 8 / 5).sum()
}

pub fn json(out: &mut impl Write, season: &Season) -> io::Result<()> {
    lines(season).try_for_each(|line| json::line(out, &line))
}

pub fn csv(out: &mut impl Write, season: &Season) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut rows = writer(out);
    lines(season).try_for_each(|line| rows.serialize(Line { team: guard(&line.team), ..line }))?;
    rows.flush()
}

fn lines(season: &Season) -> impl Iterator<Item = Line> {
    (1..).zip(season.standings()).map(|(rank, TeamRecord { team, won, lost, games, totals })| {
        Line {
            rank,
            team: team.to_string(),
            points_won: points::rounded(won),
            points_lost: points::rounded(lost),
            games,
            pins: totals.scratch,
            with_handicap: totals.with_handicap,
        }
    })
}
