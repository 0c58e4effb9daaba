//! The form for the series' title, date, scoring rules, handicap formula and kind of match.

use bowling::Rules;

use super::Next;
use super::form::{Filling, Form};
use crate::formats::read::Day;
use crate::league::GameCount;
use crate::series::{Contest, HandicapRules, Name, Percent, Refusal, Score, lineup, sides};
use crate::tui::fields::{Choice, Field, Typed};
use crate::tui::keys::Context;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};

const FORMULA: &str = "Handicap: (basis - average) x percent.";

pub struct OptionsForm {
    title: Typed<Name>,
    rules: Choice<Rules>,
    basis: Typed<Score>,
    percent: Typed<Percent>,
    blind_deduction: Typed<Score>,
    date: Typed<Day>,
    best_of: Typed<GameCount>,
    total_of: Typed<GameCount>,
}

impl OptionsForm {
    pub fn open(card: &LiveCard) -> Next {
        let HandicapRules { basis, percent, blind_deduction, .. } = card.round().handicap_rules();
        let all_rules = Rules::ALL.iter().map(|&rules| (rules, rules.name())).collect();
        let contest = card.series().contest;
        let (games, is_by_pins) = (
            contest.map(|contest| GameCount::nearest(contest.games())),
            matches!(contest, Some(Contest::TotalOf(_))),
        );
        Filling::open(Self {
            best_of: Typed::new(
                "Best of",
                "For a match that goes to whoever wins most of this many games.",
                games.filter(|_| !is_by_pins),
            ),
            total_of: Typed::new(
                "Total of",
                "For a match that goes by total pins over this many games.",
                games.filter(|_| is_by_pins),
            ),
            title: Typed::new(
                "Title",
                "Such as the lane or the league.",
                card.series().title.clone(),
            ),
            rules: Choice::new(
                "Rules",
                "Set them before the first ball.",
                all_rules,
                card.round().rules(),
            ),
            date: Typed::new(
                "Date",
                "For another day's games, such as 2026-03-14.",
                card.series().date.map(|date| Day(date.date())),
            ),
            basis: Typed::new("Basis", FORMULA, Some(basis)),
            percent: Typed::new("Percent", FORMULA, Some(percent)),
            blind_deduction: Typed::new(
                "Blind less",
                "A blind is the average less this.",
                Some(blind_deduction),
            ),
        })
    }
}

impl OptionsForm {
    fn contest(&self, card: &LiveCard) -> Outcome<Option<Contest>> {
        let contest = match (self.best_of.optional()?, self.total_of.optional()?) {
            (None, None) => return Ok(None),
            (Some(games), None) => match card.series().contest {
                Some(kept @ Contest::BestOf { .. }) if kept.games() == games.get() => kept,
                _ => Contest::best_of(games.into()),
            },
            (None, Some(games)) => Contest::TotalOf(games.into()),
            _ => return Err(Notice::refusal("Fill in Best of or Total of, but not both.")),
        };
        if sides::of(card.round()).len() != 2 {
            return Err(Refusal::NotTwoSides.into());
        }
        Ok(Some(contest))
    }
}

impl Form for OptionsForm {
    const CONTEXT: Context = Context::Options;
    const NAME: &str = "Options";

    fn fields(&self) -> Vec<&dyn Field> {
        let Self { title, rules, basis, percent, blind_deduction, date, best_of, total_of } = self;
        vec![title, rules, basis, percent, blind_deduction, date, best_of, total_of]
    }

    fn fields_mut(&mut self) -> Vec<&mut dyn Field> {
        let Self { title, rules, basis, percent, blind_deduction, date, best_of, total_of } = self;
        vec![title, rules, basis, percent, blind_deduction, date, best_of, total_of]
    }

    fn submit(&self, card: &mut LiveCard) -> Outcome<Next> {
        let (game, title) = (card.game(), self.title.optional()?);
        let handicap_rules = HandicapRules {
            basis: self.basis.required()?,
            percent: self.percent.required()?,
            blind_deduction: self.blind_deduction.required()?,
            ..card.round().handicap_rules()
        };
        let (day, contest) = (self.date.optional()?, self.contest(card)?);
        let what = card.change(|series| {
            // The time of day stays unless the day changes.
            if let Some(Day(day)) = day
                && series.date.map(|date| date.date()) != Some(day)
            {
                series.date = Some(day.into());
            }
            (series.title, series.contest) = (title, contest);
            lineup::set_handicap_rules(series, game, handicap_rules);
            series.round_mut(game).set_rules(self.rules.value())?;
            Ok("Changed the options".to_owned())
        })?;
        card.announce(&what);
        Ok(Next::CurrentBall)
    }
}
