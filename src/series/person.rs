//! Who a bowler is. A name becomes a person here, and from then on people are compared by id.
//!
//! Most people are known by their name alone, and their id is made from it. So a known name is
//! that person and a new name is a new one, with no question to ask, no list to keep up, and the
//! same answer on every computer. The two kinds of people who share a name get ids of their own:
//! a desk's guests, and a league's namesakes.

use std::sync::Arc;

use super::{Id, Name, PersonId, Team, fold};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    id: PersonId,
    name: Name,
    /// The person who was written down, if they have since been merged into this one. Files keep
    /// the person who was written down, which is why a merge changes no game and can be undone.
    recorded: Option<Arc<Self>>,
}

impl Person {
    /// The person who is known by this name.
    pub fn named(name: Name) -> Self {
        Self::with_id(id_for(&name), name)
    }

    /// Makes a walk-in guest at a desk, who is a different person from anyone else of that name.
    pub fn guest(name: Name) -> Self {
        Self::with_id(PersonId(Id::random()), name)
    }

    /// Someone whose id was saved in a file.
    pub fn with_id(id: PersonId, name: Name) -> Self {
        Self { id, name, recorded: None }
    }

    /// The other person of this name who bowls for this team of this league.
    pub fn namesake_on(&self, league: &Name, team: &Team) -> Self {
        let id = Id::of(format!("{}\n{league}\n{}", self.id.0, team.id()));
        Self::with_id(PersonId(id), self.name.clone())
    }

    pub fn id(&self) -> PersonId {
        self.id
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The id that a score sheet gives this person, since it has only their name.
    pub fn id_by_name(&self) -> PersonId {
        id_for(&self.name)
    }

    /// Whether typing their name gives this person. It does not for a guest or a namesake.
    pub fn is_known_by_name(&self) -> bool {
        self.id == self.id_by_name()
    }

    /// Whether a name that has just been typed or read is theirs, or the one written down for them.
    pub fn answers_to(&self, name: &Name) -> bool {
        self.name.matches(name) || self.as_recorded().name.matches(name)
    }

    /// A key that sorts people alphabetically.
    pub fn sort_key(&self) -> impl Ord + use<> {
        (fold(self.name.as_str()), !self.is_known_by_name(), self.id)
    }

    pub fn as_recorded(&self) -> &Self {
        self.recorded.as_deref().unwrap_or(self)
    }

    /// Returns `other`, with a record that this person was the one written down.
    pub fn counted_as(&self, other: &Self) -> Self {
        let (recorded, other) = (self.as_recorded(), Self::with_id(other.id, other.name.clone()));
        Self { recorded: (*recorded != other).then(|| Arc::new(recorded.clone())), ..other }
    }
}

fn id_for(name: &Name) -> PersonId {
    PersonId(Id::of(fold(name.as_str())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_the_id_that_saved_files_have_for_it() {
        let id = |name: &str| Person::named(name.parse().unwrap()).id().0.to_string();
        assert_eq!([id("Ana"), id("ANA")], ["5cd5b8dd55a7f6ae"; 2]);
        assert_eq!(id("Zoë"), id("zoe\u{308}"));
        assert_ne!(id("Ana"), id("Anna"));
    }
}
