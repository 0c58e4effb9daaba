//! Putting a sheet's scores into one stage.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jiff::civil::Date;

use super::{Edited, Progress, Slot, State, Tournament, cards};
use crate::series::{Details, Entry, Series, most_like};

/// One game from a sheet.
pub struct SheetScore {
    pub entry: Entry,
    /// The game's number, if the sheet gives one.
    pub number: Option<usize>,
    pub day: Option<Date>,
}

/// What to do when a bowler's saved games differ from the sheet's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhenDifferent {
    Refuse,
    Replace,
    AddAfter,
}

/// What an import would save.
pub struct Placement {
    pub tournament: Tournament,
    /// The saved series in their order, and then the new ones.
    pub series: Vec<Series>,
    /// How many scores are new or changed.
    pub placed: usize,
    /// The name of each bowler who has games with no match to go in yet, and how many such games.
    pub left_over: Vec<(String, usize)>,
    /// The stage's index.
    stage: usize,
    today: Date,
}

/// An entrant's index, and the index of one of their rows on the card.
type Player = (usize, usize);

impl Placement {
    /// Places the sheet's scores in the stage, or returns every reason why the sheet is refused.
    pub fn of(
        (tournament, saved): (&Tournament, &[Series]),
        stage: usize,
        mut sheet: Vec<SheetScore>,
        when_different: WhenDifferent,
        today: Date,
    ) -> Result<Self, Vec<String>> {
        let (tournament, series) = (tournament.clone(), saved.to_vec());
        let mut placement =
            Self { tournament, series, placed: 0, left_over: Vec::new(), stage, today };
        let progress = Progress::of(&placement.tournament, saved);
        sheet.sort_by_key(|score| score.day);
        let (mut by_player, mut problems) =
            (BTreeMap::<Player, Vec<SheetScore>>::new(), BTreeSet::new());
        for score in sheet {
            match player_of(&score.entry, &progress, stage) {
                Ok(player) => by_player.entry(player).or_default().push(score),
                Err(why) => drop(problems.insert(why)),
            }
        }
        let mut waiting = BTreeMap::new();
        for (player, scores) in by_player {
            let outcome = placement.take(&progress, player, scores, when_different);
            match outcome {
                Ok(rest) => drop(waiting.insert(player, rest)),
                Err(why) => drop(problems.insert(why)),
            }
        }
        if !problems.is_empty() {
            return Err(problems.into_iter().collect());
        }
        placement.play_matches(&mut waiting).map_err(|why| vec![why])?;
        let left_over = waiting
            .values()
            .filter_map(|rest| Some((rest.front()?.entry.label().to_owned(), rest.len())));
        placement.left_over = left_over.collect();
        Ok(placement)
    }

    /// Places each of one bowler's scores whose slot is known. Returns the rest, which belong to
    /// matches that depend on other results.
    fn take(
        &mut self,
        progress: &Progress,
        player: Player,
        scores: Vec<SheetScore>,
        when_different: WhenDifferent,
    ) -> Result<VecDeque<SheetScore>, String> {
        let (name, counts_pins) =
            (scores[0].entry.label().to_owned(), self.tournament.stages[self.stage].counts_pins());
        let mut slots = slots_of(progress, self.stage, player);
        let saved_in = |slot: &Slot| {
            Some(cards::game_in(progress, *slot)?.rows.get(slot.row)?).filter(|row| row.has_score())
        };
        slots.retain(|slot| counts_pins || saved_in(slot).is_some());
        let saved: Vec<Option<u16>> =
            slots.iter().map(|slot| saved_in(slot).map(Entry::score)).collect();
        let numbered = numbered_indexes(progress, self.stage, player.0, &scores, slots.len())
            .filter(|_| counts_pins);
        let indexes = indexes_for(&scores, &saved, numbered, when_different).ok_or_else(|| {
            format!("{name}'s games differ from those saved for this stage. To correct those, add --replace. If these are more games, add --all-new.")
        })?;
        let mut rest = VecDeque::new();
        for (score, index) in scores.into_iter().zip(indexes) {
            match slots.get(index) {
                Some(_) if saved[index] == Some(score.entry.score()) => {}
                Some(&slot) => self.save(progress, slot, &score)?,
                None if counts_pins => {
                    return Err(format!(
                        "{name} would have more than the {} games of stage {}.",
                        slots.len(),
                        self.stage + 1
                    ));
                }
                None => rest.push_back(score),
            }
        }
        Ok(rest)
    }

