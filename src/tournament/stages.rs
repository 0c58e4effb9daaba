//! A tournament's stages, written as `qualifying 8, top 32 bowl 6, stepladder 4`.

use std::fmt;
use std::num::NonZero;
use std::ops::Deref;
use std::str::FromStr;

use crate::series::Contest;

const MOST_GAMES: usize = 48;
const MOST_PLACES: usize = 256;
const MOST_IN_A_ROUND_ROBIN: usize = 48;
const MOST_IN_A_MATCH: usize = 12;
const USUAL_BONUS: Bonus = Bonus { win: 30, tie: 15 };
const KINDS: &str = "qualifying G, top N bowl G, round-robin N, stepladder N or knockout N";

/// A tournament's stages in order. There is always at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stages(Vec<Stage>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub format: Format,
    /// How many of the best entrants take part. `None` means everyone.
    pub places: Option<usize>,
    /// Whether totals start again from zero, instead of carrying over from the stage before.
    pub is_afresh: bool,
    pub is_baker: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    /// Everyone bowls this many games.
    Pins(usize),
    RoundRobin(Bonus),
    /// A stepladder or a knockout lists how each round's matches are decided, ending with the
    /// final.
    Stepladder(Vec<Contest>),
    Knockout(Vec<Contest>),
}

/// The bonus pins for winning or tying a game of a round robin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonus {
    pub win: u32,
    pub tie: u32,
}

impl Deref for Stages {
    type Target = [Stage];

    fn deref(&self) -> &[Stage] {
        &self.0
    }
}

impl Stage {
    /// Whether the stage ranks entrants by pins, and not by winning matches.
    pub fn counts_pins(&self) -> bool {
        matches!(self.format, Format::Pins(_) | Format::RoundRobin(_))
    }

    /// "Qualifying", "Top 32" or "Stepladder".
    pub fn title(&self) -> String {
        match (&self.format, self.places) {
            (Format::Pins(_), None) => "Qualifying".to_owned(),
            (Format::Pins(_), Some(places)) => format!("Top {places}"),
            (Format::RoundRobin(_), _) => "Round robin".to_owned(),
            (Format::Stepladder(_), _) => "Stepladder".to_owned(),
            (Format::Knockout(_), _) => "Knockout".to_owned(),
        }
    }
}

impl FromStr for Stages {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A comma before a number belongs to a list, as in `games 2,2,1`.
        let mut written: Vec<String> = Vec::new();
        for part in text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
            match written
                .last_mut()
                .filter(|_| part.starts_with(|first: char| first.is_ascii_digit()))
            {
                Some(stage) => *stage += &format!(",{part}"),
                None => written.push(part.to_lowercase()),
            }
        }
        let stage = |text: &String| parse_stage(text).map_err(|why| format!("in {text:?}, {why}"));
        let stages: Vec<Stage> = written.iter().map(stage).collect::<Result<_, _>>()?;
        for (pair, text) in stages.windows(2).zip(written.iter().skip(1)) {
            if pair[1].places.is_none_or(|places| pair[0].places.is_some_and(|most| places > most))
            {
                return Err(format!("{text:?} has more places than the stage before it"));
            }
        }
        if stages.is_empty() { Err(format!("a stage is {KINDS}")) } else { Ok(Self(stages)) }
    }
}

