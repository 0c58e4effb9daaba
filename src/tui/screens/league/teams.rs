//! The Teams tab: the rosters, with the forms for a team and for a bowler.

use super::form::{Draft, LeagueForm};
use super::row::Row;
use crate::card::Role;
use crate::league::{BowlerSoFar, Highs, League, Member, PartSoFar, Season, TeamSoFar, changes};
use crate::series::{Name, Person, Team, Totals};
use crate::text;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::Form;
use crate::wording::points;

const NAME_WIDTH: usize = 22;
const SO_FAR: &str = "From the last printed sheet, for the weeks before this program.";

pub fn rows(season: &Season) -> Vec<Row> {
    let (league, mut rows) = (&season.league, Vec::new());
    let teams = league.teams().into_iter().map(Some).chain([None]);
    for (number, team) in (1..).zip(teams) {
        match team {
            Some(team) => rows.push(Row::new(
                describe_team(number, team, league),
                Role::Strong,
                team_form(team, league),
            )),
            None => rows.push(Row::adding("+ Add a team", new_team())),
        }
        let members =
            league.members.iter().enumerate().filter(|(_, member)| member.team.as_ref() == team);
        rows.extend(members.map(|(index, member)| {
            Row::new(describe_member(member), Role::Plain, member_form(index, league))
        }));
        let words = if team.is_some() { "   + Add a bowler" } else { "+ Add a substitute" };
        rows.push(Row::adding(words, new_member(team.cloned(), league)));
    }
    rows
}

fn describe_team(number: usize, team: &Team, league: &League) -> String {
    let so_far = league.teams_so_far.get(team.id()).map(|so_far| {
        let PartSoFar { won, lost, pins, .. } = so_far.latest;
        format!("so far: won {}, lost {}, {pins} pins", points::number(won), points::number(lost))
    });
    let withdrawn =
        league.withdrawn.get(team.id()).map(|week| format!("withdrawn from week {week}"));
    let remarks: Vec<String> = so_far.into_iter().chain(withdrawn).collect();
    format!("{} {}", text::fit(&format!("{number}  {team}"), NAME_WIDTH + 3), remarks.join("; "))
}

fn describe_member(member: &Member) -> String {
    let BowlerSoFar { games, pins, .. } = member.so_far;
    let remarks = [
        member.team.is_none().then(|| "substitute".to_owned()),
        member.average.map(|average| format!("entering {average}")),
        (games > 0).then(|| format!("so far: {pins} pins in {}", text::count(games, "game"))),
        member.division.as_ref().map(Name::to_string),
    ];
    let remarks: Vec<String> = remarks.into_iter().flatten().collect();
    format!("   {} {}", text::fit(member.name().as_str(), NAME_WIDTH), remarks.join("; "))
}

fn new_team() -> LeagueForm {
    let fields = Form::new("A new team")
        .with_blank("Name", "It takes the place of the bye, if the schedule has one.");
    LeagueForm::new(fields, |form, draft| {
        let name: Name = form.required("Name")?;
        draft.league = changes::with_team(draft.season()?, &name, Vec::new())?;
        Ok(format!("Added {name}."))
    })
}

