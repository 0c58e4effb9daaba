//! Files with more in them than one table of games.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::shapes::games;
use crate::{Home, Run};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/club-files");

fn run(command: &str, file: &str, options: &str) -> Run {
    let path = format!("{FILES}/{file}");
    let arguments: Vec<&str> =
        [command, &path].into_iter().chain(options.split_whitespace()).collect();
    Home::new().run_exactly(b"", &arguments)
}

fn cases() -> Vec<[String; 3]> {
    let table = std::fs::read_to_string(format!("{FILES}/expected.tsv")).unwrap();
    let fields =
        |line: &str| line.split('\t').map(str::to_owned).collect::<Vec<_>>().try_into().unwrap();
    table.lines().skip(1).map(fields).collect()
}

#[test]
fn each_gives_its_games_and_says_what_it_passed_over() {
    for [file, wanted, said] in cases() {
        let scored = run("score", &file, "--format json");
        assert_eq!(games(&scored), wanted, "{file}: {}", scored.err);
        assert!(scored.err.contains(&said), "{file}: {}", scored.err);
        assert_eq!(run("import", &file, "").status, scored.status, "{file}");
    }
}

#[test]
fn so_it_does_with_other_separators_letter_case_and_a_title() {
    for [file, wanted, _] in cases().into_iter().filter(|[file, ..]| file.ends_with(".csv")) {
        let Ok(text) = std::fs::read_to_string(format!("{FILES}/{file}")) else { continue };
        let text = text.replace(';', ",");
        let variants = [
            text.replace(',', ";").replace('\n', "\r\n"),
            text.replace(',', "\t"),
            text.to_uppercase(),
            text.to_lowercase(),
            format!("Riverside Club,,\nAutumn season,,\n,,\n{text}"),
            text.replace('\n', "\n\n"),
        ];
        for variant in variants {
            let run = Home::new().pipe(&variant, "--format json");
            assert_eq!(games(&run).to_lowercase(), wanted.to_lowercase(), "{variant}{}", run.err);
        }
    }
}

#[test]
fn every_error_cell_is_named() {
    let said = run("score", "error-cells.xlsx", "").err;
    for place in ["line 2: Ana: Cell D2", "Cell B3", "line 4: Cy: Cell A4"] {
        assert!(said.contains(place), "{said}");
    }
    assert!(said.lines().all(|line| line.contains("sheet \"Sheet\"")), "{said}");
}

#[test]
fn games_from_zero_and_merged_teams_are_put_right() {
    let field = |file, name: &str| -> Vec<_> {
        run("score", file, "--format json").json().iter().map(|game| game[name].clone()).collect()
    };
    assert_eq!(json!(field("games-from-zero.csv", "game")), json!([1, 1, 2, 2, 3, 3]));
    assert_eq!(field("merged-cells.ods", "team"), ["Owls", "Owls"]);
}

#[test]
fn a_league_never_goes_on_without_an_average() {
    run("standings", "unreadable-average.csv", "").fails(1, "The average is \"bk150\"");
}

#[test]
fn a_sheet_that_was_passed_over_can_be_asked_for() {
    let asked = run("score", "hidden-sheets.xlsx", "--format json --sheet example");
    assert_eq!(games(&asked), "John Doe 300, John Doe 300, John Doe 300");
    run("score", "hidden-sheets.xlsx", "--sheet Nope").fails(1, "The sheets are \"Sheet\"");
}

#[test]
fn a_database_is_refused_by_name() {
    Home::new().pipe(b"SQLite format 3\0\x10\0\x01", "score -").fails(1, "This is a database");
}

pub type Grid = Vec<Vec<String>>;

const LABELS: [&str; 7] = ["High game", "Prizes", "Differences", "Notes", "Door draw", "Paid", ""];
const HEADINGS: [&str; 7] = [
    "",
    "Name,Prize",
    "Name,Total",
    "Name,Score",
    "Name,Pins,Gms,Ave",
    "Team,Won,Lost",
    "Name,Game 1,Game 2,Game 3",
];

