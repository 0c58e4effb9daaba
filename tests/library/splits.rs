use bowling::{Game, PinSet, Rack, Roll, RollError};

fn pins(numbers: &[u8]) -> PinSet {
    PinSet::of(numbers.iter().copied()).unwrap()
}

fn rack(game: &Game) -> Rack {
    game.next_ball().unwrap().rack()
}

#[test]
fn of_all_1024_leaves_459_are_splits() {
    let leaves = (0..1024u16)
        .map(|bits| PinSet::of((1..=10).filter(|pin| bits >> (pin - 1) & 1 == 1)).unwrap());
    let splits = leaves.filter(|&leave| {
        let mut game = Game::new();
        game.roll(rack(&game).leaving(leave).unwrap()).unwrap();
        assert_eq!(game.score(), u16::from(10 - leave.len()));
        game.frame(1).unwrap().has_split()
    });
    assert_eq!(splits.count(), 459);
}

#[test]
fn well_known_leaves() {
    for split in [&[7, 10][..], &[5, 6], &[3, 10], &[2, 4, 10], &[2, 3], &[6, 7, 10]] {
        assert!(pins(split).is_split(), "{split:?}");
    }
    for other in [&[2, 8][..], &[1, 2, 10], &[3, 6, 10], &[2, 4, 5, 8]] {
        assert!(!pins(other).is_split(), "{other:?}");
    }
}

#[test]
fn a_second_ball_leaves_only_pins_that_stood_and_never_a_split() {
    let mut game = Game::new();
    game.roll(rack(&game).leaving(pins(&[4, 7, 10])).unwrap()).unwrap();
    assert_eq!(rack(&game).leaving(pins(&[5])), Err(RollError::ImpossibleLeave));
    let second = rack(&game).leaving(pins(&[7, 10])).unwrap();
    assert_eq!((second.pins(), second.is_split()), (1, false));
    assert_eq!(Game::new().roll(second), Err(RollError::ImpossibleLeave));
}

#[test]
fn a_split_mark_needs_a_count_that_can_leave_one() {
    assert_eq!(Roll::new(9).unwrap().with_split(true), Err(RollError::NotASplit));
    assert_eq!(Roll::FOUL.with_split(true), Err(RollError::NotASplit));
    let known = rack(&Game::new()).leaving(pins(&[2, 8])).unwrap();
    assert_eq!(known.with_split(true), Err(RollError::LeaveIsKnown));
}