fn team_form(team: &Team, league: &League) -> LeagueForm {
    let mut fields =
        Form::new(team).with("Name", Some(team), "It keeps its points under a new name.");
    if league.weeks_bowled > 0 {
        let so_far = league.teams_so_far.get(team.id()).cloned().unwrap_or_default();
        let PartSoFar { won, lost, pins, with_handicap, .. } = so_far.latest;
        fields =
            fields.with("Won", unless_zero(won), SO_FAR).with("Lost", unless_zero(lost), SO_FAR);
        fields =
            fields.with("Pins", unless_zero(pins), "Scratch pins, from the last printed sheet.");
        fields = fields.with(
            "With handicap",
            with_handicap,
            "Pins with handicap, if the sheet has them.",
        );
        fields = with_highs(fields, so_far.highs);
        for part in 1..league.part_so_far() {
            let earlier = so_far.earlier.get(&part).copied().unwrap_or_default();
            let [won, lost] = labels_of_part(part, league);
            fields = fields.with(&won, unless_zero(earlier.won), SO_FAR).with(
                &lost,
                unless_zero(earlier.lost),
                SO_FAR,
            );
        }
    }
    if !league.withdrawn.contains_key(team.id()) {
        fields = fields.with(
            "Withdrawn",
            Some("no"),
            "Type yes if the team has left. Its results stand, and its opponents have byes.",
        );
    }
    let team = team.clone();
    LeagueForm::new(fields, move |form, draft| {
        if form.is_yes("Withdrawn")? {
            draft.league = changes::without_team(draft.season()?, team.name())?;
        }
        let (league, name) = (&mut draft.league, form.required("Name")?);
        if league.weeks_bowled > 0 {
            let so_far = team_so_far(form, &team, league)?;
            league.teams_so_far.insert(team.id().clone(), so_far);
            league.teams_so_far.retain(|_, so_far| *so_far != TeamSoFar::default());
        }
        if name != *team.name() {
            changes::rename_team(league, team.name(), &name)?;
        }
        Ok(format!("Changed {name}."))
    })
}

fn team_so_far(form: &Form, team: &Team, league: &League) -> Outcome<TeamSoFar> {
    let points = |label: &str| match form.text(label).replace(',', ".").replace('½', ".5").parse()
    {
        _ if form.text(label).is_empty() => Ok(0.0),
        Ok(points @ 0.0..100_000.0) => Ok(points),
        _ => Err(Form::refusal(label, "it must be a number of points, such as 17.5")),
    };
    let mut so_far = league.teams_so_far.get(team.id()).cloned().unwrap_or_default();
    so_far.highs = highs_in(form)?;
    so_far.latest = PartSoFar {
        won: points("Won")?,
        lost: points("Lost")?,
        pins: form.figure("Pins")?,
        with_handicap: unless_zero(form.figure("With handicap")?),
        ..so_far.latest
    };
    for part in 1..league.part_so_far() {
        let [won, lost] = labels_of_part(part, league);
        let earlier = so_far.earlier.entry(part).or_default();
        (earlier.won, earlier.lost) = (points(&won)?, points(&lost)?);
    }
    so_far.earlier.retain(|_, earlier| *earlier != PartSoFar::default());
    Ok(so_far)
}

fn labels_of_part(part: usize, league: &League) -> [String; 2] {
    ["won", "lost"].map(|what| format!("{} {what}", league.parts.name_of(part)))
}

fn new_member(team: Option<Team>, league: &League) -> LeagueForm {
    let title = team
        .as_ref()
        .map_or("A new substitute".to_owned(), |team| format!("A new bowler for {team}"));
    LeagueForm::new(member_fields(Form::new(title), None, league), move |form, draft| {
        let person = draft.league.merges.person_named(form.required("Name")?);
        let member = read_member(form, Member::new(person, team.clone(), None))?;
        let what = format!("Added {}.", member.name());
        changes::enrol(&mut draft.league, member)?;
        Ok(what)
    })
}

fn member_form(index: usize, league: &League) -> LeagueForm {
    let member = &league.members[index];
    let mut fields = member_fields(Form::new(member.name()), Some(member), league);
    fields = fields.with(
        "Team",
        member.team.as_ref(),
        "Its name or number. Leave it blank for a substitute.",
    );
    if let Some(team) = &member.team {
        let position = league.roster(team).position(|mate| mate == member).map(|index| index + 1);
        fields =
            fields.with("Position", position, "Their place in the team's usual lineup, from 1.");
    }
    fields = fields.with(
        "Has left",
        Some("no"),
        "Type yes if they have left the league. Their games stand.",
    );
    LeagueForm::new(fields, move |form, draft| change_member(index, form, draft))
}

