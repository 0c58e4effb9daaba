//! How a tournament stands: each division's stages, one leading to the next.

use std::collections::HashSet;

use super::bracket::Bracket;
use super::pins::{self, Pairing};
use super::ranking::{TieBreaks, ties_among};
use super::scores::Scores;
use super::{Bout, Ruling, Seeding, Stake, Standing, Tie, Tournament};
use crate::series::{Name, Series};

#[derive(Clone, Debug)]
pub struct Progress {
    pub tournament: Tournament,
    /// If no entrant has a division, everyone is in a single division with no name.
    pub divisions: Vec<Division>,
    /// What the director should know, such as that a correction came too late to count.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Division {
    pub name: Option<Name>,
    /// A result for each of the tournament's stages, in order.
    pub stages: Vec<StageResult>,
    /// The ties that must be settled before play can go on or a champion can be named.
    pub ties: Vec<Tie>,
}

#[derive(Clone, Debug)]
pub struct StageResult {
    pub state: State,
    /// The entrants in this stage, with the best seed first.
    pub field: Vec<usize>,
    /// The entrants' standings, with the leader first.
    pub standings: Vec<Standing>,
    pub bouts: Vec<Bout>,
    pub(super) pairings: Vec<Pairing>,
    /// The entrants who go on to the next stage, or who would if this stage ended now.
    pub going_on: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The stage before is not settled, so this stage's field is provisional.
    Waiting,
    Open,
    /// Every game is bowled. A tie may still hold up the next stage.
    Bowled,
}

/// An entrant's line in the order of the whole tournament.
pub struct OverallRow<'a> {
    pub rank: usize,
    /// The entrant's standing in the last stage that they reached. `stage` is that stage's index.
    pub standing: &'a Standing,
    pub stage: usize,
    /// `games` and `pins` cover the stages that count pins, and leave out handicaps and bonuses.
    pub games: usize,
    pub pins: u32,
}

impl Progress {
    pub fn of(tournament: &Tournament, saved: &[Series]) -> Self {
        let scores = Scores::of(tournament, saved);
        let mut members: Vec<(Option<&Name>, Vec<usize>)> = Vec::new();
        for (index, entrant) in tournament.entrants.iter().enumerate() {
            let wanted = entrant.division.as_ref();
            let is_wanted = |name: Option<&Name>| {
                name.zip(wanted).map_or(name == wanted, |(name, wanted)| name.matches(wanted))
            };
            match members.iter_mut().find(|(name, _)| is_wanted(*name)) {
                Some((_, entrants)) => entrants.push(index),
                None => members.push((wanted, vec![index])),
            }
        }
        let mut notes = scores.notes.clone();
        let division = |(name, entrants): (Option<&Name>, Vec<usize>)| {
            Runner { tournament, scores: &scores, entrants: &entrants, notes: &mut notes }
                .run(name.cloned())
        };
        let divisions = members.into_iter().map(division).collect();
        Self { tournament: tournament.clone(), divisions, notes }
    }

    /// The index of the earliest stage that some division is at.
    pub fn open_stage(&self) -> usize {
        self.divisions.iter().map(Division::open_stage).min().unwrap_or(0)
    }

    pub fn ties(&self) -> impl Iterator<Item = &Tie> {
        self.divisions.iter().flat_map(|division| &division.ties)
    }

    /// The result of this stage in the division that has this entrant.
    pub fn stage_of(&self, entrant: usize, stage: usize) -> Option<&StageResult> {
        let mut results = self.divisions.iter().map(|division| &division.stages[stage]);
        results.find(|result| result.field.contains(&entrant))
    }

    /// A copy of the tournament with a ruling that this entrant wins their tie, if they are in one.
    pub fn ruling_for(&self, entrant: usize) -> Option<Tournament> {
        let tie = self.ties().find(|tie| tie.entrants.contains(&entrant))?;
        let mut tournament = self.tournament.clone();
        let name = |&entrant: &usize| self.tournament.entrants[entrant].name.clone();
        let behind = tie.entrants.iter().filter(|&&other| other != entrant).map(name).collect();
        tournament.rulings.push(Ruling { stage: tie.stage, ahead: name(&entrant), behind });
        Some(tournament)
    }

    /// A copy of the tournament with this entrant withdrawn from their division's current stage, or
    /// with their withdrawal undone.
    pub fn with_withdrawal(&self, entrant: usize, is_withdrawn: bool) -> Tournament {
        let mut tournament = self.tournament.clone();
        let division =
            self.divisions.iter().find(|division| division.stages[0].field.contains(&entrant));
        tournament.entrants[entrant].withdrawn_in =
            is_withdrawn.then(|| division.map_or(0, Division::open_stage) + 1);
        tournament
    }

