//! Tests of a desk's counts of parties, games and minutes, and of its forecast of free lanes.

use std::fs;

use fastrand::Rng;
use jiff::civil::{Date, date};

use super::*;
use crate::stats::Leaderboard;
use crate::store::{Followed, Store, days, listing};
use crate::tui::model::desk_record;

const TONIGHT: Date = date(2026, 3, 24);

impl Program {
    fn bowls_perfect_games(&mut self, bowlers: usize) -> &mut Self {
        self.keys(&"x".repeat(12 * bowlers))
    }

    /// The parties, games and minutes that `bowling day` would give.
    fn totals_on(&self, day: Date) -> (usize, usize, u32) {
        let now = self.event_loop.app.model.clock;
        let in_all = days::day_sheet(&Store::at(self.folder.path()), day, now).unwrap().in_all;
        (in_all.parties(), in_all.games, in_all.minutes)
    }

    /// Each bowler's name, games and pins, as `bowling leaderboard` would give them.
    fn ranking_on(&self, day: Date) -> Vec<(String, usize, u32)> {
        let board =
            Leaderboard::of(listing::games_on(&Store::at(self.folder.path()), day).unwrap().games);
        let bowlers = board.bowlers().map(|(_, bowler)| bowler);
        bowlers.map(|bowler| (bowler.name.clone(), bowler.games, bowler.totals.scratch)).collect()
    }

    fn desk_file(&self) -> String {
        fs::read_to_string(self.folder.path().join("desk.toml")).unwrap()
    }
}

#[test]
fn a_new_series_adds_to_its_partys_games() {
    for (names, bowlers) in [("Ana Enter Ben Enter Enter", 2), ("7 Backspace Enter Enter", 1)] {
        let mut desk = Program::desk("1");
        desk.keys(names).bowls_perfect_games(bowlers).keys("n n s");
        assert_eq!(desk.totals_on(TONIGHT), (1, bowlers, 0));
        let mut desk = desk.restarted(None);
        desk.keys("Enter Enter Esc").bowls_perfect_games(bowlers);
        assert_eq!(desk.totals_on(TONIGHT), (1, 2 * bowlers, 0));
        desk.keys("c Enter").shows(&format!("{} games bowled", 2 * bowlers));
    }
}

#[test]
fn a_closed_series_that_is_carried_on_counts_each_game_once_on_its_own_day() {
    let mut desk = Program::desk("1-2");
    desk.keys("Ana Enter Ben Enter Enter").bowls_perfect_games(2).keys("c Enter Enter");
    desk.keys("F2 Ctrl-o Enter c n").bowls_perfect_games(2).keys("c Enter").shows("4 games bowled");
    assert_eq!(desk.totals_on(TONIGHT), (1, 4, 0));
    desk.keys("Enter").skip_minutes(24 * 60).keys("Ctrl-o Enter c n 7");
    let tomorrow = TONIGHT.tomorrow().unwrap();
    assert_eq!([TONIGHT, tomorrow].map(|day| desk.totals_on(day)), [(1, 4, 0), (1, 1, 0)]);
    assert_eq!(desk.ranking_on(TONIGHT), [("Ana".into(), 2, 600), ("Ben".into(), 2, 600)]);
    assert_eq!(desk.ranking_on(tomorrow), [("Ana".into(), 1, 7)]);
}

#[test]
fn a_party_whose_only_balls_were_undone_is_on_no_sheet() {
    let mut desk = Program::desk("1");
    desk.keys("Ana Enter Enter 7")
        .skip_minutes(5)
        .keys("Backspace c Enter")
        .shows("No game was bowled");
    assert_eq!(desk.totals_on(TONIGHT), (0, 0, 0));
}

#[test]
fn two_families_have_a_mum_each() {
    let mut desk = Program::desk("1");
    desk.keys("Mum Enter Enter 9 c Enter Mum Enter Enter 8");
    assert_eq!(desk.ranking_on(TONIGHT), [("Mum".into(), 1, 9), ("Mum".into(), 1, 8)]);
}

