//! Converts version 3 to version 4. The step flattens each game, moves what every game repeated up
//! to the series, and separates the figures that a league worked out from the stated ones.

use super::v1::{self, File};
use super::v3::{self, BlindKind};
use super::{Migrated, v2};
use crate::formats::saved::FORMAT;
use crate::formats::saved::record::{self, Absence, Named};
use crate::series::{BowlerId, Id, Name};

pub fn series(file: File<v3::Game>, id: Id) -> Result<Migrated, String> {
    let occasion = file
        .games
        .first()
        .map_or(Ok(record::Occasion::OpenPlay), |first| occasion(first, &file))?;
    let mut notes: Vec<String> = file.games.iter().filter_map(|game| game.note.clone()).collect();
    notes.dedup();
    let (mut games, mut unsure_blinds) = (Vec::new(), Vec::new());
    for (index, old) in file.games.into_iter().enumerate() {
        let mut note_unsure = |bowler| unsure_blinds.push((index, BowlerId(bowler)));
        let new = game(old, &file.bowlers, &mut note_unsure);
        games.push(new.map_err(|why| format!("in game {}, {why}", index + 1))?);
    }
    let bowler =
        |v1::Bowler { id, name }| record::Bowler { bowler: id, person: name.map(Named::called) };
    let record = record::Series {
        contest: None,
        format: FORMAT.to_owned(),
        version: 4,
        id: id.to_string(),
        date: file.date,
        title: file.title,
        note: Some(notes.join(" / ")),
        occasion,
        bowlers: file.bowlers.into_iter().map(bowler).collect(),
        games,
    };
    Ok(Migrated { record, unsure_blinds })
}

/// A league's night in version 2 did not say which match it was, so its opponent is not known.
fn occasion(first: &v3::Game, file: &File<v3::Game>) -> Result<record::Occasion, String> {
    let Some(league) = first.game.league.clone() else {
        let has_no_match = first.teams.is_none();
        return has_no_match
            .then_some(record::Occasion::OpenPlay)
            .ok_or("the match has no league".to_owned());
    };
    let (week, home, away, bye) = if let Some(teams) = &first.teams {
        (teams.week, teams.home.clone(), teams.away.clone(), teams.bye)
    } else {
        let mut entries = file.games.iter().flat_map(|game| &game.game.card.lineup);
        (
            None,
            entries.find_map(|entry| entry.team.clone()).unwrap_or_else(|| league.clone()),
            None,
            false,
        )
    };
    let (home, away) = (Named::called(home), away.map(Named::called));
    Ok(record::Occasion::LeagueMatch { league, week, home, away, bye })
}

fn game(
    old: v3::Game,
    bowlers: &[v1::Bowler],
    note_unsure: &mut impl FnMut(u32),
) -> Result<record::Game, String> {
    let v3::Game { mut blinds, mut taken_over, mut tags, game, .. } = old;
    let v2::Game { number, league, mut details, card } = game;
    let mut lineup = Vec::new();
    for old in card.lineup {
        let bowler = old.bowler;
        let details = take(&mut details, |details| details.bowler == bowler).unwrap_or_default();
        let from_average = old.average.map(|average| average.saturating_sub(card.blind_deduction));
        let blind = old.blind.map(|score| {
            let name = bowlers
                .iter()
                .find(|listed| listed.id == bowler)
                .and_then(|listed| listed.name.as_deref());
            let is_vacant = name.and_then(Name::shortened).is_some_and(|name| name.says_vacant());
            // Only version 3 says where a blind came from.
            let kind = match take(&mut blinds, |blind| blind.bowler == bowler) {
                Some(blind) => blind.kind,
                None if league.is_some() && is_vacant => BlindKind::Vacancy,
                None if league.is_some() && score == 0 => BlindKind::FromAverage,
                None if from_average != Some(score) => BlindKind::Stated,
                None if league.is_some() && details.average_is_derived => BlindKind::Presumed,
                None => BlindKind::FromAverage,
            };
            if kind == BlindKind::Presumed {
                note_unsure(bowler);
            }
            (kind, score)
        });
        lineup.push(record::Entry {
            begun_by: take(&mut taken_over, |taken| taken.bowler == bowler)
                .map(|taken| Named::called(taken.from)),
            tags: take(&mut tags, |tagged| tagged.bowler == bowler)
                .map(|tagged| tagged.tags)
                .unwrap_or_default(),
            ..entry(old, details, blind, from_average.unwrap_or(0))?
        });
    }
    if !(details.is_empty() && blinds.is_empty() && taken_over.is_empty() && tags.is_empty()) {
        return Err("there are details for a bowler who has no such game".to_owned());
    }
    let v1::Game { basis, percent, blind_deduction, .. } = card;
    Ok(record::Game {
        rules: card.rules,
        number,
        handicap_rules: Some(record::HandicapRules {
            basis,
            percent,
            blind_deduction,
            cap: None,
            counting: None,
        }),
        last_chosen: card.lane,
        lineup,
        order: card.order.into_iter().map(|(bowler, _frame)| bowler).collect(),
    })
}

fn entry(
    old: v1::Entry,
    details: v2::Details,
    blind: Option<(BlindKind, u16)>,
    from_average: u16,
) -> Result<record::Entry, String> {
    if old.score.is_some() && (blind.is_some() || old.frames.is_some()) {
        return Err(format!("bowler {} has more than one of frames, blind and score", old.bowler));
    }
    let unless_derived = |score| (score != from_average).then_some(score);
    let (absent, score) = match (blind, &details.blind) {
        (Some((BlindKind::Vacancy, score)), _) => (Some(Absence::Vacancy), Some(score)),
        (Some((BlindKind::Stated, score)), _) => (Some(Absence::Blind), Some(score)),
        (Some((_, score)), _) => (Some(Absence::Blind), unless_derived(score)),
        (None, Some(frames)) => (None, unless_derived(frames.score)),
        (None, None) => (None, old.score),
    };
    Ok(record::Entry {
        bowler: old.bowler,
        team: old.team.map(Named::called),
        frames: old.frames,
        score,
        absent,
        blind_frames: details.blind.map(|blind| blind.frames).unwrap_or_default(),
        average: old.average.filter(|_| !details.average_is_derived),
        league_average: old.average.filter(|_| details.average_is_derived),
        handicap: old.handicap,
        pacer: old.pacer,
        presence: match old.presence {
            None | Some(v1::Presence::Here) => None,
            Some(v1::Presence::Away) => Some(record::Presence::Away),
            Some(v1::Presence::Left) => Some(record::Presence::Left),
        },
        holds_turn: old.holds_turn,
        stands_in_for: details.stands_in_for.map(Named::called),
        opponent: details.opponent,
        lane: details.lane,
        place: details.place,
        ..record::Entry::default()
    })
}

fn take<T>(list: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) -> Option<T> {
    list.iter().position(is_wanted).map(|index| list.remove(index))
}
