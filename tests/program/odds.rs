//! Tests of `bowling odds`, which gives each side's chance of winning.

use crate::Home;

fn figure(side: &serde_json::Value, field: &str) -> f64 {
    side[field].as_f64().unwrap()
}

#[test]
fn it_reports_each_side_of_the_last_game_in_order() {
    let home = Home::new();
    home.write("game.txt", "Ben: 9- 7/ 8\nAna: X 7/\nCy: -- 3-\n");
    let sides = home.run("odds game.txt --format json").json();
    assert_eq!(sides.iter().map(|side| &side["side"]).collect::<Vec<_>>(), ["Ben", "Ana", "Cy"]);
    assert!(sides.iter().all(|side| side["outlook"] == "open" && figure(side, "chance") > 0.0));
    assert!((sides.iter().map(|side| figure(side, "chance")).sum::<f64>() - 1.0).abs() < 1e-9);
    assert_eq!(home.run("odds game.txt --format json").json(), sides);
}

#[test]
fn an_expected_average_moves_the_chance_but_gives_no_handicap() {
    let home = Home::new();
    home.write("open.txt", "Ana: 9-\nBen: 9-\n");
    let sides = home.run("odds open.txt --expect ana=90 --expect Ben=180 --format json").json();
    assert!(figure(&sides[1], "chance") > 0.95);
    home.write("over.txt", "Ana: 120\nBen: 121\n");
    let sides = home.run("odds over.txt --expect Ana=90 --format json").json();
    let ana =
        serde_json::json!({"side": "Ana", "chance": 0.0, "projected": 120.0, "outlook": "lost"});
    assert_eq!((&sides[0], &sides[1]["outlook"]), (&ana, &"won".into()));
    home.run("odds over.txt --expect Bob=90")
        .fails(2, "Bob is not in the last game. The card has Ana and Ben.");
}

#[test]
fn saved_games_stand_in_for_an_average() {
    let home = Home::new();
    home.write("open.txt", "Ana: 9-\nBen: 9-\n");
    home.write("old.csv", "Date,Bowler,Game 1,Game 2,Game 3\n2026-01-05,Ana,201,190,215\n");
    let chance = || figure(&home.run("odds open.txt --format json").json()[0], "chance");
    assert!((chance() - 0.5).abs() < 1e-9);
    home.run("import old.csv").ok();
    assert!(chance() > 0.85);
}