    /// Gives each open match its next game, for as long as there are scores for one.
    fn play_matches(
        &mut self,
        waiting: &mut BTreeMap<Player, VecDeque<SheetScore>>,
    ) -> Result<(), String> {
        loop {
            let progress = Progress::of(&self.tournament, &self.series);
            let has_score = |slot: &Slot| {
                waiting.get(&(slot.entrant, slot.row)).is_some_and(|rest| !rest.is_empty())
            };
            let Some(slot) = open_match_slots(&progress, self.stage).into_iter().find(has_score)
            else {
                return Ok(());
            };
            if let Some(score) =
                waiting.get_mut(&(slot.entrant, slot.row)).and_then(VecDeque::pop_front)
            {
                self.save(&progress, slot, &score)?;
            }
        }
    }

    fn save(&mut self, progress: &Progress, slot: Slot, score: &SheetScore) -> Result<(), String> {
        let change = |row: Entry| {
            let details = Details {
                opponent: score.entry.details().opponent.clone(),
                ..row.details().clone()
            };
            row.with_game_of(&score.entry).with_details(details)
        };
        let Edited { source, series } =
            cards::edit(progress, &self.series, slot, score.day.unwrap_or(self.today), change)?;
        match source {
            Some(source) => self.series[source] = series,
            None => self.series.push(series),
        }
        progress.record_field(&mut self.tournament, slot.entrant, slot.stage);
        self.placed += 1;
        Ok(())
    }
}

fn player_of(entry: &Entry, progress: &Progress, stage: usize) -> Result<Player, String> {
    let tournament = &progress.tournament;
    let name = entry.name().ok_or("A score has no name. Give each row its bowler.")?;
    let is_by_team = tournament.stages[stage].is_baker;
    let mut players = Vec::new();
    for (index, entrant) in tournament.entrants.iter().enumerate() {
        if is_by_team {
            players.extend(entrant.name.matches(name).then_some((index, 0)));
        } else if !entrant.is_team
            || entry.team().is_none_or(|team| entrant.name.matches(team.name()))
        {
            let row = entrant.bowlers.iter().position(|bowler| bowler.person.answers_to(name));
            players.extend(row.map(|row| (index, row)));
        }
    }
    match players[..] {
        [(entrant, row)] => match progress.stage_of(entrant, stage).map(|result| result.state) {
            Some(State::Open | State::Bowled) => Ok((entrant, row)),
            _ if progress.open_stage() < stage => Err(format!(
                "Stage {} cannot have scores until stage {} is settled.",
                stage + 1,
                progress.open_stage() + 1
            )),
            _ => Err(format!(
                "{name} is not in stage {}. For another stage, add --stage.",
                stage + 1
            )),
        },
        [] => {
            let bowlers = tournament.entrants.iter().flat_map(|entrant| &entrant.bowlers);
            let meant =
                most_like(name.as_str(), bowlers.map(|bowler| bowler.person.name().as_str()));
            let advice =
                meant.map(|meant| format!(" If that is {meant}, add --same \"{name}={meant}\"."));
            Err(format!("{name} is not entered.{}", advice.unwrap_or_default()))
        }
        _ => Err(format!("Two teams have a {name}. Add a Team column.")),
    }
}

