//! A whole season through the real program, against figures that are worked out here.

use std::collections::BTreeMap;
use std::fmt::Write;

use fastrand::Rng;
use serde_json::Value;

use crate::Home;

const TEAMS: [&str; 6] = ["Owls", "Foxes", "Hares", "Newts", "Wrens", "Stoats"];
const POINTS: &str = "team-game=2,team-series=3,match-game=1,match-series=0.5";

/// One position in a lineup on one night. For each game, it holds the bowler's name and score. A
/// score of `None` is a blind.
type Place = [(String, Option<u32>); 3];

#[derive(Clone)]
struct Outing {
    week: usize,
    team: usize,
    opponent: Option<usize>,
    lineup: Vec<Place>,
}

/// Returns a bowler's entering average. The third bowler of each team and the substitute have none.
fn entering(name: &str) -> Option<u32> {
    let (team, place) = name.split_once(' ')?;
    let team = TEAMS.iter().position(|&known| known == team)? as u32;
    [("A", 140), ("B", 165)]
        .iter()
        .find(|(letter, _)| *letter == place)
        .map(|(_, base)| base + 7 * team)
}

fn ten_weeks() -> Vec<Outing> {
    let mut random = Rng::with_seed(14);
    let mut outings = Vec::new();
    for week in 0..10 {
        let seat = |seat: usize| if seat == 5 { 5 } else { (seat + week) % 5 };
        for (team, opponent) in (0..6).map(|place| (seat(place), seat(5 - place))) {
            let place = |letter| {
                std::array::from_fn(|_| {
                    (format!("{} {letter}", TEAMS[team]), Some(random.u32(110..230)))
                })
            };
            outings.push(Outing {
                week,
                team,
                opponent: Some(opponent),
                lineup: ["A", "B", "C"].map(place).into(),
            });
        }
    }
    // Each week has six outings, of which the first and the last meet each other. Sam substitutes
    // in outings 12 and 31, and outing 20 has a blind. Outing 42 has a bye, so its opponent, outing
    // 47, is removed.
    outings[12].lineup[1][2].0 = "Sam".to_owned();
    for game in &mut outings[31].lineup[0] {
        game.0 = "Sam".to_owned();
    }
    for game in &mut outings[20].lineup[2] {
        game.1 = None;
    }
    outings[42].opponent = None;
    outings.remove(47);
    outings
}

/// Returns three rows for each position in the lineup, with a figure for each game: the scores with
/// handicap, the scratch scores, and the averages used.
fn figures(outing: &Outing, season: &[Outing]) -> Vec<[[u32; 3]; 3]> {
    let scores = |name: &str, weeks: &dyn Fn(usize) -> bool| -> Vec<u32> {
        let games = season
            .iter()
            .filter(|other| weeks(other.week))
            .flat_map(|other| other.lineup.iter().flatten());
        games.filter(|game| game.0 == name).filter_map(|game| game.1).collect()
    };
    let average = |name: &str| {
        let earlier = scores(name, &|week| week < outing.week);
        let counted = if earlier.is_empty() {
            scores(name, &|week| week == outing.week)
        } else {
            earlier.clone()
        };
        entering(name)
            .filter(|_| earlier.len() < 6)
            .unwrap_or_else(|| counted.iter().sum::<u32>() / counted.len() as u32)
    };
    let place = |place: &Place| {
        let averages = place.each_ref().map(|game| average(&game.0));
        let scratch: [u32; 3] =
            std::array::from_fn(|game| place[game].1.unwrap_or(averages[game] - 10));
        [
            std::array::from_fn(|game| {
                scratch[game] + 210u32.saturating_sub(averages[game]) * 80 / 100
            }),
            scratch,
            averages,
        ]
    };
    outing.lineup.iter().map(place).collect()
}

