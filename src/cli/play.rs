//! `bowling` and `bowling play`

use std::collections::BTreeSet;
use std::path::Path;

use super::args::{PlayArgs, ScreenArgs};
use super::{Failure, screen};
use crate::clock::Moment;
use crate::league::{League, Season, Start, starting};
use crate::series::{
    BYE, Contest, Crew, Entry, HandicapRules, Match, Merges, Name, Opponent, Profile, Refusal,
    Rotation, Series, Status, Tags, lineup, sharing, sides,
};
use crate::store::{self, SavedLeague, SeriesFile, Store};
use crate::tui::{App, Notice, Storage, seating};
use crate::wording::league_notes::no_such_team;

/// Carries on with the latest series if that is recent, and otherwise asks who is bowling.
pub fn resume(options: ScreenArgs) -> Result<(), Failure> {
    screen::require_terminal()?;
    let store = Store::locate()?;
    let latest = store.recent().map(|path| SeriesFile::open(&path));
    let (mut app, mut storage) =
        (App::new(!options.no_animation, Moment::now()), Storage::new(store));
    match latest {
        Some(Ok((file, Some(series)))) => seating::resume(&mut app, &mut storage, series, file),
        latest => {
            seating::start(&mut app, &mut storage, Series::blank(), None);
            app.ask_who_is_bowling();
            if let Some(Err(error)) = latest {
                app.notify(Notice::refusal(format!(
                    "This is a new series, and the last is untouched. {error}"
                )));
            }
        }
    }
    screen::show(app, Some(storage), options)
}

pub fn run(args: &PlayArgs, options: ScreenArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let wanted = match &args.league {
        Some(league) => {
            let league = store.league(league)?;
            let (wanted, saved) =
                (wanted_match(&league, args)?, SavedLeague::read(&store, league)?);
            let day = args.date.map_or_else(|| Moment::now().day(), |day| day.0);
            match starting::start(&Season::of(saved.results()), wanted, day) {
                Ok(Start::New(series)) => series,
                Ok(Start::Saved(index)) => return reopen(saved.path(index), store, options),
                Err(why) => return Err(Failure::Usage(why.to_string())),
            }
        }
        None => open_play(args, &store.merges().unwrap_or_default())?,
    };
    let wanted = with_options(wanted, args)?;
    screen::require_terminal()?;
    let (mut app, mut storage) =
        (App::new(!options.no_animation, Moment::now()), Storage::new(store.clone()));
    let notice = match args.file.as_deref().map(SeriesFile::open).transpose()? {
        Some((file, Some(saved))) => {
            seating::resume(&mut app, &mut storage, saved, file);
            let mut blank = Series::blank();
            blank.id = wanted.id;
            let ignored = "Resumed the series in this file, with its own bowlers and settings. Press a, e or o to change them.";
            (wanted != blank).then(|| Notice::news(ignored))
        }
        opened => {
            let way_back = way_back(&store, &wanted);
            seating::start(&mut app, &mut storage, wanted, opened.map(|(file, _)| file));
            way_back
        }
    };
    if let Some(notice) = notice {
        app.notify(notice);
    }
    screen::show(app, Some(storage), options)
}

fn reopen(path: &Path, store: Store, options: ScreenArgs) -> Result<(), Failure> {
    screen::require_terminal()?;
    let (mut app, mut storage) =
        (App::new(!options.no_animation, Moment::now()), Storage::new(store));
    seating::resume_match(&mut app, &mut storage, path)
        .map_err(|why| Failure::input(why.to_string()))?;
    screen::show(app, Some(storage), options)
}

