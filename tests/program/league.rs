use serde_json::{Value, json};

use crate::Home;

const BY_FRAME: &str = "Name,Date,1,2,3,4,5,6,7,8,9,10,Total\n";

fn on_dates(dates: &[&str]) -> String {
    BY_FRAME.to_owned()
        + &dates
            .iter()
            .map(|date| format!("Ana,{date},X,X,X,X,X,X,X,X,X,XXX,300\n"))
            .collect::<String>()
}

#[test]
fn both_shapes_of_spreadsheet_are_scored() {
    assert_eq!(
        Home::new().run("by-ball.csv by-frame.csv --format total").ok(),
        "165\n118\n141\n170\n134\n"
    );
}

#[test]
fn a_cell_belongs_to_its_columns_frame() {
    let home = Home::new();
    let header = home.read("by-ball.csv").lines().next().unwrap().to_owned();
    let score = |cells: &str| {
        home.pipe(format!("{header}\nAna,,\"Main St,\nupstairs\",{cells}\n"), "--format total")
    };
    assert_eq!(score(",10,0,X,-,7.0,2").ok(), "55\n");
    score(",10,3,4").fails(1, "line 2: Ana: Frame 1 has ended");
    score(",7,,4,4").fails(1, "Frame 1 has no ball 2");
    score("20,7,2").fails(1, "The recorded score is 20, but the balls make 9.");
    home.pipe(format!("{BY_FRAME}Ana,,X,,72\n"), "--format total").fails(1, "Frame 2 is empty");
    home.pipe("Name,1,2,3,4,5,6,7,8,9,10,11,12\nAna,10,10\n", "--format total")
        .fails(1, "a game has ten");
}

#[test]
fn csv_reads_back_as_the_same_games() {
    let home = Home::new();
    home.write("odd.txt", "=1+1, \"Q\": X 7/\n'-Ana: 72|8\n");
    for file in ["series-v1.json", "by-ball.csv", "by-frame.csv", "roll-log.txt", "odd.txt"] {
        let games = |mut games: Vec<Value>| {
            for game in &mut games {
                drop(game.as_object_mut().unwrap().remove("series_totals"));
            }
            games.sort_by_key(|game| (game["bowler"].to_string(), game["total"].as_u64()));
            games
        };
        let csv = home.run(&format!("{file} --format csv")).ok();
        assert_eq!(
            games(home.pipe(csv, "--format json").json()),
            games(home.run(&format!("{file} --format json")).json())
        );
    }
}

#[test]
fn import_adds_each_game_once_and_nothing_from_a_refused_file() {
    let home = Home::new();
    home.write("twice.csv", on_dates(&["2026-03-14", "March 14 2026 19:05:00"]));
    home.write("thrice.csv", on_dates(&["2026-03-14"; 3]));
    home.write("bad.csv", on_dates(&["2026-04-01"]) + "Ben,2026-04-01,78\n");
    assert_eq!(
        home.run("import twice.csv").ok(),
        "twice.csv: added 2 games in 1 series; skipped 0 already saved.\n"
    );
    assert!(home.run("import twice.csv").ok().contains("added 0 games; skipped 2"));
    assert!(
        home.run("import bad.csv thrice.csv")
            .fails(1, "Nothing was added")
            .contains("added 1 game in 1 series; skipped 2")
    );
    assert_eq!(home.saved_games().len(), 3);

    home.write(
        "crowd.txt",
        (0..30).map(|bowler| format!("Lane {bowler}: X 7/\n")).collect::<String>(),
    );
    assert!(home.run("import crowd.txt").ok().contains("added 30 games in 3 series"));
}

#[test]
fn a_doubtful_date_is_settled_by_its_column_or_by_a_flag() {
    let home = Home::new();
    let first_date = |dates: &[&str], flags: &str| {
        let csv = home.pipe(on_dates(dates), &format!("--format csv {flags}")).ok();
        csv.lines().nth(1).unwrap().split(',').nth(1).unwrap().to_owned()
    };
    assert_eq!(first_date(&["3-4-2026", "3-14-2026"], ""), "2026-03-04");
    assert_eq!(first_date(&["3-4-2026", "14-3-2026"], ""), "2026-04-03");
    assert_eq!(first_date(&["3-4-2026"], "--date-order day-first"), "2026-04-03");
    home.pipe(on_dates(&["3-4-2026"]), "import -").fails(1, "--date-order month-first");
    home.pipe(on_dates(&["14-3-2026", "3-14-2026"]), "import -")
        .fails(1, "line 3: Ana: \"3-14-2026\" is month-first");
    assert_eq!(home.pipe(on_dates(&["3-4-2026"]), "--format total").ok(), "300\n");
}

