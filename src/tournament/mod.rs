//! Tournaments and play-offs: who is entered, the stages, and who goes through.
//!
//! A [`Tournament`] holds only what its director stated. Its scores are ordinary series, and
//! [`Progress`] works everything else out from the two. Start with `progress`, which calls on
//! `pins` for a stage that counts pins and on `bracket` for a stepladder or a knockout.
//!
//! A stage's index counts from 0, and its number counts from 1. A stage's "field" is the entrants
//! who bowl in it.

mod bracket;
pub mod cards;
mod chances;
mod import;
pub mod lanes;
mod pins;
mod play_off;
mod progress;
mod ranking;
mod scores;
mod stages;
#[cfg(test)]
mod tests;

use crate::series::{
    Average, BowlerId, Crew, CrewMember, Entry, HandicapRules, LaneNumber, Lanes, MOST_BOWLERS,
    Name, Person, Play, Rotation, Score, Series, Team,
};
pub use bracket::{Bout, Seat};
pub use cards::{CardToOpen, Edited, Slot};
pub use chances::Chances;
pub use import::{Placement, SheetScore, WhenDifferent};
pub use play_off::Qualifiers;
pub use progress::{Division, OverallRow, Progress, StageResult, State};
pub use ranking::{Stake, Standing, Tie};
pub use scores::EntrantGame;
pub use stages::{Format, Stages};

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    /// The name of the tournament's file. Each of its series refers to it by this id.
    pub id: Name,
    pub name: Name,
    pub stages: Stages,
    /// The rules that turn an average into a handicap. If `None`, only stated handicaps count.
    pub formula: Option<HandicapRules>,
    pub lanes: Lanes,
    /// The league's id, if this tournament is a league's play-off.
    pub league: Option<Name>,
    pub entrants: Vec<Entrant>,
    pub rulings: Vec<Ruling>,
    pub seedings: Vec<Seeding>,
}

/// A bowler or a team. The rest of the module refers to one by its index among the entrants.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: Name,
    pub is_team: bool,
    /// A team's bowlers, or the one bowler if the entrant is not a team.
    pub bowlers: Vec<CrewMember>,
    pub division: Option<Name>,
    pub squad: Option<Name>,
    /// The lane for the first game.
    pub lane: Option<LaneNumber>,
    /// The entrant's rank before the first stage, such as from a league's standings. Equal seeds
    /// are a tie.
    pub seed: Option<usize>,
    /// The number of the stage that was open when the entrant withdrew.
    pub withdrawn_in: Option<usize>,
}

/// The director's decision on who wins a tie.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    /// The stage's number, or 0 for the seeds before the first.
    pub stage: usize,
    pub ahead: Name,
    pub behind: Vec<Name>,
}

/// The entrants who began a stage, best seed first. Once the stage has a score, correcting an
/// earlier stage does not change who is in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Seeding {
    /// The stage's number.
    pub stage: usize,
    pub entrants: Vec<Name>,
}

impl Entrant {
    pub fn bowler(person: Person, average: Option<Score>, handicap: Option<Score>) -> Self {
        let name = person.name().clone();
        let bowler = CrewMember { person, average: average.map(Average::Given), handicap };
        Self { is_team: false, ..Self::team(name, vec![bowler]) }
    }

    pub fn team(name: Name, bowlers: Vec<CrewMember>) -> Self {
        Self {
            name,
            is_team: true,
            bowlers,
            division: None,
            squad: None,
            lane: None,
            seed: None,
            withdrawn_in: None,
        }
    }

    fn as_team(&self) -> Option<Team> {
        self.is_team.then(|| self.name.clone().into())
    }

    /// Whether the entrant withdrew during or before the stage with this index.
    fn has_withdrawn_by(&self, stage: usize) -> bool {
        self.withdrawn_in.is_some_and(|number| number <= stage + 1)
    }
}

impl Tournament {
    pub fn new(id: Name, name: Name, stages: Stages, lanes: Lanes) -> Self {
        Self {
            id,
            name,
            stages,
            formula: None,
            lanes,
            league: None,
            entrants: Vec::new(),
            rulings: Vec::new(),
            seedings: Vec::new(),
        }
    }

