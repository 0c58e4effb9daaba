//! How a match of several games stands, in words and marks.

use crate::series::{Contest, Decider, MatchScore, MatchSide, Verdict};
use crate::text;

/// With more games than this to win, a row of marks is too long to take in.
const MOST_MARKS: usize = 5;

/// Writes a number of wins that is counted in halves, such as "3½".
pub fn games_won(half_wins: usize) -> String {
    match (half_wins / 2, half_wins % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".to_owned(),
        (whole, _) => format!("{whole}½"),
    }
}

/// What a title shows for one side: a mark for each game that it needs, or else a figure.
pub fn progress(score: &MatchScore, side: &MatchSide) -> String {
    let needed = score.contest.games() / 2 + 1;
    match score.contest {
        Contest::TotalOf(_) => side.pins().to_string(),
        Contest::BestOf { .. } if needed > MOST_MARKS => games_won(side.half_wins),
        Contest::BestOf { .. } => {
            let mark =
                |game: usize| ['○', '◐', '●'][side.half_wins.saturating_sub(2 * game).min(2)];
            (0..needed).map(mark).collect()
        }
    }
}

/// "Owls lead the match 3-1", once a game is over.
pub fn sentence(score: &MatchScore) -> Option<String> {
    let is_by_games = matches!(score.contest, Contest::BestOf { .. });
    let merit = |side: &MatchSide| if is_by_games { side.half_wins } else { side.pins() as usize };
    let first = match score.verdict {
        Verdict::Won(winner, _) => winner,
        _ => usize::from(merit(&score.sides[1]) > merit(&score.sides[0])),
    };
    let (ahead, behind) = (&score.sides[first], &score.sides[1 - first]);
    let does =
        |verb: &str| format!("{} {verb}{}", ahead.name, if ahead.is_team { "" } else { "s" });
    let in_games = format!("{}-{}", games_won(ahead.half_wins), games_won(behind.half_wins));
    let by_pins = format!("by {}", text::count(ahead.pins().abs_diff(behind.pins()), "pin"));
    Some(match score.verdict {
        _ if ahead.games.is_empty() => return None,
        Verdict::Won(_, Decider::Games) => format!("{} the match {in_games}", does("win")),
        Verdict::Won(_, Decider::Pins) => format!("{} the match {by_pins}", does("win")),
        Verdict::Won(_, Decider::RollOff) => format!("{} the match in a roll-off", does("win")),
        Verdict::Level => "The match ends level".to_owned(),
        Verdict::Open if merit(ahead) == merit(behind) => "The match is level".to_owned(),
        Verdict::Open => {
            format!("{} the match {}", does("lead"), if is_by_games { in_games } else { by_pins })
        }
    })
}
