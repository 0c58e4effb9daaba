//! A league with a schedule.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde_json::Value;

use super::{home_with_league, sheet, table};
use crate::Home;

const IMPORT: &str = "import - --league Tue";
const OUTLINE: &str = "--start 2026-01-06 --weeks 4 --lanes 1-4";

fn teams(line: &Value) -> Vec<String> {
    serde_json::from_value(line["teams"].clone()).unwrap()
}

fn week(home: &Home, number: usize) -> Vec<Value> {
    let mut lines = home.run("schedule --format json").json();
    lines.retain(|line| line["week"] == number);
    lines
}

#[test]
fn holidays_are_skipped_and_a_bad_outline_changes_nothing() {
    let home = home_with_league();
    home.run("schedule").fails(1, "has no schedule");
    let lines = home.run(&format!("schedule {OUTLINE} --skip 2026-01-13 --format json")).json();
    let dates: BTreeSet<&str> = lines.iter().map(|line| line["date"].as_str().unwrap()).collect();
    assert_eq!(Vec::from_iter(dates), ["2026-01-06", "2026-01-20", "2026-01-27", "2026-02-03"]);
    assert_eq!(
        lines[0].to_string(),
        r#"{"date":"2026-01-06","lanes":[1,2],"teams":["Owls","Newts"],"week":1}"#
    );
    let mistakes = [
        ("1-4", "1-2", "4 teams need 4 lanes"),
        ("1-4", "1-5", "lanes go in pairs"),
        ("1-4", "1-4 --skip 2026-01-14", "not one of the league's nights"),
        ("1-4", "1-4 --position-round 5", "Week 5 cannot"),
    ];
    for (from, to, mention) in mistakes {
        home.run(&format!("schedule {}", OUTLINE.replace(from, to))).fails(2, mention);
    }
    assert_eq!(home.run("schedule --format json").json(), lines);
}

#[test]
fn a_schedule_made_in_mid_season_keeps_what_was_bowled_and_does_not_repeat_it() {
    let home = home_with_league();
    let rows = "3,Owls,Ana,1,1 4,Hares,Eve,2,2 1,Foxes,Cy,3,3 2,Newts,Gus,4,4";
    home.pipe(sheet("2026-01-06", rows), IMPORT).ok();
    let before = table(&home, "");
    for start in ["2026-01-06", "2026-01-22"] {
        let lines = home
            .run(&format!("schedule --start {start} --weeks 3 --lanes 1-4 --format json"))
            .json();
        assert_eq!(
            lines[0].to_string(),
            r#"{"date":"2026-01-06","lanes":[3,4],"teams":["Owls","Hares"],"week":1}"#
        );
        let meetings: BTreeSet<_> =
            lines.iter().map(|line| BTreeSet::from_iter(teams(line))).collect();
        assert_eq!(meetings.len(), 6);
    }
    assert_eq!(week(&home, 2)[0]["date"], "2026-01-22");
    assert_eq!(table(&home, ""), before);
}

#[test]
fn a_day_that_is_no_league_night_needs_its_week() {
    let home = home_with_league();
    home.run(&format!("schedule {OUTLINE}")).ok();
    let rows = "1,Owls,Ana,1,1 2,Newts,Gus,2,2";
    home.pipe(sheet("2026-01-08", rows), IMPORT).fails(1, "with --week");
    home.pipe(sheet("2026-01-08", rows), &format!("{IMPORT} --week 9")).fails(1, "no week 9");
    home.run("play --league Tue Owls Newts --date 2026-01-08").fails(2, "with --week");
    let slip = home.pipe(sheet("2026-01-13", rows), IMPORT);
    assert!(slip.err.contains("Owls v Newts is not in the schedule for that week"), "{slip:?}");
}

#[cfg(unix)]
#[test]
fn a_match_that_has_scores_is_opened_and_one_team_may_pre_bowl_alone() {
    let home = home_with_league();
    home.run(&format!("schedule {OUTLINE}")).ok();
    home.pipe(
        "Date,Team,Bowler,G1,G2\n2026-01-02,Owls,Ana,150,150\n,,Ben,160,160",
        &format!("{IMPORT} --week 1"),
    )
    .ok();
    assert!(home.run("standings").ok().contains("Pre-bowled, to count in week 1: Owls"));

    let mut card = home.open("play --league Tue Owls Newts --date 2026-01-06");
    assert!(!card.wait_for("Gus").screen().contains("Ana"));
    card.press("= 100 Enter 100 Enter n = 100 Enter 100 Enter")
        .wait_for("Game 2")
        .press("q")
        .finish();
    assert_eq!(table(&home, ""), ["Newts 0-3 400/560", "Owls 3-0 620/800"]);

    home.open("play --league Tue Newts Owls --week 1")
        .wait_for("has scores already")
        .press("q")
        .finish();
    assert_eq!(home.history().len(), 2);
}

