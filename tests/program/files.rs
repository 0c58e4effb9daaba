use crate::Home;

const TOTALS: &str = "--format total";

#[test]
fn the_tabs_report_matches_byte_for_byte() {
    let home = Home::new();
    assert_eq!(home.run("-in roll-log.txt").ok(), home.read("roll-log.tabs"));
}

#[test]
fn roll_logs_at_the_extremes() {
    let home = Home::new();
    let pinfalls = |log: String| home.pipe(log, "-in -").ok().lines().nth(2).unwrap().to_owned();
    assert_eq!(pinfalls("Ana 10\n".repeat(12)), format!("Pinfalls{}\tX\tX\tX", "\t\tX".repeat(9)));
    assert_eq!(pinfalls("Ana 0\n".repeat(20)), format!("Pinfalls{}", "\t0".repeat(20)));
    assert_eq!(pinfalls("Ana F\n".repeat(20)), format!("Pinfalls{}", "\tF".repeat(20)));
    assert_eq!(home.pipe("Ana 10\n".repeat(12) + &"Ben f\n".repeat(20), TOTALS).ok(), "300\n0\n");

    let stopped = "Player 1\tX\nBen 7\nplayer 1\t4\n";
    let run = home.pipe(stopped, TOTALS);
    assert!(
        run.err.contains("Player 1: The game is unfinished: the next ball is ball 2 of frame 2.")
    );
    assert_eq!(run.ok(), "18\n7\n");
    assert_eq!(home.pipe(stopped, "--complete").fails(1, "Ben: A game consists of ten frames"), "");
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let home = Home::new();
    home.write("list.txt", "Zoë: X 7/ 9-\nBen: 10 10 3\n");
    for name in ["roll-log.txt", "list.txt", "by-ball.csv", "by-frame.csv"] {
        let (text, clean) = (home.read(name), home.run(&format!("{name} --format json")).ok());
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{FEFF}{text}").encode_utf16().flat_map(order).collect()
        };
        let variants: [Vec<u8>; 8] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            format!("\u{FEFF}{text}").into(),
            format!("Monday night\n\n# lane 7\n{}", text.replace('\n', " \n\n# a note\n")).into(),
            text.chars().map(|character| character as u8).collect(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for (index, variant) in variants.iter().enumerate() {
            assert_eq!(home.pipe(variant, "--format json").ok(), clean, "{name}, variant {index}");
        }
    }
}

#[test]
fn a_bad_line_in_a_list_is_reported_and_the_rest_are_scored() {
    let run = Home::new().pipe("Ana,10,7,3\nBen,7,5\n10,10\nX,4,4\nCy: X X\n", TOTALS);
    assert!(run.err.contains("line 3: The first game has a name"), "{}", run.err);
    assert_eq!(run.fails(1, "line 2: Ben: Frame 1, second roll"), "30\n8\n30\n");
}

#[test]
fn a_name_may_fill_the_first_cell_whatever_separates_the_cells() {
    let home = Home::new();
    for separator in [",", ";", "\t"] {
        let list = "Ana María,10,7,3\nBen,4\n".replace(',', separator);
        assert_eq!(home.pipe(list, TOTALS).ok(), "30\n4\n");
    }
}

#[test]
fn what_is_doubtful_refuses_the_file_with_its_cause() {
    let home = Home::new();
    let refusals = [
        ("", "empty"),
        ("# nothing\n\n", "empty"),
        ("Dear diary\nwe went bowling\n", "line 1: \"Dear diary\" is text"),
        ("10\n7\n3\n", "one ball long"),
        ("Ana: 10\nAna: 7\n", "one ball long"),
        ("Ana -10\nAna 3\n", "line 1: Ana: Frame 1: \"-10\" is not a ball"),
        ("Ana ten\nAna 3\n", "line 1: \"Ana ten\" starts with a bowler's name"),
        ("Ana\t3\t5\nAna\t4\n", "line 1: Ana: Frame 1"),
        ("Ana,,7,3\n", "line 1: Ana: The first roll is invalid"),
        ("Player 1 7\n", "put a tab after the name"),
        ("Ana 7\nBen 3\nAna 4\n", "line 3: Ana: Frame 1, second roll"),
        (&"Ana X\n".repeat(13), "line 13: Ana: This ball comes after the end"),
        (&format!("{}: X X", "a".repeat(65)), "at most 64 characters"),
        ("PK\u{3}\u{4}", "saving it as CSV"),
        ("{\"format\":\"bowling-series\",\"version\":7}", "newer"),
        (&"1 ".repeat(600_000), "at most 1 MiB"),
    ];
    for (input, mention) in refusals {
        assert_eq!(home.pipe(input, TOTALS).fails(1, mention), "");
    }
    home.write("huge.txt", format!("Ana 1\n{}", "# padding\n".repeat(1_700_000)));
    home.run("huge.txt").fails(1, "at most 16 MiB");
}

#[test]
fn names_stay_text_in_every_report() {
    let home = Home::new();
    let list = "=SUM(A1) <b>&\u{1b}[2J: X 7/\n";
    assert!(home.pipe(list, "html").ok().contains("=SUM(A1) &lt;b&gt;&amp;"));
    assert!(home.pipe(list, "--format csv").ok().contains("\n'=SUM"));
    for format in ["pretty", "sheet", "tabs", "json", "csv"] {
        assert!(!home.pipe(list, &format!("--format {format}")).ok().contains('\u{1b}'));
    }
    let refusal = home.pipe("Ana\u{1b}[2J: X 77", TOTALS).err;
    assert!(refusal.contains("Ana\u{fffd}[2J") && !refusal.contains('\u{1b}'), "{refusal}");
}

#[test]
fn a_version_1_file_opens_whole() {
    let home = Home::new();
    let reports = ["sheet", "html", "json", "csv", "tabs"]
        .map(|format| home.run(&format!("series-v1.json --format {format}")).ok());
    insta::assert_snapshot!("version_1_reports", reports.join("\n"));
}
