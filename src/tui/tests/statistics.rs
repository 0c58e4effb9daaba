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
    with_three_nights().keys("h ann Tab").shows("Statistics · Anna");
}

#[test]
fn the_filter_narrows_the_games() {
    let mut program = with_three_nights();
    program
        .keys("h Tab Down f")
        .fill_in("Last games", "1")
        .keys("Enter")
        .shows("last 1")
        .keys("Right")
        .shows("Average    200");
    program.keys("f").fill_in("Through", "1/2/2026").keys("Enter").shows("Through: ");
    program.fill_in("Through", "2026-01-19").keys("Enter").shows("Average    100");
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
        .shows("3 games since")
        .keys("Esc")
        .lacks("Anna")
        .keys("Tab u")
        .shows("two bowlers again");
    program.keys("Esc").shows("Anna");
}

#[test]
fn one_miss_has_a_cost_but_is_no_advice() {
    let mut program = Program::playing(&["Ana"]);
    // Ana makes the 10 pin twice, and misses it once before a gutter ball, which costs 1 pin. She
    // misses the 7 pin between two strikes, which costs 12.
    program.keys("p 0 Enter / 0 Enter / 0 Enter - - - x 7 Enter - x - - - - - -");
    let leaves = crate::stats::gather([program.series()])[0].costliest_leaves();
    assert_eq!(
        leaves.iter().map(|leave| (leave.pins.to_string(), leave.cost)).collect::<Vec<_>>(),
        [("7".to_owned(), 12), ("10".to_owned(), 1)]
    );
    program.keys("h Tab").shows("Too little to go on").lacks("pins a game");
}

/// Three games in which every first ball leaves the 10 pin, which is always missed.
fn practised(tags: &str) -> Program {
    let mut program = Program::playing(&["Sam"]);
    program.keys("g").keys(tags).keys("Enter p");
    for _ in 0..3 {
        program.keys(&"0 Enter - ".repeat(10)).keys("n");
    }
    program
}

#[test]
fn tags_carry_on_are_compared_and_narrow_the_history_and_the_statistics() {
    let mut program = practised("Zen,house");
    program.shows("Zen, house").keys("g Ctrl-u Phaze,h").shows("Tab takes house.");
    program.keys("Tab Down Dry Enter").keys(&"x".repeat(12));
    program.keys("h").shows("Zen, house, Phaze · Dry");
    program
        .keys("Tab")
        .shows("Too few games to call one better")
        .shows("made 0 of 30")
        .snapshot("statistics_with_tags");
    program.keys("Esc PHA Tab").shows("Sam · Phaze").shows("1 game since");
    program.keys("f").fill_in("Tag", "zen").keys("Enter").shows("3 games since");
}

#[test]
fn earlier_nights_tags_are_offered_to_each_bowler_and_tagging_is_one_undo() {
    let mut program = practised("Zen").beside(&["Ana", "Ben"]);
    program.keys("7 g Down").shows("Tab takes Zen.").keys("Tab Enter");
    let tags = |program: &Program| -> Vec<String> {
        program.series().entries().map(|entry| entry.tags().to_string()).collect()
    };
    assert_eq!(tags(&program), ["", "Zen"]);
    assert_eq!(tags(program.keys("u")), ["", ""]);
}