/// One team's bowlers on one night, each with a name and two scores. A score of `None` is a blind.
type Lineup = Vec<(String, [Option<u32>; 2])>;

/// The figures of a season, worked out without the program. Every bowler has an entering average of
/// 150, which is used until they have bowled two games. A handicap is 200 less the average.
#[derive(Default)]
struct Ledger {
    games: BTreeMap<String, Vec<u32>>,
    /// Each team's points won, points lost, pins, and pins with handicap.
    teams: BTreeMap<String, (f64, f64, u32, u32)>,
}

impl Ledger {
    /// Returns three totals for each of a team's games: its pins, its pins with handicap, and the
    /// pins that it needs to earn the point against a bye or a forfeit. A game is `None` if the
    /// team forfeits it, by having fewer than two bowlers.
    fn games_of(&self, lineup: &Lineup) -> [Option<[u32; 3]>; 2] {
        [0, 1].map(|game| {
            let mut sums = [0; 3];
            for (name, scores) in lineup {
                let earlier = self.games.get(name).filter(|games| games.len() >= 2);
                let average =
                    earlier.map_or(150, |games| games.iter().sum::<u32>() / games.len() as u32);
                let score = scores[game].unwrap_or(average - 10);
                sums = [sums[0] + score, sums[1] + score + 200 - average, sums[2] + average - 10];
            }
            let bowling = lineup.iter().filter(|(_, scores)| scores[game].is_some()).count();
            (bowling >= 2).then_some(sums)
        })
    }

    fn add_side(&mut self, team: &str, own: &Lineup, theirs: Option<&Lineup>) {
        let with_series = |[first, second]: [Option<[u32; 3]>; 2]| {
            let both = [first, second].into_iter().flatten();
            [first, second, both.reduce(|one, other| [0, 1, 2].map(|at| one[at] + other[at]))]
        };
        let own = with_series(self.games_of(own));
        let theirs = theirs.map_or([None; 3], |theirs| with_series(self.games_of(theirs)));
        let record = self.teams.entry(team.to_owned()).or_default();
        for (own, theirs) in own.into_iter().zip(theirs) {
            let share = match (own, theirs) {
                (None, _) => 0.0,
                (Some(own), None) => f64::from(own[0] >= own[2]),
                (Some(own), Some(theirs)) if own[1] == theirs[1] => 0.5,
                (Some(own), Some(theirs)) => f64::from(own[1] > theirs[1]),
            };
            (record.0, record.1) = (record.0 + share, record.1 + 1.0 - share);
        }
        let [pins, with_handicap, _] = own[2].unwrap_or_default();
        (record.2, record.3) = (record.2 + pins, record.3 + with_handicap);
    }

    fn add_week(&mut self, matches: &[Vec<(String, Lineup)>]) {
        for sides in matches {
            for (place, (team, lineup)) in sides.iter().enumerate() {
                self.add_side(team, lineup, sides.get(1 - place).map(|(_, theirs)| theirs));
            }
        }
        for (name, scores) in matches.iter().flatten().flat_map(|(_, lineup)| lineup) {
            self.games.entry(name.clone()).or_default().extend(scores.iter().flatten());
        }
    }

    fn table(&self) -> Vec<String> {
        let rows = self.teams.iter();
        rows.map(|(team, (won, lost, pins, all))| format!("{team} {won}-{lost} {pins}/{all}"))
            .collect()
    }

    fn ranking(&self) -> Vec<String> {
        let mut teams: Vec<_> = self.teams.iter().collect();
        teams.sort_by(|(_, one), (_, other)| other.0.total_cmp(&one.0).then(other.3.cmp(&one.3)));
        teams.into_iter().map(|(team, _)| team.clone()).collect()
    }
}

/// Makes a score sheet with no lanes and no opponents, so that only the schedule says who met.
fn plain_sheet(date: &str, matches: &[Vec<(String, Lineup)>]) -> String {
    let mut sheet = "Date,Team,Bowler,G1,G2\n".to_owned();
    for (team, lineup) in matches.iter().flatten() {
        for (name, scores) in lineup {
            let scores =
                scores.map(|score| score.map_or("blind".to_owned(), |score| score.to_string()));
            writeln!(sheet, "{date},{team},{name},{}", scores.join(",")).unwrap();
        }
    }
    sheet
}