/// Works out each team's points won, points lost, pins, and pins with handicap after the first
/// `weeks` weeks.
fn expected(season: &[Outing], weeks: usize) -> BTreeMap<String, [f64; 4]> {
    let mut table: BTreeMap<String, [f64; 4]> = BTreeMap::new();
    for outing in season.iter().filter(|outing| outing.week < weeks) {
        let own = figures(outing, season);
        let theirs = season
            .iter()
            .find(|other| other.week == outing.week && Some(other.team) == outing.opponent);
        let theirs = theirs.map(|other| figures(other, season));
        let row = table.entry(TEAMS[outing.team].to_owned()).or_default();
        for (places, for_game, for_series) in
            [(0..3, 2.0, 3.0), (0..1, 1.0, 0.5), (1..2, 1.0, 0.5), (2..3, 1.0, 0.5)]
        {
            for (games, worth) in
                [(0..1, for_game), (1..2, for_game), (2..3, for_game), (0..3, for_series)]
            {
                let sum = |side: &[[[u32; 3]; 3]], figure: usize| -> u32 {
                    side[places.clone()]
                        .iter()
                        .flat_map(|place| &place[figure][games.clone()])
                        .sum()
                };
                let share = match &theirs {
                    Some(theirs) if sum(&own, 0) == sum(theirs, 0) => 0.5,
                    Some(theirs) => f64::from(sum(&own, 0) > sum(theirs, 0)),
                    None => f64::from(
                        sum(&own, 1) + 10 * (places.len() * games.len()) as u32 >= sum(&own, 2),
                    ),
                };
                row[0] += worth * share;
                row[1] += worth * (1.0 - share);
            }
        }
        row[2] += f64::from(own.iter().flat_map(|place| place[1]).sum::<u32>());
        row[3] += f64::from(own.iter().flat_map(|place| place[0]).sum::<u32>());
    }
    table
}

fn date(week: usize) -> String {
    (jiff::civil::date(2026, 1, 6) + jiff::Span::new().weeks(week as i64)).to_string()
}

fn sheet(season: &[Outing], week: usize) -> String {
    let mut sheet = "Date,Team,Opponent,Bowler,Game,Score\n".to_owned();
    for outing in season.iter().filter(|outing| outing.week == week) {
        for (game, place) in
            (0..3).flat_map(|game| outing.lineup.iter().map(move |place| (game, place)))
        {
            let (name, score) = &place[game];
            let (team, opponent) =
                (TEAMS[outing.team], outing.opponent.map_or("Bye", |team| TEAMS[team]));
            let score = score.map_or("blind".to_owned(), |score| score.to_string());
            writeln!(sheet, "{},{team},{opponent},{name},{},{score}", date(week), game + 1)
                .unwrap();
        }
    }
    sheet
}

fn given(home: &Home, options: &str) -> BTreeMap<String, [f64; 4]> {
    let teams = home.run(&format!("standings --format json {options}")).json();
    assert!(
        teams.is_sorted_by(
            |above, below| above["points_won"].as_f64() >= below["points_won"].as_f64()
        )
    );
    let row = |team: &Value| {
        ["points_won", "points_lost", "pins", "with_handicap"]
            .map(|field| team[field].as_f64().unwrap())
    };
    teams.iter().map(|team| (team["team"].as_str().unwrap().to_owned(), row(team))).collect()
}

#[test]
fn six_teams_over_ten_weeks_with_a_substitute_a_blind_a_bye_a_tie_and_a_late_correction() {
    let (home, mut season) = (Home::new(), ten_weeks());
    let with_handicap =
        |outing: usize, season: &[Outing]| figures(&season[outing], season)[0][0][0];
    let tying = season[24].lineup[0][0].1.unwrap() + with_handicap(29, &season)
        - with_handicap(24, &season);
    season[24].lineup[0][0].1 = Some(tying);
    assert_eq!(with_handicap(24, &season), with_handicap(29, &season));

    let names = TEAMS
        .iter()
        .flat_map(|team| ["A", "B", "C"].map(|letter| (team, format!("{team} {letter}"))));
    let rows = names.map(|(team, name)| {
        format!(
            "{team},{name},{}\n",
            entering(&name).map_or(String::new(), |average| average.to_string())
        )
    });
    home.write("roster.csv", format!("Team,Bowler,Average\n{}", rows.collect::<String>()));
    home.run(&format!("league new Tuesday roster.csv --basis 210 --percent 80 --entering-games 6 --points {POINTS}")).ok();
    for week in 0..10 {
        home.write(&format!("{week}.csv"), sheet(&season, week));
        home.run(&format!("import --league tuesday {week}.csv --new-substitutes")).ok();
    }
    assert_eq!(given(&home, "--league Tuesday"), expected(&season, 10));
    assert_eq!(given(&home, &format!("--through {}", date(4))), expected(&season, 5));
    assert_eq!(given(&home, "--league Tuesday 0.csv 1.csv 2.csv 3.csv"), expected(&season, 4));

    let before = expected(&season, 10);
    // Correct a score of the bowler who has a blind in a later week. A blind's score comes from the
    // average, so the correction must change that too.
    let (name, _) = season[20].lineup[2][0].clone();
    let mut second_week =
        season[6..12].iter_mut().flat_map(|outing| outing.lineup.iter_mut().flatten());
    second_week.find(|game| game.0 == name).unwrap().1 = Some(300);
    home.write("1.csv", sheet(&season, 1));
    assert!(home.run("import --league tuesday --replace 1.csv").ok().contains("replaced 1;"));
    assert_ne!(expected(&season, 10), before);
    assert_eq!(given(&home, ""), expected(&season, 10));
    assert!(home.run("import --league tuesday 3.csv").ok().contains("added 0 games"));

    let sam = &home.run("stats --league tuesday --bowler sam --format json").json()[0];
    assert_eq!(sam["games"], 4);
    let absent = home.run_exactly(b"", &["stats", "--bowler", &name, "--format=json"]).json();
    assert_eq!(
        absent[0]["games"],
        season
            .iter()
            .flat_map(|outing| outing.lineup.iter().flatten())
            .filter(|game| game.0 == name && game.1.is_some())
            .count()
    );
}