    /// Records who is in this entrant's stage, so that later corrections cannot change the field.
    /// Call this before saving the stage's first score. Qualifying is not recorded, because anyone
    /// may still enter it.
    pub fn record_field(&self, tournament: &mut Tournament, entrant: usize, stage: usize) {
        let result =
            self.stage_of(entrant, stage).filter(|_| tournament.stages[stage].places.is_some());
        let Some(result) = result else { return };
        let entrants =
            result.field.iter().map(|&entrant| tournament.entrants[entrant].name.clone());
        let seeding = Seeding { stage: stage + 1, entrants: entrants.collect() };
        if !tournament.seedings.contains(&seeding) {
            let is_replaced = |old: &Seeding| {
                let first =
                    old.entrants.first().and_then(|name| self.tournament.entrant_named(name));
                let in_first_stage =
                    |entrant| self.stage_of(entrant, 0).map(|result| &result.field);
                old.stage == seeding.stage
                    && first.is_none_or(|first| in_first_stage(first) == in_first_stage(entrant))
            };
            tournament.seedings.retain(|old| !is_replaced(old));
            tournament.seedings.push(seeding);
        }
    }
}

impl Division {
    /// The index of the last stage that can take scores.
    pub fn open_stage(&self) -> usize {
        self.stages.iter().rposition(|result| result.state != State::Waiting).unwrap_or(0)
    }

    pub fn champion(&self) -> Option<usize> {
        let last = self
            .stages
            .last()
            .filter(|last| last.state == State::Bowled && self.ties.is_empty())?;
        last.standings.first().map(|standing| standing.entrant)
    }

    /// Ranks the whole division as of the stage with index `last`. That stage's field comes first,
    /// followed by the entrants who went out in each earlier stage, latest stage first.
    pub fn order_after(&self, last: usize) -> Vec<OverallRow<'_>> {
        let (mut rows, mut listed) = (Vec::<OverallRow<'_>>::new(), HashSet::new());
        for (stage, result) in self.stages[..=last].iter().enumerate().rev() {
            for standing in
                result.standings.iter().filter(|standing| listed.insert(standing.entrant))
            {
                let above = rows
                    .last()
                    .filter(|above| (above.stage, above.standing.rank) == (stage, standing.rank));
                let rank = above.map_or(rows.len() + 1, |above| above.rank);
                let all = self.stages[..=last].iter().flat_map(|result| &result.standings);
                let of_entrant = all.filter(|other| other.entrant == standing.entrant);
                let games = of_entrant.clone().map(|line| line.scored_games().count()).sum();
                rows.push(OverallRow {
                    rank,
                    standing,
                    stage,
                    games,
                    pins: of_entrant.map(Standing::scratch).sum(),
                });
            }
        }
        rows
    }
}

impl StageResult {
    pub fn standing_of(&self, entrant: usize) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.entrant == entrant)
    }

    /// The entrant's seed in this stage, where 1 is the best.
    pub fn seed_of(&self, entrant: usize) -> Option<usize> {
        self.field.iter().position(|&other| other == entrant).map(|index| index + 1)
    }

    /// In a round robin, whom the entrant meets in their game with this index.
    pub fn opponent_of(&self, entrant: usize, game: usize) -> Option<usize> {
        let pairing = self.pairings.iter().find(|pairing| pairing.contains(&(entrant, game)))?;
        pairing.iter().map(|&(other, _)| other).find(|&other| other != entrant)
    }

    /// The standing of the last entrant who makes the cut, or `None` if everyone does.
    pub fn last_above_cut(&self) -> Option<&Standing> {
        let last =
            self.standings.iter().rfind(|standing| self.going_on.contains(&standing.entrant));
        last.filter(|_| self.going_on.len() < self.standings.len())
    }
}

/// Takes one division through the stages.
struct Runner<'a> {
    tournament: &'a Tournament,
    scores: &'a Scores<'a>,
    entrants: &'a [usize],
    notes: &'a mut Vec<String>,
}

