use std::process::{Command, Stdio};

use crate::{Home, PROGRAM};

#[test]
fn every_case_holds_as_one_argument_as_many_and_as_a_file() {
    let home = Home::new();
    for case in home.read("rolls.tsv").lines().skip(1) {
        let [input, total, max, marks, running, _] = case.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{case}")
        };
        let runs = [
            home.run_exactly(b"", &[input, "--format", "json"]),
            home.run(&format!("--format json {input}")),
            home.pipe(input, "--format json"),
            home.pipe(format!("Ana: {input}"), "score - --format json"),
        ];
        for run in runs {
            if total == "refused" {
                assert_eq!(run.fails(1, "."), "", "{input}");
                continue;
            }
            let game = run.json().remove(0);
            let frames = game["frames"].as_array().unwrap();
            let column = |field: &str| {
                let known =
                    frames.iter().map(|frame| &frame[field]).filter(|value| !value.is_null());
                known.map(|value| value.to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
            };
            let found = [
                game["total"].to_string(),
                game["max"].to_string(),
                column("marks"),
                column("total"),
            ];
            assert_eq!(found, [total, max, marks, running], "{input}");
        }
    }
}

#[test]
fn the_tenth_column_widens_for_three_marks() {
    let rule = "-".repeat(60);
    let expected = format!(
        "{rule}\n| 1  | 2  | 3  | 4  | 5  | 6  | 7  | 8  | 9  | 10  | Total |\n\
         {rule}\n| X  | X  | X  | X  | X  | X  | X  | X  | X  | XXX |   300 |\n{rule}\n"
    );
    assert_eq!(Home::new().run("XXXXXXXXXXXX pretty").ok(), expected);
}

#[test]
fn an_unfinished_game_is_scored_in_every_report_unless_it_must_be_complete() {
    let home = Home::new();
    for format in ["total", "pretty", "html", "sheet", "tabs", "json", "csv"] {
        let run = home.run(&format!("X 7/ 4 --format {format}"));
        assert_eq!(run.err, "The game is unfinished: the next ball is ball 2 of frame 3.\n");
        assert!(run.ok().contains(if format == "tabs" { "\t34\n" } else { "38" }), "{format}");
    }
    home.run("X 7/ 4 --complete").fails(1, "only three frames");
}

#[test]
fn slips_are_reported_as_what_they_are() {
    let home = Home::new();
    home.run("histroy").fails(2, "Did you mean \"history\"?");
    home.run("paly Ana Ben").fails(2, "Did you mean \"play\"?");
    home.run("Marta Benedict").fails(2, "not a command, a file or a roll");
    home.run("gmaes.txt").fails(1, "gmaes.txt: There is no such file.");
    home.run("league/march").fails(1, "no such file");
    home.run("X --fromat total").fails(2, "--format");
    home.run("pretty X html").fails(2, "Choose one report");
    home.run("-in").fails(2, "needs a file");
    home.run("play Ana --average Bob=150").fails(2, "Bob is not one of the bowlers");
    home.run("play Ana --blind Ana").fails(2, "average");
    home.run("demo --speed 0").fails(2, "0.1 to 100");
    assert_eq!(home.run("play Ana").fails(1, "needs a terminal"), "");
}

#[test]
fn it_describes_itself() {
    let home = Home::new();
    let (help, script) = (home.run("--help").ok(), home.run("completions bash").ok());
    assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    let commands: Vec<&str> = script
        .lines()
        .filter_map(|line| line.trim().strip_prefix("bowling,")?.strip_suffix(')'))
        .collect();
    let listed: Vec<&str> = help.split(|letter: char| !letter.is_alphabetic()).collect();
    assert!(commands.len() > 20 && commands.iter().all(|name| listed.contains(name)), "{help}");
    assert!(home.run("demo --help").ok().contains("hold Ctrl and press K, then Q"));
    assert_eq!(home.run("--version").ok(), format!("bowling {}\n", env!("CARGO_PKG_VERSION")));
    assert!(home.run("completions bash").ok().contains("--date-order"));
    assert!(home.run("man").ok().contains("kiosk"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let home = Home::new();
    home.write("many.txt", "X 7/ 9-\n".repeat(50_000));
    let mut child = Command::new(PROGRAM)
        .arg(home.path("many.txt"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