#[test]
fn a_league_is_made_by_asking_and_a_mistake_in_its_file_has_its_line() {
    let home = Home::new();
    home.pipe(
        "2\n\n80\n\nOwls\nAna 150\nBen\n\nFoxes\nMary Jo, 171.5\n\n\n",
        "league new Early/Birds",
    )
    .ok();
    let shown = home.run("league early-birds").ok();
    assert!(
        shown.contains("2 teams, 2 games a night")
            && shown.contains("80% of 220")
            && shown.contains("Mary Jo       171"),
        "{shown}"
    );
    home.run("league new early-birds").fails(1, "already a league");
    home.run("standings --league Owls").fails(1, "There is Early/Birds.");
    home.run("play --league early-birds Owls Wolves").fails(2, "It has Owls and Foxes.");
    let file = "data/leagues/early-birds.toml";
    home.write(file, home.read(file).replace("games = 2", "games = two"));
    for command in ["league", "standings", "play --league early-birds 1 2"] {
        home.run(command).fails(1, "early-birds.toml: line 3: ");
    }
}

#[test]
fn a_sheet_that_was_imported_before_joins_the_league_without_doubling() {
    let home = Home::new();
    home.write("roster.csv", "Team,Bowler,Average\nOwls,Ana,150\nFoxes,Cy,150");
    home.write(
        "night.csv",
        "Date,Team,Bowler,G1,G2,G3\n2026-01-06,Owls,Ana,1,2,3\n,Foxes,Cy,2,3,4",
    );
    home.write("typo.csv", "Date,Team,Bowler,Score\n2026-01-13,Owsl,Ana,100");
    home.run("league new T roster.csv").ok();
    home.run("import night.csv").ok();
    assert!(home.run("import --league T night.csv").ok().contains("skipped 6"));
    assert_eq!(given(&home, "")["Foxes"][0], 4.0);
    home.run("import --league T typo.csv").fails(1, "line 2: T has no team called Owsl");
}

#[test]
fn names_stay_text_in_the_page_and_the_csv() {
    let home = Home::new();
    home.write("night.csv", "Team,Bowler,Score\n=1+1,<b>Ana,100\nFoxes,Cy,90");
    assert!(home.run("standings night.csv --format csv").ok().contains(",'=1+1,"));
    let page = home.run("standings night.csv --format page").ok();
    assert!(page.contains("&lt;b&gt;Ana") && !page.contains("<b>"));
}

#[test]
fn statistics_are_filtered_and_spellings_merged_until_that_is_undone() {
    let home = Home::new();
    home.write(
        "a.txt",
        "6 Jan 2026\nAna: 100, 110\nBen: 90\n13 Jan 2026\nAnna: 150, 160\n20 Jan 2026\nAna: 200",
    );
    home.run("import a.txt").ok();
    let pins = |options: &str| -> Vec<Value> {
        home.run(&format!("stats --format json {options}"))
            .json()
            .iter()
            .map(|bowler| bowler["pins"].clone())
            .collect()
    };
    assert!(home.run("merge anna Ana").ok().contains("Together: 5 games, average 144"));
    assert_eq!(pins(""), [410, 310, 90]);
    home.run("merge Ben Ana --yes").fails(1, "same game on 2026-01-06");
    home.run("merge anna Ana --yes").ok();
    assert_eq!(pins(""), [720, 90]);
    assert_eq!(pins("--bowler ana --last 2"), [360]);
    assert_eq!(pins("--from 2026-01-07 --through 2026-01-13"), [310]);
    home.write("mended.txt", home.read("a.txt").replace("Anna", "Ana"));
    assert!(home.run("import mended.txt").ok().contains("added 0 games"));
    home.run("merge --undo").ok();
    assert_eq!(pins(""), [410, 310, 90]);
    home.run("merge --undo").fails(1, "no such merge");
}