#[test]
fn a_party_on_two_lanes_is_one_party_with_one_slip_and_a_child_who_changes_lanes_is_one_child() {
    let mut desk = Program::desk("1-3");
    desk.keys("Tim Enter Mike Enter Enter Ctrl-a Enter").shows("This lane is for Tim's party too");
    desk.keys("Mike Enter Enter").bowls_perfect_games(1).keys("F1").bowls_perfect_games(2);
    desk.keys("F3 Zed Enter Enter 3")
        .skip_minutes(20)
        .keys("F1 c Enter")
        .shows("lane 2, 19:05 to 19:25, and still open");
    desk.keys("F2 n Enter a Tim Enter Enter x 7 Esc");
    assert_eq!(desk.totals_on(TONIGHT), (2, 6, 60));
    let ranking = [("Mike", 2, 310), ("Tim", 2, 307), ("Mike", 1, 300), ("Zed", 1, 3)];
    assert_eq!(
        desk.ranking_on(TONIGHT),
        ranking.map(|(name, games, pins)| (name.into(), games, pins))
    );

    let party = Some("tim's party".parse().unwrap());
    desk.board_with(Followed::Today, |options| options.selection.party = party)
        .shows("Tim")
        .lacks("Zed");
    let lanes = "3".parse().ok();
    desk.board_with(Followed::Today, |options| options.selection.lanes = lanes)
        .shows("Zed")
        .lacks("Tim");

    desk.keys("c Enter")
        .shows("5 games bowled (3 bowlers), including 2 unfinished")
        .snapshot("party_slip");
    desk.keys("Ctrl-p Esc Ctrl-f").shows(".png");
    let slip = fs::read_to_string(desk.folder.path().join("bowling-2026-03-24-slip.html")).unwrap();
    assert!(
        slip.contains("20 min on lane 1")
            && slip.contains("20 min on lane 2")
            && !slip.contains("Zed")
    );
}

#[test]
fn an_evening_is_one_day_on_both_sides_of_midnight() {
    let mut desk = Program::desk("1-2");
    desk.skip_minutes(294).keys("Ana Enter Enter").bowls_perfect_games(1);
    desk.skip_minutes(10).keys("F2 Ben Enter Enter 7");
    desk.board(Followed::Today, false).shows("Ana").shows("Ben");
    desk.board(Followed::AllLanes, false).keys("").shows("Today's leaders");
    desk.keys("Ctrl-r").shows("24 March").shows("Ana").shows("Ben");
    assert_eq!((desk.totals_on(TONIGHT), desk.ranking_on(TONIGHT).len()), ((2, 2, 10), 2));
    assert!(desk.ranking_on(TONIGHT.tomorrow().unwrap()).is_empty());
}

#[test]
fn lanes_left_open_overnight_are_billed_to_their_last_ball() {
    let mut desk = Program::desk("1-3");
    desk.keys("7 F2 7 F3 7").skip_minutes(25).keys("2 F2 2 F1 2 Ctrl-w Lee Enter Enter");
    desk.skip_minutes(18 * 60).shows("idle");
    desk.keys("c Enter").shows("25 min on the lane, 19:05 to 19:30, billed to the last ball");
    desk.keys("F2 x").skip_minutes(5);
    assert_eq!(desk.totals_on(TONIGHT), (3, 3, 75));
    desk.keys("Ctrl-e").shows("closes 2 open lanes").keys("Enter").shows("The day's sheet");
    desk.keys("Esc").shows("0 of 3 lanes").lacks("Lee");
    assert_eq!(desk.totals_on(TONIGHT), (3, 3, 75));
    assert_eq!(desk.totals_on(TONIGHT.tomorrow().unwrap()), (1, 0, 5));
}

#[test]
fn a_tile_shows_what_is_left_of_a_booking_and_nothing_stops_when_it_is_used_up() {
    let mut desk = Program::desk("1-2");
    desk.keys("Ctrl-w Berg Space 1 Space 2 Space games Enter Enter Tab Bo Enter Enter");
    desk.shows("2 games left")
        .shows("free ~19:25")
        .keys("F2 7 Ctrl-b soon Enter")
        .shows("such as 2 games");
    desk.keys("Ctrl-u 30 Space min Enter")
        .skip_minutes(12)
        .shows("18 min left")
        .shows("free ~19:35");
    desk.keys("Ctrl-w Lee Space 2 Enter Enter F1").bowls_perfect_games(1).shows("last game");
    desk.shows("Lee, 2 · 0 min, lane in ~5 min").snapshot("bookings");
    let mut desk = desk.restarted(None);
    desk.keys("n").bowls_perfect_games(1).shows("games used up");
    desk.skip_minutes(18).shows("time is up").keys("n 7 F2 2");
    assert_eq!(desk.totals_on(TONIGHT), (2, 4, 60));
}

