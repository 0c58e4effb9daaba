//! What the planner adds, skips, replaces and leaves alone.

use std::io::Cursor;

use super::*;
use super::{matches, open_play};
use crate::formats::read::{self, Content, Dates, Options, Row};
use crate::league::{League, LeagueRules, SheetReader};

const NIGHT: &str = "Ana,150,160 Ben,100,110";
const MATCH: &str = "1,Owls,Ana,150,160 1,Owls,Ben,100,110 2,Foxes,Cy,170,171 2,Foxes,Dev,90,91";

/// The rows of a sheet for 6 January. `rows` has spaces between them.
fn read_rows(headings: &str, rows: &str, is_for_league: bool) -> Vec<Row> {
    let rows: String = rows.split(' ').map(|row| format!("\n2026-01-06,{row}")).collect();
    let dates = Dates::Settle { this_year: 2026 };
    let options = Options { dates, is_for_league, ..Options::default() };
    let sheet = Box::new(Cursor::new(format!("Date,{headings}{rows}")));
    match read::open(sheet, &options).unwrap().content {
        Content::Rows(rows) => rows.map(Result::unwrap).collect(),
        _ => panic!("this is not a sheet"),
    }
}

fn open_play(archive: &Archive, rows: &str, differences: Differences) -> Plan {
    let series = read::series_by_day(read_rows("Bowler,G1,G2", rows, false));
    let offer =
        Offer { series, is_numbered: true, is_saved_series: false, overlap: Overlap::SameGames };
    open_play::plan(archive, &offer, differences)
}

fn matches(archive: &Archive, rows: &str, differences: Differences) -> Option<Plan> {
    let league = League::informal("tue".parse().unwrap(), LeagueRules::default());
    let mut reader = SheetReader::new(&league, true, [].into_iter());
    let games = read_rows("Lane,Team,Bowler,G1,G2", rows, true)
        .into_iter()
        .map(|row| reader.game(row.date.map(|date| date.date()), row.game, row.entry).unwrap());
    let sheet = LeagueSheet { games: games.collect(), ..LeagueSheet::default() };
    matches::plan(archive, &league, sheet, differences).ok()
}

/// An archive of the series that a plan would save.
fn archive_of(plan: Plan) -> Archive {
    let saved = plan.steps.into_iter().map(|step| Saved { series: step.series, is_in_play: false });
    Archive { saved: saved.enumerate().collect() }
}

fn with_night() -> Archive {
    archive_of(open_play(&archive_of(Plan::default()), NIGHT, Differences::Keep))
}

fn with_match() -> Archive {
    archive_of(matches(&archive_of(Plan::default()), MATCH, Differences::Keep).unwrap())
}

/// Each series that the plan writes, with its scores game by game.
fn written(plan: &Plan) -> Vec<String> {
    let describe = |step: &Step| {
        let verb = if step.series_index.is_some() { "changes" } else { "adds" };
        let scores = step.series.entries().map(|entry| format!(" {}", entry.score()));
        format!("{verb}{}", scores.collect::<String>())
    };
    plan.steps.iter().map(describe).collect()
}

#[test]
fn games_that_are_saved_already_are_skipped_and_nothing_is_written() {
    for differences in [Differences::Keep, Differences::Replace] {
        let plan = open_play(&with_night(), NIGHT, differences);
        assert_eq!((plan.steps.len(), plan.skipped), (0, 4));
        let plan = matches(&with_match(), MATCH, differences).unwrap();
        assert_eq!((plan.steps.len(), plan.skipped), (0, 8));
    }
}

#[test]
fn a_saved_score_is_overwritten_only_when_replacing_is_asked_for() {
    let mended = NIGHT.replace("160", "166");
    let kept = open_play(&with_night(), &mended, Differences::Keep);
    assert_eq!(written(&kept), ["changes 150 100 160 110 166"]);
    assert_eq!((kept.replaced(), kept.added_beside), (0, 1));

    let replaced = open_play(&with_night(), &mended, Differences::Replace);
    assert_eq!(written(&replaced), ["changes 150 100 166 110"]);
}

#[test]
fn so_is_a_score_of_a_match() {
    let mended = MATCH.replace("160", "166");
    let kept = matches(&with_match(), &mended, Differences::Keep).unwrap();
    assert!(kept.steps.is_empty() && matches!(kept.doubts[..], [Doubt::LeftAsSaved { .. }]));

    let replaced = matches(&with_match(), &mended, Differences::Replace).unwrap();
    assert_eq!(written(&replaced), ["changes 150 100 170 90 166 110 171 91"]);
}

#[test]
fn a_series_that_is_being_bowled_is_never_changed() {
    let (mut night, mut league_night) = (with_night(), with_match());
    for saved in night.saved.values_mut().chain(league_night.saved.values_mut()) {
        saved.is_in_play = true;
    }
    let plan = open_play(&night, &NIGHT.replace("160", "166"), Differences::Replace);
    assert_eq!(written(&plan), ["adds 166"]);
    assert!(matches(&league_night, &MATCH.replace("160", "166"), Differences::Replace).is_none());
}

#[test]
fn open_play_never_overwrites_a_match() {
    let plan = open_play(&with_match(), "Ana,200,201", Differences::Replace);
    assert_eq!(written(&plan), ["adds 200 201"]);
}

#[test]
fn a_sheet_with_one_row_of_a_match_leaves_the_other_rows_alone() {
    let plan = matches(&with_match(), "1,Owls,Ana,155,160", Differences::Replace).unwrap();
    assert_eq!(written(&plan), ["changes 155 100 170 90 160 110 171 91"]);
}
