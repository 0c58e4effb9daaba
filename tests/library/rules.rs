use bowling::notation::parse;
use bowling::{FrameError, Game, Roll, RollError, Rules};
use proptest::prelude::*;

use crate::{any_game, game_of, seeded};

/// Scores the balls without using the engine, so that the two can be compared. Returns the running
/// total after each frame, stopping at the first frame whose score is not yet known.
fn plain_totals(rules: Rules, pins: &[u16]) -> Vec<u16> {
    let mut counts = Vec::new();
    let mut first_ball = true;
    for &fell in pins {
        let count = if rules == Rules::NoTap && first_ball && fell == 9 { 10 } else { fell };
        counts.push(count);
        first_ball = !first_ball || count == 10;
    }
    let (mut totals, mut total, mut rest) = (Vec::new(), 0, counts.as_slice());
    while totals.len() < 10 {
        let (worth, used) = match (rules, rest) {
            (Rules::CurrentFrame, [10, ..]) => (30, 1),
            (Rules::CurrentFrame, [a, b, ..]) if a + b == 10 => (10 + a, 2),
            (_, [10, b, c, ..]) => (10 + b + c, 1),
            (_, [a, b, c, ..]) if a + b == 10 => (10 + c, 2),
            (_, [a, b, ..]) if a + b < 10 => (a + b, 2),
            _ => break,
        };
        total += worth;
        totals.push(total);
        rest = &rest[used..];
    }
    totals
}

fn pins_of(game: &Game) -> Vec<u16> {
    game.balls().iter().map(|ball| ball.roll().pins().into()).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn agrees_with_a_plain_scorer(game in any_game()) {
        let pins = pins_of(&game);
        let settled = plain_totals(game.rules(), &pins);
        prop_assert_eq!(game.is_complete(), settled.len() == 10);
        prop_assert_eq!(game.frames().filter_map(|frame| frame.total()).collect::<Vec<_>>(), settled);

        let then_misses = [pins.as_slice(), &[0; 21]].concat();
        prop_assert_eq!(game.score(), plain_totals(game.rules(), &then_misses)[9]);

        let standing = game.next_ball().map_or(0, |next| next.rack().standing().into());
        let then_clears = [pins.as_slice(), &[standing], &[10; 12]].concat();
        prop_assert_eq!(game.max_score(), plain_totals(game.rules(), &then_clears)[9]);
    }

    #[test]
    fn a_refused_roll_changes_nothing(game in any_game(), pins in 0..=10u8) {
        let mut after = game;
        let fits = game.next_ball().is_some_and(|next| pins <= next.rack().standing());
        prop_assert_eq!(after.roll(Roll::new(pins).unwrap()).is_ok(), fits);
        prop_assert_eq!(after == game, !fits);
    }
}

#[test]
fn refusals_are_typed() {
    let mut game = game_of(Rules::Standard, &[7]);
    assert_eq!(
        game.roll(Roll::new(5).unwrap()),
        Err(RollError::TooManyPins { pins: 5, standing: 3 })
    );
    assert_eq!(game_of(Rules::Standard, &[10; 12]).roll(Roll::MISS), Err(RollError::GameOver));
}

#[test]
fn a_frame_is_taken_whole_or_not_at_all() {
    let [three, ten] = [3, 10].map(|pins| Roll::new(pins).unwrap());
    let mut game = Game::new();
    assert_eq!(game.roll_frame([ten, three]), Err(FrameError::Long(1)));
    assert_eq!(game.roll_frame([]), Err(FrameError::Empty(1)));
    assert_eq!(game, Game::new());
    assert_eq!(game.roll_frame([three]), Ok(()));
    assert_eq!(game.roll_frame([three]), Err(FrameError::Short(1)));
}

#[test]
fn current_frame_scores_each_frame_on_its_own() {
    assert_eq!(parse("X X X 72 8/ F9 X 7/ 9- XX8", Rules::Standard).unwrap().score(), 180);
    let game = parse("X X X 72 8/ F9 X 7/ 9- X", Rules::CurrentFrame).unwrap();
    assert_eq!((game.score(), game.is_complete()), (212, true));
}

#[test]
fn no_tap_credits_ten_for_a_nine_but_remembers_the_nine() {
    let game = game_of(Rules::NoTap, &[10, 10, 10, 7, 2, 8, 2, 0, 9, 10, 7, 3, 9, 10, 10, 8]);
    assert_eq!(game.score(), 202);
    assert_eq!(game.frame(6).unwrap().marks(), "-9");
    let ninth = game.frame(9).unwrap();
    assert_eq!((ninth.marks().as_str(), ninth.balls()[0].roll().pins()), ("X", 9));
    assert_eq!(game_of(Rules::NoTap, &[9; 12]).score(), 300);
}
