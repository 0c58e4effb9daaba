//! A league's TOML file, which is written for a person to edit.
//!
//! Start with [`decode`] in this file. `weeks` handles the schedule, `so_far` handles the figures
//! of a league that was taken over in mid-season, and `write` saves the file.

mod so_far;
mod weeks;
mod write;

use std::num::NonZero;

use serde::Deserialize;
use toml::Spanned;

use super::toml_text::{self, Mistake, Written};
use crate::league::{
    BakerPoints, BowlerSoFar, GameCount, GameRange, League, LeagueRules, Member, Parts, PointRules,
    Setting, TeamSize, Unopposed, changes,
};
use crate::series::{HandicapRules, Id, Name, Percent, Person, PersonId, Score, Team, UpTo};
pub use write::{encode, rewrite};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    name: Option<Written<Name>>,
    games: Option<Written<GameCount>>,
    team_size: Option<Written<TeamSize>>,
    legal_lineup: Option<Spanned<Written<TeamSize>>>,
    basis: Option<Written<Score>>,
    percent: Option<Written<Percent>>,
    blind_less: Option<Written<Score>>,
    entering_games: Option<Written<UpTo<999>>>,
    points: Option<Written<PointRules>>,
    vacancy: Option<Written<Score>>,
    bye: Option<Written<Unopposed>>,
    forfeit: Option<Written<Unopposed>>,
    games_for_highs: Option<Written<UpTo<999>>>,
    cap: Option<Written<Score>>,
    baker_games: Option<Written<GameRange>>,
    baker_points: Option<Written<BakerPoints>>,
    counting: Option<Written<NonZero<u8>>>,
    parts_end: Option<Written<Parts>>,
    #[serde(default)]
    weeks_bowled: u8,
    #[serde(default)]
    changes: Vec<Spanned<Change>>,
    #[serde(default)]
    adjustments: Vec<Spanned<WrittenAdjustment>>,
    #[serde(default)]
    substitutes: Vec<Bowler>,
    #[serde(default)]
    former_bowlers: Vec<Bowler>,
    #[serde(default, rename = "team")]
    teams: Vec<Roster>,
    #[serde(default, rename = "week")]
    weeks: Vec<weeks::WrittenWeek>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    week: NonZero<u8>,
    setting: Written<Setting>,
    to: Written<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAdjustment {
    team: Written<Name>,
    week: NonZero<u8>,
    points: f64,
    reason: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Roster {
    name: Spanned<Written<Name>>,
    id: Option<Written<Name>>,
    #[serde(default)]
    formerly: Vec<Spanned<Written<Name>>>,
    withdrawn_from_week: Option<NonZero<u8>>,
    so_far: Option<so_far::WrittenTeam>,
    bowlers: Vec<Bowler>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bowler {
    name: Spanned<Written<Name>>,
    average: Option<Written<Score>>,
    id: Option<Written<Id>>,
    division: Option<Written<Name>>,
    #[serde(default)]
    games: u16,
    #[serde(default)]
    pins: u32,
    #[serde(default)]
    highs: so_far::WrittenHighs,
}

/// Reads a league's file. A setting that the file leaves out gets its usual value.
pub fn decode(text: &str, id: Name) -> Result<League, Mistake> {
    fn or<T>(written: Option<Written<T>>, usual: T) -> T {
        written.map_or(usual, |Written(value)| value)
    }
    let (file, usual): (File, _) = (toml_text::parse(text)?, LeagueRules::default());
    let legal_lineup_at = file.legal_lineup.as_ref().map_or(0, |written| written.span().start);
    let rules = LeagueRules {
        games: Some(or(file.games, LeagueRules::USUAL_GAMES)),
        team_size: file.team_size.map(|Written(size)| size),
        legal_lineup: or(file.legal_lineup.map(Spanned::into_inner), usual.legal_lineup),
        handicap: HandicapRules {
            basis: or(file.basis, usual.handicap.basis),
            percent: or(file.percent, usual.handicap.percent),
            blind_deduction: or(file.blind_less, usual.handicap.blind_deduction),
            cap: file.cap.map(|Written(cap)| cap),
            counting: file.counting.map(|Written(counting)| counting),
        },
        entering_games: or(file.entering_games, usual.entering_games),
        points: or(file.points, usual.points),
        vacancy: or(file.vacancy, usual.vacancy),
        bye: or(file.bye, usual.bye),
        forfeit: or(file.forfeit, usual.forfeit),
        games_for_highs: or(file.games_for_highs, usual.games_for_highs),
        baker_games: file.baker_games.map(|Written(games)| games),
        baker_points: or(file.baker_points, usual.baker_points),
    };
    rules.check().map_err(|why| Mistake::at(text, legal_lineup_at, why))?;
    let mut league = League { name: or(file.name, id.clone()), ..League::informal(id, rules) };
    (league.parts, league.weeks_bowled) =
        (or(file.parts_end, Parts::default()), file.weeks_bowled.into());
    change_rules(&mut league, file.changes, text)?;
    let mut former_names = Vec::new();
    for Roster { name, id, formerly, withdrawn_from_week, so_far, bowlers } in file.teams {
        let (at, Written(name)) = (name.span().start, name.into_inner());
        let team = Team::with_id((&or(id, name.clone())).into(), name);
        if league
            .teams()
            .iter()
            .any(|other| other.id() == team.id() || other.name().matches(team.name()))
        {
            return Err(Mistake::at(
                text,
                at,
                format!("there is already a team that is or was called {team}"),
            ));
        }
        if bowlers.is_empty() {
            return Err(Mistake::at(text, at, format!("{team} has no bowlers")));
        }
        enrol(&mut league, Some(&team), bowlers, text)?;
        league
            .withdrawn
            .extend(withdrawn_from_week.map(|week| (team.id().clone(), week.get().into())));
        league.teams_so_far.extend(so_far.map(|so_far| (team.id().clone(), so_far.into())));
        former_names.extend(formerly.into_iter().map(|name| (name, team.clone())));
    }
    for (name, team) in former_names {
        let (at, Written(name)) = (name.span().start, name.into_inner());
        let is_taken = league.teams().iter().any(|other| other.name().matches(&name));
        if is_taken || league.once_called(&name).is_some() {
            return Err(Mistake::at(text, at, format!("a team is called {name}, or once was")));
        }
        league.former_names.push((name, team));
    }
    enrol(&mut league, None, file.substitutes, text)?;
    league.tell_members_apart();
    let present = league.members.len();
    enrol(&mut league, None, file.former_bowlers, text)?;
    league.former_members = league.members.split_off(present);
    let is_present = |former: &&Member| {
        league.members.iter().any(|member| member.person.id() == former.person.id())
    };
    if let Some(member) = league.former_members.iter().find(is_present) {
        let why = format!(
            "{} is both a current and a former bowler. If these are two people, add an initial",
            member.name()
        );
        return Err(Mistake::at(text, text.find("former-bowlers").unwrap_or(0), why));
    }
    league.schedule = weeks::read(file.weeks, &league, text)?;
    for written in file.adjustments {
        let (at, WrittenAdjustment { team, week, points, reason }) =
            (written.span().start, written.into_inner());
        changes::adjust(&mut league, &team.0, week.get().into(), points, &reason)
            .map_err(|why| Mistake::at(text, at, why))?;
    }
    Ok(league)
}

fn change_rules(
    league: &mut League,
    mut changes: Vec<Spanned<Change>>,
    text: &str,
) -> Result<(), Mistake> {
    changes.sort_by_key(|change| change.get_ref().week);
    changes.into_iter().try_for_each(|change| {
        let (at, Change { week, setting, to }) = (change.span().start, change.into_inner());
        league
            .change_rule(setting.0, &to.0, week.get().into())
            .map_err(|why| Mistake::at(text, at, why))
    })
}

fn enrol(
    league: &mut League,
    team: Option<&Team>,
    bowlers: Vec<Bowler>,
    text: &str,
) -> Result<(), Mistake> {
    for Bowler { name, average, id, division, games, pins, highs } in bowlers {
        let (at, Written(name)) = (name.span().start, name.into_inner());
        let person = match id {
            Some(Written(id)) => Person::with_id(PersonId(id), name),
            None => Person::named(name),
        };
        let member = Member {
            person,
            team: team.cloned(),
            average: average.map(|Written(average)| average),
            division: division.map(|Written(division)| division),
            so_far: BowlerSoFar { games, pins, highs: highs.into() },
        };
        member.so_far.check().map_err(|why| Mistake::at(text, at, why))?;
        let is_twin = |other: &Member| {
            let has_same_id = other.person.id() == member.person.id();
            // The same name on two teams is two people, but an id that is written out in the file
            // always means one person.
            has_same_id && (other.team == member.team || !member.person.is_known_by_name())
        };
        if league.members.iter().any(is_twin) {
            let why = format!("{} is here twice. Add an initial to tell them apart", member.name());
            return Err(Mistake::at(text, at, why));
        }
        league.members.push(member);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "percent = 80\n[[team]]\nname = \"Owls\"\nbowlers = [\n{ name = 'Ana \"#1\"', average = 150 },\n{ name = \"Ben\" },\n]\n";

    fn read(text: &str) -> Result<League, Mistake> {
        decode(text, "tuesday".parse().unwrap())
    }

    #[test]
    fn what_is_written_reads_back() {
        let mut league = read(FILE).unwrap();
        assert_eq!((league.rules.handicap.percent.get(), league.members.len()), (80, 2));
        league.members.push(Member::new(Person::named("李 \\ 明".parse().unwrap()), None, None));
        assert_eq!(read(&encode(&league)).unwrap(), league);
    }

    #[test]
    fn a_change_keeps_the_comments_around_it() {
        let text = format!("# Fees are due.\n{}", FILE.replace("\"Owls\"", "\"Owls\" # paid"));
        let (old, name) = (read(&text).unwrap(), |name: &str| name.parse().unwrap());
        let mut new = old.clone();
        changes::rename_team(&mut new, &name("owls"), &name("Hawks")).unwrap();
        changes::replace_bowler(&mut new, &name("Ben"), &name("Zoë"), None).unwrap();
        let text = rewrite(&text, &old, &new).unwrap();
        assert!(text.starts_with("# Fees are due.") && text.contains("\"Hawks\" # paid"), "{text}");
        assert_eq!(read(&text).unwrap(), new);
    }

    #[test]
    fn a_change_keeps_the_comments_in_rosters_and_in_the_schedule() {
        let text = FILE
            .replace("150 },", "150 }, # captain")
            .replace("\"Ben\" },", "\"Ben\" }, # left-handed")
            + "[[team]]\nname = 'Foxes'\nbowlers = [{ name = 'Cy' }]\n\n# Opening night\n[[week]]\nnumber = 1\n"
            + "date = 2026-01-06 # early start\nmatches = [\n{ lanes = '1-2', teams = ['Owls', 'Foxes'] }, # derby\n]\n";
        let (old, name) = (read(&text).unwrap(), |name: &str| name.parse().unwrap());
        let mut new = old.clone();
        changes::rename_team(&mut new, &name("Owls"), &name("Hawks")).unwrap();
        let hawks = new.team(&name("Hawks")).cloned();
        changes::enrol(&mut new, Member::new(Person::named(name("Zoë")), hawks, None)).unwrap();
        changes::retire_member(&mut new, 0).unwrap();
        new.change_rule("cap".parse().unwrap(), "40", 3).unwrap();
        new.schedule.weeks[0].bookings[0].is_postponed = true;
        let text = rewrite(&text, &old, &new).unwrap();
        for comment in [
            "# captain",
            "\"Ben\" }, # left-handed",
            "# Opening night",
            "# early start",
            "}, # derby",
        ] {
            assert!(text.contains(comment), "{comment} is not in\n{text}");
        }
        assert_eq!(read(&text).unwrap(), new);
    }

    #[test]
    fn a_mistake_has_its_line() {
        let edits = [
            ("percent = 80", "percent = 800", "line 1: it must be a whole number from 0 to 200"),
            ("percent = 80", "precent = 80", "line 1: unknown field `precent`"),
            ("percent = 80", "points = \"game=1\"", "line 1: points are for"),
            ("percent = 80", "team-size = 2\nlegal-lineup = 3", "line 2: A legal lineup of 3"),
            ("\n]\n", "\n]\n[[week]]\nnumber = 1\ndate = '1-2-2026'", "line 10: write it like"),
            (
                "\n]\n",
                "\n]\n[[week]]\nnumber = 1\ndate = 2026-01-06\nmatches = [{ teams = [1, 'owls'] }]",
                "line 11: Owls cannot meet",
            ),
            ("150", "\"high\"", "line 5: it must be"),
            ("\"Ben\"", "'ana \"#1\"'", "line 6: ana \"#1\" is here twice"),
            ("\"Ben\"", "Ben", "line 6: "),
            (
                "\n]\n",
                "\n]\n[[team]]\nname = \"owls\"\nbowlers = []",
                "line 9: there is already a team",
            ),
        ];
        for (from, to, message) in edits {
            let mistake = read(&FILE.replace(from, to)).unwrap_err().to_string();
            assert!(mistake.starts_with(message), "{to}: {mistake}");
        }
    }
}
