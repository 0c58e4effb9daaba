//! What is known of each bowler before a game begins.

use std::collections::BTreeMap;

use bowling::Rules;

use super::form::Form;
use crate::series::{BowlerId, Entry, MatchScore, Score, Series};
use crate::stats::{RECENT_GAMES, Records};

/// With nothing in it, a bowler is expected to bowl the average on their entry, if there is one.
#[derive(Clone, Debug, Default)]
pub struct Expectations {
    forms: BTreeMap<BowlerId, Form>,
    /// How the match stood before the game, if the series is one.
    pub(super) match_score: Option<MatchScore>,
}

impl Expectations {
    /// From each bowler's latest games under the standard rules: those before this one in the
    /// series, and then those of other nights.
    pub fn before(series: &Series, game: usize, records: &Records) -> Self {
        let mut scores: BTreeMap<BowlerId, Vec<u16>> = BTreeMap::new();
        let earlier = series.rounds()[..game].iter().rev().take(RECENT_GAMES);
        let earlier = earlier.filter(|round| round.rules() == Rules::Standard);
        for entry in earlier.flat_map(|round| round.entries()) {
            let is_whole_shared_game =
                entry.is_shared() && entry.is_complete() && entry.roll_off().is_none();
            if entry.counts_for_bowler() || is_whole_shared_game {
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
