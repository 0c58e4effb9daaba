//! One record for each person, whatever they are called and whoever else has their name.

use crate::Home;
use crate::records::{home_with_league, sheet, table};

const IMPORT: &str = "import - --league Tue";
const WEEK_1: &str = "2026-01-06";
const WEEK_2: &str = "2026-01-13";
const MATCH: &str = "1,Owls,Ana,160,142 1,Owls,Ben,150,150 2,Foxes,Cy,170,171 2,Foxes,Dev,120,130";

/// Returns a sorted line for each person in the statistics. The line "Ana 2 302" means that the
/// person labelled Ana has 2 games and 302 pins.
fn statistics(home: &Home, options: &str) -> Vec<String> {
    let line = |line: &serde_json::Value| {
        let label = line["label"].as_str().or(line["bowler"].as_str()).unwrap();
        format!("{label} {} {}", line["games"], line["pins"])
    };
    let mut lines: Vec<String> =
        home.run(&format!("stats --format json {options}")).json().iter().map(line).collect();
    lines.sort();
    lines
}

/// Returns the team and the handicap that a bowler had on each night, as in "Owls 50".
fn handicaps(home: &Home, name: &str) -> Vec<String> {
    let nights = home.run(&format!("standings --bowler {name}")).ok();
    let cells = nights
        .lines()
        .filter(|line| line.starts_with("2026"))
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    cells.map(|cells| format!("{} {}", cells[1], cells[cells.len() - 1])).collect()
}

fn home_with_two_mikes() -> Home {
    let home = Home::new();
    home.write("roster.csv", "Team,Bowler,Average\nOwls,Mike,120\nOwls,Ana,150\nFoxes,Mike,190\nFoxes,Cy,170\nHares,Eve,140");
    home.run("league new Tue roster.csv --games 2 --basis 200 --percent 100").ok();
    home.pipe(
        sheet(WEEK_1, "1,Owls,Mike,100,110 1,Owls,Ana,1,2 2,Foxes,Mike,200,210 2,Foxes,Cy,3,4"),
        IMPORT,
    )
    .ok();
    home
}

#[test]
fn a_merge_applies_to_a_sheet_as_it_does_to_the_saved_games() {
    let home = home_with_league();
    home.write("week1.csv", sheet(WEEK_1, &MATCH.replace("Ana,160,142", "Anna,190,190")));
    home.run("import --league Tue week1.csv --new-substitutes").ok();
    home.run("merge Anna Ana --yes").ok();
    assert_eq!(table(&home, ""), ["Foxes 0-3 591/801", "Owls 3-0 680/860"]);
    assert_eq!(table(&home, "--league Tue week1.csv"), table(&home, ""));
    assert_eq!(statistics(&home, "week1.csv")[0], "Ana 2 380");
}

#[test]
fn two_mikes_on_two_rosters_are_two_people_from_the_first_night() {
    let home = home_with_two_mikes();
    assert_eq!(handicaps(&home, "Mike"), ["Owls 80", "Foxes 10"]);
    assert_eq!(home.history(), ["Mike (Owls) 100 110 · Ana 1 2 · Mike (Foxes) 200 210 · Cy 3 4"]);
    assert_eq!(statistics(&home, "--bowler Mike"), ["Mike (Foxes) 2 410", "Mike (Owls) 2 210"]);
    home.pipe("Date,Bowler,G1,G2\n2026-01-13,Mike,1,2", IMPORT)
        .fails(1, "Two bowlers of the league");

    let before = home.saved_files();
    let csv = home.run(&format!("{} --format csv", home.file(WEEK_1))).ok();
    for command in [IMPORT, "import -"] {
        home.pipe(&csv, &format!("{command} --replace")).ok();
    }
    assert_eq!(home.saved_files(), before);
    #[cfg(unix)]
    home.open("play --league Tue Owls Foxes")
        .wait_for("Mike (Owls) is up")
        .wait_for("+80")
        .wait_for("+10");
}

#[test]
fn either_mike_can_be_moved_or_renamed_and_keeps_his_games() {
    let home = home_with_two_mikes();
    home.run("league move-bowler Mike Hares").fails(1, "Say which");
    home.run_exactly(b"", &["league", "move-bowler", "Mike (Foxes)", "Owls"])
        .fails(1, "Owls has a bowler called Mike");
    home.run_exactly(b"", &["league", "move-bowler", "Mike (Foxes)", "Hares"]).ok();
    home.pipe(sheet(WEEK_2, "1,Hares,Mike,150,150 1,Hares,Eve,1,2 2,Foxes,Cy,3,4"), IMPORT).ok();
    assert_eq!(handicaps(&home, "Mike"), ["Owls 80", "Foxes 10", "Hares 10"]);

    home.run("merge Mike Michael --yes").fails(1, "Several people are called Mike");
    home.run_exactly(b"", &["merge", "Mike (Foxes)", "Michael", "--yes"]).ok();
    assert_eq!(
        statistics(&home, "--bowler Mike --bowler Michael"),
        ["Michael 4 710", "Mike (Owls) 2 210"]
    );
    assert_eq!(handicaps(&home, "Michael"), ["Foxes 10", "Hares 10"]);
}