fn change_member(index: usize, form: &Form, draft: &mut Draft<'_>) -> Outcome<String> {
    let (name, team) = (form.required::<Name>("Name")?, draft.team_in(form, "Team")?);
    let mut member = read_member(form, draft.league.members[index].clone())?;
    if name != *member.name() {
        let renamed = draft.league.merges.person_named(name.clone());
        if draft
            .league
            .members
            .iter()
            .enumerate()
            .any(|(other, mate)| other != index && mate.person.id() == renamed.id())
        {
            return Err(Form::refusal(
                "Name",
                format!("the league has a bowler called {name} already"),
            ));
        }
        // Saved games have the old name, so a merge joins them to the new one.
        if draft.season()?.nights_of(member.name()).next().is_some() {
            draft.renamed = Some([member.person.clone(), Person::named(name.clone())]);
        } else {
            member.person = Person::named(name.clone());
        }
    }
    let league = &mut draft.league;
    league.members[index] = member;
    if form.is_yes("Has left")? {
        changes::retire_member(league, index)?;
        return Ok(format!("{name} has left."));
    }
    if team != league.members[index].team {
        let member = changes::remove_member(league, index)?;
        changes::add_member(league, Member { team, ..member })?;
    } else if let Some(position) = form.optional::<usize>("Position")? {
        let first = league.members.iter().position(|mate| mate.team == team).unwrap_or(index);
        let size = league.members.iter().filter(|mate| mate.team == team).count();
        let member = league.members.remove(index);
        league.members.insert(first + position.clamp(1, size) - 1, member);
    }
    Ok(format!("Changed {name}."))
}

fn member_fields(form: Form, member: Option<&Member>, league: &League) -> Form {
    let mut form = form.with("Name", member.map(Member::name), "As the score sheets have it.");
    let help = "From last season. It gives their handicap until they have enough games.";
    form = form.with("Entering average", member.and_then(|member| member.average), help);
    let so_far = member.map(|member| member.so_far).unwrap_or_default();
    if league.weeks_bowled > 0 || so_far != BowlerSoFar::default() {
        form = form.with("Games", unless_zero(so_far.games), SO_FAR).with(
            "Pins",
            unless_zero(so_far.pins),
            SO_FAR,
        );
        form = with_highs(form, so_far.highs);
    }
    let division = member.and_then(|member| member.division.as_ref());
    form.with(
        "Division",
        division,
        "Such as Men or Women. Each division has its own lists of highs.",
    )
}

fn read_member(form: &Form, member: Member) -> Outcome<Member> {
    let so_far = BowlerSoFar {
        games: form.figure("Games")?,
        pins: form.figure("Pins")?,
        highs: highs_in(form)?,
    };
    so_far.check().map_err(|why| Notice::refusal(format!("Check the figures: {why}.")))?;
    let average = Member::read_average(form.text("Entering average"))
        .map_err(|why| Form::refusal("Entering average", why))?;
    Ok(Member { average, division: form.optional("Division")?, so_far, ..member })
}

fn with_highs(form: Form, Highs { game, series }: Highs) -> Form {
    form.with("High game", unless_zero(game.scratch), SO_FAR)
        .with("High series", unless_zero(series.scratch), SO_FAR)
        .with("High game + hcp", unless_zero(game.with_handicap), SO_FAR)
        .with("High series + hcp", unless_zero(series.with_handicap), SO_FAR)
}

fn highs_in(form: &Form) -> Outcome<Highs> {
    let totals = |label: &str| -> Outcome<Totals> {
        Ok(Totals {
            scratch: form.figure(label)?,
            with_handicap: form.figure(&format!("{label} + hcp"))?,
        })
    };
    Ok(Highs { game: totals("High game")?, series: totals("High series")? })
}

fn unless_zero<T: Default + PartialEq>(figure: T) -> Option<T> {
    (figure != T::default()).then_some(figure)
}
