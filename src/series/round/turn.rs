//! Whose turn it is. With two teams or more, each has a turn of its own. Teams that share a game
//! take turns frame by frame, as single bowlers do.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::series::{BowlerId, Direction, Entry, Presence, Refusal, Round};

impl Round {
    /// The bowler whom the next key scores for.
    pub fn up(&self) -> Option<&Entry> {
        let is_due = |up: &&Entry| self.holds_turn(up.id) || up.presence != Presence::Away;
        let on_chosen_team = self.last_chosen.and_then(|id| self.up_beside(self.entry(id)?));
        // A team that waits only for someone who is away does not hold up the other.
        let due = on_chosen_team.filter(is_due).or_else(|| self.up_for_each_team().find(is_due));
        due.or(on_chosen_team).or_else(|| self.up_for_each_team().next())
    }

    /// Whether this bowler is up for their team whatever the order says.
    pub fn holds_turn(&self, id: BowlerId) -> bool {
        self.turn_holders.contains(&id)
    }

    pub fn set_holds_turn(&mut self, id: BowlerId, holds_turn: bool) {
        if holds_turn {
            self.turn_holders.insert(id);
        } else {
            self.turn_holders.remove(&id);
        }
    }

    pub(in crate::series) fn hold_turn_if_mid_frame(&mut self, id: BowlerId) {
        self.set_holds_turn(id, self.entry(id).is_some_and(Entry::is_mid_frame));
    }

    /// The bowler who is up for each team that has a ball left to bowl.
    pub fn up_for_each_team(&self) -> impl Iterator<Item = &Entry> {
        let by_team = self.takes_turns_by_team();
        let mut index_of_team = BTreeMap::new();
        let mut teams: Vec<Vec<&Entry>> = Vec::new();
        for entry in self.entries() {
            let team = if by_team { entry.team_id() } else { None };
            let index = *index_of_team.entry(team).or_insert_with(|| {
                teams.push(Vec::new());
                teams.len() - 1
            });
            teams[index].push(entry);
        }
        teams.into_iter().filter_map(|team| self.first_due(team))
    }

    /// Marks the bowler who is up as away. The next in the order is picked even if they were away
    /// too, which is how someone who has come back gets their turn.
    pub fn pass_over(&mut self) -> Result<(), Refusal> {
        let others = self.others_in_order()?;
        let returning =
            others.first().filter(|next| next.presence == Presence::Away).map(|next| next.id);
        let id = self.up().ok_or(Refusal::NobodyElse)?.id;
        self.entry_mut(id)?.presence = Presence::Away;
        self.set_holds_turn(id, false);
        if let Some(returning) = returning {
            self.pick(returning);
        }
        Ok(())
    }

    /// Gives the next ball to this bowler, and marks nobody as away. A bowler who had left is back.
    /// A bowler who is away stays away until they bowl, since the scorer may only be stepping past
    /// them to someone else.
    pub fn choose(&mut self, id: BowlerId) -> Result<(), Refusal> {
        self.carry_on();
        let entry = self.entry_mut(id)?;
        if entry.is_complete() {
            return Err(Refusal::Finished(entry.label().to_owned()));
        }
        if entry.presence == Presence::Left {
            entry.presence = Presence::Here;
        }
        self.change_team_of(id, |entry| (entry.presence, entry.id == id));
        Ok(())
    }

    /// The nearest bowler in this direction who has a game to finish. They may be on any team, and
    /// may have left.
    pub fn next_to_choose(
        &self,
        from: BowlerId,
        direction: Direction,
    ) -> Result<BowlerId, Refusal> {
        let next =
            self.around(from, direction).find(|entry| entry.id != from && !entry.is_complete());
        next.map(|entry| entry.id).ok_or(Refusal::NobodyElse)
    }

    /// Lets the game end without this bowler.
    pub fn mark_as_left(&mut self, id: BowlerId) -> Result<(), Refusal> {
        if self.entry(id).ok_or(Refusal::NoSuchBowler)?.next_ball().is_none() {
            return Err(Refusal::Finished(self.label(id).to_owned()));
        }
        if self.entries().all(|entry| entry.id == id || entry.presence == Presence::Left) {
            return Err(Refusal::LastToLeave);
        }
        self.entry_mut(id)?.presence = Presence::Left;
        self.set_holds_turn(id, false);
        Ok(())
    }

    /// Whether the bowler is two frames or more behind a teammate.
    pub fn is_catching_up(&self, bowler: &Entry) -> bool {
        let frame = Entry::due_in_frame;
        self.waiting_beside(bowler)
            .any(|other| frame(other) >= frame(bowler).map(|frame| frame + 2))
    }

    /// Whether the game is being held up only by bowlers who are away.
    pub fn waits_only_for_absentees(&self) -> bool {
        let mut waited_for = self.entries().filter(|entry| entry.next_ball().is_some());
        !self.is_over() && waited_for.all(|entry| entry.presence == Presence::Away)
    }

    /// Picks the bowler before the one who is up.
    pub fn go_back(&mut self) -> Result<(), Refusal> {
        let before = self.others_in_order()?.last().ok_or(Refusal::NobodyElse)?.id;
        self.pick(before);
        Ok(())
    }