/// The slots known so far for the player's games in this stage, in order.
fn slots_of(progress: &Progress, stage: usize, (entrant, row): Player) -> Vec<Slot> {
    let Some(result) = progress.stage_of(entrant, stage) else { return Vec::new() };
    let games = result
        .standing_of(entrant)
        .into_iter()
        .flat_map(|standing| standing.games.iter().enumerate());
    let for_pins = games.filter(|(_, game)| game.is_some()).map(|(game, _)| (None, game));
    let bouts = result.bouts.iter().filter(|bout| bout.has(entrant));
    let in_matches =
        bouts.flat_map(|bout| (0..bout.contest.games()).map(|game| (Some(bout.number - 1), game)));
    for_pins
        .chain(in_matches)
        .map(|(bout, game)| Slot { stage, bout, entrant, row, game })
        .collect()
}

/// The empty slots in the current game of each open match.
fn open_match_slots(progress: &Progress, stage: usize) -> Vec<Slot> {
    let bouts = progress.divisions.iter().flat_map(|division| &division.stages[stage].bouts);
    let mut slots = Vec::new();
    for bout in bouts.filter(|bout| bout.is_open()) {
        let is_unfinished =
            |&game: &usize| bout.seats.iter().any(|seat| !seat.games[game].is_finished());
        let Some(game) = (0..bout.contest.games()).find(is_unfinished) else { continue };
        for (seat, entrant) in bout.seats.iter().zip(bout.entrants().into_iter().flatten()) {
            let empty =
                seat.games[game].rows.iter().enumerate().filter(|(_, row)| !row.has_score());
            slots.extend(empty.map(|(row, _)| Slot {
                stage,
                bout: Some(bout.number - 1),
                entrant,
                row,
                game,
            }));
        }
    }
    slots
}

/// Turns the sheet's game numbers into indexes in this stage, if every score has a different
/// number. A sheet may start again from 1, or go on counting from the earlier stages.
fn numbered_indexes(
    progress: &Progress,
    stage: usize,
    entrant: usize,
    scores: &[SheetScore],
    games: usize,
) -> Option<Vec<usize>> {
    let numbers: Vec<usize> = scores.iter().map(|score| score.number).collect::<Option<_>>()?;
    let earlier_stages =
        (0..stage).filter_map(|earlier| progress.stage_of(entrant, earlier)?.standing_of(entrant));
    let earlier: usize =
        earlier_stages.map(|standing| standing.games.iter().flatten().count()).sum();
    let counts_on = numbers.iter().all(|&number| number > earlier)
        && numbers.iter().any(|&number| number > games);
    let first = if counts_on { earlier + 1 } else { 1 };
    let are_distinct = BTreeSet::from_iter(&numbers).len() == numbers.len();
    are_distinct.then(|| numbers.iter().map(|number| number - first).collect())
}

/// Decides which of a bowler's games each score is. Returns `None` if the sheet could be either a
/// correction or more games.
fn indexes_for(
    scores: &[SheetScore],
    saved: &[Option<u16>],
    numbered: Option<Vec<usize>>,
    when_different: WhenDifferent,
) -> Option<Vec<usize>> {
    let from = |first: usize| Vec::from_iter(first..first + scores.len());
    let bowled = saved.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    // For each score that would land on a saved score, this says whether the two are equal.
    let overlap = |indexes: &[usize]| -> Vec<bool> {
        let pairs = scores.iter().zip(indexes);
        pairs
            .filter_map(|(score, &index)| Some((*saved.get(index)?)? == score.entry.score()))
            .collect()
    };
    let agrees = |indexes: &[usize]| !overlap(indexes).contains(&false);
    let (is_numbered, as_written) = (numbered.is_some(), numbered.unwrap_or_else(|| from(0)));
    let as_latest = bowled.checked_sub(scores.len()).map(from).filter(|latest| agrees(latest));
    match when_different {
        WhenDifferent::AddAfter => Some(from(bowled)),
        WhenDifferent::Replace => Some(as_written),
        WhenDifferent::Refuse if agrees(&as_written) => Some(as_written),
        WhenDifferent::Refuse if as_latest.is_some() => as_latest,
        WhenDifferent::Refuse if is_numbered || overlap(&as_written).contains(&true) => None,
        WhenDifferent::Refuse => Some(from(bowled)),
    }
}
