//! The forms that make a tournament, change it, and enter its bowlers.

use crate::league::{League, Member};
use crate::series::{
    Average, CrewMember, HandicapRules, Lanes, Name, Percent, Person, Score, Series,
};
use crate::store::{Revision, SavedTournament};
use crate::tournament::{Entrant, Tournament, lanes};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::{Form, HasFields};

const STAGES_HELP: &str =
    "With commas between: qualifying G, top N bowl G, round-robin N, stepladder N, knockout N.";
const LANES_HELP: &str = "The lanes to give out, such as 1-8.";
const BOWLERS_HELP: &str = "Each with any average, and commas between: Ana 150, Ben 162, Cy";

pub struct TournamentForm {
    fields: Form,
    purpose: Purpose,
}

#[derive(Clone, Copy)]
enum Purpose {
    NewTournament,
    Options,
    NewEntries,
    Entrant(usize),
}

impl HasFields for TournamentForm {
    fn fields(&self) -> &Form {
        &self.fields
    }

    fn fields_mut(&mut self) -> &mut Form {
        &mut self.fields
    }
}

impl TournamentForm {
    pub fn new_tournament() -> Self {
        let fields = Form::new("A new tournament")
            .with_blank("Name", "Such as Club championship.")
            .with("Stages", Some("qualifying 4, stepladder 5"), STAGES_HELP)
            .with("Lanes", Some(Lanes::default()), LANES_HELP)
            .with_blank(
                "Handicap %",
                "Leave it blank for scratch. A handicap is (basis - average) x percent.",
            )
            .with(
                "Basis",
                Some(HandicapRules::default().basis),
                "It matters only with a handicap.",
            );
        Self { fields, purpose: Purpose::NewTournament }
    }

    pub fn options(tournament: &Tournament) -> Self {
        let fields = Form::new("The tournament")
            .with("Name", Some(&tournament.name), "")
            .with("Stages", Some(&tournament.stages), STAGES_HELP)
            .with("Lanes", Some(&tournament.lanes), "Changing them gives everyone a lane afresh.");
        Self { fields, purpose: Purpose::Options }
    }

    pub fn new_entries(tournament: &Tournament) -> Self {
        let mut fields = Form::new("Entries").with_blank("Bowlers", BOWLERS_HELP);
        if tournament.is_of_teams() || tournament.entrants.is_empty() {
            fields = fields.with_blank("Team", "Only if these bowlers are one team's entry.");
        }
        Self { fields: with_groups(fields, None), purpose: Purpose::NewEntries }
    }

    pub fn entrant(tournament: &Tournament, index: usize) -> Self {
        let entrant = &tournament.entrants[index];
        let average = |bowler: &CrewMember| bowler.average.map(Average::score);
        let mut fields = Form::new(&entrant.name).with(
            "Name",
            Some(&entrant.name),
            "Their scores go with them.",
        );
        fields = if entrant.is_team {
            let typed = |bowler: &CrewMember| {
                format!(
                    "{}{}",
                    bowler.person.name(),
                    average(bowler).map(|pins| format!(" {pins}")).unwrap_or_default()
                )
            };
            fields.with(
                "Bowlers",
                Some(entrant.bowlers.iter().map(typed).collect::<Vec<_>>().join(", ")),
                BOWLERS_HELP,
            )
        } else {
            fields
                .with(
                    "Average",
                    average(&entrant.bowlers[0]),
                    "It changes the handicap of their games so far too.",
                )
                .with(
                    "Handicap",
                    entrant.bowlers[0].handicap,
                    "For each game. Leave it blank to go by the average.",
                )
        };
        let fields =
            with_groups(fields, Some(entrant)).with("Lane", entrant.lane, "For their first game.");
        Self { fields, purpose: Purpose::Entrant(index) }
    }

    /// Returns the revisions to save, and a sentence that describes them for the director.
    pub fn submit(&self, saved: Option<&SavedTournament>) -> Outcome<(Vec<Revision>, String)> {
        let form = &self.fields;
        let Some(saved) = saved.filter(|_| !matches!(self.purpose, Purpose::NewTournament)) else {
            return Ok((vec![Revision::of_tournament(None, made_from(form)?)], String::new()));
        };
        let (mut tournament, mut series) = (saved.tournament.clone(), saved.series.clone());
        let what = match self.purpose {
            Purpose::NewEntries => enter(form, &mut tournament)?,
            Purpose::Entrant(index) => {
                let entrant = amended(form, &tournament.entrants[index])?;
                let what = format!("Changed {}.", entrant.name);
                tournament.amend(index, entrant, &mut series).map_err(Notice::refusal)?;
                what
            }
            _ => change_options(form, &mut tournament, &series)?,
        };
        Ok((saved.revisions_to_all(tournament, series), what))
    }
}

