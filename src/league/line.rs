//! One bowler's game, as a league sees it, whether it came from a card or a score sheet.

use jiff::civil::{Date, DateTime};

use crate::series::{Average, BlindFrames, Entry, HandicapRules, Name, Play, Round, Score, Series};

#[derive(Clone, Debug)]
pub struct Line {
    pub date: Option<Date>,
    /// Which game of the night it is, if that is known.
    pub number: Option<usize>,
    pub entry: Entry,
    /// The other team on its card, for an entry that names none.
    opponent: Option<Name>,
}

impl Line {
    pub fn new(date: Option<DateTime>, number: Option<usize>, entry: Entry) -> Self {
        Self { date: date.map(|date| date.date()), number, entry, opponent: None }
    }

    /// The games of a series that can count for a team, in the order of the card.
    pub fn all_of(series: &Series) -> impl Iterator<Item = Self> {
        series.begun_rounds().flat_map(move |(game, round)| {
            let teams = round.teams();
            round.entries().filter(|entry| !entry.is_pacer() && entry.team().is_some()).map(
                move |entry| {
                    // Two teams on a card are bowling each other.
                    let other = teams
                        .iter()
                        .find(|team| teams.len() == 2 && entry.team_id() != Some(team.id()));
                    Self {
                        opponent: other.map(|team| team.name().clone()),
                        ..Self::new(
                            series.date,
                            Some(series.game_number(game)),
                            without_derived(entry, round),
                        )
                    }
                },
            )
        })
    }

    /// Whether a sheet says so in place of a bowler's name.
    pub fn is_vacant(&self) -> bool {
        self.entry.label().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("vacan"))
    }

    pub(super) fn is_stand_in(&self) -> bool {
        self.entry.is_blind() || self.is_vacant()
    }

    pub(super) fn opponent(&self) -> Option<&Name> {
        self.entry.details().opponent.as_ref().or(self.opponent.as_ref())
    }

    /// The same for lanes 1 and 2, for 3 and 4, and so on.
    pub(super) fn pair_of_lanes(&self) -> Option<u32> {
        let mut numbers = self.entry.lane()?.as_str().split(|mark: char| !mark.is_ascii_digit());
        Some(numbers.find_map(|digits| digits.parse::<u32>().ok())?.div_ceil(2))
    }
}

/// The entry without what a league worked out for it. A blind that followed the formula is zero.
pub(super) fn without_derived(entry: &Entry, round: &Round) -> Entry {
    let mut entry = entry.clone();
    if entry
        .average()
        .is_some_and(|average| entry.play() == Play::Blind(round.handicap_rules().blind(average)))
    {
        entry = entry.with_play(Play::Blind(Score::ZERO));
    }
    if entry.is_average_derived() {
        entry = entry.with_average(None);
    }
    entry
}

/// Gives the entry this average unless it has its own, and the blind that follows from it.
pub(super) fn derive(
    entry: &mut Entry,
    average: Option<Score>,
    rules: HandicapRules,
    vacancy: Score,
) {
    if entry.average().is_none() {
        let for_blind = match entry.play() {
            Play::Blind(score) if score != Score::ZERO => {
                Some(Score::at_most(score.get() + rules.blind_deduction.get()))
            }
            _ => (entry.is_blind() || entry.blind_frames().is_some()).then_some(vacancy),
        };
        *entry = entry.clone().with_average(average.or(for_blind).map(Average::Derived));
    }
    let Some(blind) = entry.average().map(|average| rules.blind(average)) else { return };
    if entry.play() == Play::Blind(Score::ZERO) {
        *entry = entry.clone().with_play(Play::Blind(blind));
    }
    if let Some(frames) = entry.blind_frames() {
        *entry = entry.clone().with_blind_frames(BlindFrames::of(frames.numbers(), blind));
    }
}
