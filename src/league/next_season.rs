//! The end of a season, and the start of the next.

use std::cmp::Reverse;

use super::{Bowler, BowlerSoFar, League, Member, Season, highs};
use crate::series::{Name, Score};

/// The bowlers who qualify for the highs and beat their entering average, with the pins that
/// they gained. The most improved is first.
pub fn most_improved(season: &Season) -> Vec<(&Bowler, u16)> {
    let gain = |bowler: &Bowler| bowler.final_average()?.get().checked_sub(bowler.entering?.get());
    let qualified = highs::qualified(season).into_iter();
    let mut improved: Vec<_> = qualified
        .filter_map(|bowler| Some((bowler, gain(bowler).filter(|&pins| pins > 0)?)))
        .collect();
    improved.sort_by_key(|&(_, pins)| Reverse(pins));
    improved
}

/// A league with the same rosters and the latest rules. Each bowler enters it with their final
/// average. The bowlers of a team that withdrew are substitutes.
pub fn league(season: &Season, name: Name, id: Name) -> League {
    let bowlers = season.bowlers();
    let final_average = |member: &Member| -> Option<Score> {
        bowlers
            .iter()
            .find(|(bowler, _)| bowler.person.id() == member.person.id())?
            .0
            .final_average()
    };
    let entrant = |member: &Member| Member {
        average: final_average(member).or(member.average),
        team: member.team.clone().filter(|team| !season.league.withdrawn.contains_key(team.id())),
        so_far: BowlerSoFar::default(),
        ..member.clone()
    };
    let listed = season.league.members.iter().map(entrant);
    let unlisted =
        bowlers.iter().filter(|(bowler, _)| bowler.member_index.is_none() && !bowler.has_left);
    let unlisted = unlisted
        .map(|(bowler, _)| Member::new(bowler.person.clone(), None, bowler.final_average()));
    let mut members: Vec<Member> = listed.chain(unlisted).collect();
    members.retain(|member| member.team.is_some() || !member.name().says_vacant());
    members.sort_by_key(|member| member.team.is_none());
    let rules = season.league.rules_in(usize::MAX);
    League { id, members, parts: season.league.parts.clone(), ..League::informal(name, rules) }
}