#[test]
fn a_league_match_holds_both_lanes_of_its_pair() {
    let mut desk = Program::desk("1-4");
    desk.has_league()
        .keys("F3 Ctrl-t Enter Enter Down Enter Esc")
        .shows("2 of 4 lanes")
        .shows("match with lane 3");
    desk.keys("F4 7").shows("Lane 3: ").shows("2 games left");
    desk.keys("F1 5 m 4 Enter")
        .shows("A league match has that lane")
        .keys("Esc F3")
        .skip_minutes(10);
    let mut desk = desk.restarted(None);
    desk.keys("F4 c Enter").shows("10 min on lanes 3 and 4").keys("Enter").shows("1 of 4 lanes");
}

#[test]
fn a_freed_lane_is_offered_first_to_a_party_whose_lane_broke_down() {
    let mut desk = Program::desk("1-2");
    desk.keys("Ana Enter Enter 7 F2 5 Ctrl-w Lee Enter Enter F1 Ctrl-x F2 c Enter");
    desk.shows("Tab gives the lane to the party on lane 1")
        .keys("Tab")
        .shows("Lane 2: Ana")
        .shows("Waiting  Lee");
}

#[test]
fn a_number_to_call_is_on_the_waiting_list_and_nowhere_else() {
    let mut desk = Program::desk("1-2");
    desk.keys("Ctrl-w Lee Space 2 Space 555 F2 7 Ctrl-w -1234 Enter")
        .shows("Lee, 2")
        .shows("call 555-1234");
    desk.keys("Ctrl-e").shows("Lee 2 555-1234").keys("Backspace 5 Enter").shows("call 555-1235");
    let mut desk = desk.restarted(None);
    desk.board(Followed::AllLanes, false).lacks("555");
    desk.keys("Tab Esc Ctrl-w").shows("call 555-1235").keys("Esc Tab Lee Enter Enter");
    assert!(desk.desk_file().contains("Lee") && !desk.desk_file().contains("555-"));
}

#[test]
fn a_move_is_whole_once_the_record_is_written() {
    let mut desk = Program::desk("1-2");
    desk.keys("7");
    let file = desk.folder.path().join(desk.event_loop.app.model.evening.visits[0].file().unwrap());
    let before_move = fs::read(&file).unwrap();
    desk.keys("m 2 Enter");
    fs::write(file, before_move).unwrap();
    let desk = desk.restarted(None);
    assert_eq!(desk.saved()[0].lane().unwrap().as_str(), "2");
}

/// The test's own record of a lane, worked out only from the keys that the test has pressed.
#[derive(Clone, Copy, Default)]
struct Tally {
    bowlers: usize,
    /// The balls bowled in the current game. Every ball is a 1, so a bowler's game has twenty
    /// balls.
    balls: usize,
}

/// A clerk who does things at random, and keeps their own count of games and pins.
struct Clerk {
    desk: Program,
    lanes: [Tally; 4],
    games: usize,
    pins: u32,
    closed_last: Option<(usize, Tally)>,
}

impl Clerk {
    fn bowl(&mut self, lane: usize, balls: usize) {
        let tally = &mut self.lanes[lane];
        let balls = balls.min(20 * tally.bowlers - tally.balls);
        let started = |balls: usize| balls.div_ceil(2).min(tally.bowlers);
        self.games += started(tally.balls + balls) - started(tally.balls);
        self.pins += balls as u32;
        tally.balls += balls;
        self.desk.keys(&"1".repeat(balls));
    }

