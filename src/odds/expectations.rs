//! What is known of each bowler before a game begins.

use std::collections::BTreeMap;

use bowling::Rules;

use super::form::Form;
use crate::series::{BowlerId, Entry, Score, Series};
use crate::stats::{RECENT_GAMES, Records};

/// With nothing in it, a bowler is expected to bowl the average on their entry, if there is one.
#[derive(Clone, Debug, Default)]
pub struct Expectations(BTreeMap<BowlerId, Form>);

impl Expectations {
    /// From each bowler's latest games under the standard rules: those before this one in the
    /// series, and then those of other nights.
    pub fn before(series: &Series, game: usize, records: &Records) -> Self {
        let mut scores: BTreeMap<BowlerId, Vec<u16>> = BTreeMap::new();
        let earlier = series.rounds()[..game].iter().rev().take(RECENT_GAMES);
        let earlier = earlier.filter(|round| round.rules() == Rules::Standard);
        for entry in earlier.flat_map(|round| round.entries()) {
            if entry.counts_for_bowler() {
                scores.entry(entry.id()).or_default().push(entry.score());
            }
        }
        let form = |entry: &Entry| {
            let mut scores = scores.remove(&entry.id()).unwrap_or_default();
            scores.extend(entry.person().iter().flat_map(|person| records.recent_scores(person)));
            scores.truncate(RECENT_GAMES);
            let (games, pins) = (scores.len(), scores.into_iter().map(f64::from).sum::<f64>());
            (games > 0).then(|| (entry.id(), Form::Seen { average: pins / games as f64, games }))
        };
        let unrated = series.rounds()[game].entries().filter(|entry| entry.average().is_none());
        Self(unrated.filter_map(form).collect())
    }

    /// Tells the model a bowler's average, which gives them no handicap.
    pub fn expect(&mut self, bowler: BowlerId, average: Score) {
        self.0.insert(bowler, Form::Given(average.get().into()));
    }

    pub(super) fn of(&self, entry: &Entry) -> Form {
        let on_entry = entry.average().map(|average| Form::Given(average.get().into()));
        self.0.get(&entry.id()).copied().or(on_entry).unwrap_or(Form::Unknown)
    }
}
