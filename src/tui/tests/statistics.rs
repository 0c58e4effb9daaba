use jiff::civil::date;

use super::*;
use crate::series::tests::scores_only;

fn with_three_nights() -> Program {
    let nights =
        [(6, "Ana", 100), (13, "Anna", 150), (20, "Ana", 200)].map(|(day, name, score)| {
            let mut night = scores_only(&[("Abe", 50), (name, score)]);
            night.date = Some(date(2026, 1, day).into());
            night
        });
    let mut program = Program::playing(&[]);
    program.has_history(&nights);
    program
}

#[test]
fn tab_opens_the_bowler_whose_name_was_typed() {
    with_three_nights().keys("h ann Tab").shows("╭ Anna ");
}

#[test]
fn the_filter_narrows_the_games() {
    let mut program = with_three_nights();
    program
        .keys("h Tab Down f")
        .fill_in("Last games", "1")
        .keys("Enter")
        .shows("last 1")
        .shows("Average      200");
    program.keys("f").fill_in("Through", "1/2/2026").keys("Enter").shows("Through: ");
    program.fill_in("Through", "2026-01-19").keys("Enter").shows("Average      100");
    program.keys("f").fill_in("League", "Tuesday").keys("Enter").shows("No finished game passes");
}

#[test]
fn a_merge_has_a_preview_reaches_the_history_and_can_be_undone() {
    let mut program = with_three_nights();
    program
        .keys("h Tab Down Down m Up Up Enter")
        .shows("two people")
        .keys("Down Enter")
        .shows("3 games, average 150. Merge them?");
    program
        .keys("y")
        .shows("Games        3")
        .keys("Esc")
        .lacks("Anna")
        .keys("Tab u")
        .shows("two bowlers again");
    program.keys("Esc").shows("Anna");
}

#[test]
fn leaves_are_ranked_by_the_pins_that_missing_them_cost() {
    let mut program = Program::playing(&["Ana"]);
    // The 10 is made twice and missed before a miss; the 7 is missed between two strikes.
    program.keys("p 0 Enter / 0 Enter / 0 Enter - - - x 7 Enter - x - - - - - -");
    let leaves = crate::stats::gather([program.series()])[0].costliest_leaves();
    assert_eq!(
        leaves.iter().map(|leave| (leave.pins.to_string(), leave.cost)).collect::<Vec<_>>(),
        [("7".to_owned(), 12), ("10".to_owned(), 1)]
    );
    program.keys("h Tab").shows("Leaves to practise").shows("cost 12 pins");
}
