//! Writes a series as a file, always in the newest version.

use std::num::NonZero;

use super::record::{self, Absence, Named, RULES};
use super::roll::Roll;
use super::{FORMAT, VERSION};
use crate::series::{
    Arrival, Blind, Contest, Crew, CrewMember, Entry, Name, Occasion, Opponent, Person, Play,
    Presence, Rotation, Round, Score, Series, Substitution, Team, TeamId, turn,
};

/// Encodes the series as compact JSON, with a line for each game.
pub fn encode(series: &Series) -> serde_json::Result<Vec<u8>> {
    let bowler =
        |entry: &Entry| record::Bowler { bowler: entry.id().0, person: entry.person().map(person) };
    let json = serde_json::to_string(&record::Series {
        format: FORMAT.to_owned(),
        version: VERSION,
        id: series.id.0.to_string(),
        date: series.date,
        title: series.title.as_ref().map(Name::to_string),
        note: series.note.as_ref().map(|note| note.as_str().to_owned()),
        contest: series.contest.map(|contest| match contest {
            Contest::BestOf { games, pins_break_tie: false } => record::Contest::BestOf(games),
            Contest::BestOf { games, .. } => record::Contest::BestOfThenPins(games),
            Contest::TotalOf(games) => record::Contest::TotalOf(games),
        }),
        occasion: occasion(series.occasion()),
        bowlers: series.bowlers().into_iter().map(bowler).collect(),
        games: series.rounds().iter().map(|round| game(round, series.occasion())).collect(),
    })?;
    // Quotes inside a name are escaped, so only the start of a game can match.
    Ok(json.replace("{\"rules\":", "\n{\"rules\":").into())
}

fn occasion(occasion: &Occasion) -> record::Occasion {
    match occasion {
        Occasion::OpenPlay => record::Occasion::OpenPlay,
        Occasion::Tournament(part) => record::Occasion::Tournament {
            tournament: part.tournament.to_string(),
            stage: NonZero::new(part.stage).unwrap_or(NonZero::<usize>::MIN),
            match_number: part.match_number.and_then(NonZero::new),
        },
        Occasion::Match(played) => record::Occasion::LeagueMatch {
            league: played.league.to_string(),
            week: played.week,
            home: team(&played.home),
            away: played.opponent.team().map(team),
            bye: played.opponent == Opponent::Bye,
        },
    }
}

fn person(person: &Person) -> Named {
    let person = person.as_recorded();
    let id = (!person.is_known_by_name()).then(|| person.id().0.to_string());
    Named { name: person.name().to_string(), id }
}

fn team(team: &Team) -> Named {
    let id = (*team.id() != TeamId::from(team.name())).then(|| team.id().to_string());
    Named { name: team.to_string(), id }
}

fn game(round: &Round, occasion: &Occasion) -> record::Game {
    let rules = RULES.iter().find(|(_, rules)| *rules == round.rules());
    let stated = round.handicap_rules();
    let is_stated = !round.follows_league || occasion.league().is_none();
    record::Game {
        rules: rules.map_or(round.rules().name(), |(name, _)| name).to_owned(),
        number: round.number,
        handicap_rules: is_stated.then(|| record::HandicapRules {
            basis: stated.basis.get(),
            percent: stated.percent.get(),
            blind_deduction: stated.blind_deduction.get(),
            cap: stated.cap.map(Score::get),
            counting: stated.counting,
        }),
        last_chosen: round.last_chosen.map(|bowler| bowler.0),
        lineup: round.entries().map(|row| entry(row, round)).collect(),
        order: round.order().iter().map(|bowler| bowler.0).collect(),
    }
}

fn entry(entry: &Entry, round: &Round) -> record::Entry {
    let text = |name: &Option<Name>| name.as_ref().map(Name::to_string);
    let rolls =
        |frame: bowling::Frame<'_>| frame.balls().iter().map(|ball| roll(ball.roll())).collect();
    record::Entry {
        bowler: entry.id().0,
        team: entry.team().map(team),
        shared: entry.crew().map(crew),
        roll_off: entry.roll_off().map(|kind| kind.name().to_owned()),
        frames: entry.game().map(|_| entry.frames().map(rolls).collect()),
        score: stated_score(entry, round).map(Score::get),
        absent: entry
            .blind()
            .map(|_| if entry.is_vacancy() { Absence::Vacancy } else { Absence::Blind }),
        blind_frames: entry.blind_frames().iter().flat_map(|frames| frames.numbers()).collect(),
        average: entry.given_average().map(Score::get),
        league_average: None,
        handicap: entry.given_handicap().map(Score::get),
        pacer: entry.is_pacer(),
        bumpers: entry.has_bumpers(),
        arrival: entry.arrival().map(|arrival| match arrival {
            Arrival::CatchingUpSince(frame) => record::Arrival::CatchingUpSince(frame as u8),
            Arrival::JoinedAt(frame) => record::Arrival::JoinedAt(frame as u8),
        }),
        presence: match entry.presence() {
            Presence::Here => None,
            Presence::Away => Some(record::Presence::Away),
            Presence::Left => Some(record::Presence::Left),
            Presence::Stopped => Some(record::Presence::Stopped),
        },
        holds_turn: turn::holds_turn(round, entry.id()),
        stands_in_for: entry.stands_in_for().map(person),
        begun_by: entry.begun_by().map(person),
        taken_over_after: entry.relief().map(|relief| relief.after_frames as u8),
        substitutes_average: entry
            .relief()
            .and_then(|relief| relief.average?.given())
            .map(Score::get),
        opponent: text(&entry.details().opponent),
        lane: text(&entry.details().lane),
        place: text(&entry.details().place),
        tags: entry.tags().iter().map(Name::to_string).collect(),
    }
}

fn crew(crew: &Crew) -> record::Crew {
    let member = |member: &CrewMember| record::CrewMember {
        person: person(&member.person),
        average: member.average.and_then(|average| Some(average.given()?.get())),
        handicap: member.handicap.map(Score::get),
    };
    let substitution = |change: &Substitution| record::Substitution {
        frame: change.from.frame,
        ball: change.from.ball,
        position: change.position + 1,
        substitute: member(&change.member),
    };
    record::Crew {
        rotation: match crew.rotation {
            Rotation::Baker => record::Rotation::Baker,
            Rotation::Scotch => record::Rotation::Scotch,
        },
        starters: crew.starters.iter().map(member).collect(),
        substitutions: crew.substitutions.iter().map(substitution).collect(),
    }
}

/// The score that must be saved because it cannot be worked out from the balls, the average or the
/// league's rules.
fn stated_score(entry: &Entry, round: &Round) -> Option<Score> {
    let from_average =
        entry.average().map_or(Score::ZERO, |average| round.handicap_rules().blind(average));
    let unless_derived = |score| (score != from_average).then_some(score);
    match entry.play() {
        Play::Bowled(_) => unless_derived(entry.blind_frames()?.blind),
        Play::Blind(Blind::FromAverage(score)) => unless_derived(score),
        Play::Blind(Blind::UsualVacancy(score)) => (!round.follows_league).then_some(score),
        Play::Blind(Blind::Stated(score) | Blind::Vacancy(score)) | Play::ScoreOnly(score) => {
            Some(score)
        }
    }
}

fn roll(roll: bowling::Roll) -> Roll {
    match roll.leave() {
        Some(leave) => Roll::Leave(roll.pins(), leave.iter().collect()),
        None if roll.is_foul() => Roll::Foul,
        None if roll.is_split() => Roll::Split(roll.pins()),
        None => Roll::Count(roll.pins()),
    }
}
