//! Statistics over many games: averages, rates, records, rankings and advice.
//!
//! Start at [`gather`] in this file, which turns a history of series into each bowler's
//! [`Figures`]. Then read `figures.rs`, which does the counting.

mod advice;
mod figures;
mod filter;
mod highlight;
mod house;
mod leaderboard;
mod merge;
mod records;
mod repeats;
mod squad;
mod tags;
mod trend;
mod usual;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;

use bowling::Rules;
use jiff::civil::DateTime;

use crate::series::{BowlerId, Entry, Person, PersonId, Series};
pub use advice::{Advice, Weakness};
pub use figures::{Figures, Leave, Period, Rate};
pub use filter::Filter;
pub use highlight::Highlight;
pub use house::{HighGame, HouseRecords};
pub use leaderboard::{Identity, Leaderboard, RankedGame, Ranking, Selection, Standing};
pub use merge::{MergeError, MergePreview, find_person};
pub use records::{RECENT_GAMES, Records};
pub use repeats::Repeats;
pub use squad::{Meeting, ranked};
pub use tags::{Comparison, Tagged};
pub use trend::Trend;
pub use usual::{COUNTED_LEAVES, CountedLeave};

/// One person's games under one set of rules, oldest first.
#[derive(Default)]
struct Gathered<'a> {
    games: Vec<Played<'a>>,
    /// The shared games in which this person threw a ball.
    shared: Vec<(Played<'a>, &'a Person)>,
}

/// A game, with when it was bowled.
#[derive(Clone, Copy)]
struct Played<'a> {
    /// The index of the game's series in the history.
    series: usize,
    date: Option<DateTime>,
    entry: &'a Entry,
    is_match: bool,
}

/// Each person's figures under each set of rules, in the order of their names. `history` is oldest
/// first.
pub fn gather<'a>(history: impl IntoIterator<Item = &'a Series>) -> Vec<Figures> {
    gather_with(history, &Filter::default())
}

/// Like [`gather`], but counts only the games that pass the filter.
pub fn gather_with<'a>(
    history: impl IntoIterator<Item = &'a Series>,
    filter: &Filter,
) -> Vec<Figures> {
    let history = without_repeats(history, filter);
    let mut all: HashMap<(Option<PersonId>, Rules), Gathered<'_>> = HashMap::new();
    for (index, series) in history.iter().enumerate() {
        for round in series.rounds().iter().filter(|round| round.roll_off().is_none()) {
            let (date, is_match) = (series.date, series.is_competition());
            for entry in round.entries().filter(|entry| filter.has_tags_of(entry)) {
                let played = Played { series: index, date, entry, is_match };
                if entry.counts_for_bowler() && filter.takes_bowler(entry, series) {
                    let bowler = all.entry((entry.person_id(), round.rules())).or_default();
                    bowler.games.push(played);
                }
                let throwers: HashMap<PersonId, &Person> =
                    entry.throwers().map(|(_, person)| (person.id(), person)).collect();
                for (id, person) in
                    throwers.into_iter().filter(|(_, thrower)| filter.takes_person(thrower))
                {
                    all.entry((Some(id), round.rules())).or_default().shared.push((played, person));
                }
            }
        }
    }
    let figures = |((_, rules), gathered): ((_, Rules), Gathered<'_>)| {
        gathered.figures(rules, &history, filter.last)
    };
    let mut all: Vec<Figures> = all.into_iter().filter_map(figures).collect();
    all.sort_by_cached_key(|figures| {
        (figures.person.as_ref().map(Person::sort_key), figures.rules)
    });
    all
}

/// The series that pass a filter, with a night that is on record twice counted once.
pub fn without_repeats<'a>(
    history: impl IntoIterator<Item = &'a Series>,
    filter: &Filter,
) -> Vec<Cow<'a, Series>> {
    // When a night is on record twice, the record with balls and tags is kept. A bowler's diary
    // usually says more than a league's sheet of scores.
    let detail = |series: &Series| {
        let has = |test: fn(&Entry) -> bool| series.entries().any(test);
        Reverse((has(|entry| !entry.balls().is_empty()), has(|entry| !entry.tags().is_empty())))
    };
    Repeats::remove_repeats_from_all(
        history.into_iter().filter(|series| filter.takes_series(series)),
        detail,
    )
}

