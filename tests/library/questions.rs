//! What the engine answers about balls, frames and pins, so that no caller need know the rules.

use bowling::{Ball, Game, PinSet, Rules, notation};

/// Returns the marks, run together, of the game's balls for which `test` is true.
fn marks(game: &Game, test: fn(Ball) -> bool) -> String {
    game.balls().iter().filter(|&&ball| test(ball)).map(|ball| ball.mark().to_string()).collect()
}

#[test]
fn a_ball_knows_its_place() {
    let game: Game = "X 9/ -9 F/ 81 X X X X X9-".parse().unwrap();
    assert_eq!(marks(&game, Ball::is_first), "X9-F8XXXXX9");
    assert_eq!(marks(&game, Ball::left_single_pin), "99");
    assert_eq!(marks(&game, |ball| ball.roll().is_foul()), "F");
    assert_eq!(marks(&notation::parse("9 8 1", Rules::NoTap).unwrap(), Ball::left_single_pin), "");
}

#[test]
fn only_a_ball_that_does_not_clear_the_rack_has_a_leave() {
    let ten_pin = PinSet::of([10]);
    for (rules, leave) in [(Rules::Standard, ten_pin), (Rules::NoTap, None)] {
        let mut game = Game::with_rules(rules);
        game.roll(game.next_ball().unwrap().rack().leaving(ten_pin.unwrap()).unwrap()).unwrap();
        assert_eq!(game.balls()[0].leave(), leave);
    }
}

#[test]
fn a_frame_knows_how_it_ended() {
    let game: Game = "X 7/ 72 4".parse().unwrap();
    let states: Vec<_> =
        game.frames().map(|frame| (frame.is_finished(), frame.is_open())).collect();
    assert_eq!(states, [(true, false), (true, false), (true, true), (false, false)]);
    let game: Game = "X X X X X X X X X X7/".parse().unwrap();
    assert_eq!(game.frame(10).unwrap().racks().map(<[Ball]>::len).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn pins_are_a_set() {
    let pins = PinSet::of([10, 7, 7]).unwrap();
    assert_eq!(
        (pins.iter().collect::<Vec<_>>(), pins.to_string()),
        (vec![7, 10], "7-10".to_owned())
    );
    assert_eq!(pins.toggled(7).toggled(4).toggled(11).to_string(), "4-10");
}

#[test]
fn rules_go_by_their_names() {
    let names: Vec<String> = Rules::ALL.iter().map(Rules::to_string).collect();
    assert_eq!(names, ["standard", "no-tap", "current-frame"]);
    assert_eq!("No-Tap".parse(), Ok(Rules::NoTap));
    assert!("candlepin".parse::<Rules>().is_err());
}
