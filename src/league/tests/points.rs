//! Tests of the points for a match, and of the pins that count.

use super::*;
use crate::series::tests::{alter, written};
use crate::series::{Crew, Rotation, Round};

fn with_matches(league: &mut League) {
    league.rules.points = "team-game=3,team-series=6,match-game=1,match-series=2".parse().unwrap();
}

#[test]
fn matches_are_by_place_and_a_blind_wins_none() {
    let sheet = "Team,Bowler,Lane,Avg,G1,G2
        Owls,Ana,3,150,160,150
        Owls,Ben,3,180,blind,blind
        Foxes,Cy,4,200,210,180
        Foxes,Dev,4,100,80,120";
    // Ana 210 200, Ben 190 190; Cy 210 180, Dev 180 220. The games are 400-390 and 390-400.
    assert_eq!(
        table(&season(sheet, with_matches)),
        ["Foxes 10.5-9.5 590/790", "Owls 9.5-10.5 650/790"]
    );
    // Dev's 80 is more than ten under his average, so nobody has the point for that game.
    let strict = season(sheet, |league| {
        with_matches(league);
        league.rules.forfeit = Unopposed::Earn;
    });
    let records = standings::of(&strict, Span::Season)
        .into_iter()
        .map(|row| (row.won, row.unearned, row.is_tied));
    assert_eq!(records.collect::<Vec<_>>(), [(9.5, 1.0, true), (9.5, 0.0, true)]);
}

#[test]
fn with_as_many_absent_those_present_meet_and_the_absentees_points_go_with_the_game() {
    let sheet = "Team,Bowler,Avg,Score
        Owls,Ana,200,180
        Owls,Ben,200,b100
        Foxes,Cy,200,b200
        Foxes,Dev,200,170";
    let points =
        |league: &mut League| league.rules.points = "team-game=4,match-game=1".parse().unwrap();
    assert_eq!(table(&season(sheet, points)), ["Foxes 5-1 370/370", "Owls 1-5 280/280"]);
}

#[test]
fn only_the_best_scores_count_and_no_handicap_is_over_the_cap() {
    let sheet = "Team,Bowler,Avg,G1,G2
        Owls,Ana,200,150,100
        Owls,Ben,200,140,160
        Owls,Cy,100,90,140
        Foxes,Dev,200,200,150
        Foxes,Eve,200,100,150
        Foxes,Gus,200,blind,blind";
    let season = season(sheet, |league| {
        (league.rules.handicap.counting, league.rules.handicap.cap) =
            ("2".parse().ok(), "30".parse().ok());
    });
    // The Owls have 150 + 140 and 160 + 170. The Foxes' blind of 190 is not among their two.
    assert_eq!(table(&season), ["Owls 2-1 590/620", "Foxes 1-2 600/600"]);
}

#[test]
fn opponents_come_from_their_column_or_from_lanes_in_pairs() {
    let rows = [("A", 100, "C", 1), ("B", 110, "D", 3), ("C", 120, "A", 2), ("D", 130, "B", 4)];
    let sheet = |heading: &str, cell: fn(&str, u8) -> String| {
        let rows = rows.map(|(team, score, opponent, lane)| {
            format!("{team},x{team},200,{score},{}\n", cell(opponent, lane))
        });
        format!("Team,Bowler,Avg,Score,{heading}\n{}", rows.concat())
    };
    let sheets = [
        sheet("Opponent", |opponent, _| opponent.to_lowercase()),
        sheet("Opponent", |opponent, _| format!("x{opponent}")),
        sheet("Opponent", |opponent, _| opponent.replace(['A', 'B'], "")),
        sheet("Lane", |_, lane| lane.to_string()),
        sheet("Lane", |_, lane| format!("Lane{}", lane + 8)),
    ];
    for sheet in sheets {
        assert_eq!(
            table(&season(&sheet, |_| {})),
            ["D 2-0 130/130", "C 2-0 120/120", "B 0-2 110/110", "A 0-2 100/100"],
            "{sheet}"
        );
    }
}

#[test]
fn a_substitute_has_the_place_that_was_left_wherever_their_row_is() {
    let sheet = "Team,Bowler,Avg,G1,G2
        Owls,Ana,200,200,
        Owls,Ben,200,100,100
        Owls,Sam,200,,200
        Foxes,Cy,200,190,190
        Foxes,Dev,200,90,90";
    assert_eq!(table(&season(sheet, with_matches))[0], "Owls 20-0 600/600");
}

