//! Tests that the program reads the kinds of file that bowlers keep, with no editing first.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::{Home, Run};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/files");

/// Sums up the games in a run's `json` report, as in "Ana 141, ? b160", where `?` is a bowler with
/// no name and `b` marks a blind. Returns "refused" if the run failed.
pub fn games(run: &Run) -> String {
    if run.status != 0 {
        return "refused".to_owned();
    }
    let game = |line: &str| {
        let game: Value = serde_json::from_str(line).unwrap();
        let blind = if game["kind"] == "blind" { "b" } else { "" };
        format!("{} {blind}{}", game["bowler"].as_str().unwrap_or("?"), game["total"])
    };
    run.out.lines().map(game).collect::<Vec<_>>().join(", ")
}

/// Splits at spaces outside double quotes.
fn arguments(options: &str) -> Vec<&str> {
    let words = |(index, part)| {
        if index % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() }
    };
    options.split('"').enumerate().flat_map(words).collect()
}

fn on_file(home: &Home, command: &str, file: &str, options: &str) -> Run {
    home.run_exactly(
        b"",
        &[&[command, &format!("{FILES}/{file}")], &arguments(options)[..]].concat(),
    )
}

/// The date of each game, as the `csv` report has it.
fn dates(run: Run) -> Vec<String> {
    run.ok().lines().skip(1).map(|row| row.split(',').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn each_sample_gives_its_games_to_every_command() {
    let expected = std::fs::read_to_string(format!("{FILES}/expected.tsv")).unwrap();
    for case in expected.lines().skip(1) {
        let [file, options, wanted, _] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let home = Home::new();
        let run = on_file(&home, "score", file, &format!("{options} --format json"));
        assert_eq!(games(&run), wanted, "{file}: {}", run.err);
        let others =
            ["stats", "import"].map(|command| on_file(&home, command, file, options).status);
        if wanted == "refused" {
            assert_eq!(
                (run.out.as_str(), run.err.matches(file).count(), others),
                ("", 1, [1, 1]),
                "{file}"
            );
        } else {
            assert_eq!(
                (others, home.saved_games().len()),
                ([0, 0], wanted.split(", ").count()),
                "{file}"
            );
            // `replay` reads the file before it looks for a terminal, so this failure shows that it
            // accepted the file.
            on_file(&home, "replay", file, options).fails(1, "needs a terminal");
        }
    }
}

#[test]
fn so_do_other_files_of_those_kinds() {
    let home = Home::new();
    for case in home.read("shapes.tsv").lines().skip(1) {
        let fields: Vec<&str> = case.split('\t').collect();
        let run = home
            .pipe(fields[0].replace('⏎', "\n"), &format!("score - --format json {}", fields[1]));
        assert_eq!(games(&run), fields[2], "{}: {}", fields[0], run.err);
        assert!(run.err.contains(fields.get(3).unwrap_or(&"")), "{}: {}", fields[0], run.err);
    }
}

#[test]
fn notes_say_how_a_file_was_understood_and_what_to_do() {
    let said = |file| on_file(&Home::new(), "score", file, "").err.replace(FILES, "");
    assert_eq!(
        said("absent.csv"),
        "/absent.csv: read as games across a row (\"G1\", \"G2\", \"G3\"); bowler in \"Bowler\"; date in \"Date\"\n\
         /absent.csv: took 4 games as not bowled, for a score of zero (first at line 3)\n"
    );
    assert!(
        said("unknown-name-heading.csv").contains("no column of names. Give one with --column")
    );
    assert!(said("unknown-headings.csv").contains("--column score=HEADING"));
}

#[test]
fn a_date_covers_the_games_below_it() {
    let dates_in = |file| dates(on_file(&Home::new(), "score", file, "--format csv"));
    assert_eq!(dates_in("notebook.txt"), [["2026-03-14"; 3], ["2026-03-21"; 3]].concat());
    assert_eq!(dates_in("date-above-games.txt"), ["2026-03-14"]);
    assert_eq!(dates_in("workbook.xlsx"), ["2026-03-04"; 6]);
    let dates_of = |text| dates(Home::new().pipe(text, "--format csv"));
    assert_eq!(
        dates_of("# 14 March 2026\n141\n## 2026-03-21\n152\n"),
        ["2026-03-14", "2026-03-21"]
    );
    assert_eq!(dates_of("Year,Month,Day,Score\n2026,3,4,141\n,,,152\n"), ["2026-03-04"; 2]);
    assert_eq!(dates_of("Date,Score\n2026-03-04,141\nNA,152\n"), ["2026-03-04", ""]);
}

#[test]
fn a_short_year_may_be_first_unless_its_column_says_otherwise() {
    let read = |days: &[&str], options: &str| {
        let rows: String = days.iter().map(|day| format!("Ana,{day},150\n")).collect();
        Home::new().pipe(format!("Name,Date,Score\n{rows}"), &format!("--format csv {options}"))
    };
    assert_eq!(read(&["26-03-17"], "").fails(1, "could be day-first or year-first"), "");
    assert_eq!(dates(read(&["26-03-17"], "--date-order year-first")), ["2026-03-17"]);
    assert_eq!(dates(read(&["26-03-17", "99-03-17"], ""))[0], "2026-03-17");
    assert_eq!(dates(read(&["26-03-17", "2026-03-24"], ""))[0], "2026-03-17");
    assert_eq!(dates(read(&["17-03-26", "24-03-2026"], ""))[0], "2026-03-17");
    assert_eq!(dates(read(&["Tuesday"], "--column date=none")), [""]);
}

#[test]
fn workbooks_from_two_writers_give_every_sheet_of_games() {
    for file in ["xlsxwriter.xlsx", "libreoffice.xlsx", "libreoffice.xls", "libreoffice.ods"] {
        let run = |format| on_file(&Home::new(), "score", &format!("season-{file}"), format);
        let json = run("--format json");
        assert_eq!(
            games(&json),
            "Ana 141, Ana 152, Ana 130, Ana 200, Ana 210, Ana 201, Ben 177, Ben 163, Ben 190"
        );
        assert!(json.err.contains("passed over rows 2-3 in sheet \"Summary\""), "{}", json.err);
        assert_eq!(
            dates(run("--format csv")),
            [&["2025-03-04"; 3][..], &["2026-01-02"; 6]].concat(),
            "{file}"
        );
    }
}

#[test]
fn a_workbook_that_unpacks_too_large_is_refused() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    archive.start_file("xl/worksheets/sheet1.xml", options).unwrap();
    (0..129).for_each(|_| archive.write_all(&[b' '; 1 << 20]).unwrap());
    Home::new()
        .pipe(archive.finish().unwrap().into_inner(), "score -")
        .fails(1, "more than 128 MiB");
}

#[test]
fn errors_never_flood() {
    let long_line = format!("{}\n", "7 a ".repeat(5000));
    for file in [
        format!("Name,Score\n{}", "Ana,999\n".repeat(500)),
        format!("X X X\n{}", long_line.repeat(100)),
    ] {
        for command in ["score -", "stats -", "import -"] {
            let said = Home::new().pipe(&file, command).err;
            assert!(
                said.lines().count() <= 40 && said.lines().all(|line| line.chars().count() < 400),
                "{said}"
            );
            assert!(said.contains(" more, not shown."), "{said}");
        }
    }
}

#[test]
fn what_a_sheet_says_beside_the_scores_is_kept_through_saving_and_csv() {
    let home = Home::new();
    home.write("night.csv", "Bowler,Date,Game,Score,Team,Opponent,Lanes,Avg,Alley\nAna,2026-03-14,3,150,Owls,Foxes,7-8,141.5,Riverside\n");
    home.run("import night.csv").ok();
    let csv = home.run(&format!("{} --format csv", home.file("2026-03-14"))).ok();
    for game in [home.saved_games().remove(0), home.pipe(csv, "--format json").json().remove(0)] {
        let kept =
            ["game", "team", "opponent", "lane", "average", "place"].map(|field| &game[field]);
        assert_eq!(json!(kept), json!([3, "Owls", "Foxes", "7-8", 141, "Riverside"]));
    }
}

#[test]
fn names_that_look_like_numbers_are_guarded_in_csv() {
    let home = Home::new();
    let names = ["007", "7-10", "1E5", "TRUE", "May 5", "(8)"];
    let csv = home.pipe(names.map(|name| format!("{name}: X X X\n")).concat(), "--format csv").ok();
    assert!(names.iter().all(|name| csv.contains(&format!("\n'{name},"))), "{csv}");
    assert_eq!(
        games(&home.pipe(csv, "--format json")),
        names.map(|name| format!("{name} 60")).join(", ")
    );
}

#[test]
fn statistics_of_scores_alone_have_no_empty_line() {
    let home = Home::new();
    let years = "Date,G1,G2,G3\n2025-12-02,100,110,120\n2026-01-06,150,160,170\n2026-01-13,180,,\n";
    let text = home.pipe(years, "stats - --name Ana").ok();
    assert!(!text.contains('–') && text.contains("Jan 2026     4  165   180"), "{text}");
    let figures = home.pipe(years, "stats - --format json").json().remove(0);
    assert_eq!(
        figures["months"][0],
        json!({"month": "2025-12", "games": 3, "average": 110, "high_game": 120})
    );
    let undated = home.pipe("G1,G2,G3\n100,200,200\n200,100,100\n", "stats - --format json").json();
    assert_eq!(undated[0]["high_series"], 500);
}
