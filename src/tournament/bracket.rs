//! A stage of matches in which the loser goes out: a stepladder or a knockout.

use std::cmp::Ordering;

use super::ranking::TieBreaks;
use super::scores::{SavedMatch, Scores};
use super::{EntrantGame, Format, Standing, Tournament};
use crate::series::{Contest, MatchScore, Verdict};

/// One match of a stage.
#[derive(Clone, Debug)]
pub struct Bout {
    /// Matches are numbered from 1, in the order that they are bowled. The last is the final.
    pub number: usize,
    /// The index of the round that this match is in.
    pub round: usize,
    pub contest: Contest,
    pub seats: [Seat; 2],
    /// The index of the saved series that holds this match, once there is one.
    pub source: Option<usize>,
    /// The index of the seat that won.
    pub winner: Option<usize>,
    /// Whether the match ended in a tie that no roll-off or ruling has broken yet.
    pub is_level: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Seat {
    /// The index of the match whose winner has this seat, unless a seed has it from the start.
    pub after: Option<usize>,
    pub entrant: Option<usize>,
    /// The entrant's games, one for each that the match can have. The list is empty until both of
    /// the match's entrants are known.
    pub games: Vec<EntrantGame>,
    /// Games won, counted in halves: two for a win and one for a tie.
    pub half_wins: usize,
}

impl Bout {
    /// The match's two entrants, once both are known.
    pub fn entrants(&self) -> Option<[usize; 2]> {
        Some([self.seats[0].entrant?, self.seats[1].entrant?])
    }

    pub fn winning_entrant(&self) -> Option<usize> {
        self.seats[self.winner?].entrant
    }

    pub fn has(&self, entrant: usize) -> bool {
        self.seats.iter().any(|seat| seat.entrant == Some(entrant))
    }

    /// Whether the match is waiting for scores.
    pub fn is_open(&self) -> bool {
        self.entrants().is_some() && self.winner.is_none() && !self.is_level
    }
}

impl Seat {
    /// The entrant's total pins in the match, including handicap.
    pub fn pins(&self) -> u32 {
        self.games.iter().map(|game| game.totals().with_handicap).sum()
    }

    fn of_seed(entrant: usize) -> Self {
        Self { entrant: Some(entrant), ..Self::default() }
    }

    fn of_winner(bout: usize) -> Self {
        Self { after: Some(bout), ..Self::default() }
    }
}

/// Works out the matches of one stage of one division.
pub(super) struct Bracket<'a> {
    pub tournament: &'a Tournament,
    /// The stage's index.
    pub stage: usize,
    /// The entrants in this stage, with the best seed first.
    pub field: &'a [usize],
    pub scores: &'a Scores<'a>,
}