#[test]
fn a_second_mike_on_no_roster_has_an_average_of_his_own_and_keeps_it_when_he_is_listed() {
    let home = home_with_league();
    let night = format!(
        "{MATCH} 3,Hares,Ana,100,100 3,Hares,Flo,181,182 4,Newts,Gus,131,132 4,Newts,Hal,191,199"
    );
    home.pipe(sheet(WEEK_1, &night), IMPORT).ok();
    let expected = ["Ana (Hares) 2 200", "Ana 2 302"];
    assert_eq!(handicaps(&home, "Ana"), ["Owls 50", "Hares 100"]);
    assert_eq!(statistics(&home, "--bowler Ana"), expected);
    assert!(home.run("standings").err.contains("from then on Ana is two people"));

    let file = "data/leagues/tue.toml";
    home.write(
        file,
        home.read(file).replace("{ name = \"Eve\"", "{ name = \"Ana\" },\n{ name = \"Eve\""),
    );
    assert_eq!(handicaps(&home, "Ana"), ["Owls 50", "Hares 100"]);
    assert_eq!(home.run("standings").err, "");
}

#[test]
fn a_night_in_a_diary_and_in_the_leagues_sheet_counts_once() {
    for is_diary_first in [true, false] {
        let home = home_with_league();
        let diary = "Date,Bowler,Tags,G1,G2\n2026-01-06,Ana,Zen,160,142\n2026-01-07,Ana,,160,142"
            .to_owned();
        let mut files = [(diary, "import -"), (sheet(WEEK_1, MATCH), IMPORT)];
        files.rotate_left(usize::from(!is_diary_first));
        for (file, command) in files {
            home.pipe(file, command).ok();
        }
        assert_eq!(statistics(&home, "--bowler Ana"), ["Ana 4 604"]);
        assert_eq!(statistics(&home, "--bowler Ana --league Tue"), ["Ana 2 302"]);
        assert_eq!(statistics(&home, "--tag Zen"), ["Ana 2 302"]);
        let ranked = home.run("leaderboard --date 2026-01-06 --format json").json();
        let ana: Vec<_> = ranked
            .iter()
            .filter(|line| line["bowler"] == "Ana")
            .map(|line| &line["with_handicap"])
            .collect();
        assert_eq!(ana, [402]);
    }
}

#[test]
fn no_tap_games_have_a_ranking_of_their_own() {
    let home = Home::new();
    home.pipe("6 January 2026\nAna: 150\nBen: 140", "import -").ok();
    home.pipe("6 January 2026\nCy: 260\nAna: 250", "import - --rules no-tap").ok();
    let ranked = home.run("leaderboard --date 2026-01-06 --format json").json();
    let ranked: Vec<String> = ranked
        .iter()
        .map(|line| format!("{} {} {}", line["rules"], line["rank"], line["pins"]).replace('"', ""))
        .collect();
    assert_eq!(ranked, ["standard 1 150", "standard 2 140", "no-tap 1 260", "no-tap 2 250"]);
    assert!(home.run("leaderboard --date 2026-01-06").ok().contains("Bowlers, no-tap"));
}

#[test]
fn a_match_that_is_sent_to_someone_else_opens_with_its_names_and_says_what_it_lacks() {
    let (ours, theirs) = (home_with_league(), Home::new());
    ours.pipe(sheet(WEEK_1, MATCH), IMPORT).ok();
    let file = ours.read(&ours.file(WEEK_1));
    assert!(!file.contains("average") && !file.contains("handicap"), "{file}");
    let run = theirs.pipe(file, "--format json");
    assert!(run.err.contains("come from its league"), "{}", run.err);
    let first = &run.json()[0];
    assert_eq!(
        format!("{} {} {}", first["bowler"], first["team"], first["total"]),
        r#""Ana" "Owls" 160"#
    );
}

#[cfg(unix)]
#[test]
fn a_walk_in_is_a_guest_unless_the_clerk_picks_a_known_person() {
    let home = Home::new();
    home.pipe("6 January 2026\nMum: 150", "import -").ok();
    let mut desk = home.open("desk --lanes 1-3");
    let game = |pins: &str| format!("{pins}0").repeat(10);
    desk.wait_for("is free").press("Mum Enter Enter").press(&game("1"));
    desk.press("F2 Mum Enter Enter").press(&game("2"));
    desk.press("F3 M")
        .wait_for("Tab takes Mum.")
        .press("Tab Enter Enter")
        .press(&game("3"))
        .press("Ctrl-C")
        .finish();
    let people = statistics(&home, "");
    assert_eq!((people.len(), people[2].as_str()), (3, "Mum 2 180"), "{people:?}");
    assert!(people[0].starts_with("Mum (lane 1, ") && people[0].ends_with(") 1 10"), "{people:?}");

    let guest = people[1].trim_end_matches(" 1 20");
    home.run_exactly(b"", &["merge", guest, "Mum", "--yes"]).ok();
    assert_eq!(statistics(&home, "")[1], "Mum 3 200");
    home.run("merge --undo").ok();
    assert_eq!(statistics(&home, ""), people);
}
