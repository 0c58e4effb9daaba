//! A row of the Schedule, Teams or Rules tab.

use super::LeagueForm;
use crate::card::Role;

pub struct Row {
    pub text: String,
    pub role: Role,
    /// The form that Enter opens, or `None` for the row that leads to the other leagues.
    pub form: Option<LeagueForm>,
}

impl Row {
    pub fn new(text: impl ToString, role: Role, form: LeagueForm) -> Self {
        Self { text: text.to_string(), role, form: Some(form) }
    }

    /// A row that adds something.
    pub fn adding(text: &str, form: LeagueForm) -> Self {
        Self::new(text, Role::Muted, form)
    }
}