fn parse_stage(text: &str) -> Result<Stage, String> {
    let text = text.replace("round robin", "round-robin").replace("best of", "best-of");
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let mut take = |flag: &str| words.extract_if(.., |word| *word == flag).count() > 0;
    let (is_afresh, is_baker) = (take("afresh"), take("baker"));
    let (format, places) = match words[..] {
        ["qualifying", games] => (Format::Pins(number(games, 1, MOST_GAMES)?), None),
        ["top", places, "bowl", games] => {
            (Format::Pins(number(games, 1, MOST_GAMES)?), Some(number(places, 1, MOST_PLACES)?))
        }
        ["round-robin", places, ref options @ ..] => {
            (Format::RoundRobin(bonus(options)?), Some(number(places, 2, MOST_IN_A_ROUND_ROBIN)?))
        }
        ["stepladder", places, ref options @ ..] => {
            let places = number(places, 2, MOST_PLACES)?;
            (Format::Stepladder(contests(options, places - 1)?), Some(places))
        }
        ["knockout", places, ref options @ ..] => {
            let places = number(places, 2, MOST_PLACES)?;
            let rounds = places.next_power_of_two().ilog2() as usize;
            (Format::Knockout(contests(options, rounds)?), Some(places))
        }
        _ => return Err(format!("a stage is {KINDS}")),
    };
    Ok(Stage { format, places, is_afresh, is_baker })
}

fn number(text: &str, least: usize, most: usize) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{text} must be a number from {least} to {most}"))
}

/// Parses a round robin's bonus. A tie earns half the bonus for a win, unless a second number is
/// given.
fn bonus(options: &[&str]) -> Result<Bonus, String> {
    let pins = |text: &str| number(text, 0, 300).map(|pins| pins as u32);
    match options {
        [] => Ok(USUAL_BONUS),
        ["bonus", figures] => match figures.split_once(',') {
            Some((win, tie)) => Ok(Bonus { win: pins(win)?, tie: pins(tie)? }),
            None => pins(figures).map(|win| Bonus { win, tie: win / 2 }),
        },
        _ => Err("write the bonus for a win and a tie, as in bonus 30,15".to_owned()),
    }
}

fn contests(options: &[&str], rounds: usize) -> Result<Vec<Contest>, String> {
    let (kind, list): (fn(NonZero<u8>) -> Contest, _) = match options {
        [] => (Contest::TotalOf, "1"),
        ["games", list] => (Contest::TotalOf, *list),
        ["best-of", list] => (Contest::best_of, *list),
        _ => return Err("write each round's games, as in games 2,2,1 or best-of 3".to_owned()),
    };
    let contest = |games: &str| {
        Ok(kind(
            NonZero::new(number(games, 1, MOST_IN_A_MATCH)? as u8).unwrap_or(NonZero::<u8>::MIN),
        ))
    };
    let contests: Vec<Contest> = list.split(',').map(contest).collect::<Result<_, String>>()?;
    match contests[..] {
        [every] => Ok(vec![every; rounds]),
        _ if contests.len() == rounds => Ok(contests),
        _ => Err(format!("there are {rounds} rounds, so give one number for all or one for each")),
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Stage::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places.unwrap_or_default();
        match &self.format {
            Format::Pins(games) if self.places.is_none() => write!(f, "qualifying {games}"),
            Format::Pins(games) => write!(f, "top {places} bowl {games}"),
            Format::RoundRobin(Bonus { win, tie }) => {
                write!(f, "round-robin {places} bonus {win},{tie}")
            }
            Format::Stepladder(rounds) => {
                write!(f, "stepladder {places}{}", written_rounds(rounds))
            }
            Format::Knockout(rounds) => write!(f, "knockout {places}{}", written_rounds(rounds)),
        }?;
        let flags = [(self.is_afresh, " afresh"), (self.is_baker, " baker")];
        flags.into_iter().filter(|&(is_set, _)| is_set).try_for_each(|(_, word)| f.write_str(word))
    }
}

fn written_rounds(rounds: &[Contest]) -> String {
    let is_uniform = rounds.windows(2).all(|pair| pair[0] == pair[1]);
    let listed = rounds.iter().take(if is_uniform { 1 } else { usize::MAX });
    let games = listed.map(|round| round.games().to_string()).collect::<Vec<_>>().join(",");
    match rounds.first() {
        Some(Contest::BestOf { .. }) => format!(" best-of {games}"),
        _ if games == "1" => String::new(),
        _ => format!(" games {games}"),
    }
}
