use bowling::notation::{ParseError, SyntaxError, parse, parse_ball, parse_onto, require_complete};
use bowling::{Game, Rules};
use proptest::prelude::*;

use crate::{any_game, seeded, whole_game};

fn frames(game: &Game) -> Vec<String> {
    game.frames().map(|frame| frame.marks()).collect()
}

/// Writes the game in several dialects of the notation. A dialect that can write only some games
/// unambiguously, such as one with `0` for a miss, is left out.
fn spellings(game: &Game) -> Vec<String> {
    let number = |ball: &bowling::Ball| match ball.roll() {
        roll if roll.is_foul() => "F".to_owned(),
        roll => roll.pins().to_string(),
    };
    let numbers: Vec<String> = game.balls().iter().map(number).collect();
    let marks: Vec<String> = game.balls().iter().map(|ball| ball.mark().to_string()).collect();
    let nested: Vec<String> = game
        .frames()
        .map(|frame| frame.balls().iter().map(number).collect::<Vec<_>>().join(","))
        .collect();
    let frames = frames(game);
    vec![
        numbers.join(" "),
        format!("[{}]", numbers.join(", ")),
        format!("[[{}]]", nested.join("],[")),
        marks.join(","),
        frames.join("|"),
        frames.join(" ").to_lowercase(),
        frames.join("; ").replace('-', "G") + ";",
        frames.concat(),
    ]
}

/// Whether the text could be read as a list of numbers, at least one of which is two or more
/// characters long.
fn is_numbers(text: &str) -> bool {
    let mut items = text.split([' ', ';']).filter(|item| !item.is_empty());
    items.clone().all(|item| item == "-" || item.parse::<i128>().is_ok())
        && items.any(|item| item.len() > 1)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_whole_game_reads_back_in_every_dialect(game in whole_game(Rules::Standard)) {
        for text in spellings(&game) {
            prop_assert_eq!(text.parse(), Ok(game), "{}", text);
        }
        let zeros = frames(&game).join(" ").replace('-', "0");
        prop_assert!(zeros.parse() == Ok(game) || zeros.contains("10"), "{}", zeros);
    }

    #[test]
    fn an_unfinished_game_reads_back_unless_its_text_has_two_meanings(
        game in whole_game(Rules::Standard),
        balls in 1..21usize,
    ) {
        let game = game.rewound(balls);
        for text in spellings(&game) {
            match text.parse::<Game>() {
                Ok(read) => prop_assert_eq!(read, game, "{}", text),
                // A text such as `72 81` is ambiguous: it may be two frames, or two balls with
                // impossible pin counts.
                Err(ParseError::Syntax(SyntaxError::InvalidRolls(_))) => {
                    prop_assert!(is_numbers(&text), "{}", text);
                }
                // A text such as `X-7` is ambiguous: its hyphen may be a miss, or may only separate
                // two frames.
                Err(ParseError::Syntax(SyntaxError::AmbiguousHyphens)) => {
                    prop_assert!(text.contains('-') && !text.contains([' ', '|', ',']), "{}", text);
                }
                Err(error) => prop_assert!(false, "{}: {}", text, error),
            }
        }
    }

    #[test]
    fn what_is_written_reads_back_under_any_rules(game in any_game()) {
        prop_assert_eq!(parse(&game.to_string(), game.rules()), Ok(game));
    }

    #[test]
    fn any_text_is_a_game_or_has_a_message(text in r"[0-9Xx/FGS|,;()\[\] ⑧.a-]{0,40}|.*") {
        match text.parse::<Game>() {
            Ok(game) => prop_assert!(game.score() <= game.max_score()),
            Err(error) => prop_assert!(error.to_string().ends_with('.')),
        }
    }
}

#[test]
fn errors_say_where_and_why() {
    let cases = include_str!("../cases/errors.tsv").lines().skip(1);
    for (input, message) in cases.map(|case| case.split_once('\t').unwrap()) {
        let error = input.parse::<Game>().map(|game| require_complete(&game).unwrap_err());
        let said =
            error.map_or_else(|error| error.to_string(), |unfinished| unfinished.to_string());
        assert_eq!(said.replace('\n', " "), message, "{input}");
    }
}

#[test]
fn reading_can_carry_on_from_the_middle_of_a_frame() {
    let begun: Game = "X 7".parse().unwrap();
    assert_eq!(parse_onto(&begun, "/ 9- X"), "X 7/ 9- X".parse());
    assert_eq!(parse_ball(&begun, "3"), "X 7/".parse());
    assert_eq!(parse_ball(&begun, "1 0"), Err(ParseError::Syntax(SyntaxError::NotOneBall)));
}

#[test]
fn each_way_of_writing_a_split_is_kept() {
    let game: Game = "S8/ (7)2 ⑥- 81".parse().unwrap();
    assert_eq!(game.to_string(), "(8)/|(7)2|(6)-|81");
}

#[test]
fn every_case_has_its_total_or_is_refused() {
    for case in include_str!("../cases/rolls.tsv").lines().skip(1) {
        let [input, total, ..] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let found =
            input.parse::<Game>().map_or("refused".to_owned(), |game| game.score().to_string());
        assert_eq!(found, total, "{input}");
    }
}

#[test]
fn groups_quotes_and_loose_fill_balls_are_read() {
    let cases = [
        ("10 | 7 3 | 9 0", "X|7/|9-"),
        ("[10] [10] [7]", "X|X|7"),
        ("[X][7/]", "X|7/"),
        ("X | 7/ | 9-", "X|7/|9-"),
        ("\"X\",\"7/\"", "X|7/"),
        ("X|X|X|X|X|X|X|X|9 1|10 10 10", "X|X|X|X|X|X|X|X|9/|XXX"),
        ("9-|X|X|X|X|X|X|X|X|X 7 2", "9-|X|X|X|X|X|X|X|X|X72"),
        ("9- X X X X X X X X X 7 2", "9-|X|X|X|X|X|X|X|X|X72"),
        ("X810-", "X|81|--"),
        ("-7 12 12 12 12 12 12 12 12 12", "-7|12|12|12|12|12|12|12|12|12"),
    ];
    for (text, marks) in cases {
        assert_eq!(
            text.parse::<Game>().map(|game| game.to_string()),
            Ok(marks.to_owned()),
            "{text}"
        );
    }
}