    pub fn entrant_named(&self, name: &Name) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.name.matches(name))
    }

    pub fn name_of(&self, entrant: usize) -> &str {
        self.entrants[entrant].name.as_str()
    }

    pub fn is_of_teams(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.is_team)
    }

    pub fn has_handicaps(&self) -> bool {
        let mut bowlers = self.entrants.iter().flat_map(|entrant| &entrant.bowlers);
        self.formula.is_some() || bowlers.any(|bowler| bowler.handicap.is_some())
    }

    /// Adds an entrant. An entrant with no lane gets the lane with the fewest of their squad on it.
    pub fn enter(&mut self, mut entrant: Entrant) -> Result<(), String> {
        entrant.lane = entrant.lane.or_else(|| lanes::emptiest(self, entrant.squad.as_ref()));
        self.entrants.push(entrant);
        self.check_entrant(self.entrants.len() - 1)
    }

    /// Changes an entrant, and their games in these series to match.
    pub fn amend(
        &mut self,
        index: usize,
        new: Entrant,
        saved: &mut [Series],
    ) -> Result<(), String> {
        let old = std::mem::replace(&mut self.entrants[index], new.clone());
        let in_rulings = self
            .rulings
            .iter_mut()
            .flat_map(|ruling| ruling.behind.iter_mut().chain([&mut ruling.ahead]));
        let in_seedings = self.seedings.iter_mut().flat_map(|seeding| &mut seeding.entrants);
        for name in in_rulings.chain(in_seedings).filter(|name| name.matches(&old.name)) {
            name.clone_from(&new.name);
        }
        for series in saved {
            cards::restate(self, &old, &new, series);
        }
        self.check_entrant(index)
    }

    fn check_entrant(&self, index: usize) -> Result<(), String> {
        let entrant = &self.entrants[index];
        let name = &entrant.name;
        let mut others = self.entrants.iter().enumerate().filter(|&(other, _)| other != index);
        if others.clone().any(|(_, other)| other.name.matches(name)) {
            Err(format!("{name} is entered already. Add an initial to tell two apart."))
        } else if others.any(|(_, other)| other.is_team != entrant.is_team) {
            Err(format!("The entries must be all bowlers or all teams, and {name} differs."))
        } else if !(1..=MOST_BOWLERS / 2).contains(&entrant.bowlers.len()) {
            Err(format!("A team has from 1 to {} bowlers, and {name} does not.", MOST_BOWLERS / 2))
        } else if !entrant.is_team && self.stages.iter().any(|stage| stage.is_baker) {
            Err(format!("A Baker stage is for teams, and {name} is one bowler."))
        } else if self.formula.is_some()
            && let Some(bowler) = entrant
                .bowlers
                .iter()
                .find(|bowler| bowler.average.is_none() && bowler.handicap.is_none())
        {
            Err(format!(
                "{} needs an average, since that gives the handicap.",
                bowler.person.name()
            ))
        } else {
            Ok(())
        }
    }

    /// A game of this stage with nothing bowled.
    fn unbowled_game(&self, entrant: usize, stage: usize) -> EntrantGame {
        let entrant = &self.entrants[entrant];
        let bowlers = entrant.bowlers.iter().map(|bowler| self.as_on_card(bowler));
        let row = |CrewMember { person, average, handicap }| {
            let row = Entry::new(BowlerId(0), Some(person), Play::default());
            row.with_team(entrant.as_team()).with_average(average).with_handicap(handicap)
        };
        let rows = match entrant.as_team().filter(|_| self.stages[stage].is_baker) {
            Some(team) => {
                vec![Entry::shared(team, Crew::new(Rotation::Baker, bowlers), Play::default())]
            }
            None => bowlers.map(row).collect(),
        };
        EntrantGame { rows, rules: self.formula.unwrap_or_default(), source: None }
    }

    /// The bowler as a card should have them. A scratch tournament uses averages only to estimate
    /// chances, so they are left off the card, where they would give a handicap.
    fn as_on_card(&self, bowler: &CrewMember) -> CrewMember {
        let average: Option<Average> = bowler.average.filter(|_| self.formula.is_some());
        CrewMember { average, ..bowler.clone() }
    }
}
