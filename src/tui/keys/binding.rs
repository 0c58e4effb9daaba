//! One row of the key table.

use super::{Action, Context, Key};

pub struct Binding {
    /// Empty for a key that works everywhere.
    contexts: &'static [Context],
    /// Empty for a command that is reached only by its name.
    pub(super) keys: &'static [(Key, Action)],
    /// How its keys are written.
    pub label: &'static str,
    /// A word or two for the footer; empty to stay out of it.
    pub hint: &'static str,
    /// What the list of commands calls it; empty to stay out of that.
    pub name: &'static str,
    /// Other words that people look for it by.
    pub synonyms: &'static str,
    /// Its place among the commands that are listed first, because a family needs them.
    pub family_rank: Option<u8>,
    /// Whether it is listed even where its keys do not work.
    pub(super) is_for_any_screen: bool,
    /// What choosing it by name does, if that is not what its first key does.
    by_name: Option<Action>,
}

pub(super) const fn bind(
    contexts: &'static [Context],
    label: &'static str,
    hint: &'static str,
    name: &'static str,
    keys: &'static [(Key, Action)],
) -> Binding {
    Binding {
        contexts,
        keys,
        label,
        hint,
        name,
        synonyms: "",
        family_rank: None,
        is_for_any_screen: false,
        by_name: None,
    }
}

/// A command with no key of its own. `label` shows other keys that lead to the same place.
pub(super) const fn command(
    contexts: &'static [Context],
    label: &'static str,
    name: &'static str,
    action: Action,
) -> Binding {
    bind(contexts, label, "", name, &[]).by_name(action)
}

impl Binding {
    pub(super) const fn found_by(self, synonyms: &'static str) -> Self {
        Self { synonyms, ..self }
    }

    pub(super) const fn for_a_family(self, rank: u8) -> Self {
        Self { family_rank: Some(rank), ..self }
    }

    pub(super) const fn on_any_screen(self) -> Self {
        Self { is_for_any_screen: true, ..self }
    }

    pub(super) const fn by_name(self, action: Action) -> Self {
        Self { by_name: Some(action), ..self }
    }

    pub fn applies_in(&self, context: Context) -> bool {
        self.contexts.is_empty() || self.contexts.contains(&context)
    }

    /// What its first key does.
    pub fn action(&self) -> Action {
        self.keys.first().map_or(Action::Unbound, |&(_, action)| action)
    }

    /// A row for a whole class of keys, such as the digits, cannot tell which was meant.
    pub fn action_by_name(&self) -> Action {
        self.by_name.unwrap_or(match self.keys.first() {
            Some((Key::AnyDigit | Key::AnyFunction | Key::AnyLetter, _)) => Action::Harmless,
            _ => self.action(),
        })
    }
}
