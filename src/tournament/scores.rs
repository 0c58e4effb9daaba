//! Finding each entrant's games among a tournament's series.

use std::collections::{BTreeMap, HashMap};

use super::Tournament;
use crate::series::{Entry, HandicapRules, PersonId, Round, Series, TeamId, Totals};

/// One entrant's part in one game.
#[derive(Clone, Debug)]
pub struct EntrantGame {
    /// A row for each bowler, or one that a team shares.
    pub rows: Vec<Entry>,
    pub rules: HandicapRules,
    /// The index of the saved series that holds this game, if there is one yet.
    pub source: Option<usize>,
}

/// A tournament's saved games, arranged for looking up. The keys use a stage's index (from 0), but
/// a game's or a match's number (from 1).
#[derive(Default)]
pub(super) struct Scores<'a> {
    /// The games of the stages that count pins, keyed by stage, entrant and game.
    games: HashMap<(usize, usize, usize), EntrantGame>,
    /// The matches, keyed by stage and match. A key can have several, because each division numbers
    /// its matches from 1.
    matches: HashMap<(usize, usize), Vec<SavedMatch<'a>>>,
    /// Each stage's finished roll-offs, other than those in matches. A roll-off maps each of its
    /// entrants to their pins.
    roll_offs: HashMap<usize, Vec<BTreeMap<usize, u32>>>,
    /// Warnings for the director about games that do not fit, such as two scores for one game.
    pub notes: Vec<String>,
}

pub(super) struct SavedMatch<'a> {
    pub source: usize,
    pub series: &'a Series,
    /// The match's games, keyed by entrant and then by game number.
    pub games: BTreeMap<usize, BTreeMap<usize, EntrantGame>>,
}

/// Finds the entrant that a row of a card belongs to.
struct Owners {
    bowlers: HashMap<PersonId, usize>,
    teams: HashMap<TeamId, usize>,
}

impl EntrantGame {
    pub fn has_score(&self) -> bool {
        self.rows.iter().any(Entry::has_score)
    }

    pub fn has_balls(&self) -> bool {
        self.rows.iter().any(|row| !row.balls().is_empty())
    }

    pub fn is_finished(&self) -> bool {
        self.has_score() && self.rows.iter().all(|row| row.next_ball().is_none())
    }

    /// The totals so far. A bowler's handicap counts from their first ball.
    pub fn totals(&self) -> Totals {
        let begun = self.rows.iter().filter(|row| row.has_score());
        begun.fold(Totals::default(), |sum, row| sum + row.totals(self.rules))
    }

    /// The frame that is being bowled, for a game that has begun and is not finished.
    pub fn frame_in_play(&self) -> Option<usize> {
        let frames = self.rows.iter().filter_map(|row| Some(row.next_ball()?.frame()));
        frames.min().filter(|_| self.has_balls())
    }
}

impl<'a> Scores<'a> {
    pub fn of(tournament: &Tournament, saved: &'a [Series]) -> Self {
        let (owners, mut scores) = (Owners::of(tournament), Self::default());
        for (source, series) in saved.iter().enumerate() {
            let Some(part) = series.occasion().tournament() else { continue };
            let stage = part.stage.saturating_sub(1);
            let mut of_match = SavedMatch { source, series, games: BTreeMap::new() };
            for (index, round) in series.rounds().iter().enumerate() {
                let (games, number) = (owners.games_in(round, source), series.game_number(index));
                scores.note_strangers(round, &owners);
                match (part.match_number, round.roll_off()) {
                    (Some(_), Some(_)) => {}
                    (None, Some(_)) => scores.add_roll_off(stage, round, &games),
                    (Some(_), None) => {
                        for (entrant, game) in games {
                            of_match.games.entry(entrant).or_default().insert(number, game);
                        }
                    }
                    (None, None) => {
                        for (entrant, game) in games {
                            scores.add_game((stage, entrant, number), game, tournament);
                        }
                    }
                }
            }
            if let Some(number) = part.match_number {
                scores.matches.entry((stage, number)).or_default().push(of_match);
            }
        }
        scores.notes.sort_unstable();
        scores.notes.dedup();
        scores
    }

