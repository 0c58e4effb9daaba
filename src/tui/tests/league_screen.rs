//! The league screen, as a secretary uses it.

use std::fs;

use super::*;
use crate::league::{Season, Span, Start, standings, starting};
use crate::series::{BowlerId, Match, Opponent};
use crate::store::{SavedLeague, Store};
use crate::tui::LeagueScreen;

impl Program {
    /// Opens the league screen on this program's data folder, as if the program had been killed.
    fn league_screen(&self) -> Self {
        self.showing_beside(LeagueScreen::at_scores(None))
    }

    fn season(&self) -> Season {
        let store = Store::at(self.folder.path());
        let league = store.leagues().remove(0).unwrap();
        Season::of(SavedLeague::read(&store, league).unwrap().results())
    }

    /// Returns each team's points won and lost and its scratch pins, such as "Owls 2-1 626".
    fn table(&self) -> Vec<String> {
        let standings = standings::of(&self.season(), Span::Season).into_iter();
        standings
            .map(|row| format!("{} {}-{} {}", row.team, row.won, row.lost, row.totals.scratch))
            .collect()
    }

    /// Types these answers into a form's fields, starting at the first field, and saves the form.
    fn answer(&mut self, fields: &[&str]) -> &mut Self {
        for text in fields {
            self.keys(&text.replace(' ', " Space ")).keys("Tab");
        }
        self.keys("Enter")
    }
}

/// Owls meet Foxes in each of three weeks, and the Hares have byes.
fn scheduled() -> Program {
    let mut program = Program::playing(&[]);
    let path = program.has_league().folder.path().join("leagues/tuesday.toml");
    let week = |number, date| {
        format!(
            "[[week]]\nnumber = {number}\ndate = {date}\nmatches = [{{ lanes = '1-2', teams = [1, 2] }}, {{ teams = [3] }}]\n"
        )
    };
    let weeks = week(1, "2026-03-17") + &week(2, "2026-03-24") + &week(3, "2026-03-31");
    fs::write(&path, fs::read_to_string(&path).unwrap() + &weeks).unwrap();
    program.league_screen()
}

#[test]
fn a_week_takes_no_keys_but_its_scores_and_each_is_saved_as_it_is_typed() {
    let mut screen = scheduled();
    screen.shows("week 1 of 3").keys("160 142 150 151 190 1").shows("1_").snapshot("league_scores");
    let mut screen = screen.league_screen();
    screen.shows("Cy, game 2. Type").keys("175 Enter 98 Enter 135").shows("Owls 2, Foxes 1");
    screen.keys("120 130").shows("This week is in");
    assert_eq!(screen.table(), ["Hares 3-0 490", "Owls 2-1 603", "Foxes 1-2 598"]);
    screen.league_screen().shows("week 2 of 3");
}

#[test]
fn an_impossible_score_is_refused_in_its_place_and_undo_takes_back_each_change() {
    let mut screen = scheduled();
    screen
        .keys("160 342")
        .shows("342 cannot be a score")
        .keys("14 Down")
        .shows("Press Enter to keep 14");
    screen.keys("2 Up Right 143").shows("Ana, game 2: 143").keys("u").shows("142").lacks(" 143 ");
    screen
        .keys("r")
        .shows(" 303")
        .keys("Backspace Backspace Backspace")
        .shows("Undone: Ana, game 1");
    assert!(screen.saved().is_empty());
}

