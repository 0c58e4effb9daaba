//! Every figure for a night is the same wherever it is shown.

use std::collections::BTreeMap;

use serde_json::Value;

use super::properties::{for_each_season, home_with, sides_of};
use super::random_season::{Side, WEEKS, date};
use super::table;
use crate::Home;

/// Each bowler's total pins, scratch and with handicap, keyed by name. Blinds do not count.
type Pins = BTreeMap<String, (u64, u64)>;

fn add(pins: &mut Pins, line: &Value, scratch: u64, with_handicap: u64) {
    let sums = pins.entry(line["bowler"].as_str().unwrap().to_owned()).or_default();
    *sums = (sums.0 + scratch, sums.1 + with_handicap);
}

fn figure(line: &Value, field: &str) -> u64 {
    line[field].as_u64().unwrap()
}

/// Groups a match's games by bowler and team, leaving out vacancies. Each group is the bowler's
/// first game, and a list of all their games including that one.
fn by_bowler(games: &[Value]) -> Vec<(&Value, Vec<&Value>)> {
    let mut bowlers: Vec<(&Value, Vec<&Value>)> = Vec::new();
    for game in games.iter().filter(|game| game["bowler"] != "Vacant") {
        let is_same =
            |first: &Value| (&first["bowler"], &first["team"]) == (&game["bowler"], &game["team"]);
        match bowlers.iter_mut().find(|(first, _)| is_same(first)) {
            Some((_, all)) => all.push(game),
            None => bowlers.push((game, vec![game])),
        }
    }
    bowlers
}

/// Checks one match's file against its line in the history, its page, and the standings.
fn check_match(home: &Home, history_line: &str, games: &[Value]) {
    let [day, _, scores, path] = history_line.split('\t').collect::<Vec<_>>()[..] else {
        panic!("{history_line}")
    };
    let page = home.run_exactly(b"", &[path, "--format=page"]).ok();
    for (first, all) in by_bowler(games) {
        let (name, team) = (first["bowler"].as_str().unwrap(), first["team"].as_str().unwrap());
        let totals: Vec<String> = all.iter().map(|game| game["total"].to_string()).collect();
        let lines = [name.to_owned(), format!("{name} ({team})")]
            .map(|label| format!("{label} {}", totals.join(" ")));
        assert!(
            lines.iter().any(|line| scores.split(" · ").any(|shown| shown == line)),
            "{lines:?} in {scores}"
        );

        let with_handicap: u64 =
            all.iter().map(|game| figure(game, "total") + figure(game, "handicap")).sum();
        assert!(
            page.contains(name) && page.contains(&format!(">{with_handicap}<")),
            "{first} on the page"
        );

        let nights = home.run(&format!("standings --league L --bowler {name}")).ok();
        let night =
            nights.lines().find(|line| line.starts_with(day) && line.contains(team)).unwrap();
        let cells: Vec<&str> =
            night.split_whitespace().map(|cell| cell.trim_start_matches('b')).collect();
        assert_eq!(cells[2..2 + totals.len()], totals, "{night}");
        assert_eq!(
            cells[cells.len() - 2..],
            [first["average"].to_string(), first["handicap"].to_string()],
            "{night}"
        );
    }
}

fn check_all(home: &Home) {
    let (history, mut by_day, mut in_all) =
        (home.run("history").ok(), BTreeMap::<_, Pins>::new(), Pins::new());
    for line in history.lines() {
        let games =
            home.run_exactly(b"", &[line.rsplit('\t').next().unwrap(), "--format=json"]).json();
        check_match(home, line, &games);
        for game in games.iter().filter(|game| game["kind"] != "blind") {
            let (pins, handicap) = (figure(game, "total"), figure(game, "handicap"));
            add(by_day.entry(&line[..10]).or_default(), game, pins, pins + handicap);
            add(&mut in_all, game, pins, 0);
        }
    }
    for (day, from_files) in by_day {
        let mut ranked = Pins::new();
        for line in home.run(&format!("leaderboard --date {day} --format json")).json() {
            add(&mut ranked, &line, figure(&line, "pins"), figure(&line, "with_handicap"));
        }
        assert_eq!(ranked, from_files, "{day}");
    }
    let mut in_statistics = Pins::new();
    for line in home.run("stats --format json").json() {
        add(&mut in_statistics, &line, figure(&line, "pins"), 0);
    }
    assert_eq!(in_statistics, in_all);
}

/// Opens the card of a match in the last week. Checks that the card shows the same score with
/// handicap as the match's `json` report, and that opening it changes no saved series.
#[cfg(unix)]
fn check_card(home: &Home) {
    let (file, before) = (home.file(&date(WEEKS - 1)), home.saved_files());
    let games = home.run(&format!("{file} --format json")).json();
    let last = games.iter().find(|game| game["game"] == games[games.len() - 1]["game"]).unwrap();
    let mut card = home.open(&format!("play --file {file}"));
    let screen = card.wait_for("quit").screen();
    let row = screen.lines().skip_while(|row| {
        !row.contains(&format!("{} ", last["bowler"].as_str().unwrap())) || !row.contains('│')
    });
    let with_handicap = figure(last, "total") + figure(last, "handicap");
    assert!(
        row.take(3).any(|row| row.contains(&format!(" {with_handicap} "))),
        "{last} in\n{screen}"
    );
    card.press("q").finish();
    assert!(home.saved_files() == before);
}

#[test]
fn after_corrections_merges_and_renames_every_view_of_a_night_agrees() {
    for_each_season(|mut season, seed| {
        // The last week's sheet misspells B1-0 as Bee. One of the merges below puts that right.
        let (last, earlier): (Vec<Side>, Vec<Side>) =
            season.sides.iter().cloned().partition(|side| side.week == WEEKS - 1);
        let home = home_with(&season, &earlier);
        home.pipe(
            season.sheet(&last).replace("B1-0", "Bee"),
            "import - --league L --new-substitutes",
        )
        .ok();
        let mut changes = [
            "merge Bee B1-0 --yes",
            "merge B0-0 Zoe --yes",
            "league rename-team T1 Hawks --league L",
            "mend",
        ];
        season.random.shuffle(&mut changes);
        for change in changes {
            if change == "mend" {
                let mended: Vec<Side> =
                    sides_of(&season, 0).iter().map(|side| season.with_new_rows(side)).collect();
                home.pipe(season.sheet(&mended), "import - --league L --replace").ok();
                season.sides.retain(|side| side.week != 0);
                season.sides.extend(mended);
            } else {
                let before = home.saved_files();
                home.run(change).ok();
                assert!(home.saved_files() == before, "season {seed}: {change} touched a game");
            }
        }
        check_all(&home);
        #[cfg(unix)]
        check_card(&home);
        home.write("all.csv", season.sheet(&season.sides));
        assert_eq!(table(&home, "--league L all.csv"), table(&home, "--league L"), "season {seed}");
    });
}
