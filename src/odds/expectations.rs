//! What is known of each bowler before a game begins.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bowling::Rules;

use super::form::Form;
use super::mean;
use crate::series::{BowlerId, Entry, MatchScore, Round, Score, Series};
use crate::stats::{RECENT_GAMES, Records};

/// What the model expects of each bowler. By default, a bowler is expected to bowl the average on
/// their entry, if there is one.
#[derive(Clone, Debug, Default)]
pub struct Expectations {
    forms: BTreeMap<BowlerId, Form>,
    /// How the match stood before the game, if the series is one.
    pub(super) match_score: Option<MatchScore>,
}

impl Expectations {
    /// Works out expectations from each bowler's latest games under the standard rules: first the
    /// earlier games of this series, then those of other nights.
    pub fn before(series: &Series, game: usize, records: &Records) -> Self {
        let mut scores: BTreeMap<BowlerId, Vec<u16>> = BTreeMap::new();
        let earlier = series.rounds()[..game].iter().rev().take(RECENT_GAMES);
        let earlier = earlier.filter(|round| round.rules() == Rules::Standard);
        for entry in earlier.flat_map(|round| round.entries()) {
            if shows_form(entry) {
                scores.entry(entry.id()).or_default().push(entry.score());
            }
        }
        let form = |entry: &Entry| {
            let mut scores = scores.remove(&entry.id()).unwrap_or_default();
            let each = RECENT_GAMES / entry.people().count().max(1);
            scores
                .extend(entry.people().flat_map(|person| records.recent_scores(person).take(each)));
            scores.truncate(RECENT_GAMES);
            let (games, pins) = (scores.len(), scores.into_iter().map(f64::from).sum::<f64>());
            (games > 0).then(|| (entry.id(), Form::Seen { average: pins / games as f64, games }))
        };
        let unrated =
            series.rounds()[game].entries().filter(|entry| stated_average(entry).is_none());
        Self {
            forms: unrated.filter_map(form).collect(),
            match_score: MatchScore::before(series, game),
        }
    }

    /// What is expected in the games after this round, given those of its games that are finished.
    pub(super) fn after(&self, round: &Round) -> Self {
        let mut later = self.clone();
        for entry in
            round.entries().filter(|entry| round.rules() == Rules::Standard && shows_form(entry))
        {
            let (average, games) = match self.of(entry) {
                Form::Given(_) => continue,
                Form::Seen { average, games } => (average, games.min(RECENT_GAMES - 1)),
                Form::Unknown => (0.0, 0),
            };
            let average = (average * games as f64 + f64::from(entry.score())) / (games + 1) as f64;
            later.forms.insert(entry.id(), Form::Seen { average, games: games + 1 });
        }
        later
    }

    /// In a match, expects anyone unknown to be about as good as those who are known. Matches are
    /// bowled between near equals, and a casual bowler's average would make the result look
    /// certain.
    pub(super) fn with_strangers_as_equals(&self, round: &Round) -> Cow<'_, Self> {
        if self.match_score.is_none() {
            return Cow::Borrowed(self);
        }
        let known: Vec<f64> =
            round.entries().filter_map(|entry| self.of(entry).average()).collect();
        if known.is_empty() {
            return Cow::Borrowed(self);
        }
        let equal = Form::Seen { average: mean(&known), games: 1 };
        let strangers = round.entries().filter(|entry| self.of(entry) == Form::Unknown);
        let mut expected = self.clone();
        expected.forms.extend(strangers.map(|entry| (entry.id(), equal)));
        Cow::Owned(expected)
    }

    /// Tells the model a bowler's average, which gives them no handicap.
    pub fn expect(&mut self, bowler: BowlerId, average: Score) {
        self.forms.insert(bowler, Form::Given(average.get().into()));
    }

    pub(super) fn of(&self, entry: &Entry) -> Form {
        let on_entry = stated_average(entry).map(|average| Form::Given(average.get().into()));
        self.forms.get(&entry.id()).copied().or(on_entry).unwrap_or(Form::Unknown)
    }
}

fn stated_average(entry: &Entry) -> Option<Score> {
    entry.average().or_else(|| entry.crew()?.average())
}

/// Whether the entry is a whole game, which says how well its bowler or its team is bowling.
fn shows_form(entry: &Entry) -> bool {
    entry.counts_for_bowler()
        || (entry.is_shared() && entry.is_complete() && entry.roll_off().is_none())
}
