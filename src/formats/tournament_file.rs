//! A tournament's file, which a person can read and edit. Its scores are in series of their own.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::toml_changes;
use super::toml_text::{self, Mistake, Written, inline, list};
use crate::series::{
    Average, CrewMember, HandicapRules, Id, LaneNumber, Lanes, Name, Percent, Person, PersonId,
    Score,
};
use crate::tournament::{Entrant, Ruling, Seeding, Stages, Tournament};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Written<Name>,
    stages: Written<Stages>,
    lanes: Written<Lanes>,
    handicap: Option<Formula>,
    league: Option<Written<Name>>,
    #[serde(default)]
    entries: Vec<Spanned<WrittenEntry>>,
    #[serde(default)]
    rulings: Vec<WrittenRuling>,
    #[serde(default)]
    seedings: Vec<WrittenSeeding>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Formula {
    basis: u16,
    percent: u16,
    cap: Option<u16>,
}

/// A bowler, a team, or one of a team's bowlers.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenEntry {
    name: Written<Name>,
    id: Option<Written<Id>>,
    average: Option<u16>,
    handicap: Option<u16>,
    division: Option<Written<Name>>,
    squad: Option<Written<Name>>,
    lane: Option<u16>,
    seed: Option<usize>,
    withdrawn_in_stage: Option<usize>,
    bowlers: Option<Vec<WrittenEntry>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRuling {
    stage: usize,
    ahead: Written<Name>,
    of: Vec<Written<Name>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSeeding {
    stage: usize,
    seeds: Vec<Written<Name>>,
}

pub fn decode(text: &str, id: Name) -> Result<Tournament, Mistake> {
    let file: File = toml_text::parse(text)?;
    let names = |names: Vec<Written<Name>>| names.into_iter().map(|Written(name)| name).collect();
    let mut tournament = Tournament::new(id, file.name.0, file.stages.0, file.lanes.0);
    tournament.league = file.league.map(|Written(league)| league);
    let formula = file.handicap.map(|formula| formula.rules()).transpose();
    tournament.formula =
        formula.map_err(|why| Mistake::at(text, text.find("handicap").unwrap_or(0), why))?;
    for entry in file.entries {
        let at = entry.span().start;
        let entered = entry.into_inner().entrant().and_then(|entrant| tournament.enter(entrant));
        entered.map_err(|why| Mistake::at(text, at, why))?;
    }
    let ruling =
        |WrittenRuling { stage, ahead, of }| Ruling { stage, ahead: ahead.0, behind: names(of) };
    tournament.rulings = file.rulings.into_iter().map(ruling).collect();
    let seeding = |WrittenSeeding { stage, seeds }| Seeding { stage, entrants: names(seeds) };
    tournament.seedings = file.seedings.into_iter().map(seeding).collect();
    Ok(tournament)
}

pub fn encode(tournament: &Tournament) -> String {
    let names = |names: &[Name]| names.iter().cloned().map(Written).collect();
    let formula = tournament.formula.map(|rules| Formula {
        basis: rules.basis.get(),
        percent: rules.percent.get(),
        cap: rules.cap.map(Score::get),
    });
    let ruling = |Ruling { stage, ahead, behind }: &Ruling| {
        inline(&WrittenRuling { stage: *stage, ahead: Written(ahead.clone()), of: names(behind) })
    };
    let seeding = |seeding: &Seeding| {
        inline(&WrittenSeeding { stage: seeding.stage, seeds: names(&seeding.entrants) })
    };
    let fields = [
        ("name", Some(inline(&Written(&tournament.name)))),
        ("stages", Some(inline(&Written(&tournament.stages)))),
        ("lanes", Some(inline(&Written(&tournament.lanes)))),
        ("handicap", formula.as_ref().map(inline)),
        ("league", tournament.league.as_ref().map(|league| inline(&Written(league)))),
        (
            "entries",
            Some(list(
                tournament.entrants.iter().map(|entrant| inline(&WrittenEntry::of(entrant))),
            )),
        ),
        ("rulings", Some(list(tournament.rulings.iter().map(ruling)))),
        ("seedings", Some(list(tournament.seedings.iter().map(seeding)))),
    ];
    fields.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

/// Updates `text`, the file that `old` was read from, to hold `new`. Only the differences are
/// written, so comments are kept.
pub fn rewrite(text: &str, old: &Tournament, new: &Tournament) -> Result<String, Mistake> {
    let text = toml_changes::carry_over(text, &encode(old), &encode(new))?;
    decode(&text, new.id.clone()).map(|_| text)
}

impl Formula {
    fn rules(&self) -> Result<HandicapRules, String> {
        Ok(HandicapRules {
            basis: score("basis", self.basis)?,
            percent: Percent::try_from(self.percent)
                .map_err(|why| format!("the percent is wrong: {why}"))?,
            cap: self.cap.map(|cap| score("cap", cap)).transpose()?,
            ..HandicapRules::default()
        })
    }
}

impl WrittenEntry {
    fn of(entrant: &Entrant) -> Self {
        let bowlers = entrant.bowlers.iter().map(Self::of_bowler).collect();
        let named = if entrant.is_team {
            Self {
                bowlers: Some(bowlers),
                ..Self::of_bowler(&Person::named(entrant.name.clone()).into())
            }
        } else {
            Self::of_bowler(&entrant.bowlers[0])
        };
        Self {
            division: entrant.division.clone().map(Written),
            squad: entrant.squad.clone().map(Written),
            lane: entrant.lane.map(LaneNumber::get),
            seed: entrant.seed,
            withdrawn_in_stage: entrant.withdrawn_in,
            ..named
        }
    }

    fn of_bowler(CrewMember { person, average, handicap }: &CrewMember) -> Self {
        Self {
            name: Written(person.name().clone()),
            id: (!person.is_known_by_name()).then(|| Written(person.id().0)),
            average: average.map(|average| average.score().get()),
            handicap: handicap.map(Score::get),
            division: None,
            squad: None,
            lane: None,
            seed: None,
            withdrawn_in_stage: None,
            bowlers: None,
        }
    }

    fn entrant(self) -> Result<Entrant, String> {
        let bowlers = match &self.bowlers {
            Some(bowlers) => bowlers.iter().map(Self::bowler).collect::<Result<_, _>>()?,
            None => vec![self.bowler()?],
        };
        let lane = self.lane.map(|lane| lane.to_string().parse::<LaneNumber>()).transpose();
        Ok(Entrant {
            is_team: self.bowlers.is_some(),
            division: self.division.map(|Written(name)| name),
            squad: self.squad.map(|Written(name)| name),
            lane: lane.map_err(|why| why.to_string())?,
            seed: self.seed,
            withdrawn_in: self.withdrawn_in_stage,
            ..Entrant::team(self.name.0, bowlers)
        })
    }

    fn bowler(&self) -> Result<CrewMember, String> {
        let name = self.name.0.clone();
        Ok(CrewMember {
            person: self
                .id
                .as_ref()
                .map_or(Person::named(name.clone()), |id| Person::with_id(PersonId(id.0), name)),
            average: self
                .average
                .map(|pins| score("average", pins).map(Average::Given))
                .transpose()?,
            handicap: self.handicap.map(|pins| score("handicap", pins)).transpose()?,
        })
    }
}

fn score(field: &str, pins: u16) -> Result<Score, String> {
    pins.try_into().map_err(|why| format!("the {field} is {pins}, but {why}"))
}