fn with_groups(fields: Form, entrant: Option<&Entrant>) -> Form {
    fields
        .with(
            "Division",
            entrant.and_then(|one| one.division.as_ref()),
            "Each division has standings and stages of its own.",
        )
        .with(
            "Squad",
            entrant.and_then(|one| one.squad.as_ref()),
            "For qualifying that is bowled at different times.",
        )
}

fn made_from(form: &Form) -> Outcome<Tournament> {
    let name: Name = form.required("Name")?;
    let id = League::id_for(&name)
        .ok_or_else(|| Form::refusal("Name", "it needs a letter or a digit"))?;
    let mut tournament =
        Tournament::new(id, name, form.required("Stages")?, form.required("Lanes")?);
    if let Some(percent) =
        form.optional::<Percent>("Handicap %")?.filter(|percent| percent.get() > 0)
    {
        tournament.formula = Some(HandicapRules {
            percent,
            basis: form.required("Basis")?,
            ..HandicapRules::default()
        });
    }
    Ok(tournament)
}

/// Applies the options form. A stage that has scores cannot be removed or become another kind of
/// stage, but its number of games can change.
fn change_options(form: &Form, tournament: &mut Tournament, series: &[Series]) -> Outcome<String> {
    let (stages, lanes): (crate::tournament::Stages, Lanes) =
        (form.required("Stages")?, form.required("Lanes")?);
    let begun = series.iter().filter(|series| series.has_begun());
    for number in begun.filter_map(|series| Some(series.occasion().tournament()?.stage)) {
        let [old, new] = [&tournament.stages, &stages].map(|all| all.get(number - 1));
        let is_same_kind = old.zip(new).is_some_and(|(old, new)| {
            old.title() == new.title() && old.places == new.places && old.is_baker == new.is_baker
        });
        if !is_same_kind {
            return Err(Form::refusal(
                "Stages",
                format!("stage {number} has scores, so it must stay"),
            ));
        }
    }
    if !tournament.is_of_teams()
        && !tournament.entrants.is_empty()
        && stages.iter().any(|stage| stage.is_baker)
    {
        return Err(Form::refusal("Stages", "a Baker stage is for teams"));
    }
    (tournament.name, tournament.stages) = (form.required("Name")?, stages);
    if std::mem::replace(&mut tournament.lanes, lanes) != tournament.lanes {
        lanes::give_out(tournament);
    }
    Ok("Changed the tournament.".to_owned())
}

fn enter(form: &Form, tournament: &mut Tournament) -> Outcome<String> {
    let bowlers = bowlers_in(form)?;
    let entrants = match form.optional("Team")? {
        Some(team) => vec![Entrant::team(team, bowlers)],
        None => bowlers
            .into_iter()
            .map(|one| Entrant::bowler(one.person, one.average.map(Average::score), None))
            .collect(),
    };
    let what = match &entrants[..] {
        [only] => format!("Entered {}.", only.name),
        many => format!("Entered {} bowlers.", many.len()),
    };
    for entrant in entrants {
        let entrant = Entrant {
            division: form.optional("Division")?,
            squad: form.optional("Squad")?,
            ..entrant
        };
        tournament.enter(entrant).map_err(Notice::refusal)?;
    }
    Ok(what)
}

fn amended(form: &Form, old: &Entrant) -> Outcome<Entrant> {
    let name: Name = form.required("Name")?;
    let as_before = |new: CrewMember| match old
        .bowlers
        .iter()
        .find(|known| known.person.answers_to(new.person.name()))
    {
        Some(known) => CrewMember {
            person: Person::with_id(known.person.id(), new.person.name().clone()),
            handicap: known.handicap.filter(|_| old.is_team).or(new.handicap),
            ..new
        },
        None => new,
    };
    let bowlers = if old.is_team {
        bowlers_in(form)?
    } else {
        Entrant::bowler(
            Person::named(name.clone()),
            form.optional::<Score>("Average")?,
            form.optional("Handicap")?,
        )
        .bowlers
    };
    Ok(Entrant {
        name,
        bowlers: bowlers.into_iter().map(as_before).collect(),
        division: form.optional("Division")?,
        squad: form.optional("Squad")?,
        lane: form.optional("Lane")?.or(old.lane),
        ..old.clone()
    })
}

fn bowlers_in(form: &Form) -> Outcome<Vec<CrewMember>> {
    let bowler = |typed: &str| {
        let Member { person, average, .. } =
            Member::from_typed(typed).map_err(|why| Form::refusal("Bowlers", why))?;
        Ok(CrewMember { person, average: average.map(Average::Given), handicap: None })
    };
    form.text("Bowlers").trim_end_matches(',').split(',').map(str::trim).map(bowler).collect()
}
