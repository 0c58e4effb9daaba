//! Merging two names that turn out to be the same bowler, and renaming a bowler.

use super::{Name, Person, Series};

/// The merges in force, oldest first. A change of name is a merge into the new name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Merges(pub Vec<Merge>);

/// The name of `from` is another spelling of `into`, who has the games of both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merge {
    pub from: Person,
    pub into: Person,
}

impl Merges {
    /// The person that this one counts as after all of the merges.
    pub fn resolve(&self, person: &Person) -> Person {
        let now = self.0.iter().fold(person.as_recorded(), |person, Merge { from, into }| {
            if from.id() == person.id() { into } else { person }
        });
        person.counted_as(now)
    }

    /// The person who is known by this name, or by another spelling of it.
    pub fn person_named(&self, name: Name) -> Person {
        self.resolve(&Person::named(name))
    }

    /// Whether this merge would change nothing.
    pub fn has(&self, merge: &Merge) -> bool {
        let (from, into) = (self.resolve(&merge.from), self.resolve(&merge.into));
        let is_respelling = merge.from.id() == merge.into.id();
        from.id() == into.id() && (!is_respelling || self.0.contains(merge))
    }

    /// Adds a merge. Both people are resolved first, since either may already have been merged with
    /// a third.
    pub fn add(&mut self, merge: &Merge) {
        let now = |person| {
            let now = self.resolve(person);
            if now.id() == person.id() {
                person.clone()
            } else {
                Person::with_id(now.id(), now.name().clone())
            }
        };
        self.0.push(Merge { from: now(&merge.from), into: now(&merge.into) });
    }

    pub fn apply(&self, series: &mut Series) {
        if !self.0.is_empty() {
            series.identify_people(|person, _| self.resolve(person));
        }
    }
}