impl Gathered<'_> {
    /// Works out the person's figures. With `last`, only that many of their latest games count,
    /// along with the shared games bowled since the first of those.
    fn figures(
        &self,
        rules: Rules,
        history: &[Cow<'_, Series>],
        last: Option<usize>,
    ) -> Option<Figures> {
        let mut figures = if let Some(Played { series, entry, .. }) = self.games.first() {
            Figures::new(entry.person().cloned(), history[*series].full_label(entry), rules)
        } else {
            let &(_, person) = self.shared.first()?;
            Figures::new(Some(person.clone()), person.name().to_string(), rules)
        };
        let too_old = last.map_or(0, |last| self.games.len().saturating_sub(last));
        let games = &self.games[too_old..];
        for game in games {
            figures.add(game);
        }
        let since = games.first().filter(|_| too_old > 0).map_or(0, |game| game.series);
        for (game, person) in self.shared.iter().filter(|(game, _)| game.series >= since) {
            figures.add_share_of(game.entry, person);
        }
        figures.tags = Tagged::all(games);
        Some(figures)
    }
}

/// The rates of one bowler's balls in a series, counting a game that is not finished too.
pub fn so_far(series: &Series, bowler: BowlerId) -> Figures {
    let mut figures = Figures::default();
    let games = series.entries().filter(|entry| entry.id() == bowler);
    for entry in games {
        for frame in entry.frames().filter(|frame| !entry.is_blind_in(frame.number())) {
            figures.add_frame(frame, |_| true);
        }
    }
    figures
}

#[cfg(test)]
mod tests {
    use bowling::{Game, PinSet, notation};

    use super::*;
    use crate::series::{Blind, BowlerId, Entry, HandicapRules, Play, Round};

    fn outing(name: &str, rules: Rules, plays: &[Play]) -> Series {
        let entry =
            |play: &Play| Entry::new(BowlerId(1), name.parse().ok().map(Person::named), *play);
        Series::of_rounds(
            plays.iter().map(|play| Round::new(rules, HandicapRules::default(), [entry(play)])),
        )
        .unwrap()
    }

    fn bowled(text: &str) -> Play {
        Play::Bowled(text.parse().unwrap())
    }

    fn score_only(score: u16) -> Play {
        Play::ScoreOnly(score.try_into().unwrap())
    }

    #[test]
    fn every_rack_of_the_tenth_is_a_chance() {
        let all = gather([&outing(
            "Ana",
            Rules::Standard,
            &[bowled("9/ 9- S8/ S7- -- -- -- -- -- X7/")],
        )]);
        let ana = &all[0];
        assert_eq!(ana.strikes, Rate { made: 1, chances: 11 });
        assert_eq!(ana.spares, Rate { made: 3, chances: 10 });
        assert_eq!(ana.splits, Rate { made: 1, chances: 2 });
        assert_eq!(ana.single_pins, Rate { made: 1, chances: 2 });
        assert_eq!(ana.open_frames, Rate { made: 7, chances: 10 });
        assert_eq!(ana.first_ball_average(), Some(50.0 / 11.0));
    }

    #[test]
    fn only_a_bowlers_own_finished_games_count_and_rules_are_kept_apart() {
        let blind = Play::Blind(Blind::Stated(200.try_into().unwrap()));
        let no_tap = Play::Bowled(notation::parse(&"9 ".repeat(12), Rules::NoTap).unwrap());
        let history = [
            outing("Ana", Rules::Standard, &[score_only(100), blind, bowled("X X")]),
            outing("ANA", Rules::Standard, &[score_only(151)]),
            outing("ana", Rules::NoTap, &[no_tap]),
        ];
        let all = gather(&history);
        assert_eq!(all.iter().map(Figures::average).collect::<Vec<_>>(), [125, 300]);
        assert_eq!(all[0].strikes.share(), None);
    }

    #[test]
    fn a_high_series_is_three_games_running_in_one_outing() {
        let history = [[200, 200].as_slice(), &[250, 100, 150, 160]].map(|scores| {
            outing(
                "Ana",
                Rules::Standard,
                &scores.iter().copied().map(score_only).collect::<Vec<_>>(),
            )
        });
        assert_eq!(gather(&history[..1])[0].high_series, None);
        assert_eq!(gather(&history)[0].high_series, Some(500));
    }

    #[test]
    fn leaves_are_ranked_by_how_often_they_stood() {
        let mut game = Game::new();
        for pin in [7, 10, 10, 10, 7, 10, 10, 10, 10, 5] {
            let leave = PinSet::of([pin]).unwrap();
            game.roll(game.next_ball().unwrap().rack().leaving(leave).unwrap()).unwrap();
            game = notation::parse_ball(&game, if pin == 7 { "/" } else { "-" }).unwrap();
        }
        let all = gather([&outing("Ana", Rules::Standard, &[Play::Bowled(game)])]);
        let ranked: Vec<_> = all[0]
            .commonest_leaves()
            .iter()
            .map(|leave| (leave.pins.to_string(), leave.times, leave.spares.made))
            .collect();
        assert_eq!(ranked, [("10".into(), 7, 0), ("7".into(), 2, 2), ("5".into(), 1, 0)]);
    }
}
