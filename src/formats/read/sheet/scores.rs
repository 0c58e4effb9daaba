//! Scores without balls: one to a row, or several.

use bowling::Game;

use super::cells::Cells;
use crate::formats::read::Row;
use crate::formats::read::date_text::Readings;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::Remark;
use crate::formats::read::record::figure;
use crate::formats::read::written_score::WrittenScore;
use crate::series::{Blind, HandicapRules, Name, Person, Play};

const NO_AVERAGE: &str =
    "A blind is scored from the average, and this row has none. Write its score, as in b160.";

impl Cells<'_> {
    /// The game whose score is in this column, if one was bowled or stood in for.
    pub fn score_row(&self, column: Meaning) -> Result<Option<Row>, String> {
        let number = if let Meaning::Game(number) = column { Some(number) } else { None };
        let is_blind = [Some(Meaning::Blind), Some(Meaning::Kind), number.map(Meaning::BlindIn)]
            .into_iter()
            .flatten()
            .any(|column| {
                self.says(column, "blind") || (column != Meaning::Kind && self.says(column, "yes"))
            });
        let from_average = || -> Result<Option<Blind>, String> {
            if self.options.is_for_league {
                return Ok(Some(Blind::PENDING));
            }
            Ok(self
                .average()?
                .map(|average| Blind::FromAverage(HandicapRules::default().blind(average))))
        };
        let is_absent = is_blind || self.says(Meaning::Present, "no");
        let play = match WrittenScore::read(self.value(column))? {
            WrittenScore::Bowled(score) if is_absent => Some(Play::Blind(Blind::Stated(score))),
            WrittenScore::Bowled(score) => Some(Play::ScoreOnly(score)),
            WrittenScore::Blind(Some(score)) => Some(Play::Blind(Blind::Stated(score))),
            WrittenScore::Blind(None) => Some(Play::Blind(from_average()?.ok_or(NO_AVERAGE)?)),
            WrittenScore::Nothing | WrittenScore::Zero if is_blind && from_average()?.is_some() => {
                from_average()?.map(Play::Blind)
            }
            WrittenScore::Nothing if self.options.is_for_league && self.says(column, "blind") => {
                from_average()?.map(Play::Blind)
            }
            WrittenScore::Nothing => None,
            WrittenScore::Zero => {
                self.remark(Remark::Zero);
                None
            }
        };
        if play.is_none() && self.options.reports_empty_cells {
            return Ok(self.empty_cell(number));
        }
        let Some(play) = play else { return Ok(None) };
        let mut row = self.row(play)?;
        row.game = number.or(row.game);
        if let Meaning::ScoreOfNamed(place) = column {
            row.entry = row
                .entry
                .with_person(Name::shortened(self.header.heading(place)).map(Person::named));
        }
        Ok(Some(row))
    }

    /// Only where it is plain whose game it would have been, and which.
    fn empty_cell(&self, number: Option<usize>) -> Option<Row> {
        let row = self.row(Play::default()).ok()?;
        let has_bowler = row.entry.name().is_some() || !self.header.has_names();
        let has_sound_date = self.date().is_none_or(|date| Readings::of(&date).is_date());
        let game = number.or(row.game);
        (has_bowler && has_sound_date && game.is_some()).then_some(Row {
            game,
            is_empty_cell: true,
            ..row
        })
    }

    /// Whether it is labelled as totals, which is then remarked on.
    pub fn remark_if_totals(&self) -> bool {
        let is_totals = self.is_labelled_as_totals();
        if is_totals {
            self.remark(Remark::RowOfTotals);
        }
        is_totals
    }
}

/// The sum of each column of scores since the last row of totals, by which to know the next.
#[derive(Default)]
pub(super) struct Sums {
    columns: Vec<f64>,
    rows: usize,
    has_met_totals: bool,
}

impl Sums {
    /// Whether a row with no label is totals all the same. If not, it is added to the sums.
    pub fn take_as_totals(&mut self, cells: &Cells<'_>, columns: &[Meaning]) -> bool {
        let figures: Vec<f64> =
            columns.iter().map(|&column| figure(cells.value(column)).unwrap_or(0.0)).collect();
        let has_labels = [Meaning::Bowler, Meaning::Date]
            .into_iter()
            .any(|column| cells.header.place(column).is_some());
        let is_unlabelled = has_labels
            && cells.text(Meaning::Bowler).is_empty()
            && (cells.header.place(Meaning::Bowler).is_some() || cells.date().is_none());
        let is_no_score = |figure: &f64| figure.fract() != 0.0;
        // Under a date that stands for several rows, one score may be the sum of two others by chance.
        let may_be_chance = columns.len() == 1 && cells.header.place(Meaning::Bowler).is_none();
        let is_sum = self.rows > 1 && figures == self.columns && !may_be_chance;
        let are_all_too_high = (self.rows > 1 || self.has_met_totals)
            && figures.iter().all(|&figure| figure > Game::PERFECT.into())
            && cells.date().is_none();
        if is_unlabelled && (is_sum || are_all_too_high || figures.iter().any(is_no_score)) {
            cells.remark(Remark::RowOfTotals);
            *self = Self { has_met_totals: true, ..Self::default() };
            return true;
        }
        self.columns.resize(figures.len(), 0.0);
        for (sum, figure) in self.columns.iter_mut().zip(figures) {
            *sum += figure;
        }
        self.rows += 1;
        false
    }
}
