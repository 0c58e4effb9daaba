//! The bowlers who share one game, as in Baker play and Scotch doubles.
//!
//! [`Game`] scores a shared game like any other. Who threw each ball follows from the starting
//! order and the substitutions, so correcting a ball never changes the crew.

use bowling::{Ball, Game};

use super::{Average, HandicapRules, Person, Score};

/// How the bowlers of a shared game take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    /// The bowlers take a frame each. Whoever has the tenth throws its fill balls.
    Baker,
    /// The bowlers take a ball each.
    Scotch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crew {
    pub rotation: Rotation,
    /// The bowlers who began the game, in bowling order. The list is empty for a team whose bowlers
    /// are not named.
    pub starters: Vec<CrewMember>,
    /// The substitutions are in the order that they were made.
    pub substitutions: Vec<Substitution>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CrewMember {
    pub person: Person,
    pub average: Option<Average>,
    pub handicap: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Substitution {
    /// The first ball of the game that the substitute is in for.
    pub from: BallNumber,
    /// The position, from 0, of the starter whose turns the substitute takes.
    pub position: usize,
    pub member: CrewMember,
}

/// A frame, and a ball within that frame. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BallNumber {
    pub frame: usize,
    pub ball: usize,
}

impl Rotation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Baker => "Baker",
            Self::Scotch => "Scotch doubles",
        }
    }
}

impl BallNumber {
    pub fn of_each(balls: &[Ball]) -> impl Iterator<Item = Self> {
        let frames = balls.chunk_by(|ball, next| ball.frame() == next.frame());
        frames
            .flat_map(|frame| (1..=frame.len()).map(|ball| Self { frame: frame[0].frame(), ball }))
    }
}

impl From<Person> for CrewMember {
    fn from(person: Person) -> Self {
        Self { person, average: None, handicap: None }
    }
}

impl Crew {
    pub fn new(rotation: Rotation, starters: impl IntoIterator<Item = CrewMember>) -> Self {
        Self { rotation, starters: starters.into_iter().collect(), substitutions: Vec::new() }
    }

    /// Works out a crew from who threw each ball. It tries each rotation and size, and keeps the
    /// one that needs the fewest starters and substitutions.
    pub fn from_throwers(balls: &[Ball], throwers: &[Person]) -> Self {
        let throws: Vec<(BallNumber, &Person)> = BallNumber::of_each(balls).zip(throwers).collect();
        let baker = (1..=Game::FRAMES).map(|size| (Rotation::Baker, size));
        let fitted = baker.chain([(Rotation::Scotch, 2)]).map(|(rotation, size)| {
            let mut crew = Self::new(rotation, []);
            for (index, &(from, person)) in throws.iter().enumerate() {
                let (position, member) = (crew.turn_of(index, from) % size, person.clone().into());
                if position == crew.starters.len() {
                    crew.starters.push(member);
                } else if crew.holder(position, from).is_some_and(|holder| holder.person != *person)
                {
                    crew.substitutions.push(Substitution { from, position, member });
                }
            }
            crew
        });
        let cost = |crew: &Self| crew.starters.len() + 2 * crew.substitutions.len();
        fitted.min_by_key(cost).unwrap_or(Self::new(Rotation::Baker, []))
    }

    /// Who throws a ball. Scotch doubles goes by `index`, which counts all the game's balls from 0,
    /// and Baker goes by the frame in `number`.
    pub fn thrower(&self, index: usize, number: BallNumber) -> Option<&CrewMember> {
        self.holder(self.position_up(index, number)?, number)
    }

    /// The position in the crew, from 0, whose turn it is to throw this ball.
    pub fn position_up(&self, index: usize, number: BallNumber) -> Option<usize> {
        self.turn_of(index, number).checked_rem(self.starters.len())
    }

    /// The bowling order after every substitution has been made.
    pub fn current(&self) -> impl Iterator<Item = &CrewMember> {
        let end = BallNumber { frame: usize::MAX, ball: 0 };
        (0..self.starters.len()).filter_map(move |position| self.holder(position, end))
    }

    /// The starters, and then the substitutes.
    pub fn members(&self) -> impl Iterator<Item = &CrewMember> {
        self.starters.iter().chain(self.substitutions.iter().map(|change| &change.member))
    }

    /// In the next game, the substitutes keep the turns that they took.
    pub fn for_next_game(&self) -> Self {
        Self::new(self.rotation, self.current().cloned())
    }

    pub fn with_each_member(&self, mut change: impl FnMut(&mut CrewMember)) -> Self {
        let mut crew = self.clone();
        let substitutes = crew.substitutions.iter_mut().map(|change| &mut change.member);
        for member in crew.starters.iter_mut().chain(substitutes) {
            change(member);
        }
        crew
    }

    /// The mean of the starters' handicaps, with the fraction dropped, if any of them has one.
    pub fn handicap(&self, rules: HandicapRules) -> Option<u16> {
        let pins = self.starters.iter().filter_map(|member| {
            let from_average = member.average.map(|average| rules.handicap(average.score()));
            member.handicap.map(Score::get).or(from_average)
        });
        let sum = pins.map(usize::from).reduce(|sum, pins| sum + pins)?;
        Some((sum / self.starters.len()) as u16)
    }

    /// The mean of the starters' averages, if all of them have one.
    pub fn average(&self) -> Option<Score> {
        let averages = self.starters.iter().map(|member| Some(member.average?.score().get()));
        let sum: usize = averages.map(|average| average.map(usize::from)).sum::<Option<_>>()?;
        Some(Score::at_most(sum.checked_div(self.starters.len())? as u16))
    }

    fn turn_of(&self, index: usize, number: BallNumber) -> usize {
        match self.rotation {
            Rotation::Baker => number.frame - 1,
            Rotation::Scotch => index,
        }
    }

    fn holder(&self, position: usize, at: BallNumber) -> Option<&CrewMember> {
        let mut changes = self.substitutions.iter();
        let latest = changes.rfind(|change| change.position == position && change.from <= at);
        latest.map(|change| &change.member).or(self.starters.get(position))
    }
}