impl Runner<'_> {
    fn run(mut self, name: Option<Name>) -> Division {
        let mut division = Division { name, stages: Vec::new(), ties: Vec::new() };
        let entry_list = self.entry_list();
        for stage in 0..self.tournament.stages.len() {
            let earlier = division.stages.last();
            let before = earlier.map_or(&entry_list, |result| &result.standings);
            let is_bowled = earlier.is_none_or(|result| result.state == State::Bowled);
            let has_begun = self.scores.has_begun(stage, self.entrants);
            let recorded = self.recorded_field(stage).filter(|_| has_begun);
            let (due, ties) = self.qualifiers(before, stage, recorded.as_deref());
            if let Some(recorded) = recorded.as_ref().filter(|_| is_bowled) {
                self.note_late_correction(stage, &due, recorded, ties.is_empty());
            }
            let is_open = has_begun || (is_bowled && ties.is_empty());
            if has_begun {
                division.ties.clear();
            } else if is_bowled {
                division.ties.extend(ties);
            }
            let field = recorded.unwrap_or(due);
            let result = self.stage(stage, field.clone(), before, is_open);
            if let Some(earlier) = division.stages.last_mut() {
                earlier.going_on = field;
            }
            let level = result.bouts.iter().filter(|bout| bout.is_level);
            division.ties.extend(level.filter_map(|bout| {
                Some(Tie {
                    stage: stage + 1,
                    entrants: bout.entrants()?.into(),
                    stake: Stake::Match(bout.number),
                })
            }));
            division.stages.push(result);
        }
        if let Some(last) = division.stages.last().filter(|last| last.state == State::Bowled) {
            let for_first =
                ties_among(&Vec::from_iter(&last.standings), 1, false, division.stages.len());
            division
                .ties
                .extend(for_first.into_iter().map(|tie| Tie { stake: Stake::FirstPlace, ..tie }));
        }
        division
    }

    /// The entrants as they rank before the first stage: by their seeds, or else as they were entered.
    fn entry_list(&self) -> Vec<Standing> {
        let standing = |&entrant: &usize| Standing { entrant, ..Standing::default() };
        let mut list: Vec<Standing> = self.entrants.iter().map(standing).collect();
        let merit = |standing: &Standing| {
            let seed = self.tournament.entrants[standing.entrant].seed;
            std::cmp::Reverse((seed.is_none(), seed.unwrap_or(standing.entrant)))
        };
        TieBreaks { tournament: self.tournament, stage: 0, roll_offs: &[] }.rank(&mut list, merit);
        list
    }

    fn recorded_field(&self, stage: usize) -> Option<Vec<usize>> {
        let seedings = self.tournament.seedings.iter().filter(|seeding| seeding.stage == stage + 1);
        let mut fields = seedings.map(|seeding| {
            seeding
                .entrants
                .iter()
                .filter_map(|name| self.tournament.entrant_named(name))
                .collect::<Vec<_>>()
        });
        fields.find(|field| field.first().is_some_and(|first| self.entrants.contains(first)))
    }

    /// The entrants who qualify for a stage from the standings before it, and any ties that leave
    /// that in doubt. An entrant who withdraws before the stage begins makes room for the next
    /// best.
    fn qualifiers(
        &self,
        before: &[Standing],
        stage: usize,
        recorded: Option<&[usize]>,
    ) -> (Vec<usize>, Vec<Tie>) {
        let rules = &self.tournament.stages[stage];
        let Some(places) = rules.places else {
            return (before.iter().map(|standing| standing.entrant).collect(), Vec::new());
        };
        let is_eligible = |standing: &&Standing| {
            !self.tournament.entrants[standing.entrant].has_withdrawn_by(stage)
                || recorded.is_some_and(|field| field.contains(&standing.entrant))
        };
        let eligible: Vec<&Standing> = before.iter().filter(is_eligible).collect();
        let best = eligible.iter().take(places).map(|standing| standing.entrant).collect();
        (best, ties_among(&eligible, places, !rules.counts_pins(), stage))
    }

    fn note_late_correction(
        &mut self,
        stage: usize,
        due: &[usize],
        recorded: &[usize],
        is_untied: bool,
    ) {
        let only_in = |field: &[usize], other: &[usize]| {
            let names = field.iter().filter(|entrant| !other.contains(entrant));
            names.map(|&entrant| self.tournament.name_of(entrant)).collect::<Vec<_>>().join(", ")
        };
        let (missed, lucky) = (only_in(due, recorded), only_in(recorded, due));
        let rules = &self.tournament.stages[stage];
        let change = if !is_untied {
            "a tie would have had to be settled first".to_owned()
        } else if !missed.is_empty() && !lucky.is_empty() {
            format!("{missed} would have gone through in place of {lucky}")
        } else if !missed.is_empty() {
            format!("{missed} would have gone through too")
        } else if due != recorded && !rules.counts_pins() {
            "the seeds would have been different".to_owned()
        } else {
            return;
        };
        let title = rules.title().to_lowercase();
        self.notes.push(format!("On the scores as they now stand, {change}. The {title} has begun, so it stays as it is."));
    }

    fn stage(
        &mut self,
        stage: usize,
        field: Vec<usize>,
        before: &[Standing],
        is_open: bool,
    ) -> StageResult {
        let (tournament, scores) = (self.tournament, self.scores);
        let rules = &tournament.stages[stage];
        let (standings, bouts, pairings);
        if rules.counts_pins() {
            let carries =
                !rules.is_afresh && stage > 0 && tournament.stages[stage - 1].counts_pins();
            let with_pins = |&entrant: &usize| {
                let earlier = before.iter().find(|standing| carries && standing.entrant == entrant);
                (entrant, earlier.map_or(0, |standing| standing.total))
            };
            (standings, pairings) = pins::results(
                tournament,
                stage,
                &field.iter().map(with_pins).collect::<Vec<_>>(),
                scores,
            );
            bouts = Vec::new();
        } else {
            (standings, bouts) =
                Bracket { tournament, stage, field: &field, scores }.results(self.notes);
            pairings = Vec::new();
        }
        let is_bowled = !field.is_empty()
            && standings.iter().all(|standing| standing.games_left() == 0)
            && bouts.last().is_none_or(|last| last.winner.is_some());
        let state = match (is_open, is_bowled) {
            (false, _) => State::Waiting,
            (true, false) => State::Open,
            (true, true) => State::Bowled,
        };
        StageResult { state, field, standings, bouts, pairings, going_on: Vec::new() }
    }
}