#[test]
fn seven_teams_with_a_make_up_a_pre_bowl_forfeits_changes_and_a_position_round() {
    let (home, mut random, mut ledger) =
        (Home::new(), fastrand::Rng::with_seed(20), Ledger::default());
    let roster =
        |team: char| (team.to_string(), ["1", "2", "3"].map(|place| format!("{team}-{place}")));
    let mut rosters: BTreeMap<String, [String; 3]> = ('A'..='G').map(roster).collect();
    let rows = rosters
        .iter()
        .flat_map(|(team, names)| names.iter().map(move |name| format!("{team},{name},150\n")));
    home.write("roster.csv", format!("Team,Bowler,Average\n{}", rows.collect::<String>()));
    home.run("league new Tue roster.csv --games 2 --basis 200 --percent 100 --entering-games 2")
        .ok();
    home.run("schedule --start 2026-01-06 --weeks 5 --lanes 1-8 --position-round 5").ok();

    let mut make_up = None;
    for number in 1..=5 {
        if number == 3 {
            home.run("league rename-team A Aces").ok();
            let (names, record) = (rosters.remove("A").unwrap(), ledger.teams.remove("A").unwrap());
            rosters.insert("Aces".to_owned(), names);
            ledger.teams.insert("Aces".to_owned(), record);
            home.run("league replace-bowler B-1 Zoe --average 150").ok();
            home.run("league replace-bowler C-1 D-1").ok();
            home.run("league move-bowler C-1 D").ok();
            for (team, name) in [("B", "Zoe"), ("C", "D-1"), ("D", "C-1")] {
                rosters.get_mut(team).unwrap()[0] = name.to_owned();
            }
        }
        let lines = week(&home, number);
        if number == 5 {
            assert_eq!(lines.iter().flat_map(teams).collect::<Vec<_>>(), ledger.ranking());
        }
        let mut side = |team: String| {
            let mut games = || [(); 2].map(|()| Some(random.u32(120..190)));
            let lineup: Lineup =
                rosters[&team].iter().map(|name| (name.clone(), games())).collect();
            (team, lineup)
        };
        let mut matches: Vec<Vec<_>> =
            lines.iter().map(|line| teams(line).into_iter().map(&mut side).collect()).collect();
        matches.sort_by_key(|sides| sides.len() == 1);
        if number == 1 {
            matches[0][0].1.iter_mut().for_each(|(_, scores)| *scores = [None; 2]);
            for (_, scores) in &mut matches[1][1].1[1..] {
                scores[0] = None;
            }
        }
        ledger.add_week(&matches);

        let date = lines[0]["date"].as_str().unwrap();
        match number {
            2 => make_up = Some(plain_sheet("2026-01-20", &[matches.remove(0)])),
            3 => {
                assert!(home.run("standings").ok().contains("Outstanding"));
                home.pipe(make_up.take().unwrap(), &format!("{IMPORT} --week 2")).ok();
            }
            4 => {
                home.pipe(
                    plain_sheet("2026-01-24", &[matches.remove(0)]),
                    &format!("{IMPORT} --week 4"),
                )
                .ok();
                assert!(home.run("standings").ok().starts_with("Tue · week 3"));
            }
            _ => {}
        }
        home.pipe(plain_sheet(date, &matches), IMPORT).ok();
        if make_up.is_none() {
            assert_eq!(table(&home, ""), ledger.table(), "week {number}");
        }
    }
    let sheet = home.run("standings");
    assert!(sheet.err.is_empty() && !sheet.out.contains("Outstanding"), "{sheet:?}");
}

#[cfg(unix)]
#[test]
fn a_card_that_was_left_gives_way_to_its_sheet_and_never_counts_twice() {
    let home = home_with_league();
    let mut card = home.open("play --league Tue Owls Foxes --date 2026-01-06");
    card.wait_for("Ana").press("7").wait_for("took 7").press("q").finish();
    let rows = "1,Owls,Ana,150,150 1,Owls,Ben,160,160 2,Foxes,Cy,100,100 2,Foxes,Dev,100,100";
    assert!(home.pipe(sheet("2026-01-06", rows), IMPORT).ok().contains("kept as open play"));
    assert_eq!(table(&home, ""), ["Foxes 0-3 400/660", "Owls 3-0 620/800"]);
    assert_eq!(home.run("standings").ok().matches("\nOwls  ").count(), 1);
    assert!(home.history().iter().any(|scores| scores.starts_with("Ana 7*")));
}