#[test]
fn statistics_are_the_same_from_a_file_and_once_it_is_imported() {
    let home = Home::new();
    let from_file = home.run("stats by-ball.csv --format json").json();
    let fields = [
        "bowler",
        "games",
        "pins",
        "average",
        "high_game",
        "strikes",
        "strike_chances",
        "spares",
        "spare_chances",
    ];
    assert_eq!(
        json!(fields.map(|field| &from_file[0][field])),
        json!(["Ana María", 1, 165, 165, 165, 5, 11, 3, 6])
    );
    assert_eq!(
        json!(fields.map(|field| &from_file[1][field])),
        json!(["Ben", 2, 259, 129, 141, 2, 10, 3, 8])
    );
    home.run("import by-ball.csv").ok();
    home.write("data/torn.json", "{");
    let saved = home.run("stats --format json");
    assert!(saved.err.contains("torn.json"));
    assert_eq!(saved.json(), from_file);
}

/// Each bowler repeats one frame, so that every total below is simple arithmetic.
#[cfg(unix)]
#[test]
fn a_league_night_for_two_teams_of_four() {
    const OTHER_TEAM: &str = "t";
    const NEXT_GAME: &str = "n";
    // Each string holds the keys for one frame, two keys for each bowler in turn.
    let (three_owls, dev, foxes) = ("9-8172", "60", "453525");
    let four_owls = [three_owls, dev].concat();
    let home = Home::new();
    let mut night = home.open(
        "play --team Owls=Ana,Ben,Cy --team Foxes=Eve,Flo,Gus,Hal --basis 200 --percent 70 \
         --average Ana=110 --handicap Eve=12 --average Hal=150 --blind Hal",
    );
    night.wait_for("Owls");

    // Game 1: Dev joins the Owls after two frames and catches up. Then Ana's first frame is
    // corrected from 9- to a spare.
    night.send(&three_owls.repeat(2)).send(OTHER_TEAM).send(&foxes.repeat(5)).send(OTHER_TEAM);
    night.press("a Dev Enter Enter").send(&dev.repeat(2)).send(&four_owls.repeat(8));
    let to_anas_first_frame = ["Left ", &"Up ".repeat(3), &"Left ".repeat(9)].concat();
    night.press(&to_anas_first_frame).press("9/ Enter");
    night.send(&foxes.repeat(5)).wait_for("Foxes win by 24");

    // Game 2, with the teams taking turns. Gus strikes throughout.
    let both_teams = [&four_owls, OTHER_TEAM, "4535x"].concat();
    night.send(NEXT_GAME).send(&[both_teams.as_str(); 10].join(OTHER_TEAM)).send("xx");
    night.wait_for("Foxes win game 2 by 264");

    // Game 3: everyone but the blind knocks down 5 and makes the spare in every frame.
    let spares_for = |bowlers| "5/".repeat(9 * bowlers) + &"5/5".repeat(bowlers);
    night.send(NEXT_GAME).send(&spares_for(4)).send(&spares_for(3));
    night.wait_for("Owls win game 3 by 26. Foxes lead the night by 262.").send("q");
    assert_eq!(night.finish(), 0);

    let games = home.saved_games();
    let totals: Vec<_> = games.iter().map(|game| game["total"].as_u64().unwrap()).collect();
    let expected = [
        [100, 90, 90, 60, 90, 80, 70, 140],
        [90, 90, 90, 60, 90, 80, 300, 140],
        [150, 150, 150, 150, 150, 150, 150, 140],
    ];
    assert_eq!(totals, expected.concat());
    // The handicaps are 63 for Ana, 12 for Eve and 35 for Hal's blind. Nobody else has one.
    assert_eq!(games[0]["team_totals"], json!({"scratch": 340, "with_handicap": 403}));
    assert_eq!(games[7]["team_totals"], json!({"scratch": 380, "with_handicap": 427}));
    assert_eq!(games[16]["series_totals"], json!({"scratch": 340, "with_handicap": 529}));
    let figures = home.run("stats --format json").json();
    assert_eq!((figures.len(), &figures[0]["high_series"]), (7, &json!(340)));
}
