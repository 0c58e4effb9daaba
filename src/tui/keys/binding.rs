//! One row of the key table.

use super::{Action, Context, Key};

pub struct Binding {
    /// Where the keys work. An empty list means everywhere.
    contexts: &'static [Context],
    /// Each key and its action. The list is empty for a command that is only chosen by name.
    pub(super) keys: &'static [(Key, Action)],
    /// How the keys are written on screen.
    pub label: &'static str,
    /// A word or two for the footer. If this is empty, the footer leaves the binding out.
    pub hint: &'static str,
    /// The name in the list of commands. If this is empty, the list leaves the binding out.
    pub name: &'static str,
    /// Other words that find this command in a search.
    pub synonyms: &'static str,
    /// The command's rank among those that a family needs most, which are listed first.
    pub family_rank: Option<u8>,
    /// Whether the command is listed even on screens where its keys do not work.
    pub(super) is_for_any_screen: bool,
    /// The action when the command is chosen by name, if it differs from the first key's action.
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

    /// The action of the binding's first key.
    pub fn action(&self) -> Action {
        self.keys.first().map_or(Action::Unbound, |&(_, action)| action)
    }

    /// The action when the command is chosen by name. A binding for a class of keys, such as the
    /// digits, does nothing, because there is no way to know which key was meant.
    pub fn action_by_name(&self) -> Action {
        self.by_name.unwrap_or(match self.keys.first() {
            Some((Key::AnyDigit | Key::AnyFunction | Key::AnyLetter, _)) => Action::Harmless,
            _ => self.action(),
        })
    }
}
