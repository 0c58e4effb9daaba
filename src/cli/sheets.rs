//! Reading score sheets as a league's games.

use std::collections::BTreeSet;

use super::Failure;
use super::args::ReadArgs;
use super::input::Input;
use crate::card::text;
use crate::formats::read::{Content, Row};
use crate::league::{League, Line, Member};
use crate::series::{Aliases, Average, Details, Name, Play, Score, Spellings, Team, fold};

impl Input<'_> {
    /// With `has_formula`, a row's average gives its handicap, whatever its handicap column says.
    pub fn read_lines(
        self,
        league: &League,
        aliases: &Aliases,
        has_formula: bool,
        args: &ReadArgs,
    ) -> Result<Vec<Line>, Failure> {
        let mut options = args.options(true);
        options.is_for_league = true;
        let mut rows = match self.open_with(args, &options).ok_or(Failure::Reported)? {
            (Content::Saved(series) | Content::RollLog(series), _)
                if series.entries().any(|entry| entry.team().is_some()) =>
            {
                return Ok(Line::all_of(&series).collect());
            }
            (Content::Saved(_) | Content::RollLog(_), _) => {
                return Err(Failure::input(format!("{self}: This series has no teams.")));
            }
            (Content::Rows(rows), remarks) => {
                self.sound_rows(rows, &remarks, |rows| rows.collect::<Vec<_>>())?
            }
        };
        rows.retain(|row| !row.entry.is_pacer());
        let mut spellings = Spellings::default();
        let (mut lines, mut above, mut is_sound) = (Vec::new(), None, true);
        for Row { line, mut entry, date, game, .. } in rows {
            let name = entry.name().map(|name| aliases.resolve(name).clone());
            entry = entry.with_name(name);
            // A team is often written only on the first of its rows.
            let written =
                entry.team().cloned().map(|team| spellings.first_of(team)).or(above.take());
            above.clone_from(&written);
            match team_in(league, written, entry.name()) {
                Ok(team) => entry = entry.with_team(Some(team)),
                Err(why) => {
                    self.problem(&format_args!("line {line}: {why}"));
                    is_sound = false;
                }
            }
            if let Some(team) = entry.details().opponent.as_ref().and_then(|name| league.team(name))
            {
                let details =
                    Details { opponent: Some(team.name().clone()), ..entry.details().clone() };
                entry = entry.with_details(details);
            }
            if has_formula && entry.average().is_some() {
                entry = entry.with_handicap(None);
            }
            let line = lines.push_mut(Line::new(date, game, entry));
            if line.is_vacant() {
                let score = Score::at_most(line.entry.score());
                let score = if score == Score::ZERO { league.rules.vacancy } else { score };
                let average = Average::Given(line.entry.average().unwrap_or(league.rules.vacancy));
                line.entry =
                    line.entry.clone().with_play(Play::Blind(score)).with_average(Some(average));
            }
        }
        if is_sound { Ok(lines) } else { Err(Failure::Reported) }
    }
}

/// Without a roster, a bowler who has no team is a team of one.
fn team_in(league: &League, written: Option<Team>, bowler: Option<&Name>) -> Result<Team, String> {
    let member = || {
        league.members.iter().find(|member| bowler.is_some_and(|name| name.matches(&member.name)))
    };
    match written {
        Some(team) if league.members.is_empty() => Ok(team),
        Some(team) => {
            league.team(team.name()).cloned().ok_or_else(|| no_such_team(league, team.name()))
        }
        None if league.members.is_empty() => bowler
            .cloned()
            .map(Team::from)
            .ok_or_else(|| "This row has no team and no bowler.".to_owned()),
        None => member()
            .and_then(|member| member.team.clone())
            .ok_or_else(|| "This bowler is on no roster. Give the sheet a Team column.".to_owned()),
    }
}

pub fn no_such_team(league: &League, name: &Name) -> String {
    let teams: Vec<&str> = league.teams().into_iter().map(|team| team.name().as_str()).collect();
    format!(
        "{} has no team called {name}. It has {}.",
        league.name,
        text::clip(&text::list(&teams), 200)
    )
}

/// A misspelled name would otherwise become a new substitute, with the wrong handicap.
pub fn note_strangers(input: Input<'_>, sheet: &[Line], league: &League, season: &[Line]) {
    let mut known: BTreeSet<String> = season.iter().map(|line| fold(line.entry.label())).collect();
    known.extend(league.members.iter().map(|member| fold(member.name.as_str())));
    for entry in sheet
        .iter()
        .map(|line| &line.entry)
        .filter(|entry| entry.has_bowled() && known.insert(fold(entry.label())))
    {
        let name = entry.label();
        let is_in_sheet =
            |member: &&Member| sheet.iter().any(|line| line.entry.is_named(&member.name));
        let missing = league
            .members
            .iter()
            .filter(|member| !is_in_sheet(member))
            .map(|member| member.name.as_str());
        let advice = match most_like(name, missing) {
            Some(meant) => format!(" If that is {meant}, run: bowling merge {name:?} {meant:?}"),
            None => String::new(),
        };
        input.problem(&format_args!(
            "{name} is on no roster, and counts as a new substitute.{advice}"
        ));
    }
}

pub fn most_like<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = others.map(|other| (strsim::jaro_winkler(&fold(name), &fold(other)), other));
    likeness
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, other)| other)
}
