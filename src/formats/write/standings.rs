//! A league's standings: the weekly sheet as text or a page, and the teams as JSON or CSV.

use std::io::{self, Write};

use maud::html;
use serde::Serialize;

use super::csv::{BYTE_ORDER_MARK, writer};
use super::tables::text_table;
use super::{json, web_page};
use crate::formats::csv_cell::guard;
use crate::league::{Season, Span, standings};
use crate::series::{Score, Series};
use crate::wording::table::Table;
use crate::wording::{league_notes, points, weekly};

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
    /// JSON leaves out this field and `tied` unless they apply to the team.
    #[serde(skip_serializing_if = "Option::is_none")]
    points_unearned: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tied: Option<bool>,
}

/// A bowler at the end of the season.
#[derive(Serialize)]
struct FinalLine {
    team: String,
    bowler: String,
    average: Option<u16>,
    games: usize,
    pins: u32,
}

pub fn text(out: &mut impl Write, season: &Season, span: Span) -> io::Result<()> {
    writeln!(out, "{}", weekly::heading(season))?;
    weekly::tables(season, span).iter().try_for_each(|table| text_table(out, table))
}

pub fn page(season: &Season, span: Span) -> String {
    let heading = weekly::heading(season);
    let mut left = weekly::of_teams(season, span);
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

/// The weekly sheet in large type, on as many sheets as it takes. After it comes a blank score sheet
/// for each of the `matches`, with its number of games.
pub fn page_for_wall(season: &Season, matches: &[(Series, usize)]) -> String {
    let heading = weekly::heading(season);
    let body = html! {
        article.weekly.wall {
            header { h1 { (heading) } }
            @for table in weekly::tables(season, Span::Part(season.current_part())) { (web_page::table(&table)) }
            @for note in league_notes::all(season) { p.note { (note) } }
        }
        @for (series, games) in matches { (web_page::blank_article(series, *games)) }
    };
    web_page::document(&heading, &body)
}

/// Estimates the tables' height in lines of text. The stylesheet uses this to fit them on one
/// sheet.
fn lines_in_print(tables: &[Table]) -> usize {
    let rows = |table: &Table| table.rows.iter().filter(|row| !row.is_empty()).count();
    tables.iter().map(rows).filter(|&rows| rows > 0).map(|rows| 5 + rows * 8 / 5).sum()
}

pub fn json(out: &mut impl Write, season: &Season, span: Span) -> io::Result<()> {
    lines(season, span).try_for_each(|mut line| {
        line.points_unearned.take_if(|points| *points == 0.0);
        line.tied.take_if(|is_tied| !*is_tied);
        json::line(out, &line)
    })
}

pub fn csv(out: &mut impl Write, season: &Season, span: Span) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut rows = writer(out);
    lines(season, span)
        .try_for_each(|line| rows.serialize(Line { team: guard(&line.team), ..line }))?;
    rows.flush()
}

pub fn final_json(out: &mut impl Write, season: &Season) -> io::Result<()> {
    final_lines(season, str::to_owned).try_for_each(|line| json::line(out, &line))
}

pub fn final_csv(out: &mut impl Write, season: &Season) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut rows = writer(out);
    final_lines(season, guard).try_for_each(|line| rows.serialize(line))?;
    rows.flush()
}

fn lines(season: &Season, span: Span) -> impl Iterator<Item = Line> {
    (1..).zip(standings::of(season, span)).map(|(rank, record)| Line {
        rank,
        team: record.team.to_string(),
        points_won: points::rounded(record.won),
        points_lost: points::rounded(record.lost),
        games: record.games,
        pins: record.totals.scratch,
        with_handicap: record.totals.with_handicap,
        points_unearned: Some(points::rounded(record.unearned)),
        tied: Some(record.is_tied),
    })
}

fn final_lines(season: &Season, cell: fn(&str) -> String) -> impl Iterator<Item = FinalLine> {
    season.bowlers().into_iter().map(move |(bowler, _)| FinalLine {
        team: cell(weekly::group_of(bowler)),
        bowler: cell(bowler.person.name().as_str()),
        average: bowler.final_average().map(Score::get),
        games: bowler.final_games(),
        pins: bowler.final_pins(),
    })
}