#[test]
fn a_bye_and_a_forfeit_follow_their_settings() {
    let bye = "Team,Bowler,Opponent,Avg,G1,G2\nOwls,Ana,bye,150,140,139";
    let forfeit = "Team,Bowler,Avg,G1,G2\nOwls,Ana,150,140,139\nFoxes,Cy,200,b250,b250";
    for (rule, points) in [("win", "3-0"), ("earn", "1-2"), ("none", "0-0")] {
        let rule = rule.parse().unwrap();
        assert_eq!(
            table(&season(bye, |league| league.rules.bye = rule)),
            [format!("Owls {points} 279/379")]
        );
        let table = table(&season(forfeit, |league| league.rules.forfeit = rule));
        assert!(
            table.contains(&format!("Owls {points} 279/379"))
                && table.contains(&"Foxes 0-3 0/0".to_owned()),
            "{table:?}"
        );
    }
}

#[test]
fn a_team_that_is_a_bowler_short_has_a_vacant_place() {
    let sheet = "Team,Bowler,Avg,Score\nOwls,Ana,200,100\nFoxes,Cy,200,100\nFoxes,Dev,200,199";
    assert_eq!(table(&season(sheet, |_| {})), ["Owls 2-0 220/300", "Foxes 0-2 299/299"]);
}

#[test]
fn no_points_are_given_until_the_opponents_scores_are_in_or_for_games_to_come() {
    let sheet = "Team,Bowler,Opponent,Avg,G1,G2\nOwls,Ana,Foxes,200,100,100";
    assert_eq!(table(&season(sheet, |_| {})), ["Owls 0-0 200/200"]);
    let both = format!("{sheet}\nFoxes,Cy,Owls,200,90,300");
    let games =
        |games: &'static str| move |league: &mut League| league.rules.games = games.parse().ok();
    assert_eq!(table(&season(&both, games("3"))), ["Foxes 1-1 390/390", "Owls 1-1 200/200"]);
    assert_eq!(table(&season(&both, games("1"))), ["Owls 2-0 100/100", "Foxes 0-2 90/90"]);
}

#[test]
fn one_name_on_two_teams_in_one_game_is_two_bowlers() {
    let season = season("Team,Bowler,Score\nOwls,Mike,100\nFoxes,Mike,180", |_| {});
    assert_eq!(table(&season), ["Foxes 1-1 180/200", "Owls 1-1 100/200"]);
}

#[test]
fn a_forfeited_game_has_no_pins_for_the_series_point_or_the_highs() {
    let sheet = "Team,Bowler,Avg,G1,G2\nOwls,Ana,200,140,140\nFoxes,Cy,200,b250,150";
    let season = season(sheet, |_| {});
    assert_eq!(table(&season), ["Owls 2-1 280/280", "Foxes 1-2 150/150"]);
    let highs = highs::of(&season);
    let pins = |title: &str| -> Vec<u32> {
        let (_, list) = highs.iter().find(|(heading, _)| heading == title).unwrap();
        list.iter().map(|high| high.pins).collect()
    };
    assert_eq!(pins("Team game, scratch"), [150, 140]);
    assert_eq!(pins("Team series, scratch"), [280]);
}

#[test]
fn a_team_with_too_few_bowling_forfeits_and_its_bowlers_keep_their_games() {
    let sheet = "Team,Bowler,Avg,Score
        Owls,Ana,200,250
        Owls,Ben,200,blind
        Foxes,Cy,200,190
        Foxes,Dev,200,190";
    assert_eq!(table(&season(sheet, |_| {})), ["Owls 2-0 440/440", "Foxes 0-2 380/380"]);
    let strict = season(sheet, |league| league.rules.legal_lineup = Count::nearest(2));
    assert_eq!(table(&strict), ["Foxes 2-0 380/380", "Owls 0-2 0/0"]);
    assert_eq!(highs::of(&strict)[0].1[0].pins, 250);
}

#[test]
fn the_highs_leave_out_a_bowler_with_too_few_games() {
    let sheet = "Team,Bowler,G1,G2\nOwls,Ana,150,160\nFoxes,Cy,140,\nFoxes,Sam,,290";
    for (least, best) in [("0", "Sam"), ("2", "Ana"), ("9", "Ana")] {
        let season = season(sheet, |league| league.rules.games_for_highs = least.parse().unwrap());
        assert_eq!(highs::of(&season)[0].1[0].name, best, "{least}");
    }
}

/// The points that a team has won, lost and failed to earn.
fn points_of(season: &Season, name: &str) -> (f64, f64, f64) {
    let records = standings::of(season, Span::Season);
    let record = records.iter().find(|record| record.team.name().as_str() == name).unwrap();
    (record.won, record.lost, record.unearned)
}

#[test]
fn a_blind_earns_nothing_against_a_bye_or_a_forfeit_even_when_those_are_wins() {
    let rules = |league: &mut League| {
        league.rules.points = "team-game=3,match-game=1".parse().unwrap();
        (league.rules.bye, league.rules.forfeit) = (Unopposed::Win, Unopposed::Win);
    };
    let bye = "Team,Bowler,Opponent,Avg,Score\nOwls,Ana,bye,200,100\nOwls,Ben,bye,200,blind";
    assert_eq!(points_of(&season(bye, rules), "Owls"), (4.0, 1.0, 1.0));
    let forfeit = "Team,Bowler,Avg,Score
        Owls,Ana,200,100
        Owls,Ben,200,blind
        Foxes,Cy,200,blind
        Foxes,Dev,200,blind";
    assert_eq!(points_of(&season(forfeit, rules), "Owls"), (4.0, 1.0, 1.0));
}