impl Bracket<'_> {
    /// Works out the standings and every match. If a corrected score means that somebody else
    /// should have bowled a match, a line is added to `notes`.
    pub fn results(&self, notes: &mut Vec<String>) -> (Vec<Standing>, Vec<Bout>) {
        let mut bouts = self.empty_bouts();
        for index in 0..bouts.len() {
            let mut bout = bouts[index].clone();
            for seat in &mut bout.seats {
                seat.entrant = seat.entrant.or_else(|| bouts[seat.after?].winning_entrant());
            }
            let saved = self.saved_match(&bout);
            if let Some(saved) = saved {
                self.seat_as_bowled(&mut bout, saved, &bouts, notes);
            }
            self.decide(&mut bout, saved);
            bouts[index] = bout;
        }
        (self.standings(&bouts), bouts)
    }

    fn empty_bouts(&self) -> Vec<Bout> {
        let (contests, rounds) = match &self.tournament.stages[self.stage].format {
            Format::Stepladder(contests) => (&contests[..], stepladder(self.field)),
            Format::Knockout(contests) => (&contests[..], knockout(self.field)),
            _ => (&[][..], Vec::new()),
        };
        // If there are fewer entrants than planned, the first rounds are skipped.
        let skipped = contests.len().saturating_sub(rounds.len());
        let seated = rounds
            .into_iter()
            .enumerate()
            .flat_map(|(round, matches)| matches.into_iter().map(move |seats| (round, seats)));
        let bout = |(number, (round, seats)): (usize, (usize, [Seat; 2]))| Bout {
            number,
            round,
            contest: contests[(skipped + round).min(contests.len() - 1)],
            seats,
            source: None,
            winner: None,
            is_level: false,
        };
        (1..).zip(seated).map(bout).collect()
    }

    /// Finds the saved series for this match. A series with scores belongs here if both of its
    /// entrants are in the field. One with no scores must have exactly this match's two entrants.
    fn saved_match(&self, bout: &Bout) -> Option<&SavedMatch<'_>> {
        let is_ours = |saved: &&SavedMatch<'_>| {
            let mut entrants = saved.games.keys();
            let is_begun = saved.series.has_begun();
            entrants.len() == 2
                && entrants.all(|&entrant| {
                    if is_begun { self.field.contains(&entrant) } else { bout.has(entrant) }
                })
        };
        let ours = self.scores.matches(self.stage, bout.number).iter().filter(is_ours);
        ours.min_by_key(|saved| !saved.series.has_begun())
    }

    /// Seats the entrants who really bowled this match, even if a later correction changed the
    /// winner of an earlier one.
    fn seat_as_bowled(
        &self,
        bout: &mut Bout,
        saved: &SavedMatch<'_>,
        earlier: &[Bout],
        notes: &mut Vec<String>,
    ) {
        let unseated: Vec<usize> =
            saved.games.keys().copied().filter(|&entrant| !bout.has(entrant)).collect();
        for seat in &mut bout.seats {
            let came_from_its_match =
                |&&entrant: &&usize| seat.after.is_some_and(|index| earlier[index].has(entrant));
            let Some(&bowled) = unseated.iter().find(came_from_its_match) else { continue };
            let due = seat.entrant.map_or("somebody else might".to_owned(), |due| {
                format!("{} would", self.tournament.name_of(due))
            });
            notes.push(format!(
                "On the scores as they now stand, {due} have bowled match {} in place of {}. That match stands.",
                bout.number,
                self.tournament.name_of(bowled)
            ));
            seat.entrant = Some(bowled);
        }
    }

    fn decide(&self, bout: &mut Bout, saved: Option<&SavedMatch<'_>>) {
        let Some(entrants) = bout.entrants() else { return };
        let (tournament, stage) = (self.tournament, self.stage);
        let score = saved.and_then(|saved| MatchScore::of(saved.series));
        let as_scored = |entrant: usize| {
            let name = &tournament.entrants[entrant].name;
            let sides = &score.as_ref()?.sides;
            sides.iter().position(|side| side.name.parse().is_ok_and(|side| name.matches(&side)))
        };
        for (seat, entrant) in bout.seats.iter_mut().zip(entrants) {
            let game = |number: usize| {
                let game = saved.and_then(|saved| saved.games.get(&entrant)?.get(&number));
                game.cloned().unwrap_or_else(|| tournament.unbowled_game(entrant, stage))
            };
            seat.games = (1..=bout.contest.games()).map(game).collect();
            let side = score.as_ref().zip(as_scored(entrant));
            seat.half_wins = side.map_or(0, |(score, side)| score.sides[side].half_wins);
        }
        bout.source = saved.map(|saved| saved.source);
        let verdict = score.as_ref().map_or(Verdict::Open, |score| score.verdict);
        let has_withdrawn =
            entrants.map(|entrant| tournament.entrants[entrant].has_withdrawn_by(stage));
        let tie_breaks = TieBreaks { tournament, stage: stage + 1, roll_offs: &[] };
        bout.winner = match (verdict, tie_breaks.between(entrants[0], entrants[1])) {
            (Verdict::Won(side, _), _) => {
                entrants.iter().position(|&entrant| as_scored(entrant) == Some(side))
            }
            _ if has_withdrawn[1] => Some(0),
            _ if has_withdrawn[0] => Some(1),
            (Verdict::Level, Ordering::Greater) => Some(0),
            (Verdict::Level, Ordering::Less) => Some(1),
            _ => None,
        };
        bout.is_level = verdict == Verdict::Level && bout.winner.is_none();
    }

    /// Ranks the field. Entrants who are still in come first, by seed. The rest follow by how far
    /// they got, and losers of the same round are ranked by their pins in that round.
    fn standings(&self, bouts: &[Bout]) -> Vec<Standing> {
        let last_match = |entrant: usize| bouts.iter().rfind(|bout| bout.has(entrant));
        let standing = |&entrant: &usize| {
            let seats = last_match(entrant).into_iter().flat_map(|bout| &bout.seats);
            let total = seats.filter(|seat| seat.entrant == Some(entrant)).map(Seat::pins).sum();
            let has_withdrawn = self.tournament.entrants[entrant].has_withdrawn_by(self.stage);
            Standing { entrant, total, has_withdrawn, ..Standing::default() }
        };
        let merit = |standing: &Standing| {
            let entrant = standing.entrant;
            let goes_on = |bout: &Bout| {
                let is_next_taken = bouts
                    .iter()
                    .flat_map(|next| &next.seats)
                    .any(|seat| seat.after == Some(bout.number - 1) && seat.entrant.is_some());
                !is_next_taken && bout.winning_entrant().is_none_or(|winner| winner == entrant)
            };
            match last_match(entrant).filter(|bout| !goes_on(bout)) {
                Some(lost) => (lost.round, standing.total as usize),
                None => (
                    usize::MAX,
                    self.field.iter().rev().position(|&other| other == entrant).unwrap_or(0),
                ),
            }
        };
        let mut standings: Vec<Standing> = self.field.iter().map(standing).collect();
        let roll_offs = self.scores.roll_offs(self.stage);
        TieBreaks { tournament: self.tournament, stage: self.stage + 1, roll_offs }
            .rank(&mut standings, merit);
        standings
    }
}

