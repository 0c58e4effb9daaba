use std::collections::HashMap;
use std::{fmt, str::FromStr, sync::Arc};

use super::{Name, NameError, fold};

/// Bowlers whose scores count together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Team {
    id: TeamId,
    name: Name,
}

/// The name that a team was first given, in lower case. A league's team keeps its id when it is
/// renamed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TeamId(Arc<str>);

impl Team {
    pub fn with_id(id: TeamId, name: Name) -> Self {
        Self { id, name }
    }

    pub fn id(&self) -> &TeamId {
        &self.id
    }

    pub fn name(&self) -> &Name {
        &self.name
    }
}

/// The teams met so far in a file, so that `Owls.` on one row is not a team of its own.
#[derive(Default)]
pub struct Spellings(HashMap<String, Team>);

impl Spellings {
    /// The first team whose name differs from this one's only in spaces or punctuation.
    pub fn first_of(&mut self, team: Team) -> Team {
        let is_kept = |mark: &char| !mark.is_whitespace() && !".,'’-_".contains(*mark);
        self.0.entry(team.id.0.chars().filter(is_kept).collect()).or_insert(team).clone()
    }
}

impl From<Name> for Team {
    fn from(name: Name) -> Self {
        Self { id: TeamId::from(&name), name }
    }
}

impl FromStr for Team {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        text.parse::<Name>().map(Self::from)
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl From<&Name> for TeamId {
    fn from(name: &Name) -> Self {
        Self(fold(name.as_str()).into())
    }
}

impl From<String> for TeamId {
    fn from(saved: String) -> Self {
        Self(saved.into())
    }
}

impl fmt::Display for TeamId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
