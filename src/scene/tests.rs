//! Tests that the picture matches the ball that was bowled.

use bowling::{Game, PinSet, Roll};

use super::pins::{State, spot};
use super::*;

/// The shot for the last of these rolls.
fn shot(rolls: &[Roll]) -> Shot {
    let (last, earlier) = rolls.split_last().unwrap();
    let mut game = Game::new();
    for &roll in earlier {
        game.roll(roll).unwrap();
    }
    Shot { rack: game.next_ball().unwrap().rack(), roll: Some(*last), is_blind: false, seed: 7 }
}

fn leaving(pins: impl IntoIterator<Item = u8>) -> Roll {
    Game::new().next_ball().unwrap().rack().leaving(PinSet::of(pins).unwrap()).unwrap()
}

fn count(pins: u8) -> Roll {
    Roll::new(pins).unwrap()
}

fn on_their_spots(scene: &Scene) -> Vec<u8> {
    let stands = |&pin: &u8| {
        scene
            .pins
            .iter()
            .any(|it| it.state == State::OnItsSpot && (it.across, it.depth) == spot(pin))
    };
    (1..=10).filter(stands).collect()
}

#[test]
fn exactly_the_entered_pins_are_left_for_every_leave() {
    let look = Look::true_colour([0, 135, 255]);
    let deck = |scene: &Scene| View::Front.paint(scene, &look, (46, 24)).unwrap().take();
    let mut pictures = std::collections::HashSet::new();
    for bits in 0..1024_u16 {
        let leave: Vec<u8> = (1..=10).filter(|pin| bits >> (pin - 1) & 1 == 1).collect();
        let first = shot(&[leaving(leave.clone())]);
        assert_eq!(on_their_spots(&first.at(Shot::AT_REST)), leave);
        let last = first.at(Shot::CLEARED);
        assert_eq!((on_their_spots(&last), last.pins.len()), (leave.clone(), leave.len()));
        assert!(pictures.insert(deck(&last)), "{leave:?} looks like another leave");
        if !leave.is_empty() {
            let second = shot(&[leaving(leave.clone()), count(leave.len() as u8)]);
            assert!(deck(&second.before_release().at(0.0)) == deck(&last), "{leave:?}");
            assert!(second.at(Shot::CLEARED).pins.is_empty(), "{leave:?}");
        }
    }
}

#[test]
fn the_line_fits_the_pins() {
    let target = |rolls: &[Roll]| shot(rolls).at(0.0).line.target;
    assert_eq!(target(&[count(10)]), 3.5, "the pocket");
    assert_eq!(target(&[leaving([7, 10])]), 3.0, "the nose");
    assert_eq!(target(&[leaving([10]), count(1)]), 6.0, "the corner pin");
    assert!(target(&[leaving([7, 10]), count(2)]) < 0.0, "the outside of the 7");
    assert!((target(&[leaving([10]), count(0)]) - 6.0).abs() > 1.5, "past the pin");
    assert!(shot(&[count(0)]).at(0.0).line.ends_in_gutter());
    let spare = shot(&[leaving([10]), count(1)]).at(0.0).line;
    assert!((spare.across(0.5) - f32::midpoint(spare.across(0.0), 6.0)).abs() < 0.01, "straight");
}

#[test]
fn a_count_alone_claims_no_leave() {
    for rolls in [&[count(7)][..], &[count(4), count(3)]] {
        let scene = shot(rolls).at(Shot::CLEARED);
        assert!(scene.pins.len() == 3 && scene.pins.iter().all(|pin| pin.state == State::InARow));
        assert!(scene.words.unwrap().ends_with("down, 3 left"));
    }
}

#[test]
fn a_foul_lights_the_line_and_leaves_the_pins() {
    let scene = shot(&[Roll::FOUL]).at(Shot::AT_REST);
    assert!(scene.is_foul && scene.travelled.is_none() && on_their_spots(&scene).len() == 10);
}

#[test]
fn a_ball_always_looks_the_same_and_the_next_one_differs() {
    let (strike, time) = (shot(&[count(10)]), Shot::IMPACT + 0.3);
    assert_eq!(strike.at(time), strike.at(time));
    assert_ne!(strike.at(time), Shot { seed: 8, ..strike }.at(time));
}

#[test]
fn any_size_can_be_painted() {
    let scene = shot(&[count(9)]).at(Shot::IMPACT + 0.2);
    for (view, size) in [View::Overhead, View::Front]
        .into_iter()
        .flat_map(|view| [(1, 1), (3, 200), (400, 2)].map(|size| (view, size)))
    {
        assert_eq!(view.paint(&scene, &Look::one_colour(), size).unwrap().width(), size.0);
    }
}