/// The rounds of a stepladder, with one match in each. The two lowest seeds bowl first, and each
/// winner meets the next seed up.
fn stepladder(field: &[usize]) -> Vec<Vec<[Seat; 2]>> {
    let Some((&lowest, others)) = field.split_last() else { return Vec::new() };
    let round = |(index, &seed): (usize, &usize)| {
        let climber = index.checked_sub(1).map_or(Seat::of_seed(lowest), Seat::of_winner);
        vec![[Seat::of_seed(seed), climber]]
    };
    others.iter().rev().enumerate().map(round).collect()
}

/// The seeds are spread so that the best two can meet only in the final. A seed whose opponent
/// would be beyond the field has a bye.
fn knockout(field: &[usize]) -> Vec<Vec<[Seat; 2]>> {
    let mut seeds = vec![0];
    while seeds.len() < field.len() {
        let lowest = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, lowest - seed]).collect();
    }
    let mut seats: Vec<Option<Seat>> =
        seeds.into_iter().map(|seed| field.get(seed).copied().map(Seat::of_seed)).collect();
    let (mut rounds, mut matches_so_far) = (Vec::new(), 0);
    while seats.len() > 1 {
        let mut round = Vec::new();
        let mut going_on = Vec::new();
        for pair in seats.chunks(2) {
            going_on.push(if let [Some(one), Some(other)] = pair {
                round.push([one.clone(), other.clone()]);
                matches_so_far += 1;
                Some(Seat::of_winner(matches_so_far - 1))
            } else {
                pair[0].clone()
            });
        }
        rounds.push(round);
        seats = going_on;
    }
    rounds
}
