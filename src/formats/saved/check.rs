//! Checks a record and makes a series of it. Every saved file passes through here. Each roll is
//! replayed under the rules, and an error says what is wrong.

use std::collections::BTreeMap;
use std::num::NonZero;

use bowling::{FrameError, Game, PinSet, RollError, Rules};

use super::record::{self, Absence, Named, RULES};
use super::roll::Roll;
use crate::series::{
    Arrival, Average, BallNumber, Blind, BlindFrames, BowlerId, Contest, Crew, CrewMember, Details,
    Entry, HandicapRules, Id, Match, Name, Note, Occasion, Opponent, Person, PersonId, Play,
    Presence, Relief, RollOff, Rotation, Round, Score, Series, SeriesId, Substitution, Tags, Team,
    TournamentPart, UpTo, label, turn,
};

/// The file's people, keyed by the bowler number that its games use.
type People = BTreeMap<u32, Option<Person>>;

pub fn series(record: record::Series) -> Result<Series, String> {
    let mut people = People::new();
    for record::Bowler { bowler, person: named } in record.bowlers {
        if people.insert(bowler, named.map(person).transpose()?).is_some() {
            return Err(format!("bowler {bowler} is listed twice"));
        }
    }
    let occasion = occasion(record.occasion)?;
    let rounds = (1..).zip(record.games).map(|(number, game): (usize, _)| {
        round(game, &people, &occasion).map_err(|why| format!("in game {number}, {why}"))
    });
    let mut series =
        Series::of_rounds(rounds.collect::<Result<Vec<_>, _>>()?).ok_or("it has no games")?;
    series.id = SeriesId(id(&record.id)?);
    series.date = record.date;
    series.title = record.title.map(name).transpose()?;
    series.note = record.note.as_deref().and_then(Note::optional);
    series.contest = record.contest.map(|contest| match contest {
        record::Contest::BestOf(games) => Contest::best_of(games),
        record::Contest::BestOfThenPins(games) => Contest::BestOf { games, pins_break_tie: true },
        record::Contest::TotalOf(games) => Contest::TotalOf(games),
    });
    series.set_occasion(occasion);
    Ok(series)
}

fn occasion(record: record::Occasion) -> Result<Occasion, String> {
    let (league, week, home, away, bye) = match record {
        record::Occasion::OpenPlay => return Ok(Occasion::OpenPlay),
        record::Occasion::Tournament { tournament, stage, match_number } => {
            let (stage, match_number) = (stage.get(), match_number.map(NonZero::get));
            let part = TournamentPart { tournament: name(tournament)?, stage, match_number };
            return Ok(Occasion::Tournament(part.into()));
        }
        record::Occasion::LeagueMatch { league, week, home, away, bye } => {
            (league, week, home, away, bye)
        }
    };
    let opponent = match (away, bye) {
        (Some(_), true) => return Err("the match has both an opponent and a bye".to_owned()),
        (Some(away), false) => Opponent::Team(team(away)?),
        (None, true) => Opponent::Bye,
        (None, false) => Opponent::Unknown,
    };
    Ok(Match { league: name(league)?, week, home: team(home)?, opponent }.into())
}

fn round(game: record::Game, people: &People, occasion: &Occasion) -> Result<Round, String> {
    let &(_, rules) = RULES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&game.rules))
        .ok_or_else(|| format!("there are no rules called {:?}", game.rules))?;
    let stated_rules = game.handicap_rules.as_ref().map(handicap_rules).transpose()?;
    let holders = game.lineup.iter().filter(|entry| entry.holds_turn);
    let holders: Vec<BowlerId> = holders.map(|entry| BowlerId(entry.bowler)).collect();
    let entries = game.lineup.into_iter();
    let entries = entries.map(|row| entry(row, people, rules, stated_rules.unwrap_or_default()));
    let entries = entries.collect::<Result<Vec<_>, _>>()?;
    let order: Vec<BowlerId> = game.order.into_iter().map(BowlerId).collect();
    check_order(&entries, &order)?;

    let mut round = Round::with_order(rules, stated_rules.unwrap_or_default(), entries, order);
    round.number = game.number;
    round.follows_league = stated_rules.is_none() && occasion.league().is_some();
    round.last_chosen = game.last_chosen.map(BowlerId);
    for bowler in holders {
        turn::set_holds_turn(&mut round, bowler, true);
    }
    Ok(round)
}