#[test]
fn a_secretarys_slips_are_noticed_and_a_mended_sheet_puts_them_right() {
    let home = Home::new();
    home.write(
        "roster.csv",
        "Team,Bowler,Average\nOwls,Katherine Moss,150\nOwls,Hana,177\nFoxes,Cy,220\nFoxes,Dev,220",
    );
    home.run("league new T roster.csv --games 1").ok();
    let sheet = "Date,Team,Bowler,Score\n2026-01-06,Owls,Kathy Moss,100\n,Owls,Hana,absent\n,Foxes,Cy,200\n,Foxes,Dev,200";
    home.write("slip.csv", sheet);
    home.write("mended.csv", sheet.replace("Kathy", "Katherine"));
    home.run("import --league T slip.csv").fails(1, "--same 'Kathy Moss=Katherine Moss'");
    home.run("import --league T slip.csv --new-substitutes").ok();
    assert!(
        home.run("import --league T --replace mended.csv")
            .ok()
            .contains("Kathy Moss, game 1: 100 is not in the sheet")
    );
    assert_eq!(given(&home, "")["Owls"], [0.0, 2.0, 267.0, 368.0]);
    assert_eq!(home.saved_games()[0]["bowler"], "Katherine Moss");
    assert!(home.run("standings").ok().contains("1 blind"));
    assert!(
        home.run("standings --bowler hana")
            .ok()
            .contains("2026-01-06  Owls   b167     167           177        38")
    );
    home.run("import --league T slip.csv --new-substitutes").ok();
    assert!(home.run("standings").err.contains("Owls had 3 bowlers in a game on 2026-01-06"));
    assert!(home.run("stats --bowler Katherine").err.contains("Did you mean \"Katherine Moss\"?"));
}

#[test]
fn several_places_may_be_vacant() {
    let home = Home::new();
    home.write(
        "roster.csv",
        "Team,Bowler,Average\nOwls,Ana,220\nFoxes,Cy,220\nFoxes,Dev,220\nFoxes,Eve,220",
    );
    home.write("night.csv", "Date,Team,Bowler,G1,G2\n2026-01-06,Owls,Ana,200,200\n,,VACANT,120,120\n,,Vacant,blind,blind\n,Foxes,Cy,1,2\n,,Dev,1,2\n,,Eve,1,2");
    home.run("league new T roster.csv --games 2 --legal-lineup 1").ok();
    home.run("import --league T night.csv").ok();
    for source in ["", "--league T night.csv"] {
        assert_eq!(given(&home, source)["Owls"], [3.0, 0.0, 880.0, 1240.0], "{source}");
    }
}

#[test]
fn a_stray_stop_or_a_line_break_in_a_cell_makes_no_extra_team() {
    let home = Home::new();
    home.write(
        "night.csv",
        "Team,Bowler,Average,Score\nOwls,\"Ana\nLee\",n/a,100\nOwls.,Ben,150,100\nFoxes,Cy,150,90",
    );
    assert_eq!(given(&home, "night.csv").into_keys().collect::<Vec<_>>(), ["Foxes", "Owls"]);
    let shown = home.run("league new T night.csv").ok();
    assert!(shown.contains("2 teams") && shown.contains("Ana Lee"), "{shown}");
}

#[test]
fn a_scratch_league_has_no_handicap_on_its_sheet() {
    let home = Home::new();
    home.write("night.csv", "Team,Bowler,Average,G1,G2\nOwls,Ana,150,100,101\nFoxes,Cy,150,90,91");
    for (percent, has_handicap) in [(0, false), (90, true)] {
        let sheet = home.run(&format!("standings night.csv --percent {percent}")).ok();
        assert_eq!(sheet.contains("hcp") || sheet.contains("handicap"), has_handicap, "{sheet}");
        assert!(sheet.contains("100 101"), "{sheet}");
    }
}