    fn act(mut self, random: &mut Rng) -> Self {
        let (lane, other) = (random.usize(..4), random.usize(..4));
        let Tally { bowlers, balls } = self.lanes[lane];
        self.desk.keys(&format!("F{}", lane + 1));
        let closed_last = self.closed_last.take();
        match random.u8(..12) {
            0 => self.desk = self.desk.restarted(None),
            1 => drop(self.desk.skip_minutes(random.u64(..90))),
            2..=7
                if bowlers == 0
                    && let Some((closed, tally)) = closed_last =>
            {
                self.desk.keys(if closed == lane { "Backspace" } else { "Ctrl-o Enter c" });
                self.lanes[lane] = tally;
            }
            _ if bowlers == 0 => {
                self.lanes[lane].bowlers = random.usize(1..=3);
                self.desk
                    .keys(&["Mum,", "Dad,", "Tim"][..self.lanes[lane].bowlers].concat())
                    .keys("Enter Enter");
                self.bowl(lane, 1);
            }
            2 => {
                self.desk.keys(&format!("m {} Enter", other + 1));
                self.lanes.swap(lane, other);
            }
            3 | 4 => {
                // The test continues only the newest series, because that is the history's first
                // row.
                let is_newest = self.desk.saved()[0].id == self.series_on(lane).id;
                self.desk.keys("c Enter Enter");
                let tally = std::mem::take(&mut self.lanes[lane]);
                self.closed_last = is_newest.then_some((lane, tally));
            }
            _ if balls == 20 * bowlers => {
                self.desk.keys(if random.bool() { "n" } else { "n n s" });
                self.lanes[lane].balls = 0;
                self.bowl(lane, 1);
            }
            _ => self.bowl(lane, random.usize(1..70)),
        }
        self
    }

    fn series_on(&self, lane: usize) -> &Series {
        let model = &self.desk.event_loop.app.model;
        model[model.desk_lanes()[lane].1].series()
    }

    fn check(&mut self) {
        let days = [TONIGHT, TONIGHT.tomorrow().unwrap()];
        let rankings = days.map(|day| self.desk.ranking_on(day));
        let games = days.map(|day| self.desk.totals_on(day).1);
        assert_eq!(games.iter().sum::<usize>(), self.games);
        assert_eq!(
            rankings.clone().map(|ranking| ranking.iter().map(|bowler| bowler.1).sum::<usize>()),
            games
        );
        assert_eq!(rankings.iter().flatten().map(|bowler| bowler.2).sum::<u32>(), self.pins);

        let model = &self.desk.event_loop.app.model;
        let (today, at_desk) = (model.clock.day(), desk_record::day_sheet(model).in_all);
        assert_eq!((at_desk.parties(), at_desk.games, at_desk.minutes), self.desk.totals_on(today));
        let rows = |program: &mut Program| {
            let screen = program.screen_at((80, 60));
            let rows = screen
                .lines()
                .filter(|row| ["Mum", "Dad", "Tim"].iter().any(|name| row.contains(name)));
            rows.map(|row| row.trim().to_owned()).collect::<Vec<_>>()
        };
        let on_board = rows(&mut self.desk.board(Followed::Today, false));
        assert_eq!(on_board.len(), self.desk.ranking_on(today).len());
        assert_eq!(rows(self.desk.keys("Ctrl-r")), on_board);
        self.desk.keys("Esc");
    }
}

#[test]
fn on_any_evening_each_game_is_on_the_sheet_once_and_every_view_agrees() {
    let evenings = std::env::var("EVENINGS").map_or(6, |count| count.parse().unwrap());
    for seed in 0..evenings {
        println!("evening {seed}");
        let (mut random, mut desk) = (Rng::with_seed(seed), Program::desk("1-4"));
        // Some evenings run past midnight, and some past five in the morning, when the desk's day
        // ends.
        desk.skip_minutes([0, 240, 540][seed as usize % 3]);
        let mut clerk =
            Clerk { desk, lanes: Default::default(), games: 0, pins: 0, closed_last: None };
        for _ in 0..6 {
            clerk = (0..10).fold(clerk, |clerk, _| clerk.act(&mut random));
            clerk.check();
        }
        clerk.desk.keys("Ctrl-e Enter Esc");
        clerk.check();
    }
}
