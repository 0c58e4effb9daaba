//! Tags, the note, and the statistics that use them.

use serde_json::json;

use super::Home;

const SHEET: &str = "Date,Bowler,Ball,Oil Pattern,Score
2026-03-03,Sam,Zen,House,190
2026-03-03,Sam,=Phaze <b>,House,150
2026-03-10,Sam,ZEN,,201
2026-03-17,Sam,,,120
";

#[test]
fn a_sheets_ball_and_pattern_are_tags_that_filter_whatever_their_case() {
    let home = Home::new();
    home.write("sheet.csv", SHEET);
    home.run("import sheet.csv").ok();
    let games = |options: &str| {
        home.run(&format!("stats --format json {options}")).json()[0]["games"].clone()
    };
    assert_eq!([games(""), games("--tag zen"), games("--tag zen --tag HOUSE")], [4, 2, 1]);
    assert_eq!(home.run("history --tag zen").ok().lines().count(), 2);
    assert_eq!(
        home.run("stats --format json").json()[0]["tags"][1],
        json!({"tag": "Zen", "games": 2, "average": 195, "better_than": []})
    );
    let page = home.run("stats --format page").ok();
    assert!(page.contains("=Phaze &lt;b&gt;") && page.contains("Too few games"), "{page}");
}

#[test]
fn a_sheet_without_tags_mends_a_score_and_keeps_them() {
    let home = Home::new();
    home.write("sheet.csv", "Date,Bowler,Game,Tags,Score\n2026-03-03,Sam,1,Zen,190");
    home.write("mended.csv", "Date,Bowler,Game,Score\n2026-03-03,Sam,1,196");
    home.run("import sheet.csv").ok();
    home.run("import --replace mended.csv").ok();
    let game = &home.saved_games()[0];
    assert_eq!((&game["total"], &game["tags"]), (&json!(196), &json!(["Zen"])));
}

#[test]
fn a_column_that_counts_the_balls_of_a_frame_is_no_tag() {
    let sheet = "Bowler,Frame,Ball,Pins\nSam,1,1,7\nSam,1,2,2\n";
    let game = &Home::new().pipe(sheet, "--format json").json()[0];
    assert_eq!((&game["total"], game.get("tags")), (&json!(9), None));
}

#[cfg(unix)]
#[test]
fn tags_and_a_note_go_out_in_our_csv_and_come_back() {
    let home = Home::new();
    let mut card = home.open("play Sam --tag =Zen --tag house --file night.json");
    card.wait_for("Sam").press("72 g Down").send("Dry, \"very\"\r").wait_for("Saved the tags");
    assert_eq!(card.press("q").finish(), 0);
    let csv = home.run("night.json --format csv").ok();
    assert!(csv.contains("'=Zen, house"), "{csv}");
    assert_eq!(home.pipe(&csv, "--format csv").ok(), csv);
    home.pipe(&csv, "import -").ok();
    let game = &home.saved_games()[0];
    assert_eq!(
        (&game["tags"], &game["note"]),
        (&json!(["=Zen", "house"]), &json!("Dry, \"very\""))
    );
    assert!(home.run("series-v1.json night.json --format csv").err.contains("left out"));
}