#[test]
fn blinds_substitutes_and_the_lineup_are_kept_even_before_the_first_score() {
    let mut screen = scheduled();
    screen.keys("+ Up b b s 1 Enter").shows("b155").shows("Sam bowls for Ana");
    assert!(screen.screen_at((120, 35)).contains("Sam, for Ana"));
    let mut screen = screen.league_screen();
    screen.shows("Sam, game 1. Type").keys("101 s Zoë Space 140 Enter 102 190 175 121 135");
    let rows = |game: usize| {
        let entries =
            screen.saved().remove(0).rounds()[game].entries().cloned().collect::<Vec<_>>();
        entries
            .iter()
            .take(2)
            .map(|entry| {
                format!("{} {} {:?}", entry.label(), entry.score(), entry.average().unwrap().get())
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [rows(0), rows(1)],
        [["Ben 155 165", "Sam 101 120"], ["Ben 155 165", "Zoë 102 140"]]
    );
}

#[test]
fn a_game_that_was_scored_ball_by_ball_is_there_and_opens_its_card() {
    let mut screen = scheduled();
    screen
        .keys("PageDown c")
        .shows("Ana is up")
        .keys(&"x".repeat(2))
        .keys("Ctrl-t Esc")
        .shows("10*");
    screen.keys("199").shows("Ana, game 2: 199").keys("Up Left 150").shows("scored ball by ball");
    screen.keys("Enter").shows("Game 2");
    assert_eq!(screen.saved().len(), 1);
}

#[test]
fn a_score_is_not_saved_over_a_change_by_another_program() {
    let mut screen = scheduled();
    screen.keys("160").league_screen().keys("111");
    screen.keys("222").shows("nothing was done").shows("111").keys("Right 150");
    let scores: Vec<u16> = screen.saved()[0].scored_entries().map(|entry| entry.score()).collect();
    assert_eq!(scores, [160, 150, 111]);
}

#[test]
fn a_postponed_match_is_passed_over_and_owed_until_its_make_up_is_keyed() {
    let mut screen = scheduled();
    screen.keys("m").shows("Postponed").shows("Eve, game 1").keys("120 130 PageDown");
    screen.resize((120, 35)).shows("Owls v Foxes: a make-up for week 1");
    screen.keys("PageUp Enter 160 142 150 151 190 175 121 135 PageDown").lacks("a make-up");
}

#[test]
fn a_league_is_made_and_taken_over_with_no_file_and_no_editor() {
    let mut screen = Program::playing(&[]).league_screen();
    screen
        .shows("A new league")
        .answer(&["Monday", "1", "2", "200", "100", "8", "4"])
        .shows("+ Add a team");
    for (team, bowler, pins, won) in [("Owls", "Ana", "2400", "7"), ("Foxes", "Cy", "2,880", "5")] {
        screen.press_until("Down", "▶+ Add a team").keys("Enter").answer(&[team]);
        screen
            .press_until("Down", "▶   + Add a bowler")
            .keys("Enter")
            .answer(&[bowler, "", "16", pins]);
        screen.keys("Up Up Enter").answer(&["", won, "", pins, "", "", "", "", "", "6"]);
    }
    screen
        .snapshot("league_teams")
        .keys("BackTab Enter")
        .answer(&["2026-01-27", "12"])
        .shows("Week 1");
    screen
        .keys("BackTab BackTab")
        .shows("week 9 of 12")
        .keys("160 160 180 180")
        .shows("Owls 3, Foxes 0");
    assert_eq!(screen.table(), ["Owls 16-0 2720", "Foxes 11-3 3240"]);
    screen
        .keys("Tab")
        .shows("Second half")
        .shows("First half  Foxes and Owls, tied")
        .lacks("Outstanding");
}

#[test]
fn a_rule_changes_from_a_week_on_and_a_name_changes_everywhere() {
    let mut screen = scheduled();
    screen.keys("160 142 150 151 190 175 98 Enter 135 BackTab").press_until("Down", "▶percent");
    let before = screen.table();
    screen.keys("Enter").answer(&["0"]).shows("100, then 0 from week 2").snapshot("league_rules");
    assert_eq!(screen.table(), before);
    screen
        .keys("BackTab Down Enter")
        .answer(&["Anna"])
        .shows("Ana is now Anna")
        .keys("BackTab BackTab BackTab");
    screen.shows("Anna").shows("160").shows("Owls 2, Foxes 1");
}

#[test]
fn without_a_schedule_a_match_is_named_and_then_keyed() {
    let mut screen = Program::playing(&[]).has_league().league_screen();
    screen.shows("There is no schedule").keys("a").answer(&["Owls", "2", "2026-03-10"]);
    screen
        .keys("160 142 150 151 190 175 98 Enter 135")
        .shows("week 1 · 10 March")
        .shows("Owls 2, Foxes 1");
    assert_eq!(screen.saved().len(), 1);
}

#[test]
fn one_page_has_the_weekly_sheet_and_the_next_weeks_blank_sheets() {
    let mut screen = scheduled();
    screen.keys("160 142 150 151 190 175 121 135 P").shows("bowling-standings-week-1.html");
    let page =
        fs::read_to_string(screen.folder.path().join("bowling-standings-week-1.html")).unwrap();
    assert_eq!(
        ["<article class=\"weekly wall\"", "<article class=\"blank\"", "Owls v Foxes · week 2"]
            .map(|text| page.matches(text).count()),
        [1, 2, 1]
    );
}

#[test]
fn half_a_card_shows_its_points_once_the_other_teams_scores_are_in() {
    let mut screen = scheduled();
    let (season, tonight) = (screen.season(), jiff::civil::date(2026, 3, 24));
    let home = season.league.teams()[0].clone();
    let wanted =
        Match { league: season.league.id.clone(), week: None, home, opponent: Opponent::Unknown };
    let Ok(Start::New(mut owls)) = starting::start(&season, wanted, tonight) else {
        panic!("the match has scores")
    };
    owls.date = Some(tonight.into());
    for bowler in [1, 2] {
        owls.current_mut().set_score(BowlerId(bowler), "150".parse().ok()).unwrap();
    }
    screen
        .has_history(&[owls])
        .league_screen()
        .keys("Down Down c")
        .keys("= 200 Enter 200 Enter")
        .shows("Foxes 1, Owls 0");
}
