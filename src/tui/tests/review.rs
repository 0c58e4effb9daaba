//! The review of an import.

use super::*;
use crate::formats::league_file;
use crate::formats::offer::Importer;
use crate::formats::read::question::Answer;
use crate::formats::read::{Dates, Options};
use crate::import::Archive;
use crate::tui::screens::{Outcome, Review};

const WEEK: &str = "\
Tuesday Pairs 6 January 2026
Lane,Team,Name,1,2,Total,Avg,Paid
1,Owls,Ana,160,142,302,151.0,yes
,,Benn,150,151,301,150.5,yes
,,Team,310,293,603,,
2,Foxes,Cy,190,175,365,182.5,yes
,,Dev,121,153,256,128.0,no
,,Team,311,310,621,,
,,,,,,,
,High game,Cy,190,,,,
";

fn review(sheet: impl AsRef<[u8]>, is_for_league: bool) -> (Program, Outcome) {
    let league = league_file::decode(
        include_str!("../../../tests/cases/tuesday.toml"),
        "tuesday".parse().unwrap(),
    );
    let importer = Importer {
        bytes: sheet.as_ref().into(),
        options: Options { dates: Dates::Settle { this_year: 2026 }, ..Options::default() },
        merges: Default::default(),
        league: league.ok().filter(|_| is_for_league),
        week: None,
    };
    let (review, outcome) =
        Review::new("week-1.csv".to_owned(), importer, Archive { saved: Default::default() });
    (Program::showing(review), outcome)
}

fn answers(outcome: &Outcome) -> Option<Vec<String>> {
    outcome.take().map(|importer| importer.options.answers.iter().map(Answer::to_string).collect())
}

#[test]
fn questions_are_answered_by_number_and_nothing_is_saved_before() {
    let (mut program, outcome) = review(WEEK, true);
    program.snapshot("review");
    program.keys("Enter").shows("Nothing can be saved with 2 questions open");
    program.shows("game 2 was 135").keys("1").shows("Benn is on no roster").shows("6 of 6 agree");
    program.click("Ben, of the Owls").lacks("question").shows("8 games by 4 bowlers");
    assert_eq!(answers(&outcome), None);
    program.keys("Enter");
    assert_eq!(answers(&outcome).unwrap(), ["--cell E7=135", "--same Benn=Ben"]);
}

#[test]
fn an_answer_can_be_taken_back_and_the_import_cancelled() {
    let (mut program, outcome) = review(WEEK, false);
    program
        .keys("2")
        .shows("The games above add up to 328")
        .keys("u")
        .shows("game 2 was 135")
        .keys("1 Esc");
    assert_eq!(answers(&outcome), None);
}

#[test]
fn a_column_a_table_and_a_cell_can_each_be_changed() {
    let (mut program, outcome) = review("Name,G1,G2\nAna,141,152\n\nGuests\nZed,19o,99\n", false);
    program.shows("19o").keys("r 1 9 0 Enter").shows("4 games by 2 bowlers");
    program.click("Zed").keys("x").shows("2 games by 1 bowler").shows("Not read");
    program.click("152").keys("Enter").shows("What does column C hold?").click("not used");
    program.shows("1 game by 1 bowler").keys("Enter");
    assert_eq!(
        answers(&outcome).unwrap(),
        ["--cell B5=190", "--skip Guests", "--column unused=G2"]
    );
}

#[test]
fn the_encoding_is_shown_and_can_be_changed() {
    let (mut program, _) = review(b"Name,Score\nZo\xEB,141\n", false);
    program.shows("Zoë").shows("windows-1252").keys("e").click("Cyrillic").shows("Zoл");
}

#[test]
fn it_draws_at_any_size_after_any_key() {
    for sheet in [WEEK, "Ana 61 75 80 216\n", "Who,What\nAna,4\n"] {
        let (mut program, _) = review(sheet, false);
        for key in "Tab Right Right Down Enter Down Enter x PgDn r 7 Enter Up Up Up x u u e Enter"
            .split(' ')
        {
            if !program.screen().contains("Enter import") || key != "Enter" {
                program.keys(key);
            }
            for size in [(40, 12), (200, 60), (80, 24)] {
                assert!(program.screen_at(size).contains("Import"));
            }
        }
    }
}
