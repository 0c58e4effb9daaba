use jiff::civil::date;

use super::*;

fn earlier_nights() -> [Series; 2] {
    [(["Beatriz", "Ana"], 10), (["Ben", "Cy"], 17)].map(|(names, day)| {
        let mut night = series(&names, &[7]);
        night.date = Some(date(2026, 3, day).into());
        night
    })
}

#[test]
fn it_offers_the_latest_names_that_fit_and_tab_goes_through_them() {
    let mut program = Program::welcoming(&earlier_nights());
    program.keys("Ana Enter be").shows("Tab takes Ben or Beatriz").snapshot("welcome");
    program.keys("Tab Tab Enter Enter").lacks("Who's bowling?");
    assert_eq!(program.games(), ["Ana", "Beatriz"]);
    program.keys("a").shows("Tab takes Ben or Cy.");
}

#[test]
fn esc_closes_the_question_and_the_history_has_nothing_without_a_ball() {
    let mut program = Program::welcoming(&[]);
    program.keys("Ana Enter Be Esc").lacks("Who's bowling?");
    assert_eq!((program.games(), program.saved()), (vec!["Ana".to_owned()], vec![]));
}

#[test]
fn a_lone_x_waits_for_the_key_that_settles_it() {
    let after = |keys| Program::welcoming(&[]).keys("x").shows("For a strike").keys(keys).games();
    assert_eq!(after("ena Enter"), ["xena"]);
    assert_eq!(after("*"), ["Bowler X|X"]);
    assert_eq!(after("/"), ["Bowler X"]);
    assert_eq!(Program::welcoming(&[]).keys("R2 Enter").games(), ["R2"]);
}

#[test]
fn a_paste_is_balls_if_it_can_be() {
    assert_eq!(Program::welcoming(&[]).paste("X 7/").games(), ["Bowler X|7/"]);
    assert_eq!(Program::welcoming(&[]).paste("Xavier").keys("Enter").games(), ["Xavier"]);
}
