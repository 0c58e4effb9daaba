use jiff::civil::date;

use super::*;
use crate::series::tests::nights_scores;

/// A game in which each bowler repeats one frame.
fn bowl_game<'a>(program: &'a mut Program, frames: &[&str]) -> &'a mut Program {
    program.keys(&frames.concat().repeat(10))
}

#[test]
fn it_names_the_winner_of_the_game_and_of_the_night() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    bowl_game(&mut program, &["9-", "9-"]).shows("A tie: Ana and Ben on 90");
    program.keys("7").shows("The game is over. Press n");
    program.keys("u / 5").shows("Ben wins by 6, on 96").snapshot("winner");
    bowl_game(program.keys("n"), &["8-", "7-"])
        .shows("Ana wins game 2 by 10, and leads the night by 4.");
    program
        .shows("1  Ana            90       80      170")
        .shows("2  Ben            96       70      166")
        .snapshot("night");
    program.keys("n x 7").snapshot("third_game");
}

#[test]
fn personal_bests_come_from_other_nights_only() {
    let mut earlier = nights_scores("ana", &[85]);
    earlier.date = Some(date(2026, 1, 5).into());
    let mut program = Program::playing(&["Ana", "Ben"]);
    bowl_game(program.has_history(&[earlier]), &["9-", "7-"]);
    program.shows("90   personal best, was 85").shows("70   7 pins with one ball");
}

#[test]
fn a_correction_says_so_only_when_it_changes_who_won() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    bowl_game(&mut program, &["9-", "8-"]).keys("Left 9- Enter").lacks("changes the winner");
    program
        .keys("e Enter")
        .fill_in("Name", "Anna")
        .keys("Enter")
        .lacks("changes the winner")
        .keys("Esc");
    bowl_game(program.keys("n"), &["5-", "5-"]).keys("PageUp Left xxx Enter");
    program.shows("That changes the winner: now Ben wins. Now").shows("Ben leads the night by 12.");
}

#[test]
fn a_zero_after_the_one_that_ended_the_game_gets_the_hint_too() {
    Program::playing(&["Ana"])
        .keys(&"x".repeat(11))
        .keys("1 0")
        .shows("If it was ten: Backspace, then X");
}

#[test]
fn the_page_is_opened_only_when_asked_and_a_ball_goes_through_the_offer() {
    let mut program = Program::playing(&["Ana"]);
    program
        .keys("P")
        .shows("Nothing has been bowled")
        .keys("x P p")
        .shows("bowling-2026-03-24.html")
        .keys("7");
    assert_eq!(
        (program.games(), program.event_loop.console.browsed.len()),
        (vec!["Ana X|7".to_owned()], 0)
    );
    program.keys("h Enter P p").shows("bowling-2026-03-24-2.html").keys("o").shows("being opened");
    let page = std::fs::read_to_string(&program.event_loop.console.browsed[0]).unwrap();
    assert!(page.contains("Ana"));
}

#[test]
fn v_replays_the_game_that_just_ended() {
    let mut program = Program::playing(&["Ana"]);
    bowl_game(bowl_game(&mut program, &["9-"]).keys("n"), &["8-"])
        .keys("v")
        .shows("Replay · Game 2 of 2");
}

#[test]
fn the_nights_table_gives_the_best_of_the_whole_night() {
    let mut program = Program::playing(&["Ana"]);
    program.keys(&"x".repeat(12)).keys("n 9/").keys(&"9-".repeat(9));
    program.shows("300      100      400   a perfect game");
}

#[test]
fn sharing_offers_three_kinds_and_never_holds_up_a_ball() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("x").keys("P").snapshot("sharing").keys("Enter").shows("2026-03-24.png");
    program.keys("Esc v P m").shows("2026-03-24-game-1.gif").keys("Esc Esc");
    assert_eq!(program.keys("P 7").games(), ["Ana X", "Ben 7"]);
    program.keys("P Enter 2").shows("Wrote ").shows("2026-03-24-2.png");
    assert_eq!(program.games(), ["Ana X", "Ben 72"]);
}
