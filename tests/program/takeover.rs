//! Leagues with halves, changed rules and a withdrawal, and leagues that are taken over in
//! mid-season. The expected figures are worked out here, without the program.

use std::fmt::Write;
use std::fs;

use fastrand::Rng;
use serde_json::Value;

use crate::Home;

const TEAMS: usize = 4;
const WEEKS: usize = 6;
const OPTIONS: &str =
    "--games 2 --basis 200 --percent 80 --cap 40 --counting 2 --entering-games 4 --parts-end 3";
const SCHEDULE: &str = "Week,Date,Lanes 1-2,Lanes 3-4\n1,2026-01-06,1-2,3-4\n2,2026-01-13,3-1,2-4\n3,2026-01-20,4-1,3-2
4,2026-01-27,2-1,4-3\n5,2026-02-03,1-3,4-2\n6,2026-02-10,2-3,1-4\n";

/// Every score of a season, indexed by week, team, bowler and game.
struct Scores([[[[u32; 2]; 3]; TEAMS]; WEEKS]);

#[derive(Clone, Copy, Default, PartialEq, Debug)]
struct Record {
    won: f64,
    lost: f64,
    pins: u32,
    with_handicap: u32,
}

fn entering(team: usize, bowler: usize) -> u32 {
    (120 + 15 * team + 10 * bowler) as u32
}

/// Returns the date and the matches of a week in `SCHEDULE`. Weeks and teams are counted from 0.
fn week(index: usize) -> (&'static str, Vec<[usize; 2]>) {
    let cells: Vec<&str> = SCHEDULE.lines().nth(index + 1).unwrap().split(',').collect();
    let teams = |cell: &&str| [0, 2].map(|at| usize::from(cell.as_bytes()[at] - b'1'));
    (cells[1], cells[2..].iter().map(teams).collect())
}

impl Scores {
    fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        Self([(); WEEKS].map(|()| {
            [(); TEAMS].map(|()| [(); 3].map(|()| [(); 2].map(|()| random.u32(100..230))))
        }))
    }

    fn pins_before(&self, weeks: usize, team: usize, bowler: usize) -> u32 {
        self.0[..weeks].iter().flat_map(|week| week[team][bowler]).sum()
    }

    /// Returns a bowler's handicap in this week. The league's percentage is 80 at first, and the
    /// tests raise it to 100 from the fifth week.
    fn handicap(&self, week: usize, team: usize, bowler: usize) -> u32 {
        let average = if week < 2 {
            entering(team, bowler)
        } else {
            self.pins_before(week, team, bowler) / (2 * week as u32)
        };
        (200_u32.saturating_sub(average) * if week < 4 { 80 } else { 100 } / 100).min(40)
    }

    /// Returns a team's total for one game, scratch and then with handicap. Only the two bowlers
    /// with the best scores after handicap count.
    fn game(&self, week: usize, team: usize, game: usize) -> (u32, u32) {
        let score = |bowler: usize| self.0[week][team][bowler][game];
        let mut scores: Vec<(u32, u32)> = (0..3)
            .map(|bowler| (score(bowler), score(bowler) + self.handicap(week, team, bowler)))
            .collect();
        scores.sort_by_key(|&(_, with_handicap)| std::cmp::Reverse(with_handicap));
        (scores[0].0 + scores[1].0, scores[0].1 + scores[1].1)
    }

    fn records(&self, weeks: std::ops::Range<usize>) -> [Record; TEAMS] {
        let mut records = [Record::default(); TEAMS];
        for index in weeks {
            for [team, other] in
                week(index).1.into_iter().flat_map(|[home, away]| [[home, away], [away, home]])
            {
                let [ours, theirs] =
                    [team, other].map(|team| [0, 1].map(|game| self.game(index, team, game)));
                let contests = [
                    (ours[0].1, theirs[0].1),
                    (ours[1].1, theirs[1].1),
                    (ours[0].1 + ours[1].1, theirs[0].1 + theirs[1].1),
                ];
                let won: f64 = contests
                    .iter()
                    .map(|(ours, theirs)| f64::from(ours.cmp(theirs) as i8 + 1) / 2.0)
                    .sum();
                let record = &mut records[team];
                (record.won, record.lost) = (record.won + won, record.lost + 3.0 - won);
                record.pins += ours[0].0 + ours[1].0;
                record.with_handicap += ours[0].1 + ours[1].1;
            }
        }
        records
    }

    /// Sets up the league as if its first `weeks` weeks had been scored elsewhere, so that the
    /// program is given only their totals. With 0 weeks, the league starts from the beginning.
    fn league_after(&self, weeks: usize) -> Home {
        let home = Home::new();
        let mut roster = "Team,Bowler,Average,Games,Pins,High Game,Division\n".to_owned();
        for (team, bowler) in (0..TEAMS).flat_map(|team| (0..3).map(move |bowler| (team, bowler))) {
            let high =
                self.0[..weeks].iter().flat_map(|week| week[team][bowler]).max().unwrap_or(0);
            let (average, pins, division) = (
                entering(team, bowler),
                self.pins_before(weeks, team, bowler),
                ["Men", "Women"][bowler % 2],
            );
            writeln!(
                roster,
                "T{team},B{team}{bowler},{average},{},{pins},{high},{division}",
                2 * weeks
            )
            .unwrap();
        }
        let mut standings = "Team,Won,Lost,Pins,Pins with handicap".to_owned();
        let start = if weeks > 3 { 3 } else { 0 };
        standings += if weeks > 3 {
            ",First half won,1st half lost,First half pins,First half with hcp\n"
        } else {
            "\n"
        };
        for team in 0..TEAMS {
            write!(standings, "T{team}").unwrap();
            for weeks in [start..weeks, 0..start].into_iter().filter(|weeks| !weeks.is_empty()) {
                let Record { won, lost, pins, with_handicap } = self.records(weeks)[team];
                write!(standings, ",{won},{lost},{pins},{with_handicap}").unwrap();
            }
            standings += "\n";
        }
        for (file, text) in
            [("roster.csv", &*roster), ("so-far.csv", &standings), ("schedule.csv", SCHEDULE)]
        {
            home.write(file, text);
        }
        let so_far = if weeks > 0 {
            format!("--so-far so-far.csv --weeks-bowled {weeks}")
        } else {
            String::new()
        };
        home.run(&format!("league new L roster.csv {OPTIONS} {so_far}")).ok();
        home.run("schedule --from schedule.csv").ok();
        home
    }

    fn import(&self, home: &Home, index: usize) {
        let (date, mut sheet) = (week(index).0, "Date,Team,Bowler,Game 1,Game 2\n".to_owned());
        for (team, bowlers) in self.0[index].iter().enumerate() {
            for (bowler, [first, second]) in bowlers.iter().enumerate() {
                writeln!(sheet, "{date},T{team},B{team}{bowler},{first},{second}").unwrap();
            }
        }
        home.write("week.csv", sheet);
        home.run("import --league L week.csv").ok();
    }
}

