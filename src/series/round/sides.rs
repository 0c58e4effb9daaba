//! The bowlers or teams that can win a game.

use std::collections::BTreeMap;

use bowling::Game;

use super::early_finish;
use crate::series::{BowlerId, Entry, Round, Side, TeamId};

/// The sides, in the order of the card. If only a team's best scores count, there are no sides
/// until the game is over and those scores are known.
pub fn of(round: &Round) -> Vec<Side<'_>> {
    if round.handicap_rules.counting.is_some() && !round.is_over() {
        return Vec::new();
    }
    let teams = round.teams();
    if teams.len() < 2 {
        let bowlers = round.entries().filter(|entry| entry.competes());
        return bowlers.map(|entry| side(round, entry.label(), false, vec![entry])).collect();
    }
    let mut lineups = lineups(round);
    teams
        .into_iter()
        .filter_map(|team| {
            Some(side(round, team.name().as_str(), true, lineups.remove(team.id())?))
        })
        .collect()
}

/// For each team, the entries whose pins count towards its total.
pub(in crate::series) fn lineups(round: &Round) -> BTreeMap<&TeamId, Vec<&Entry>> {
    let mut lineups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entry in round.entries().filter(|entry| !entry.pacer) {
        if let Some(team) = entry.team_id() {
            lineups.entry(team).or_default().push(entry);
        }
    }
    let rules = round.handicap_rules;
    for lineup in lineups.values_mut() {
        rules.keep_counting(lineup, |entry| (!entry.is_blind(), entry.totals(rules).with_handicap));
    }
    lineups
}

/// If the latest ball ended a frame for everyone and put a new side ahead, that side's captain.
/// The lead is not judged in the middle of a frame, when whoever bowls first would always seem
/// to lead.
pub fn new_leader(round: &Round) -> Option<BowlerId> {
    let frame = round.last_ball()?.1.frame();
    let is_level = |entry: &Entry| entry.next_ball().is_none_or(|next| next.frame() > frame);
    let sides = of(round);
    let ahead_after = |frames: usize| {
        let total = |side: &Side<'_>| {
            let later = side.members.iter().map(|entry| pins_after(entry, frames));
            side.least() - later.sum::<u32>()
        };
        let best = sides.iter().map(total).max()?;
        let mut leaders = sides.iter().filter(|side| total(side) == best);
        match (leaders.next(), leaders.next()) {
            (Some(only), None) => Some(only.captain()),
            _ => None,
        }
    };
    if frame == 1 || !round.entries().all(is_level) {
        return None;
    }
    let leader = ahead_after(frame);
    let is_new = leader != ahead_after(frame - 1) && leader == ahead_after(Game::FRAMES);
    if is_new { leader } else { None }
}

fn side<'a>(round: &Round, name: &'a str, is_team: bool, members: Vec<&'a Entry>) -> Side<'a> {
    let was_finished_early = early_finish::was_finished_early(round);
    let totals = members.iter().map(|&entry| {
        let judged = was_finished_early.then(|| early_finish::as_judged(round, entry));
        judged.as_ref().unwrap_or(entry).totals(round.handicap_rules())
    });
    let least: u32 = totals.map(|totals| totals.with_handicap).sum();
    let in_play = members.iter().filter(|entry| entry.next_ball().is_some());
    let to_gain: u32 = in_play.map(|entry| u32::from(entry.max_score() - entry.score())).sum();
    Side { name, is_team, members, reach: least..=least + to_gain }
}

/// What the balls after this many frames have added to the bowler's score.
fn pins_after(entry: &Entry, frames: usize) -> u32 {
    let balls = entry.balls().partition_point(|ball| ball.frame() <= frames);
    entry.game_after(balls).map_or(0, |before| (entry.play().score() - before.score()).into())
}
