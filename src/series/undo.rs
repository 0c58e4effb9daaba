//! Undo and redo.

use std::mem;
use std::sync::Arc;

use jiff::civil::DateTime;

use super::{Series, turn};
use crate::series::early_finish;

/// A series, with the steps that can be undone and redone.
#[derive(Clone, Debug)]
pub struct UndoableSeries {
    present: Series,
    /// Steps are shared, so that a copy to fall back on costs little however long the night is.
    past: Vec<Arc<Step>>,
    future: Vec<Step>,
}

/// The series that undoing or redoing a change restores, and a description of the change.
#[derive(Clone, Debug)]
struct Step {
    series: Series,
    what: String,
}

impl UndoableSeries {
    pub fn new(series: Series) -> Self {
        Self { present: series, past: Vec::new(), future: Vec::new() }
    }

    pub fn series(&self) -> &Series {
        &self.present
    }

    /// Dates the series if it has no date yet, or with `None` takes its date away. This cannot be
    /// undone.
    pub fn set_date(&mut self, date: Option<DateTime>) {
        let is_affected = |series: &Series| series.date.is_none() || date.is_none();
        let past = self.past.iter_mut().filter(|step| is_affected(&step.series)).map(Arc::make_mut);
        let steps = past.chain(&mut self.future).map(|step| &mut step.series);
        for series in steps.chain([&mut self.present]).filter(|series| is_affected(series)) {
            series.date = date;
        }
    }

    /// Changes the series without adding a step to undo, as when recording the lane that a game is
    /// on.
    pub fn amend(&mut self, amend: impl FnOnce(&mut Series)) {
        amend(&mut self.present);
    }

    /// Makes a change as one step, or not at all. `change` returns what it did, in a few words.
    pub fn change<E>(
        &mut self,
        change: impl FnOnce(&mut Series) -> Result<String, E>,
    ) -> Result<String, E> {
        let mut changed = self.present.clone();
        let what = change(&mut changed)?;
        if changed != self.present {
            self.advance(Step { series: changed, what: what.clone() });
            self.future.clear();
        }
        Ok(what)
    }

    /// Whether undo would leave the game being bowled for the one before.
    pub fn is_at_start_of_game(&self) -> bool {
        match self.past.last() {
            Some(step) => step.series.last_index() < self.present.last_index(),
            None => self.present.current().last_ball().is_none(),
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.take_back_ball().or_else(|| self.take_back_game()).is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Undoes a step and says what it was. When no steps are left, as after resuming a saved
    /// series, it takes back one ball at a time.
    pub fn undo(&mut self) -> Option<String> {
        let kept = self.past.pop().map(Arc::unwrap_or_clone);
        let mut step = kept.or_else(|| self.take_back_ball()).or_else(|| self.take_back_game())?;
        mem::swap(&mut step.series, &mut self.present);
        Some(self.future.push_mut(step).what.clone())
    }

    pub fn redo(&mut self) -> Option<String> {
        let step = self.future.pop()?;
        let what = step.what.clone();
        self.advance(step);
        Some(what)
    }

    fn advance(&mut self, mut step: Step) {
        mem::swap(&mut step.series, &mut self.present);
        self.past.push(Arc::new(step));
    }

    fn take_back_ball(&self) -> Option<Step> {
        let mut what = self.present.current().describe_last_ball()?;
        let mut series = self.present.clone();
        if early_finish::was_finished_early(series.current()) {
            "Finished the game here".clone_into(&mut what);
            turn::carry_on(series.current_mut());
        } else {
            series.current_mut().take_back();
        }
        Some(Step { series, what })
    }

    fn take_back_game(&self) -> Option<Step> {
        let mut series = self.present.clone();
        let what = series.game_name(series.last_index());
        series.drop_unbegun_game().then_some(Step { series, what })
    }
}

#[cfg(test)]
mod tests {
    use bowling::Roll;

    use super::*;
    use crate::series::Refusal;
    use crate::series::tests::series;

    #[test]
    fn plain_balls_are_undone_exactly() {
        let mut undoable = UndoableSeries::new(series(&["Ana", "Ben"], &[]));
        let mut before = Vec::new();
        for pins in [10, 7, 3, 4, 4, 10] {
            before.push(undoable.series().clone());
            let bowl = |series: &mut Series| {
                series.current_mut().roll(Roll::new(pins).unwrap())?;
                Ok::<_, Refusal>(series.current().describe_last_ball().unwrap())
            };
            undoable.change(bowl).unwrap();
        }
        while undoable.undo().is_some() {
            assert_eq!(Some(undoable.series()), before.pop().as_ref());
        }
        assert_eq!(before, []);
    }
}
