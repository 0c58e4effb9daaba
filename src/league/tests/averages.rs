//! Tests of the average that each night uses, and of a bowler's figures for the season.

use jiff::civil::date;

use super::*;

#[test]
fn a_night_uses_the_average_through_the_night_before_once_the_entering_one_has_lapsed() {
    let sheet = "Date,Team,Bowler,G1,G2
        2026-01-06,Owls,Ana,100,103
        2026-01-06,Foxes,Cy,120,125
        2026-01-13,Owls,Ana,150,150
        2026-01-13,Foxes,Cy,blind,180
        2026-01-20,Owls,Ana,150,150
        2026-01-20,Foxes,Cy,150,150";
    let season = season(sheet, |league| {
        league.rules.entering_games = "3".parse().unwrap();
        league.members.push(Member::new(
            crate::series::tests::person("ana"),
            "Owls".parse().ok(),
            Some(Score::at_most(170)),
        ));
    });
    let handicaps = |side: usize| -> Vec<u32> {
        let second_games =
            season.outcomes().iter().filter_map(|outcome| outcome.teams[side].games[1]);
        second_games.map(|totals| totals.with_handicap - totals.scratch).collect()
    };
    assert_eq!(handicaps(0), [30, 30, 200 - 503 / 4]);
    assert_eq!(handicaps(1), [200 - 122, 200 - 122, 200 - 425 / 3]);
    assert_eq!(season.fixtures[1].away.as_ref().unwrap().games[&1][0].score(), 112);
    assert_eq!(season.nights()[2], Some(date(2026, 1, 20)));
}
