//! The series' title, date, scoring rules and handicap formula.

use bowling::Rules;

use super::Next;
use super::form::{Filling, Form};
use crate::formats::read::Day;
use crate::series::{HandicapRules, Name, Percent, Score};
use crate::tui::fields::{Choice, Field, Typed};
use crate::tui::keys::Context;
use crate::tui::lane::Lane;
use crate::tui::notice::Outcome;

const FORMULA: &str = "Handicap: (basis - average) x percent.";

pub struct OptionsForm {
    title: Typed<Name>,
    rules: Choice<Rules>,
    basis: Typed<Score>,
    percent: Typed<Percent>,
    blind_deduction: Typed<Score>,
    date: Typed<Day>,
}

impl OptionsForm {
    pub fn open(lane: &Lane) -> Next {
        let HandicapRules { basis, percent, blind_deduction, .. } = lane.round().handicap_rules();
        let all_rules = Rules::ALL.iter().map(|&rules| (rules, rules.name())).collect();
        Filling::open(Self {
            title: Typed::new(
                "Title",
                "Such as the lane or the league.",
                lane.series().title.clone(),
            ),
            rules: Choice::new(
                "Rules",
                "Set them before the first ball.",
                all_rules,
                lane.round().rules(),
            ),
            date: Typed::new(
                "Date",
                "For another day's games, such as 2026-03-14.",
                lane.series().date.map(|date| Day(date.date())),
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

impl Form for OptionsForm {
    const CONTEXT: Context = Context::Options;
    const NAME: &str = "Options";

    fn fields(&self) -> Vec<&dyn Field> {
        let Self { title, rules, basis, percent, blind_deduction, date } = self;
        vec![title, rules, basis, percent, blind_deduction, date]
    }

    fn fields_mut(&mut self) -> Vec<&mut dyn Field> {
        let Self { title, rules, basis, percent, blind_deduction, date } = self;
        vec![title, rules, basis, percent, blind_deduction, date]
    }

    fn submit(&self, lane: &mut Lane) -> Outcome<Next> {
        let (game, title) = (lane.game(), self.title.optional()?);
        let handicap_rules = HandicapRules {
            basis: self.basis.required()?,
            percent: self.percent.required()?,
            blind_deduction: self.blind_deduction.required()?,
            ..lane.round().handicap_rules()
        };
        let day = self.date.optional()?;
        let what = lane.change(|series| {
            // The time of day stays unless the day changes.
            if let Some(Day(day)) = day
                && series.date.map(|date| date.date()) != Some(day)
            {
                series.date = Some(day.into());
            }
            series.title = title;
            series.set_handicap_rules(game, handicap_rules);
            series.round_mut(game).set_rules(self.rules.value())?;
            Ok("Changed the options".to_owned())
        })?;
        lane.announce(&what);
        Ok(Next::Score)
    }
}