fn with_options(mut series: Series, args: &PlayArgs) -> Result<Series, Failure> {
    series.title = args.title.clone().or(series.title);
    series.date = args.date.map(|day| day.0.into());
    series.current_mut().set_rules(args.rules).map_err(usage)?;
    let bowlers: Vec<_> = series.entries().map(Entry::id).collect();
    for bowler in bowlers {
        series.set_tags(0, bowler, &Tags::union(&args.tag)).map_err(usage)?;
    }
    for &(ref name, average) in &args.average {
        edit(&mut series, name, |profile| profile.average = Some(average))?;
    }
    for &(ref name, handicap) in &args.handicap {
        edit(&mut series, name, |profile| profile.handicap = Some(handicap))?;
    }
    args.pacer
        .iter()
        .try_for_each(|name| edit(&mut series, name, |profile| profile.pacer = true))?;
    args.blind
        .iter()
        .try_for_each(|name| edit(&mut series, name, |profile| profile.status = Status::Blind))?;
    let rotation = [(args.baker, Rotation::Baker), (args.scotch, Rotation::Scotch)];
    if let Some((_, rotation)) = rotation.into_iter().find(|&(is_chosen, _)| is_chosen) {
        sharing::set_rotation(&mut series, 0, Some(rotation)).map_err(usage)?;
    }
    let is_pair = |crew: &Crew| matches!(crew.starters.len(), 0 | 2);
    if args.scotch && !series.entries().filter_map(Entry::crew).all(is_pair) {
        return Err(Failure::Usage(
            "Scotch doubles is for teams of two. Give each with --team, as in --team Owls=Ana,Ben."
                .to_owned(),
        ));
    }
    let best_of = args.best_of.map(|games| Contest::best_of(games.into()));
    series.contest = best_of.or(args.total_of.map(|games| Contest::TotalOf(games.into())));
    if series.contest.is_some() && sides::of(series.current()).len() != 2 {
        return Err(usage(Refusal::NotTwoSides));
    }
    Ok(series)
}

fn wanted_match(league: &League, args: &PlayArgs) -> Result<Match, Failure> {
    let team = |name: &Name| {
        league.team(name).cloned().ok_or_else(|| Failure::Usage(no_such_team(league, name)))
    };
    let is_bye = |name: &Name| team(name).is_err() && name.as_str().eq_ignore_ascii_case(BYE);
    let (home, opponent) = match &args.names[..] {
        [home] => (team(home)?, Opponent::Unknown),
        [home, bye] | [bye, home] if is_bye(bye) => (team(home)?, Opponent::Bye),
        [home, away] if team(home)? != team(away)? => (team(home)?, Opponent::Team(team(away)?)),
        _ => {
            return Err(Failure::Usage(
                "Name the two teams, or one that bowls alone. Put quotes around a name that has a space.".to_owned(),
            ));
        }
    };
    Ok(Match { league: league.id.clone(), week: args.week, home, opponent })
}

fn open_play(args: &PlayArgs, merges: &Merges) -> Result<Series, Failure> {
    let mut series = Series::blank();
    lineup::set_handicap_rules(
        &mut series,
        0,
        HandicapRules {
            basis: args.basis,
            percent: args.percent,
            blind_deduction: args.blind_less,
            ..HandicapRules::default()
        },
    );
    for name in &args.names {
        lineup::add_bowler(&mut series, merges.person_named(name.clone())).map_err(usage)?;
    }
    for (team, names) in &args.team {
        if names.is_empty() && !args.baker && !args.scotch {
            return Err(Failure::Usage(format!(
                "Give {team} its bowlers, as in --team {team}=Ana,Ben."
            )));
        } else if names.is_empty() {
            lineup::add_unnamed_to(&mut series, team.clone().into()).map_err(usage)?;
        }
        for name in names {
            match series.bowler_named(name) {
                Some(bowler) if bowler.team().is_some() => {
                    return Err(Failure::Usage(format!(
                        "{name} is on a team twice. Name each bowler once, and add an initial if two share a name."
                    )));
                }
                Some(_) => {}
                None => drop(
                    lineup::add_bowler(&mut series, merges.person_named(name.clone()))
                        .map_err(usage)?,
                ),
            }
            edit(&mut series, name, |profile| profile.team = Some(team.clone().into()))?;
        }
    }
    Ok(series)
}

fn edit(
    series: &mut Series,
    name: &Name,
    change: impl FnOnce(&mut Profile),
) -> Result<(), Failure> {
    let bowler = super::odds::bowler(series.current(), name, "one of the bowlers")?;
    let (id, mut profile) = (bowler.id(), bowler.profile());
    change(&mut profile);
    lineup::set_profile(series, 0, id, &profile).map_err(usage)
}

fn usage(refusal: Refusal) -> Failure {
    Failure::Usage(refusal.to_string())
}

/// A notice that says how to resume a recent unfinished series with the same bowlers, if one
/// exists.
fn way_back(store: &Store, wanted: &Series) -> Option<Notice> {
    let names = |series: &Series| {
        series
            .current()
            .entries()
            .map(|entry| {
                entry.person().map(|person| person.as_recorded().id()).or(entry.owner_id())
            })
            .collect::<BTreeSet<_>>()
    };
    let path = store.recent()?;
    let recent = store::load(&path)
        .ok()
        .filter(|recent| !recent.current().is_over() && names(recent) == names(wanted));
    recent.map(|_| Notice::news("These bowlers have an unfinished series. To get back to it, press q and run bowling, or press h."))
}
