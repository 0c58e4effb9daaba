//! Undo and redo for a screen that saves each change at once, as a league's does.

use super::{Effect, FileWork};
use crate::store::Revision;
use crate::tui::notice::{Notice, Outcome};

#[derive(Default)]
pub struct Revisions {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The step that is being saved. It joins the undo history only once the save has succeeded.
    pending: Option<(Step, Purpose)>,
}

/// One change by the user, which is undone as a whole.
pub struct Step {
    pub revisions: Vec<Revision>,
    what: String,
}

enum Purpose {
    Change,
    Undo,
    Redo,
}

impl Revisions {
    pub fn make(&mut self, revisions: Vec<Revision>, what: String) -> Effect {
        self.send(Step { revisions, what }, Purpose::Change)
    }

    pub fn undo(&mut self) -> Outcome<Effect> {
        let step = self.done.last().and_then(Step::reversed);
        Ok(self
            .send(step.ok_or_else(|| Notice::refusal("There is nothing to undo."))?, Purpose::Undo))
    }

    pub fn redo(&mut self) -> Outcome<Effect> {
        let step = self.undone.last().and_then(Step::reversed);
        Ok(self
            .send(step.ok_or_else(|| Notice::refusal("There is nothing to redo."))?, Purpose::Redo))
    }

    /// Records that the pending step was saved. Returns its revisions and a notice for the user.
    pub fn saved(&mut self) -> Option<(Vec<Revision>, Notice)> {
        let (step, purpose) = self.pending.take()?;
        let revisions = step.revisions.clone();
        let news = match purpose {
            Purpose::Change => {
                self.undone.clear();
                Notice::news(&self.done.push_mut(step).what)
            }
            Purpose::Undo => {
                self.done.pop();
                Notice::news(format!("Undone: {}", self.undone.push_mut(step).what))
            }
            Purpose::Redo => {
                self.undone.pop();
                Notice::news(format!("Redone: {}", self.done.push_mut(step).what))
            }
        };
        Some((revisions, news))
    }

    /// Forgets the pending step, and says whether there was one.
    pub fn drop_pending(&mut self) -> bool {
        self.pending.take().is_some()
    }

    fn send(&mut self, step: Step, purpose: Purpose) -> Effect {
        let effect = FileWork::Revise(step.revisions.clone()).into();
        self.pending = Some((step, purpose));
        effect
    }
}

impl Step {
    fn reversed(&self) -> Option<Self> {
        let revisions = self.revisions.iter().map(Revision::reversed).collect::<Option<_>>()?;
        Some(Self { revisions, what: self.what.clone() })
    }
}
