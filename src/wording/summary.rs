//! The words around the grid: headings, notes on a bowler, team totals and the result.

use std::collections::BTreeMap;

use bowling::Game;
use jiff::civil::Time;

use crate::card::Card;
use crate::series::{
    BLIND_MARK, Entry, LEFT_OUT_MARK, Lead, Name, Note, Occasion, Opponent, Play, Presence, Round,
    Series, Tags, Team, Totals,
};
use crate::text::{self, SEPARATOR};

/// The status of a bowler who left out some frames.
pub const LATE: &str = "late";
const LONGEST_LIST: usize = 60;

/// Joins as many whole parts as fit in `width`. The first part is always kept, and is cut short if
/// it is too wide.
pub fn as_many_as_fit(parts: &[String], width: usize) -> String {
    let mut lines = (1..=parts.len()).rev().map(|count| parts[..count].join(SEPARATOR));
    let line = lines.find(|line| text::width(line) <= width).or_else(|| parts.first().cloned());
    text::clip(&line.unwrap_or_default(), width)
}

/// The series' title and lane, if it has either: "Tuesday league · Lane 7".
pub fn title(series: &Series) -> Option<String> {
    let lane = series.lane().map(|lane| format!("Lane {lane}"));
    let mut parts: Vec<String> = series.title.iter().map(Name::to_string).chain(lane).collect();
    parts.dedup();
    (!parts.is_empty()).then(|| parts.join(SEPARATOR))
}

/// The series' tags and its note: "Phaze II, house shot · Dry after the first game."
pub fn tags_and_note(series: &Series) -> Option<String> {
    let tags = Tags::union(series.entries().map(Entry::tags)).to_string();
    let parts = [tags.as_str(), series.note.as_ref().map_or("", Note::as_str)];
    let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    (!parts.is_empty()).then(|| parts.join(SEPARATOR))
}

/// The word for whatever sets this entry apart from an ordinary bowler's.
pub fn status(entry: &Entry) -> Option<&'static str> {
    match (entry.play(), entry.presence()) {
        (Play::Blind(_), _) => Some("blind"),
        (Play::ScoreOnly(_), _) => Some("no balls"),
        (_, Presence::Away) => Some("away"),
        (_, Presence::Left) => Some("left"),
        _ if entry.begun_by().is_some() => Some("took over"),
        _ if (1..=Game::FRAMES).any(|frame| entry.left_out(frame)) => Some(LATE),
        _ if entry.is_pacer() => Some("pacer"),
        _ => entry.has_bumpers().then_some("bumpers"),
    }
}

/// What the marks of frames that nobody bowled mean, if the game has any.
pub fn unbowled_marks(round: &Round) -> Vec<String> {
    let is_used = |mark| {
        round
            .entries()
            .any(|entry| (1..=Game::FRAMES).any(|frame| entry.unbowled_mark(frame) == Some(mark)))
    };
    let meanings = [(BLIND_MARK, "is a blind frame"), (LEFT_OUT_MARK, "was left out")];
    meanings
        .into_iter()
        .filter(|&(mark, _)| is_used(mark))
        .map(|(mark, meaning)| format!("{mark} {meaning}"))
        .collect()
}

/// The entry's handicap, such as "+40", if it has one.
pub fn handicap(round: &Round, entry: &Entry) -> Option<String> {
    entry.has_handicap().then(|| format!("+{}", entry.handicap_pins(round.handicap_rules())))
}

pub fn notes(round: &Round, entry: &Entry) -> Vec<String> {
    [handicap(round, entry), status(entry).map(str::to_owned)].into_iter().flatten().collect()
}

/// The notes on one line, with the best score still possible if that fits in `width`.
pub fn notes_with_max(round: &Round, entry: &Entry, width: usize) -> String {
    let notes = notes(round, entry).join(" ");
    let with_max = format!("{notes} max {}", entry.max_score()).trim_start().to_owned();
    if entry.next_ball().is_some() && with_max.len() <= width { with_max } else { notes }
}

/// The text for the dividing line above this bowler. It is empty unless a new team starts here.
pub fn team_above(
    card: &Card<'_>,
    lead: Option<&Lead<'_>>,
    above: Option<&Entry>,
    entry: &Entry,
) -> Vec<String> {
    match entry.team() {
        _ if !opens_team(above, entry) => Vec::new(),
        Some(new_team) => team(card, lead, new_team),
        // Without a label, the bowler would seem to be on the team above.
        None => vec!["on no team".to_owned()],
    }
}

/// Whether this row starts a new team on the card, and so needs a heading. A shared game needs
/// none, because its row already has the team's name and total.
pub fn opens_team(above: Option<&Entry>, entry: &Entry) -> bool {
    !entry.is_shared() && above.map_or(entry.team().is_some(), |above| !above.is_teammate_of(entry))
}