#[test]
fn a_team_that_stays_away_loses_its_points_even_on_a_bye_that_is_worth_none() {
    let sheet = "Team,Bowler,Opponent,Avg,G1,G2\nOwls,Ana,bye,200,150,blind";
    let season = season(sheet, |league| {
        league.rules.points = "team-game=3,match-game=1".parse().unwrap();
        league.rules.bye = Unopposed::Nothing;
    });
    assert_eq!(points_of(&season, "Owls"), (0.0, 4.0, 0.0));
}

#[test]
fn a_result_counts_each_teams_blinds_and_vacancies() {
    let sheet = "Team,Bowler,Avg,Score
        Owls,Ana,200,100
        Owls,Ben,200,blind
        Owls,Cy,200,100
        Foxes,Dev,200,100";
    let season = season(sheet, |_| {});
    let counts =
        season.outcomes()[0].teams.iter().map(|team| (team.bowlers, team.blinds, team.vacancies));
    assert_eq!(counts.collect::<Vec<_>>(), [(3, 1, 0), (1, 0, 2)]);
}

/// Each team's points on a card for the Owls against the Foxes: first those that are settled, and
/// then those that it would have if the night ended now. The league has no handicaps.
fn points_on_card(rounds: Vec<Round>, change: impl FnOnce(&mut LeagueRules)) -> [Vec<f64>; 2] {
    let mut league = League::informal("Test".parse().unwrap(), LeagueRules::default());
    league.rules.handicap.percent = "0".parse().unwrap();
    change(&mut league.rules);
    let mut card = Series::of_rounds(rounds).unwrap();
    let (home, opponent) = ("Owls".parse().unwrap(), Opponent::Team("Foxes".parse().unwrap()));
    card.set_occasion(Match { league: league.id.clone(), week: None, home, opponent }.into());
    let facts = LeagueFacts::new(Results::of_series(league, [&card], Vec::new()), 0, None);
    facts.points(&card).unwrap().map(|result| result.teams.iter().map(|team| team.won).collect())
}

/// A game between one Owl and one Fox, from their balls.
fn singles(owl: &str, fox: &str) -> Round {
    let mut round = written(&[owl, fox]);
    alter(&mut round, 1, |entry| entry.with_team("Owls".parse().ok()));
    alter(&mut round, 2, |entry| entry.with_team("Foxes".parse().ok()));
    round
}

#[test]
fn a_game_in_play_gives_no_settled_points() {
    let rounds = vec![singles(&"9-".repeat(10), &"8-".repeat(10)), singles("1-", "X X")];
    assert_eq!(points_on_card(rounds, |_| {}), [[1.0, 0.0], [1.0, 2.0]]);
}

#[test]
fn baker_games_have_points_each_or_only_for_their_total() {
    let baker = |owls: &str, foxes: &str| {
        let mut round = singles(&owls.repeat(10), &foxes.repeat(10));
        for row in [1, 2] {
            alter(&mut round, row, |entry| {
                let team = entry.team().unwrap().clone();
                entry.shared_by(team, Crew::new(Rotation::Baker, Vec::new()))
            });
        }
        round
    };
    let night =
        || vec![singles(&"9-".repeat(10), &"8-".repeat(10)), baker("9-", "8-"), baker("1-", "7-")];
    for (rule, points) in [(BakerPoints::Each, [2.0, 2.0]), (BakerPoints::Total, [1.0, 2.0])] {
        assert_eq!(points_on_card(night(), |rules| rules.baker_points = rule)[0], points);
    }
}

#[test]
fn a_forfeited_game_still_counts_in_the_target_that_earns_a_byes_series() {
    let sheet = "Team,Bowler,Opponent,Avg,G1,G2\nOwls,Ana,bye,150,200,blind";
    assert_eq!(points_of(&season(sheet, |_| {}), "Owls"), (1.0, 2.0, 1.0));
}

#[test]
fn a_team_that_misses_a_baker_game_loses_no_individual_points_for_it() {
    let sheet =
        "Team,Bowler,Opponent,Avg,G1,G2\nOwls,Ana,Foxes,200,100,100\nFoxes,Cy,Owls,200,150,";
    let season = season(sheet, |league| {
        league.rules.points = "team-game=3,match-game=1".parse().unwrap();
        league.rules.baker_games = "2".parse().ok();
    });
    assert_eq!(points_of(&season, "Foxes"), (4.0, 3.0, 0.0));
}