fn records_in(home: &Home, options: &str) -> [Record; TEAMS] {
    let mut records = [Record::default(); TEAMS];
    for line in home.run(&format!("standings --league L --format json {options}")).json() {
        let figure = |field: &str| line[field].as_f64().unwrap();
        let team: usize = line["team"].as_str().unwrap()[1..].parse().unwrap();
        let (pins, with_handicap) = (figure("pins") as u32, figure("with_handicap") as u32);
        records[team] =
            Record { won: figure("points_won"), lost: figure("points_lost"), pins, with_handicap };
    }
    records
}

#[test]
fn a_season_taken_over_at_any_week_equals_the_same_season_keyed_from_its_start() {
    let scores = Scores::random(34);
    let mut answers: Vec<Vec<Vec<Value>>> = Vec::new();
    for weeks in 0..=WEEKS {
        let home = scores.league_after(weeks);
        home.run("league set percent 100 --from-week 5").ok();
        (weeks..WEEKS).for_each(|week| scores.import(&home, week));
        for (part, weeks) in [("", 3..6), ("--part 1", 0..3), ("--part all", 0..6)] {
            assert_eq!(records_in(&home, part), scores.records(weeks), "{part}");
        }
        let sheet = home.run("standings").ok();
        assert!(
            sheet.contains("Women: game, scratch")
                && sheet.contains("First half")
                && !sheet.contains("Outstanding"),
            "{sheet}"
        );
        answers.push(
            ["--part all", "--final"]
                .map(|option| home.run(&format!("standings {option} --format json")).json())
                .into(),
        );
    }
    assert!(answers.iter().all(|answer| *answer == answers[0]));
}

#[test]
fn a_rule_changes_from_the_next_week_and_points_by_hand_show_their_reason() {
    let scores = Scores::random(1);
    let home = scores.league_after(0);
    (0..4).for_each(|week| scores.import(&home, week));
    assert!(home.run("league set percent 100").ok().contains("From week 5"));
    (4..6).for_each(|week| scores.import(&home, week));
    home.run("league adjust T1 -2 Unpaid --week 2").ok();
    let mut expected = scores.records(0..6);
    expected[1].won -= 2.0;
    assert_eq!(records_in(&home, "--part all"), expected);
    assert!(home.run("standings").ok().contains("-2  Unpaid"));
    home.run("league set percent 900").fails(1, "from 0 to 200");
    home.run("standings --part 3").fails(2, "has 2 parts");
}