/// A team's name and totals, the most important first.
fn team(card: &Card<'_>, lead: Option<&Lead<'_>>, team: &Team) -> Vec<String> {
    let totals = |totals: Totals| {
        if card.has_handicaps {
            format!("{} ({} scratch)", totals.with_handicap, totals.scratch)
        } else {
            totals.scratch.to_string()
        }
    };
    let mut parts = vec![format!("{team} {}", totals(card.game_totals.team(team)))];
    if let Some(Lead { leaders, margin: Some(margin), .. }) = lead
        && leaders[..] == [team.name().as_str()]
    {
        let is_in_part = !card.round.is_over() && card.round.entries().any(Entry::is_blind);
        parts.push(format!("ahead by {margin}{}", if is_in_part { ", blinds so far" } else { "" }));
    }
    if !card.earlier.is_empty() {
        parts.push(format!("series {}", totals(card.series_totals.team(team))));
    }
    parts
}

/// The pins that the bowler's first balls left, where they were recorded.
pub fn leaves(entry: &Entry) -> Option<String> {
    let first_balls = entry.balls().iter().filter(|ball| ball.is_first());
    let leaves: Vec<String> = first_balls
        .filter_map(|ball| Some(format!("{} (frame {})", ball.leave()?, ball.frame())))
        .collect();
    (!leaves.is_empty()).then(|| format!("{} left {}", entry.label(), leaves.join(", ")))
}

/// "Frames for Owls: Ana 1, 6; Ben 2, 7", for a report that has no room for names under its frames.
pub fn frames_of_each(entry: &Entry) -> Option<String> {
    let mut bowlers: Vec<(&Name, Vec<String>)> = Vec::new();
    for frame in entry.frames().map(|frame| frame.number()) {
        let name = entry.bowler_of_frame(frame)?.name();
        match bowlers.iter_mut().find(|(known, _)| *known == name) {
            Some((_, frames)) => frames.push(frame.to_string()),
            None => bowlers.push((name, vec![frame.to_string()])),
        }
    }
    let each = bowlers.iter().map(|(name, frames)| format!("{name} {}", frames.join(", ")));
    (!bowlers.is_empty())
        .then(|| format!("Frames for {}: {}", entry.label(), each.collect::<Vec<_>>().join("; ")))
}

/// The running totals that the latest ball filled in: "Frame 6 settles at 104."
pub fn settlement(round: &Round) -> Option<String> {
    let (entry, _) = round.last_ball()?;
    let before = entry.game_before_last_ball()?;
    let settled_before = before.frames().map_while(|frame| frame.total()).count();
    let unsettled = entry.frames().filter(|frame| frame.number() > settled_before);
    let settled: Vec<String> = unsettled
        .filter_map(|frame| {
            Some(format!("Frame {} settles at {}.", frame.number(), entry.running_total(frame)?))
        })
        .collect();
    (!settled.is_empty()).then(|| settled.join(" "))
}

/// Names a series in a message: "2026-01-06 Tuesday: Owls v Foxes", or "2026-03-14 19:05: Ana and
/// Ben".
pub fn name(series: &Series) -> String {
    let who = match series.occasion() {
        Occasion::Match(league_match) => match &league_match.opponent {
            Opponent::Team(away) => format!("{} v {away}", league_match.home),
            Opponent::Bye => format!("{}, with a bye", league_match.home),
            Opponent::Unknown => {
                let teams = series.rounds()[0].teams().into_iter().map(|team| team.name().as_str());
                text::clip(&text::list(&teams.collect::<Vec<_>>()), LONGEST_LIST)
            }
        },
        Occasion::OpenPlay | Occasion::Tournament(_) => {
            let names: Vec<&str> = series.bowlers().into_iter().map(Entry::label).collect();
            text::clip(&text::list(&names), LONGEST_LIST)
        }
    };
    let title = title(series).map(|title| format!(" {title}")).unwrap_or_default();
    let week = series.occasion().week().map(|week| format!(", week {week}")).unwrap_or_default();
    format!("{}{title}{week}: {who}", date(series))
}

fn date(series: &Series) -> String {
    series.date.map_or_else(
        || "no date".to_owned(),
        |date| date.strftime(if date.time() == Time::MIN { "%F" } else { "%F %R" }).to_string(),
    )
}

/// A saved series on one line: its date, its title, and each bowler's scores.
pub fn outline(series: &Series) -> [String; 3] {
    let mut scores: BTreeMap<_, String> = BTreeMap::new();
    for entry in series.scored_entries() {
        let unfinished = if entry.is_complete() { "" } else { "*" };
        *scores.entry(entry.id()).or_default() += &format!(" {}{unfinished}", entry.score());
    }
    let bowlers = series.bowlers().into_iter().map(|bowler| {
        bowler.label().to_owned() + scores.get(&bowler.id()).map_or("", String::as_str)
    });
    let title = title(series).unwrap_or_default();
    [date(series), title, bowlers.collect::<Vec<_>>().join(SEPARATOR)]
}