    pub fn game(&self, stage: usize, entrant: usize, number: usize) -> Option<&EntrantGame> {
        self.games.get(&(stage, entrant, number))
    }

    pub fn matches(&self, stage: usize, number: usize) -> &[SavedMatch<'a>] {
        self.matches.get(&(stage, number)).map_or(&[], Vec::as_slice)
    }

    pub fn roll_offs(&self, stage: usize) -> &[BTreeMap<usize, u32>] {
        self.roll_offs.get(&stage).map_or(&[], Vec::as_slice)
    }

    /// Whether any of these entrants has a score in this stage.
    pub fn has_begun(&self, stage: usize, entrants: &[usize]) -> bool {
        let in_games = self.games.iter().filter(|(_, game)| game.has_score());
        let in_games = in_games.map(|(&(stage, entrant, _), _)| (stage, entrant));
        let in_matches = self.matches.iter().flat_map(|(&(stage, _), saved)| {
            let begun = saved.iter().filter(|saved| saved.series.has_begun());
            begun.flat_map(move |saved| saved.games.keys().map(move |&entrant| (stage, entrant)))
        });
        in_games
            .chain(in_matches)
            .any(|(begun_stage, entrant)| begun_stage == stage && entrants.contains(&entrant))
    }

    /// Adds a game. If a game was both typed as a score and scored ball by ball, the balls count.
    fn add_game(&mut self, key: (usize, usize, usize), game: EntrantGame, tournament: &Tournament) {
        let (stage, entrant, number) = key;
        let (name, title) = (tournament.name_of(entrant), stage + 1);
        let Some(other) = self.games.remove(&key) else {
            self.games.insert(key, game);
            return;
        };
        let merit = |game: &EntrantGame| (game.has_balls(), game.has_score());
        let (kept, dropped) =
            if merit(&game) > merit(&other) { (game, other) } else { (other, game) };
        if dropped.has_score() && kept.is_finished() && dropped.totals() != kept.totals() {
            self.notes.push(format!(
                "{name} has two scores for game {number} of stage {title}. {} counts, and {} does not.",
                kept.totals().scratch,
                dropped.totals().scratch
            ));
        }
        self.games.insert(key, kept);
    }

    fn add_roll_off(&mut self, stage: usize, round: &Round, games: &BTreeMap<usize, EntrantGame>) {
        if round.is_over() {
            let pins = games.iter().map(|(&entrant, game)| (entrant, game.totals().with_handicap));
            self.roll_offs.entry(stage).or_default().push(pins.collect());
        }
    }

    fn note_strangers(&mut self, round: &Round, owners: &Owners) {
        let counted = round.entries().filter(|row| row.has_score() && !row.is_pacer());
        for row in counted.filter(|row| owners.of_row(row).is_none()) {
            self.notes.push(format!(
                "{} has a game on a card, but is not entered. Enter them for it to count.",
                row.label()
            ));
        }
    }
}

impl Owners {
    fn of(tournament: &Tournament) -> Self {
        let mut owners = Self { bowlers: HashMap::new(), teams: HashMap::new() };
        for (index, entrant) in tournament.entrants.iter().enumerate() {
            match entrant.as_team() {
                Some(team) => owners.teams.insert(team.id().clone(), index),
                None => owners.bowlers.insert(entrant.bowlers[0].person.id(), index),
            };
        }
        owners
    }

    fn of_row(&self, row: &Entry) -> Option<usize> {
        let of_team = row.team_id().and_then(|team| self.teams.get(team));
        of_team.or_else(|| self.bowlers.get(&row.person()?.as_recorded().id())).copied()
    }

    fn games_in(&self, round: &Round, source: usize) -> BTreeMap<usize, EntrantGame> {
        let mut games: BTreeMap<usize, EntrantGame> = BTreeMap::new();
        for row in round.entries().filter(|row| !row.is_pacer()) {
            let Some(entrant) = self.of_row(row) else { continue };
            let (rules, source) = (round.handicap_rules(), Some(source));
            let game =
                games.entry(entrant).or_insert(EntrantGame { rows: Vec::new(), rules, source });
            game.rows.push(row.clone());
        }
        games
    }
}
