//! Version 3 of the saved format: version 2, with each game wrapped in the match that it is part
//! of, where its blinds came from, who took over from whom, its tags and its note.
//! It is frozen in the same way.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{v1, v2};
use crate::series::{self, BowlerId, Name, Note, Occasion, Opponent, Play, Round, Tags, Team};

pub(super) const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    teams: Option<Match>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    blinds: Vec<Blind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    taken_over: Vec<TakenOver>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<Tagged>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    game: v2::Game,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Match {
    #[serde(skip_serializing_if = "Option::is_none")]
    week: Option<usize>,
    home: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    away: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    bye: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Blind {
    bowler: u32,
    kind: Kind,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TakenOver {
    bowler: u32,
    from: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tagged {
    bowler: u32,
    tags: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Stated,
    FromAverage,
    Presumed,
    Vacancy,
}

/// Whether version 2 would lose something of this game that counts.
pub(super) fn is_needed_for(round: &Round) -> bool {
    matches!(round.occasion, Occasion::Match(_))
        || round.note.is_some()
        || round.entries().any(|entry| entry.begun_by().is_some() || !entry.tags().is_empty())
}

impl Game {
    pub fn of(round: &Round) -> serde_json::Result<Self> {
        let teams =
            if let Occasion::Match(own) = &round.occasion { Some(Match::of(own)) } else { None };
        let blinds = round.entries().filter_map(|entry| {
            let kind = match entry.blind()? {
                series::Blind::Stated(_) => Kind::Stated,
                series::Blind::FromAverage(_) => Kind::FromAverage,
                series::Blind::Presumed(_) => Kind::Presumed,
                series::Blind::Vacancy(_) => Kind::Vacancy,
            };
            Some(Blind { bowler: entry.id().0, kind })
        });
        let taken_over = round.entries().filter_map(|entry| {
            Some(TakenOver { bowler: entry.id().0, from: entry.begun_by()?.to_string() })
        });
        let tags = round.entries().filter(|entry| !entry.tags().is_empty()).map(|entry| Tagged {
            bowler: entry.id().0,
            tags: entry.tags().iter().map(Name::to_string).collect(),
        });
        Ok(Self {
            tags: tags.collect(),
            note: round.note.as_ref().map(|note| note.as_str().to_owned()),
            teams,
            blinds: blinds.collect(),
            taken_over: taken_over.collect(),
            game: v2::Game::of(round)?,
        })
    }
}

impl v1::SavedGame for Game {
    fn into_round(self, names: &v1::Names) -> Result<Round, String> {
        let mut round = self.game.into_round(names)?;
        if let Some(teams) = self.teams {
            let league = round.occasion.league().ok_or("the match has no league")?;
            round.occasion = teams.into_match(league.clone())?.into();
        }
        for Blind { bowler, kind } in self.blinds {
            let no_blind = || format!("bowler {bowler} has no blind");
            let entry = round.entry(BowlerId(bowler)).ok_or_else(no_blind)?;
            let score = entry.blind().ok_or_else(no_blind)?.score();
            let blind = match kind {
                Kind::Stated => series::Blind::Stated(score),
                Kind::FromAverage => series::Blind::FromAverage(score),
                Kind::Presumed => series::Blind::Presumed(score),
                Kind::Vacancy => series::Blind::Vacancy(score),
            };
            let entry = entry.clone().with_play(Play::Blind(blind));
            round.replace_entry(entry).map_err(|refusal| refusal.to_string())?;
        }
        for TakenOver { bowler, from } in self.taken_over {
            let entry = round.entry(BowlerId(bowler)).cloned();
            let entry = entry.ok_or_else(|| format!("bowler {bowler} has no game to take over"))?;
            let entry = entry.taken_over_from(v1::read_name(Some(from))?);
            round.replace_entry(entry).map_err(|refusal| refusal.to_string())?;
        }
        for Tagged { bowler, tags } in self.tags {
            let entry = round.entry(BowlerId(bowler)).cloned();
            let entry = entry.ok_or_else(|| format!("bowler {bowler} has no game to tag"))?;
            let tags = tags.join(",").parse::<Tags>().map_err(|error| error.to_string())?;
            round.replace_entry(entry.with_tags(tags)).map_err(|refusal| refusal.to_string())?;
        }
        round.note = self.note.as_deref().and_then(Note::optional);
        Ok(round)
    }
}

impl Match {
    fn of(own: &series::Match) -> Self {
        Self {
            week: own.week,
            home: own.home.to_string(),
            away: own.opponent.team().map(Team::to_string),
            bye: own.opponent == Opponent::Bye,
        }
    }

    fn into_match(self, league: Name) -> Result<series::Match, String> {
        let team = |name: String| name.parse::<Team>().map_err(|error| error.to_string());
        let opponent = match (self.away, self.bye) {
            (Some(_), true) => return Err("the match has both an opponent and a bye".to_owned()),
            (Some(away), false) => Opponent::Team(team(away)?),
            (None, true) => Opponent::Bye,
            (None, false) => Opponent::Unknown,
        };
        Ok(series::Match { league, week: self.week, home: team(self.home)?, opponent })
    }
}