/// Generates a table that names the bowlers but is not a table of games. Its figures are too small
/// or too large to be scores, like points, differences or totals, or else there is a single score
/// beside each name.
fn something_else() -> impl Strategy<Value = Grid> {
    let figures = prop_oneof![
        prop::collection::vec(-25..25, 1..4),
        prop::collection::vec(301..2000, 1..4),
        prop::collection::vec(100..300, 1),
    ];
    (prop::sample::select(&LABELS[..]), prop::sample::select(&HEADINGS[..]), figures)
        .prop_filter("it would be a game", |(label, headings, figures)| {
            let is_announced = !label.is_empty() || !headings.is_empty();
            is_announced && !(headings.contains("Game") && (100..300).contains(&figures[0]))
        })
        .prop_map(|(label, headings, figures)| {
            let above = [label, headings].into_iter().filter(|row| !row.is_empty());
            let mut grid: Grid =
                above.map(|row| row.split(',').map(String::from).collect()).collect();
            for name in ["Ben", "Ana"] {
                grid.push(
                    [name.to_owned()]
                        .into_iter()
                        .chain(figures.iter().map(i32::to_string))
                        .collect(),
                );
            }
            grid
        })
}

fn night() -> Grid {
    let rows = ["Name,Game 1,Game 2,Game 3", "Ana,141,152,130", "Ben,166,171,158"];
    rows.map(|row| row.split(',').map(String::from).collect()).into()
}

pub fn as_csv(grid: &Grid) -> Vec<u8> {
    grid.iter().map(|row| row.join(",") + "\n").collect::<String>().into()
}

/// Makes an .ods workbook with a sheet for each grid. The workbook has only the parts that calamine
/// needs to read it.
pub fn as_workbook(sheets: &[Grid]) -> Vec<u8> {
    use std::io::{Cursor, Write};

    let cell = |text: &String| {
        format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let row = |row: &Vec<String>| {
        format!("<table:table-row>{}</table:table-row>", row.iter().map(cell).collect::<String>())
    };
    let sheet = |(number, grid): (usize, &Grid)| {
        format!(
            r#"<table:table table:name="S{number}">{}</table:table>"#,
            grid.iter().map(row).collect::<String>()
        )
    };
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".to_owned()),
        ("content.xml", sheets.iter().enumerate().map(sheet).collect()),
    ];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(300), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn what_is_below_beside_or_on_another_sheet_changes_no_game(other in something_else()) {
        let other_has_one_score = other.last().unwrap()[1].parse().is_ok_and(|pins: i32| (100..300).contains(&pins));
        let below = [night(), vec![Vec::new()], other.clone()].concat();
        let mut beside = night();
        beside.resize(beside.len().max(other.len()), vec![String::new(); 4]);
        for (row, more) in beside.iter_mut().zip(&other) {
            row.push(String::new());
            row.extend_from_slice(more);
        }
        let files = [
            as_csv(&below),
            as_csv(&beside),
            as_workbook(&[below]),
            as_workbook(&[night(), other.clone()]),
            as_workbook(&[other, night()]),
        ];
        for (place, file) in files.iter().enumerate() {
            let run = Home::new().pipe(file, "score - --format json");
            // A single score beside a name could be one more game, so the program is allowed to ask
            // about it.
            if run.err.contains("--skip") && other_has_one_score {
                continue;
            }
            prop_assert_eq!(games(&run), "Ana 141, Ana 152, Ana 130, Ben 166, Ben 171, Ben 158", "file {}: {}", place, run.err);
        }
    }
}

#[test]
fn a_roster_joins_first_and_last_names_as_a_sheet_does() {
    let home = Home::new();
    home.write("roster.csv", "Team,First name,Last name\nOwls,Ana,Diaz\nFoxes,Ana,Ruiz\n");
    home.run("league new Tuesday roster.csv").ok();
    assert!(home.read("data/leagues/tuesday.toml").contains("Ana Ruiz"));
}
