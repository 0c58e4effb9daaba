//! The lists that the league screen offers: of leagues, of matches, of teams and of substitutes.

use jiff::civil::Date;

use crate::league::{Booking, Bowler, League, Season, Week, progress};
use crate::series::{BYE, Match, Name, Opponent, Person, Score, Team};
use crate::text;
use crate::tui::popups;
use crate::wording::schedule;

type Choice = popups::Choice<Pick>;

/// What choosing a row does. A league is known by its id.
#[derive(Clone)]
pub enum Pick {
    League(Name),
    NewLeague,
    Substitute(Person),
    Tonight(Name),
    Match(Match),
    OtherTeams,
    FirstTeam(Team),
    Refusal(String),
}

pub fn leagues(leagues: &[Result<League, String>]) -> Vec<Choice> {
    let choice = |league: &Result<League, String>| match league {
        Ok(league) => {
            let teams = text::count(league.teams().len(), "team");
            Choice::new(&league.name, teams, Pick::League(league.id.clone()))
        }
        Err(why) => Choice::new("✗", why, Pick::Refusal(why.clone())),
    };
    leagues.iter().map(choice).chain([Choice::new("A new league", "", Pick::NewLeague)]).collect()
}

/// The matches to offer: tonight's, then any that are owed from earlier weeks, then next week's.
pub fn matches(season: &Season, today: Date, is_desk: bool) -> Vec<Choice> {
    let league = &season.league;
    let choice = |week: &Week, booking: &Booking, mut remark: String| {
        if progress::has_begun(season, week, booking) {
            remark += " · has scores";
        }
        let wanted = league.match_for(week, booking)?;
        Some(Choice::new(schedule::rivals(booking), remark, Pick::Match(wanted)))
    };
    let (tonight, mut choices) = (season.week_on(Some(today)), Vec::new());
    if let Some(week) = tonight {
        if is_desk {
            let remark = format!("week {}, each on its lanes", week.number);
            choices.push(Choice::new(
                "All of tonight's matches",
                remark,
                Pick::Tonight(league.id.clone()),
            ));
        }
        for booking in progress::bookings(season, week) {
            let lanes = booking.lanes.map(|lanes| format!(", lanes {lanes}")).unwrap_or_default();
            choices.extend(choice(week, &booking, format!("tonight{lanes}")));
        }
    }
    for (week, booking) in progress::outstanding(season, |night| night < today) {
        choices.extend(choice(week, &booking, format!("make-up for week {}", week.number)));
    }
    if let Some(week) = season.week_after(Some(today)) {
        for booking in progress::bookings(season, week) {
            choices.extend(choice(week, &booking, format!("pre-bowl for week {}", week.number)));
        }
    }
    choices.push(if tonight.is_some() { Choice::new("Other teams", "tonight", Pick::OtherTeams) } else {
        let why = "The league does not bowl today. For another week's match, press Esc and go to that week.";
        Choice::new("Other teams", "", Pick::Refusal(why.to_owned()))
    });
    choices
}

/// The teams to offer as the first team or, once `home` has been picked, as its opponent.
pub fn teams(league: &League, home: Option<&Team>) -> Vec<Choice> {
    let against = |home: &Team, opponent| {
        Pick::Match(Match { league: league.id.clone(), week: None, home: home.clone(), opponent })
    };
    let choice = |team: &Team| {
        let names: Vec<&str> = league.roster(team).map(|member| member.name().as_str()).collect();
        match home {
            None => Choice::new(team, names.join(", "), Pick::FirstTeam(team.clone())),
            Some(home) if home == team => {
                Choice::new(team, "picked", Pick::Refusal("Pick the other team.".to_owned()))
            }
            Some(home) => {
                Choice::new(team, names.join(", "), against(home, Opponent::Team(team.clone())))
            }
        }
    };
    let bye = home.map(|home| Choice::new(BYE, "no opponent", against(home, Opponent::Bye)));
    league.active_teams().into_iter().map(choice).chain(bye).collect()
}

/// The league's substitutes first, and then the bowlers on its teams.
pub fn substitutes(season: &Season) -> Vec<Choice> {
    let mut bowlers = season.bowlers();
    bowlers.retain(|(bowler, _)| !bowler.has_left && !bowler.person.name().says_vacant());
    bowlers.sort_by_key(|(bowler, _)| bowler.team.is_some());
    let choice = |(bowler, average): (&Bowler, Option<Score>)| {
        let team = bowler.team.as_ref().map_or("substitute", |team| team.name().as_str());
        let average = average.map(|average| format!(", average {average}")).unwrap_or_default();
        Choice::new(
            bowler.person.name(),
            format!("{team}{average}"),
            Pick::Substitute(bowler.person.clone()),
        )
    };
    bowlers.into_iter().map(choice).collect()
}
