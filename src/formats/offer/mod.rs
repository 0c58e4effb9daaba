//! Turns a file's bytes into a plan for importing it. Nothing here touches the disk, so the review
//! screen can try the import again after every answer.
//!
//! Start with [`Importer::trial`] in this file. `league_sheet` does the extra work for a league.

mod league_sheet;

use std::rc::Rc;

use encoding_rs::Encoding;

use super::read::question::{Answer, Question};
use super::read::{self, Content, Options, Reading, Row};
use crate::import::{
    Archive, Differences, LeagueSheet, NotImported, Offer, Overlap, Plan, matches, open_play,
};
use crate::league::League;
use crate::series::{Merges, Person, Series, lineup};
use crate::text;
use crate::wording::summary;
pub use league_sheet::LeagueReader;

#[derive(Clone)]
pub struct Importer {
    pub bytes: Rc<[u8]>,
    pub options: Options,
    pub merges: Merges,
    pub league: Option<League>,
    /// The league's week that the file counts for, whatever its dates.
    pub week: Option<usize>,
}

/// What importing a file would do, given some answers.
#[derive(Default)]
pub struct ImportPreview {
    pub reading: Option<Rc<Reading>>,
    pub encoding: Option<&'static Encoding>,
    pub notes: Vec<String>,
    pub recalled: Vec<Answer>,
    /// The plan must not be applied until all of these questions are answered.
    pub questions: Vec<Question>,
    pub plan: Plan,
    pub differences: Differences,
}

impl Importer {
    pub fn trial(&self, archive: &Archive) -> ImportPreview {
        let has = |answer| self.options.answers.contains(&answer);
        let differences =
            if has(Answer::Replace) { Differences::Replace } else { Differences::Keep };
        let is_for_league = self.league.is_some();
        let reports_empty_cells = is_for_league || differences == Differences::Replace;
        let options = Options { is_for_league, reports_empty_cells, ..self.options.clone() };
        let opened = match read::open_bytes(&self.bytes, &options) {
            Ok(opened) => opened,
            Err(error) => {
                return ImportPreview { questions: vec![error.into()], ..ImportPreview::default() };
            }
        };
        let mut questions = opened.questions;
        let mut rows = Vec::new();
        let saved = match opened.content {
            Content::Saved(mut series) | Content::RollLog(mut series) => {
                let person = options.name.clone().map(Person::named);
                let refusal =
                    person.and_then(|person| lineup::name_the_unnamed(&mut series, person).err());
                questions.extend(refusal.map(|why| Question::new(0, why)));
                Some(series)
            }
            Content::Rows(all) => {
                for row in all {
                    match row {
                        Ok(row) => rows.push(row),
                        Err(error) => questions.push(error.into()),
                    }
                }
                None
            }
        };
        let plan = match &self.league {
            None => self.plan_open_play(archive, saved, rows, differences, &mut questions),
            Some(league) => {
                let earlier = archive.saved.values().map(|saved| &saved.series);
                let reader = LeagueReader {
                    league,
                    has_formula: true,
                    earlier: Some(earlier.collect()),
                    options: &options,
                };
                let sheet = reader.read(saved, rows, &mut questions);
                let plan = matches::plan(
                    archive,
                    league,
                    LeagueSheet { week: self.week, ..sheet },
                    differences,
                );
                plan.map_err(|why| questions.push(Question::new(0, explain(why))))
                    .unwrap_or_default()
            }
        };
        // A notebook reports its question twice: on opening, and again as an error among its rows.
        questions.dedup_by(|question, other| {
            (&question.location, &question.cause) == (&other.location, &other.cause)
        });
        let notes = [opened.notes, opened.remarks.lines()].concat();
        ImportPreview {
            reading: opened.reading,
            encoding: opened.encoding,
            notes,
            recalled: opened.recalled,
            questions,
            plan,
            differences,
        }
    }

    fn plan_open_play(
        &self,
        archive: &Archive,
        saved: Option<Series>,
        rows: Vec<Row>,
        differences: Differences,
        questions: &mut Vec<Question>,
    ) -> Plan {
        let has = |answer| self.options.answers.contains(&answer);
        let rows = read::without_meaningless_game_numbers(rows);
        let mut offer = Offer {
            is_numbered: saved.is_none() && read::are_numbered(&rows),
            is_saved_series: saved.is_some(),
            overlap: if has(Answer::AllNew) { Overlap::Chance } else { Overlap::SameGames },
            series: saved.map_or_else(|| read::series_by_day(rows), |series| vec![series]),
        };
        for series in &mut offer.series {
            self.merges.apply(series);
        }
        let plan = open_play::plan(archive, &offer, differences);
        let is_settled = has(Answer::KeepSaved) || has(Answer::AllNew) || offer.is_saved_series;
        // If the file's games are unnumbered and none is saved yet, they are simply the day's next
        // games, and cannot be corrections.
        let may_be_mended = plan.added_beside > 0 && (offer.is_numbered || plan.skipped > 0);
        if !is_settled && differences == Differences::Keep && may_be_mended {
            let cause = format!(
                "{} of this file would stand beside a saved one with the same day, bowler and number.",
                text::count(plan.added_beside, "game")
            );
            let question =
                Question::new(0, cause).or("the file mends what is saved", Answer::Replace);
            let question =
                question.or("keep both, and skip the games that match", Answer::KeepSaved);
            questions.push(question.or("it is another session", Answer::AllNew));
        } else if !is_settled && plan.undated_matches > 0 {
            let cause = format!(
                "This file has no dates, and only part of it matches what is saved: {}, by bowler and score.",
                text::count(plan.undated_matches, "game")
            );
            let question =
                Question::new(0, cause).or("that is chance: add them all", Answer::AllNew);
            questions.push(question.or("skip the games that match", Answer::KeepSaved));
        }
        plan
    }
}

fn explain(why: NotImported) -> String {
    match why {
        NotImported::Undated => {
            "A league's games need their dates. Give the sheet a Date column, or a date above its headings, or add --week.".to_owned()
        }
        NotImported::NoWeek(why) => why.to_string(),
        NotImported::TwoDays(team) => format!("--week is for one night, and this sheet has {team} on two days."),
        NotImported::InPlay(series) => {
            format!("{} is on a lane at the desk. Close that lane first.", summary::name(&series))
        }
        NotImported::MixedRules(series) => {
            format!("{} would have two kinds of scoring rules in one game.", summary::name(&series))
        }
    }
}
