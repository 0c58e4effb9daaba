//! The `json` report, with one line for each bowler's game. Fields that do not apply to a game are
//! left out.

use std::io::{self, Write};
use std::ops::Not;

use serde::Serialize;

use super::Part;
use crate::series::{Details, Entry, Name, Note, Presence, RollOff, Score, Totals};

#[derive(Serialize)]
struct Game<'a> {
    bowler: Option<&'a str>,
    game: usize,
    rolls: Vec<u8>,
    frames: Vec<Frame>,
    total: u16,
    max: u16,
    complete: bool,
    handicap: u16,
    kind: &'static str,
    rules: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    average: Option<u16>,
    #[serde(skip_serializing_if = "Not::not")]
    pacer: bool,
    #[serde(skip_serializing_if = "Not::not")]
    left: bool,
    #[serde(skip_serializing_if = "Not::not")]
    stopped: bool,
    #[serde(skip_serializing_if = "Not::not")]
    bumpers: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    team_totals: Option<Sums>,
    #[serde(skip_serializing_if = "Option::is_none")]
    series_totals: Option<Sums>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    /// For a shared game, who began each frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    bowled_by: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll_off: Option<&'static str>,
}

#[derive(Serialize)]
struct Frame {
    marks: String,
    total: Option<u16>,
    split: bool,
    /// For each ball, the pins it left, or null where they were not recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Vec<Option<Vec<u8>>>>,
}

#[derive(Serialize)]
struct Sums {
    scratch: u32,
    with_handicap: u32,
}

pub(super) fn write(out: &mut impl Write, part: &Part<'_>) -> io::Result<()> {
    part.games().try_for_each(|entry| line(out, &game(part, entry)))
}

pub(super) fn line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

fn game<'a>(part: &Part<'a>, entry: &'a Entry) -> Game<'a> {
    let (card, round) = (&part.card, part.card.round);
    let sums = |Totals { scratch, with_handicap }| Sums { scratch, with_handicap };
    let detail =
        |field: fn(&Details) -> &Option<Name>| field(entry.details()).as_ref().map(Name::as_str);
    Game {
        bowler: entry.name().map(Name::as_str),
        opponent: detail(|details| &details.opponent),
        lane: detail(|details| &details.lane),
        place: detail(|details| &details.place),
        tags: entry.tags().iter().map(Name::as_str).collect(),
        note: part.note.map(Note::as_str),
        bowled_by: entry.is_shared().then(|| {
            let bowlers = entry.frames().filter_map(|frame| entry.bowler_of_frame(frame.number()));
            bowlers.map(|person| person.name().as_str()).collect()
        }),
        roll_off: entry.roll_off().map(RollOff::name),
        game: part.game,
        rolls: entry.pinfalls(),
        frames: entry.frames().map(|bowled| frame(entry, bowled)).collect(),
        total: entry.score(),
        max: entry.max_score(),
        complete: entry.is_complete(),
        handicap: entry.handicap_pins(round.handicap_rules()),
        kind: entry.play().kind(),
        rules: round.rules().name(),
        average: entry.average().map(Score::get),
        pacer: entry.is_pacer(),
        left: entry.presence() == Presence::Left,
        stopped: entry.presence() == Presence::Stopped,
        bumpers: entry.has_bumpers(),
        team: entry.team().map(|team| team.name().as_str()),
        team_totals: entry.team().map(|team| sums(card.game_totals.team(team))),
        series_totals: (!card.earlier.is_empty())
            .then(|| sums(card.series_totals.bowler(entry.id()))),
    }
}

fn frame(entry: &Entry, frame: bowling::Frame<'_>) -> Frame {
    let leaves =
        frame.balls().iter().map(|ball| ball.roll().leave().map(|leave| leave.iter().collect()));
    Frame {
        marks: entry.marks(frame),
        total: entry.running_total(frame),
        split: frame.has_split(),
        leaves: leaves.clone().any(|leave| leave.is_some()).then(|| leaves.collect()),
    }
}