    pub fn switch_team(&mut self) -> Result<(), Refusal> {
        let up = self.up().ok_or(Refusal::NoOtherTeam)?.id;
        if self.rotation().is_some() {
            return self.choose(self.next_to_choose(up, Direction::Down)?);
        }
        let waiting: Vec<_> = self.up_for_each_team().map(|entry| entry.id).collect();
        let later = waiting.iter().skip_while(|&&id| id != up);
        let &next = later.chain(&waiting).find(|&&id| id != up).ok_or(Refusal::NoOtherTeam)?;
        self.last_chosen = Some(next);
        if self.up().is_some_and(|up| up.id == next) { Ok(()) } else { self.choose(next) }
    }

    /// Makes it this bowler's turn until their frame ends.
    pub(in crate::series) fn pick(&mut self, id: BowlerId) {
        self.change_team_of(id, |entry| {
            if entry.id == id { (Presence::Here, true) } else { (entry.presence, false) }
        });
    }

    /// Makes it this bowler's turn, picking them only if the order alone would not.
    pub(in crate::series) fn return_turn_to(&mut self, id: BowlerId) {
        self.pick(id);
        self.note_ball_by(id);
        if self.up().is_none_or(|up| up.id != id) {
            self.pick(id);
        }
    }

    pub(in crate::series) fn note_ball_by(&mut self, id: BowlerId) {
        let mid_frame = self.entry(id).is_some_and(Entry::is_mid_frame);
        // If only bowlers who are away have balls left and one of them bowls, all of them take
        // turns again.
        let all_return = self.entry(id).is_some_and(|bowler| {
            bowler.presence == Presence::Away
                && self.waiting_beside(bowler).all(|entry| entry.presence == Presence::Away)
        });
        self.change_team_of(id, |entry| {
            let returns = entry.presence == Presence::Away && (all_return || entry.id == id);
            (if returns { Presence::Here } else { entry.presence }, mid_frame && entry.id == id)
        });
    }

    /// Makes the keys score for this bowler's team. For each bowler on it, `change` gives their
    /// presence and whether they hold the turn.
    fn change_team_of(&mut self, id: BowlerId, change: impl Fn(&Entry) -> (Presence, bool)) {
        let Some(bowler) = self.position(id).map(|position| Arc::clone(&self.entries[position]))
        else {
            return;
        };
        let by_team = self.takes_turns_by_team();
        self.last_chosen = by_team.then_some(id);
        for entry in
            self.entries.iter_mut().filter(|entry| !by_team || entry.is_teammate_of(&bowler))
        {
            let (presence, holds_turn) = change(entry);
            if holds_turn {
                self.turn_holders.insert(entry.id);
            } else {
                self.turn_holders.remove(&entry.id);
            }
            // Leaving an entry untouched keeps it shared with every step of the undo history.
            if presence != entry.presence {
                Arc::make_mut(entry).presence = presence;
            }
        }
    }

    fn takes_turns_by_team(&self) -> bool {
        let mut on_teams =
            self.entries().filter(|entry| entry.team.is_some() && !entry.is_shared());
        on_teams.next().is_some_and(|first| on_teams.any(|other| !other.is_teammate_of(first)))
    }

    /// The bowler's team, or everyone if there are not two teams.
    pub(in crate::series) fn taking_turns_with(
        &self,
        id: BowlerId,
    ) -> impl Iterator<Item = &Entry> {
        let (by_team, team) = (self.takes_turns_by_team(), self.entry(id).and_then(Entry::team_id));
        self.entries().filter(move |entry| !by_team || entry.team_id() == team)
    }

    /// The bowlers on this bowler's team who have a ball left to bowl.
    fn waiting_beside(&self, bowler: &Entry) -> impl Iterator<Item = &Entry> {
        self.taking_turns_with(bowler.id).filter(|entry| entry.next_ball().is_some())
    }

    pub(in crate::series) fn up_beside(&self, bowler: &Entry) -> Option<&Entry> {
        self.first_due(self.waiting_beside(bowler))
    }

    /// The others waiting on the team, starting after the bowler who is up.
    fn others_in_order(&self) -> Result<Vec<&Entry>, Refusal> {
        let up = self.up().ok_or(Refusal::NobodyElse)?;
        let mut waiting: Vec<_> = self.waiting_beside(up).collect();
        let index = waiting.iter().position(|entry| entry.id == up.id).unwrap_or(0);
        waiting.rotate_left(index + 1);
        waiting.pop();
        if waiting.is_empty() { Err(Refusal::NobodyElse) } else { Ok(waiting) }
    }

    /// Whether this shared row is expected to get a total rather than balls. A coach who names only
    /// their own team usually types the other's game as a total. So a team without names has no
    /// turn until it is given one, or the named team has finished.
    pub fn awaits_total(&self, entry: &Entry) -> bool {
        let has_names = |entry: &Entry| entry.people().next().is_some();
        entry.is_shared()
            && !entry.has_bowled()
            && !has_names(entry)
            && self.entries().any(has_names)
    }

    /// The bowler who is up among these: whoever holds the turn, or else the first of those who are
    /// furthest behind. A bowler who is away comes last.
    fn first_due<'a>(&self, bowlers: impl IntoIterator<Item = &'a Entry>) -> Option<&'a Entry> {
        bowlers.into_iter().filter(|entry| entry.next_ball().is_some()).min_by_key(|entry| {
            let is_passed_over = entry.presence == Presence::Away || self.awaits_total(entry);
            (!self.holds_turn(entry.id), is_passed_over, entry.due_in_frame())
        })
    }
}
