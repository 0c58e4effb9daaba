//! Tests of files with Baker games, in which a team's bowlers take turns to bowl the frames of one
//! game, and of the reports for a coach.

use super::*;

const FRAMES: &str = "1,10,,,20\n2,7,3,,39\n3,9,0,,48\n4,10,,,66\n5,0,8,,74\n6,8,2,,84\n7,0,6,,90\n8,10,,,120\n9,10,,,148\n10,10,,,167\n11,8,,,\n12,1,,,";

/// Makes a sheet of one game of 167, with a row for each frame and `bowlers` taking turns. The
/// tenth frame's two fill balls are written as frames 11 and 12.
fn sheet(bowlers: &[&str]) -> String {
    let rows = FRAMES.lines().enumerate().map(|(index, row)| {
        format!("2026-01-10,Owls,{},{row}\n", bowlers[index.min(9) % bowlers.len()])
    });
    "Date,Team,Bowler,Frame,Ball 1,Ball 2,Ball 3,Running total\n".to_owned()
        + &rows.collect::<String>()
}

#[test]
fn a_sheet_with_a_bowler_to_each_frame_is_one_shared_game_that_survives_our_csv() {
    let home = Home::new();
    home.write("owls.csv", sheet(&["Ana", "Ben", "Cy"]));
    home.write("ours.csv", home.run("owls.csv --format csv").ok());
    for file in ["owls.csv", "ours.csv"] {
        let games = home.run(&format!("{file} --format json")).json();
        assert_eq!(
            (games.len(), &games[0]["bowler"], &games[0]["total"]),
            (1, &"Owls".into(), &167.into())
        );
        let frames = ["Ana", "Ben", "Cy", "Ana", "Ben", "Cy", "Ana", "Ben", "Cy", "Ana"];
        assert_eq!(games[0]["bowled_by"], serde_json::json!(frames));
    }
}

#[test]
fn a_wrong_running_total_or_a_misspelt_name_is_refused() {
    let home = Home::new();
    home.write("total.csv", sheet(&["Ana", "Ben"]).replace(",90", ",91"));
    assert!(home.run("total.csv").err.contains("after frame 7 is 91, but the balls make 90"));
    home.write(
        "name.csv",
        sheet(&["Ana", "Ana", "Ana", "Ana", "Anna", "Anna", "Anna", "Anna", "Anna", "Anna"]),
    );
    assert!(home.run("name.csv").err.contains("do not take turns"));
}

#[test]
fn shared_frames_are_in_the_rates_and_in_no_average() {
    let home = Home::new();
    home.write("owls.csv", sheet(&["Ana", "Ben"]));
    home.write(
        "teams.csv",
        "Date,Team,Game 1,Game 2\n2026-01-11,Owls,201,180\n2026-01-11,Foxes,150,190\n",
    );
    home.write(
        "own.csv",
        "Date,Bowler,Game 1,Game 2,Game 3\n2026-01-12,Ana,150,160,170\n2026-01-12,Cy,150,200,140\n",
    );
    for arguments in
        ["import owls.csv", "import owls.csv", "import teams.csv --baker", "import own.csv"]
    {
        home.run(arguments).ok();
    }
    assert_eq!(
        home.run("stats --format csv").ok().lines().skip(1).collect::<Vec<_>>(),
        ["1,Cy,3,,163,163,,", "2,Ana,3,,160,160,0,40", "3,Ben,0,,,,67,100"]
    );
    assert!(
        home.run("stats Ana --versus Cy").ok().contains("3 games together, won 1, lost 1, tied 1")
    );
    assert!(!home.run("leaderboard teams.csv owls.csv --baker").ok().contains("201"));
}

#[test]
fn a_lineup_is_advised_only_when_the_frames_show_a_difference() {
    let home = Home::new();
    let mut sheet = "Date,Bowler,Score\n".to_owned();
    for day in 1..=28 {
        for (name, score) in
            [("Ana", 215), ("Ben", 100), ("Cy", 150), ("Dev", 150), ("Eve", 150), ("Finn", 151)]
        {
            sheet += &format!("2026-02-{day:02},{name},{score}\n");
        }
    }
    home.write("scores.csv", sheet);
    home.run("import scores.csv").ok();
    let advice = home.run("lineup Ana Ben Cy Dev Eve Finn").ok();
    assert!(advice.contains("5  Ana") && advice.contains("Left out: Ben."), "{advice}");
    assert!(home.run("lineup Finn Cy Dev Eve").ok().contains("Keep your order"));
    assert!(home.run("lineup Ana Ben Zed").ok().contains("too few frames for Zed"));
}
