//! Spellings that are one person. Saved series keep their own, so that a merge can be undone.

use super::{Entry, Name, Series, fold, label};

/// Each spelling with the name that it stands for, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aliases(pub Vec<(Name, Name)>);

impl Aliases {
    pub fn resolve<'a>(&'a self, name: &'a Name) -> &'a Name {
        self.0
            .iter()
            .fold(name, |name, (spelling, meant)| if spelling.matches(name) { meant } else { name })
    }

    /// The form in which two entries are known to be one person's.
    pub fn person(&self, entry: &Entry) -> String {
        fold(label(entry.name().map(|name| self.resolve(name))))
    }

    pub fn apply(&self, series: &mut Series) {
        let is_alias = |name: &Name| self.resolve(name) != name;
        for game in 0..series.rounds.len() {
            let entries = series.rounds[game].entries();
            if entries.flat_map(|entry| entry.name.iter().chain(&entry.begun_by)).any(is_alias) {
                series.round_mut(game).for_each_entry(|entry| {
                    for name in entry.name.iter_mut().chain(&mut entry.begun_by) {
                        *name = self.resolve(name).clone();
                    }
                });
            }
        }
    }
}