fn check_order(entries: &[Entry], order: &[BowlerId]) -> Result<(), &'static str> {
    let mut thrown: BTreeMap<BowlerId, usize> =
        entries.iter().map(|entry| (entry.id(), 0)).collect();
    if entries.is_empty() || thrown.len() < entries.len() {
        return Err("the lineup is empty or has a bowler twice");
    }
    let mismatch = "the order does not match the frames";
    for bowler in order {
        *thrown.get_mut(bowler).ok_or(mismatch)? += 1;
    }
    let fits = entries.iter().all(|entry| thrown[&entry.id()] == entry.balls().len());
    if fits { Ok(()) } else { Err(mismatch) }
}

fn handicap_rules(record: &record::HandicapRules) -> Result<HandicapRules, String> {
    Ok(HandicapRules {
        basis: in_range("basis", record.basis)?,
        percent: in_range("percent", record.percent)?,
        blind_deduction: in_range("blind_deduction", record.blind_deduction)?,
        cap: record.cap.map(|cap| in_range("cap", cap)).transpose()?,
        counting: record.counting,
    })
}

fn entry(
    record: record::Entry,
    people: &People,
    rules: Rules,
    handicap_rules: HandicapRules,
) -> Result<Entry, String> {
    let bowler = people
        .get(&record.bowler)
        .ok_or_else(|| format!("bowler {} is not listed", record.bowler))?;
    let label = label(bowler.as_ref().map(Person::name));

    let given = figure("average", record.average)?.map(Average::Given);
    let average = given.or(figure("average", record.league_average)?.map(Average::Derived));
    let from_average = average.map_or(Score::ZERO, |average| handicap_rules.blind(average.score()));
    let substitutes_average = figure("substitutes_average", record.substitutes_average)?;
    let score = figure("score", record.score)?;
    let blind_frames = BlindFrames::of(record.blind_frames, score.unwrap_or(from_average));
    let roll_off: Option<RollOff> = record.roll_off.map(|kind| kind.parse()).transpose()?;
    let empty = roll_off.map_or(Game::with_rules(rules), |kind| kind.empty_game(rules));
    let play = match (record.frames, record.absent, score) {
        (Some(frames), None, _) if score.is_none() || blind_frames.is_some() => {
            Play::Bowled(replay(&frames, empty).map_err(|error| format!("{label}: {error}"))?)
        }
        (None, None, Some(score)) => Play::ScoreOnly(score),
        (None, Some(Absence::Blind), Some(score)) => Play::Blind(Blind::Stated(score)),
        (None, Some(Absence::Blind), None) => Play::Blind(Blind::FromAverage(from_average)),
        (None, Some(Absence::Vacancy), Some(score)) => Play::Blind(Blind::Vacancy(score)),
        (None, Some(Absence::Vacancy), None) => Play::Blind(Blind::UsualVacancy(Score::ZERO)),
        _ => return Err(format!("{label} must have frames, or have a score, or be absent")),
    };
    let text = |text: Option<String>| text.map(name).transpose();
    let details = Details {
        opponent: text(record.opponent)?,
        lane: text(record.lane)?,
        place: text(record.place)?,
    };
    let entry = Entry::new(BowlerId(record.bowler), bowler.clone(), play)
        .with_team(record.team.map(team).transpose()?)
        .with_blind_frames(blind_frames)
        .with_average(average)
        .with_handicap(figure("handicap", record.handicap)?)
        .with_pacer(record.pacer)
        .with_bumpers(record.bumpers)
        .with_arrival(record.arrival.map(|arrival| match arrival {
            record::Arrival::CatchingUpSince(frame) => Arrival::CatchingUpSince(frame.into()),
            record::Arrival::JoinedAt(frame) => Arrival::JoinedAt(frame.into()),
        }))
        .with_presence(match record.presence {
            None => Presence::Here,
            Some(record::Presence::Away) => Presence::Away,
            Some(record::Presence::Left) => Presence::Left,
            Some(record::Presence::Stopped) => Presence::Stopped,
        })
        .standing_in_for(record.stands_in_for.map(person).transpose()?)
        .taken_over_from(record.begun_by.map(person).transpose()?)
        .with_relief(record.taken_over_after.map(|frames| Relief {
            after_frames: usize::from(frames).min(Game::FRAMES),
            average: substitutes_average.map(Average::Given),
        }))
        .with_details(details)
        .with_roll_off(roll_off)
        .with_tags(record.tags.into_iter().map(name).collect::<Result<Tags, _>>()?);
    if !entry.has_sound_blind_frames() {
        return Err(format!("{label} has a blind frame that is not two misses"));
    }
    if roll_off.zip(entry.game()).is_some_and(|(kind, game)| !kind.allows(game)) {
        return Err(format!("{label} has more balls than the roll-off takes"));
    }
    match (record.shared, entry.team().cloned()) {
        (None, _) => Ok(entry),
        (Some(shared), Some(team)) if bowler.is_none() => Ok(entry.shared_by(team, crew(shared)?)),
        _ => Err("a shared game must have a team, and no bowler of its own".to_owned()),
    }
}

