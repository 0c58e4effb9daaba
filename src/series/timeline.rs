//! Undo and redo.

use std::mem;

use jiff::civil::DateTime;

use super::Series;

/// A series with its past and its undone future.
#[derive(Debug)]
pub struct Timeline {
    present: Series,
    past: Vec<Step>,
    future: Vec<Step>,
}

/// The series on the other side of a change, and what the change was.
#[derive(Debug)]
struct Step {
    series: Series,
    what: Box<str>,
}

impl Timeline {
    pub fn new(series: Series) -> Self {
        Self { present: series, past: Vec::new(), future: Vec::new() }
    }

    pub fn series(&self) -> &Series {
        &self.present
    }

    /// Dates the series if it has no date yet, in a way that undo does not take back.
    pub fn begin_at(&mut self, date: DateTime) {
        let steps = self.past.iter_mut().chain(&mut self.future).map(|step| &mut step.series);
        for series in steps.chain([&mut self.present]) {
            series.date.get_or_insert(date);
        }
    }

    /// Makes a change as one step, or not at all. `change` returns what it did, in a few words.
    pub fn change<E>(
        &mut self,
        change: impl FnOnce(&mut Series) -> Result<String, E>,
    ) -> Result<String, E> {
        let mut changed = self.present.clone();
        let what = change(&mut changed)?;
        if changed != self.present {
            self.past.push(Step {
                series: mem::replace(&mut self.present, changed),
                what: what.as_str().into(),
            });
            self.future.clear();
        }
        Ok(what)
    }

    /// Whether undo would leave the game being bowled for the one before.
    pub fn is_at_start_of_game(&self) -> bool {
        match self.past.last() {
            Some(step) => step.series.last_index() < self.present.last_index(),
            None => !self.present.current().has_balls(),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.present.has_balls()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Undoes a step and says what it was. Beyond the first step it takes back balls.
    pub fn undo(&mut self) -> Option<&str> {
        let step = self.past.pop().or_else(|| self.step_before_opening())?;
        Some(Self::cross(step, &mut self.present, &mut self.future))
    }

    pub fn redo(&mut self) -> Option<&str> {
        let step = self.future.pop()?;
        Some(Self::cross(step, &mut self.present, &mut self.past))
    }

    fn cross<'a>(mut step: Step, present: &mut Series, behind: &'a mut Vec<Step>) -> &'a str {
        mem::swap(&mut step.series, present);
        &behind.push_mut(step).what
    }

    fn step_before_opening(&self) -> Option<Step> {
        let mut series = self.present.clone();
        let what = match self.present.current().last_ball() {
            Some((entry, ball)) => {
                series.current_mut().take_back();
                entry.describe(ball)
            }
            None => series
                .drop_unbowled_game()
                .then(|| format!("Game {}", self.present.rounds().len()))?,
        };
        Some(Step { series, what: what.into() })
    }
}
