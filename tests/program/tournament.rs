//! Tournaments and play-offs from the command line.

use super::*;

fn with_tournament(entries: &str, options: &[&str]) -> Home {
    let home = Home::new();
    home.write("entries.csv", entries);
    home.run_exactly(b"", &[&["tournament", "new", "Open", "entries.csv"], options].concat()).ok();
    home
}

/// Returns the tournament's standings in order. The line "1 Ana 2 400" means that Ana ranks first,
/// with 2 games and 400 pins.
fn order(home: &Home, options: &str) -> Vec<String> {
    let lines = home.run(&format!("standings --tournament Open --format json {options}")).json();
    let words = |line: &serde_json::Value| {
        format!(
            "{} {} {} {}",
            line["rank"],
            line["bowler"].as_str().unwrap(),
            line["games"],
            line["pins"]
        )
    };
    lines.iter().map(words).collect()
}

#[test]
fn sheets_take_a_tournament_from_qualifying_to_its_champion_and_a_backup_keeps_it() {
    let home =
        with_tournament("Bowler\nAna\nBen\nCy\nDev\n", &["--stages", "qualifying 2, stepladder 3"]);
    home.write("first.csv", "Bowler,Game 1\nAna,210\nBen,190\nCy,180\nDev,170\n");
    home.run("import --tournament Open first.csv").ok();
    let open = home.run("standings --tournament Open --format json").json();
    let chances: Vec<f64> = open.iter().map(|line| line["chance"].as_f64().unwrap()).collect();
    assert!((chances.iter().sum::<f64>() - 3.0).abs() < 1e-6, "{chances:?}");
    assert!(chances.is_sorted_by(|a, b| a > b) && chances[0] < 1.0 && chances[3] > 0.0);

    home.write(
        "both.csv",
        "Bowler,Game 1,Game 2\nAna,210,200\nBen,190,200\nCy,180,180\nDev,170,190\n",
    );
    assert!(home.run("import --tournament Open both.csv").ok().contains("added 4 scores"));
    home.write("ladder.csv", "Bowler,Game 1,Game 2\nAna,199,\nBen,150,\nDev,160,200\n");
    home.run("import --tournament Open --stage 2 ladder.csv").fails(1, "until stage 1 is settled");
    home.run("tournament settle Dev").ok();
    home.run("import --tournament Open ladder.csv").ok();
    assert!(home.run("import --tournament Open ladder.csv").ok().contains("added 0 scores"));
    let at_the_end = ["1 Dev 2 360", "2 Ana 2 410", "3 Ben 2 390", "4 Cy 2 360"];
    assert_eq!(order(&home, ""), at_the_end);
    assert_eq!(
        order(&home, "--stage 1"),
        ["1 Ana 2 410", "2 Ben 2 390", "3 Dev 2 360", "4 Cy 2 360"]
    );

    assert!(home.run("standings --tournament Open").ok().contains("Dev won the tie-break with Cy"));

    let other = Home::new();
    assert!(home.run("backup all.zip").ok().contains("series and 1 tournament to"));
    std::fs::copy(home.path("all.zip"), other.path("all.zip")).unwrap();
    assert!(other.run("restore all.zip").ok().contains("added the tournament open"));
    assert_eq!(order(&other, ""), at_the_end);
}

#[test]
fn scores_that_two_computers_both_took_in_count_once_after_a_restore() {
    let [home, other] = [(); 2]
        .map(|()| with_tournament("Bowler\nAna\n", &["--stages", "qualifying 2, top 1 bowl 2"]));
    for side in [&home, &other] {
        side.write("sheet.csv", "Bowler,Game 1,Game 2\nAna,200,180\n");
        side.run("import --tournament Open sheet.csv").ok();
    }
    // The same scores, imported into another stage, are different games and must count as well.
    home.run("import --tournament Open sheet.csv --stage 2").ok();
    home.run("backup all.zip").ok();
    std::fs::copy(home.path("all.zip"), other.path("all.zip")).unwrap();
    other.run("restore all.zip").ok();
    assert_eq!(order(&other, ""), ["1 Ana 4 760"]);
    assert_eq!(other.run("stats --format json").json()[0]["games"], 4);
}

#[test]
fn a_sheet_with_a_stranger_or_a_changed_score_adds_nothing() {
    let home = with_tournament("Bowler\nChloe\nBen\n", &["--stages", "qualifying 3"]);
    home.write("sheet.csv", "Bowler,Game 1\nChloe,200\nZachary,190\n");
    home.run("import --tournament Open sheet.csv").fails(1, "Zachary is not entered");
    home.write("sheet.csv", "Bowler,Game 1\nChloe,210\n");
    home.run("import --tournament Open sheet.csv").ok();
    home.write("sheet.csv", "Bowler,Game 1\nChloe,201\nBen,150\n");
    home.run("import --tournament Open sheet.csv").fails(1, "--replace");
    assert_eq!(order(&home, ""), ["1 Chloe 1 210", "2 Ben 0 0"]);
    home.run("import --tournament Open sheet.csv --replace").ok();
    assert_eq!(order(&home, ""), ["1 Chloe 1 201", "2 Ben 1 150"]);
}

#[test]
fn teams_bowl_with_handicaps_and_then_a_baker_final() {
    let entries = "Team,Bowler,Average\nOwls,Ana,150\nOwls,Ben,170\nFoxes,Cy,200\nFoxes,Dev,210\n";
    let options =
        ["--stages", "qualifying 1, stepladder 2 baker", "--percent", "100", "--basis", "200"];
    let home = with_tournament(entries, &options);
    home.write("games.csv", "Bowler,Game 1\nAna,160\nBen,170\nCy,200\nDev,200\n");
    home.run("import --tournament Open games.csv").ok();
    assert_eq!(order(&home, ""), ["1 Owls 1 330", "2 Foxes 1 400"]);
    // A team's handicap in a Baker game is the mean of its bowlers'. Ana has 50 and Ben 30, so the
    // Owls get 40.
    home.write("final.csv", "Bowler,Game 1\nOwls,150\nFoxes,191\n");
    home.run("import --tournament Open final.csv").ok();
    let totals = home.run("standings --tournament Open --format json").json();
    assert_eq!((&totals[0]["total"], &totals[1]["total"]), (&191.into(), &190.into()));
}

#[test]
fn a_play_off_is_seeded_from_the_standings_and_counts_in_the_final_averages() {
    let home = Home::new();
    home.write("week.csv", "Date,Team,Bowler,Game 1,Game 2,Game 3\n2026-01-06,Owls,Ana,100,100,100\n2026-01-06,Foxes,Ben,150,150,150\n");
    home.write("roster.csv", "Team,Bowler\nOwls,Ana\nFoxes,Ben\n");
    home.run("league new Tue roster.csv --percent 0").ok();
    home.run("import --league Tue week.csv").ok();
    let standings = home.run("standings --league Tue --format json").json();
    home.run_exactly(
        b"",
        &["tournament", "new", "Open", "--league", "Tue", "--stages", "stepladder 2"],
    )
    .ok();
    assert_eq!(order(&home, ""), ["1 Foxes 0 0", "2 Owls 0 0"]);
    home.write("final.csv", "Bowler,Game 1\nAna,200\nBen,190\n");
    home.run("import --tournament Open final.csv").ok();
    assert_eq!(order(&home, ""), ["1 Owls 0 0", "2 Foxes 0 0"]);
    assert_eq!(home.run("standings --league Tue --format json").json(), standings);
    home.run("league new-season Wed --league Tue").ok();
    let next = home.read("data/leagues/wed.toml");
    assert!(next.contains("125") && next.contains("160"), "{next}");
}