fn crew(record: record::Crew) -> Result<Crew, String> {
    let rotation = match record.rotation {
        record::Rotation::Baker => Rotation::Baker,
        record::Rotation::Scotch => Rotation::Scotch,
    };
    let starters = record.starters.into_iter().map(crew_member);
    let mut crew = Crew::new(rotation, starters.collect::<Result<Vec<_>, _>>()?);
    for record::Substitution { frame, ball, position, substitute } in record.substitutions {
        if !(1..=crew.starters.len()).contains(&position) {
            return Err(format!("a substitute is in position {position}, which has no starter"));
        }
        let (from, member) = (BallNumber { frame, ball }, crew_member(substitute)?);
        crew.substitutions.push(Substitution { from, position: position - 1, member });
    }
    Ok(crew)
}

fn crew_member(record: record::CrewMember) -> Result<CrewMember, String> {
    Ok(CrewMember {
        person: person(record.person)?,
        average: figure("average", record.average)?.map(Average::Given),
        handicap: figure("handicap", record.handicap)?,
    })
}

fn figure(field: &str, pins: Option<u16>) -> Result<Option<Score>, String> {
    pins.map(|pins| in_range(field, pins)).transpose()
}

fn person(named: Named) -> Result<Person, String> {
    Ok(match named.id {
        Some(saved) => Person::with_id(PersonId(id(&saved)?), name(named.name)?),
        None => Person::named(name(named.name)?),
    })
}

fn team(named: Named) -> Result<Team, String> {
    Ok(match named.id {
        Some(saved) => Team::with_id(saved.into(), name(named.name)?),
        None => name(named.name)?.into(),
    })
}

fn id(text: &str) -> Result<Id, String> {
    text.parse().map_err(|why| format!("there is an id {text:?}, but {why}"))
}

fn name(text: String) -> Result<Name, String> {
    text.parse::<Name>().map_err(|error| error.to_string())
}

fn in_range<const MAX: u16>(field: &str, number: u16) -> Result<UpTo<MAX>, String> {
    number.try_into().map_err(|error| format!("{field} is {number}, but {error}"))
}

fn replay(frames: &[Vec<Roll>], mut game: Game) -> Result<Game, FrameError> {
    for (number, rolls) in (game.frames_finished() + 1..).zip(frames) {
        if game.frames_finished() < number - 1 {
            return Err(FrameError::Short(number - 1));
        }
        if rolls.is_empty() {
            return Err(FrameError::Empty(number));
        }
        for roll in rolls {
            throw(roll, &mut game).map_err(|error| FrameError::Refused(number, error))?;
        }
        if game.frames_begun() != number {
            return Err(FrameError::Long(number));
        }
    }
    Ok(game)
}

fn throw(roll: &Roll, game: &mut Game) -> Result<(), RollError> {
    game.roll(match *roll {
        Roll::Count(pins) => bowling::Roll::new(pins)?,
        Roll::Foul => bowling::Roll::FOUL,
        Roll::Split(pins) => bowling::Roll::new(pins)?.with_split(true)?,
        Roll::Leave(pins, ref leave) => {
            let leave = PinSet::of(leave.iter().copied()).ok_or(RollError::ImpossibleLeave)?;
            let roll = game.next_ball().ok_or(RollError::GameOver)?.rack().leaving(leave)?;
            if roll.pins() != pins {
                return Err(RollError::ImpossibleLeave);
            }
            roll
        }
    })
}
