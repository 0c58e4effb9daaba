//! Tests of the average that each night uses, and of a bowler's figures for the season.

use jiff::civil::date;

use super::*;
use crate::series::tests::{alter, nights_scores, person, scores_only};
use crate::series::{Average, Blind, BlindFrames, BowlerId, Entry, Play, Relief, Totals};

const TWO_NIGHTS: &str = "Date,Team,Bowler,G1,G2
    2026-01-06,Owls,Ana,100,141
    2026-01-06,Foxes,Cy,180,190
    2026-01-13,Owls,Ana,150,160
    2026-01-13,Foxes,Cy,170,blind";

fn member(name: &str, team: &str, average: Option<u16>) -> Member {
    Member::new(person(name), team.parse().ok(), average.map(Score::at_most))
}

fn bowler<'a>(season: &'a Season, name: &str) -> &'a Bowler {
    let mut bowlers = season.bowlers().into_iter().map(|(bowler, _)| bowler);
    bowlers.find(|bowler| bowler.person == person(name)).unwrap()
}

fn entry(name: &str, play: Play) -> Entry {
    Entry::new(BowlerId(1), Some(person(name)), play)
}

/// A card that is bowled on this day of January 2026.
fn card_on(day: i8, mut series: Series) -> Series {
    series.date = Some(date(2026, 1, day).into());
    series
}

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
        league.members.push(member("ana", "Owls", Some(170)));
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

#[test]
fn a_bowlers_figures_include_those_from_before_a_takeover_and_finally_the_play_offs() {
    let mut results = results(TWO_NIGHTS, |league| {
        let highs = Highs { game: Totals { scratch: 211, with_handicap: 0 }, ..Highs::default() };
        let so_far = BowlerSoFar { games: 6, pins: 1000, highs };
        league.members.push(Member { so_far, ..member("Ana", "Owls", None) });
        league.members.extend([member("Cy", "Foxes", None), member("Dev", "Foxes", None)]);
    });
    results.play_off_games = vec![(person("Ana"), 200), (person("Ana"), 229)];
    let season = Season::of(results);
    let figures = |name| {
        let bowler = bowler(&season, name);
        (bowler.games(), bowler.pins(), bowler.average().map(Score::get), bowler.high_game())
    };
    assert_eq!(figures("Ana"), (10, 1551, Some(155), Some(211)));
    assert_eq!(figures("Cy"), (3, 540, Some(180), Some(190)));
    assert_eq!(figures("Dev"), (0, 0, None, None));
    let ana = bowler(&season, "Ana");
    assert_eq!(
        (ana.final_games(), ana.final_pins(), ana.final_average().map(Score::get)),
        (12, 1980, Some(165))
    );
}

#[test]
fn the_sheet_lists_members_in_roster_order_and_those_who_left_only_if_they_bowled() {
    let season = season(TWO_NIGHTS, |league| {
        let junior = Member { division: "Juniors".parse().ok(), ..member("Zoe", "Owls", None) };
        league.members.extend([junior, member("Ana", "Owls", None)]);
        let so_far = BowlerSoFar { games: 3, pins: 300, ..BowlerSoFar::default() };
        let before_takeover = Member { so_far, ..member("Eve", "", None) };
        league.former_members.extend([
            member("Cy", "", None),
            member("Dev", "", None),
            before_takeover,
        ]);
    });
    let rows = season
        .bowlers()
        .into_iter()
        .map(|(bowler, _)| (bowler.person.name().as_str(), bowler.has_left));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [("Zoe", false), ("Ana", false), ("Cy", true), ("Eve", true)]
    );
    assert_eq!(bowler(&season, "Zoe").division, "Juniors".parse().ok());
}

#[test]
fn an_absent_bowler_with_no_games_uses_an_earlier_sheets_average_or_else_a_stand_in() {
    let sheet =
        "Date,Team,Bowler,Avg,Score\n2026-01-13,Owls,Ben,170,blind\n2026-01-13,Foxes,Cy,,180";
    let season = season(sheet, |_| {});
    let average = |day, entry: Entry| {
        season.with_average(&entry, &card_on(day, Series::blank())).average().map(Score::get)
    };
    let blind = Play::Blind(Blind::PENDING);
    assert_eq!(average(20, entry("Ben", blind)), Some(170));
    assert_eq!(average(6, entry("Ben", blind)), Some(120));

    let stranger = || entry("Sam", Play::default());
    let blind_frames = BlindFrames::of([1], Score::ZERO);
    assert_eq!(average(20, stranger()), None);
    assert_eq!(average(20, stranger().with_blind_frames(blind_frames)), Some(120));
    assert_eq!(average(20, stranger().taken_over_from(Some(person("Tom")))), Some(120));
    assert_eq!(
        average(20, entry("Sam", Play::Blind(Blind::Stated(Score::at_most(150))))),
        Some(160)
    );

    let card = card_on(20, Series::blank());
    assert!(season.has_average_for(&entry("Ben", blind), &card));
    assert!(!season.has_average_for(&entry("Sam", blind), &card));
}

#[test]
fn a_game_that_was_taken_over_has_the_averages_of_both_its_bowlers() {
    let taken_over = entry("Cy", Play::default())
        .taken_over_from(Some(person("Ana")))
        .with_relief(Some(Relief { after_frames: 4, average: None }));
    let counted =
        season(TWO_NIGHTS, |_| {}).with_average(&taken_over, &card_on(20, Series::blank()));
    let substitutes = counted.relief().unwrap().average.map(Average::score);
    assert_eq!([counted.average(), substitutes], [137, 180].map(Score::at_most).map(Some));
}

#[test]
fn a_newcomers_average_on_a_card_comes_from_their_own_games_that_night() {
    let facts = LeagueFacts::new(results(TWO_NIGHTS, |_| {}), 0, None);
    let averages = |series: Series| -> Vec<Option<u16>> {
        let mut series = card_on(20, series);
        facts.bring_up_to_date(&mut series);
        series.entries().map(|entry| entry.average().map(Score::get)).collect()
    };
    assert_eq!(averages(nights_scores("Sam", &[100, 131])), [Some(115); 2]);
    assert_eq!(averages(scores_only(&[("Sam", 100), ("Tom", 200)])), [Some(100), Some(200)]);
}

#[test]
fn a_card_that_is_being_bowled_is_not_counted_twice_in_its_own_averages() {
    let league = results(TWO_NIGHTS, |_| {}).league;
    let night = |day, scores: &[u16]| {
        let mut series = card_on(day, nights_scores("Ana", scores));
        let home = "Owls".parse().unwrap();
        series.set_occasion(
            Match { league: league.id.clone(), week: None, home, opponent: Opponent::Bye }.into(),
        );
        for game in 0..scores.len() {
            alter(series.round_mut(game), 1, |entry| entry.with_team("Owls".parse().ok()));
        }
        series
    };
    let saved = [night(6, &[100]), night(13, &[190])];
    let average_on = |index, mut card: Series| {
        let results = Results::of_series(league.clone(), &saved, Vec::new());
        LeagueFacts::new(results, index, None).bring_up_to_date(&mut card);
        card.entries().next().unwrap().average().map(Score::get)
    };
    assert_eq!(average_on(0, night(6, &[100, 160])), Some(130));
    assert_eq!(average_on(1, night(13, &[190])), Some(100));
}
