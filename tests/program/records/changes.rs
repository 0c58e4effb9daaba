//! Changes to the rosters during a season.

use super::{home_with_league, sheet, table};
use crate::Home;

const FILE: &str = "data/leagues/tue.toml";
const IMPORT: &str = "import - --league Tue";
const WEEK_1: &str = "1,Owls,Ana,150,150 1,Owls,Ben,100,100 2,Foxes,Cy,150,150 2,Foxes,Dev,90,90";
const AFTER_WEEK_1: [&str; 2] = ["Foxes 3-0 480/760", "Owls 0-3 500/680"];

fn after_a_week() -> Home {
    let home = home_with_league();
    home.pipe(sheet("2026-01-06", WEEK_1), IMPORT).ok();
    assert_eq!(
        (table(&home, ""), home.run("standings").err),
        (AFTER_WEEK_1.map(Into::into).into(), String::new())
    );
    home
}

#[test]
fn a_renamed_team_keeps_its_points_and_its_old_sheets() {
    let home = after_a_week();
    let before = home.saved_files();
    home.run("league rename-team Owls Foxes").fails(1, "Another team is called Foxes");
    home.run("league rename-team Owls Hawks").ok();
    home.pipe(sheet("2026-01-06", WEEK_1), &format!("{IMPORT} --replace")).ok();
    assert_eq!(home.saved_files(), before);
    home.pipe(sheet("2026-01-13", &WEEK_1.replace("Owls", "Hawks")), IMPORT).ok();
    assert_eq!(table(&home, ""), ["Foxes 6-0 960/1520", "Hawks 0-6 1000/1360"]);
    home.run("league rename-team Hawks Owls").ok();
    assert_eq!(table(&home, "")[1], "Owls 0-6 1000/1360");
}

#[test]
fn replacing_and_moving_bowlers_leaves_earlier_weeks_alone() {
    let home = after_a_week();
    home.run("league replace-bowler Ben Zoe --average 120").ok();
    home.run("league move-bowler Ana Hares").ok();
    home.run("league move-bowler Zoe Newts").fails(1, "Owls would have no bowlers");
    home.run("league replace-bowler Eve Dev --average 200").fails(1, "would change handicaps");
    let rosters = home.run("league Tue").ok();
    assert!(
        rosters.contains("Owls        Zoe") && rosters.contains("Hares       Ana"),
        "{rosters}"
    );
    assert_eq!(table(&home, ""), AFTER_WEEK_1);
    assert_eq!(home.run("standings").err, "");
}

#[test]
fn an_edit_that_loses_a_team_or_an_average_says_what_to_do() {
    let home = after_a_week();
    home.write(FILE, home.read(FILE).replace("Owls", "Hawks").replace("Ben", "Zoe"));
    let notes = home.run("standings").err;
    assert!(
        notes.starts_with("Ben has bowled every match for Hawks") && notes.lines().count() == 1,
        "{notes}"
    );

    let former = r#"former-bowlers = [{ name = "Ben", average = 160 }]"#;
    home.write(FILE, format!("{former}\n{}", home.read(FILE).replace("id = \"owls\"", "")));
    assert!(home.run("standings").err.contains(r#"bowling league rename-team "Owls" NEW"#));
    home.run("league rename-team Owls Hawks").ok();
    assert_eq!(table(&home, ""), [AFTER_WEEK_1[0], "Hawks 0-3 500/680"]);
    assert_eq!(home.run("standings").err, "");
}