#[test]
fn a_team_that_leaves_keeps_its_past_and_another_can_join_in_the_byes_place() {
    let scores = Scores::random(2);
    let home = scores.league_after(0);
    (0..2).for_each(|week| scores.import(&home, week));
    let teams_in = |week: u64| -> Vec<String> {
        let lines = home.run("schedule --format json").json().into_iter();
        lines
            .filter(|line| line["week"] == week)
            .map(|line| line["teams"].to_string().replace('"', ""))
            .collect()
    };
    home.run("league withdraw-team T3").ok();
    assert_eq!([teams_in(2), teams_in(3)], [["[T2,T0]", "[T1,T3]"], ["[T0]", "[T2,T1]"]]);
    assert_eq!(records_in(&home, ""), scores.records(0..2));
    home.run("league add-team Lynxes Ana=150 Ben").ok();
    assert_eq!(teams_in(3), ["[T0,Lynxes]", "[T2,T1]"]);
    assert!(home.run("standings").ok().contains("withdrawn"));
}

#[test]
fn a_pre_bowl_counts_when_its_week_comes() {
    let scores = Scores::random(3);
    let home = scores.league_after(0);
    scores.import(&home, 0);
    let early = (0..2).flat_map(|team| {
        (0..3)
            .map(move |bowler| format!("2026-01-08,T{},B{}{bowler},200,200\n", 2 * team, 2 * team))
    });
    home.write(
        "early.csv",
        format!("Date,Team,Bowler,Game 1,Game 2\n{}", early.collect::<String>()),
    );
    home.run("import --league L --week 2 early.csv").ok();
    assert_eq!(records_in(&home, ""), scores.records(0..1));
    assert!(home.run("standings").ok().contains("Pre-bowled, to count in week 2"));
    assert_eq!(home.run("standings --final --format json").json()[0]["games"], 2);
    assert_eq!(
        records_in(&home, "--through 2026-01-13")[0].pins,
        scores.records(0..1)[0].pins + 800
    );
}

#[test]
fn the_next_season_starts_from_the_final_averages() {
    let scores = Scores::random(4);
    let home = scores.league_after(WEEKS);
    assert!(home.run("standings --final").ok().contains("Most improved"));
    let rosters = home.run("league new-season Next").ok();
    let row = rosters.lines().find(|row| row.contains("B21")).unwrap();
    assert!(row.ends_with(&(scores.pins_before(WEEKS, 2, 1) / 12).to_string()), "{row}");
}

#[test]
fn a_change_keeps_a_link_to_the_leagues_file() {
    let home = Scores::random(5).league_after(0);
    fs::rename(home.path("data/leagues/l.toml"), home.path("kept.toml")).unwrap();
    std::os::unix::fs::symlink(home.path("kept.toml"), home.path("data/leagues/l.toml")).unwrap();
    home.run("league rename-team T0 Hawks").ok();
    assert!(
        home.path("data/leagues/l.toml").is_symlink() && home.read("kept.toml").contains("Hawks")
    );
}

#[test]
fn fifty_teams_can_be_scheduled() {
    let home = Home::new();
    home.write(
        "roster.csv",
        format!(
            "Team,Bowler\n{}",
            (1..=50).map(|team| format!("T{team},B{team}\n")).collect::<String>()
        ),
    );
    home.run("league new L roster.csv").ok();
    assert_eq!(
        home.run("schedule --start 2026-01-06 --weeks 4 --lanes 1-50 --format json").json().len(),
        100
    );
}

#[test]
fn a_mistake_in_what_is_taken_over_is_named_with_its_line() {
    let home = Scores::random(6).league_after(0);
    let cases = [
        ("Team,Won,Lost,Pins\nT0,1,2,300\nT9,1,2,300", "line 3: The roster has no team called T9"),
        ("Team,Won,Lost,Pins\nT0,1,2,300", "no row for T1"),
        ("Team,Won,Lost,Pins\nT0,lots,2,300", "line 2: \"lots\" is not a number of points"),
    ];
    for (sheet, message) in cases {
        home.write("bad.csv", sheet);
        home.run("league new M roster.csv --so-far bad.csv --weeks-bowled 2").fails(1, message);
    }
    home.write("bad.csv", "Team,Bowler,Games,Pins\nOwls,Ana,3,4500");
    home.run("league new M bad.csv").fails(1, "4500 pins cannot be the total of 3 games");
    for (sheet, message) in [
        ("1 1-2 3-4\n2 1-3 1-4", "line 2: T0 has two matches"),
        ("Week,Matches\n1,1-2 3-9", "3-9 is not two"),
    ] {
        home.write("bad.csv", sheet);
        home.run("schedule --from bad.csv --start 2026-01-06").fails(1, message);
    }
}
