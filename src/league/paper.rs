//! One team's paper score sheet for a match, and the changes that keying it in makes to a series.

use jiff::civil::Date;

use super::{Booking, LeagueRules, Season, Week, facts, starting};
use crate::series::{
    Blind, BowlerId, Direction, Entry, Match, Person, Play, Refusal, Series, Team, bowling_order,
    parts,
};

/// The series that has a team's part of a match, as it is saved or as it would first be saved.
pub struct PaperSheet {
    pub team: Team,
    pub series: Series,
    /// The series' index among the league's saved series. It is `None` until something is keyed.
    pub source: Option<usize>,
    /// How many games the league bowls that night.
    pub games: usize,
    rules: LeagueRules,
}

#[derive(Debug, thiserror::Error)]
pub enum PaperError {
    #[error("{0}'s game was scored ball by ball. Press Enter to change it on its card.")]
    HasBalls(String),
    #[error("{0} is not in that game.")]
    NotInGame(String),
    #[error("That is the team's Baker game. Type its score, or press c to open its card.")]
    SharedGame,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// A sheet for each team of the match. `saved` are the series that this season was made from.
pub fn sheets(
    season: &Season,
    week: &Week,
    booking: &Booking,
    saved: &[Series],
    today: Date,
) -> Vec<PaperSheet> {
    let Some(wanted) = match_in(season, week, booking) else { return Vec::new() };
    let (rules, teams) = (season.rules_on(Some(week.date)), booking.teams());
    let source = |team: &Team| starting::series_with(season, team, &wanted, week.date);
    let unsaved: Vec<&Team> = teams.iter().copied().filter(|team| source(team).is_none()).collect();
    let new_card = || {
        let mut card = facts::card_for(&season.league, &wanted, &unsaved, rules);
        // A make-up or a pre-bowl is taken to have been bowled on the day that it is keyed.
        let day = if booking.is_postponed || today < week.date { today } else { week.date };
        card.date = Some(if wanted.week.is_some() { day } else { week.date }.into());
        card
    };
    let sheet = |team: &&Team| PaperSheet {
        team: (*team).clone(),
        series: source(team).map_or_else(new_card, |index| saved[index].clone()),
        source: source(team),
        games: rules.games.unwrap_or(LeagueRules::USUAL_GAMES).get(),
        rules: *rules,
    };
    teams.iter().map(sheet).collect()
}

/// The match's card with its handicaps and no scores, and how many games it has, for printing.
pub fn blank_card(season: &Season, week: &Week, booking: &Booking) -> Option<(Series, usize)> {
    let rules = season.rules_on(Some(week.date));
    let mut card =
        facts::card_for(&season.league, &match_in(season, week, booking)?, &booking.teams(), rules);
    season.bring_up_to_date(&mut card);
    Some((card, rules.games?.get()))
}

/// The match as a card for it would record it.
pub fn match_in(season: &Season, week: &Week, booking: &Booking) -> Option<Match> {
    let wanted = season.league.match_for(week, booking)?;
    Some(Match {
        week: season.league.week_to_record(&season.calendar, week.date, Some(week.date)),
        ..wanted
    })
}

impl PaperSheet {
    /// The series with a round for each of the night's games, and with its league's figures.
    pub fn filled_in(&self, season: &Season) -> Series {
        let mut series = self.with_games(self.games);
        season.bring_up_to_date(&mut series);
        season.tell_namesakes_apart(&mut series);
        series
    }

    /// `play` is the new score or blind, or [`Play::default`] to leave the game empty.
    pub fn with_play(
        &self,
        game: usize,
        bowler: BowlerId,
        play: Play,
    ) -> Result<Series, PaperError> {
        let mut series = self.with_games(game + 1);
        let entry = editable(&series, game, bowler)?.clone();
        let play = match (play, entry.blind()) {
            (Play::Blind(_), _) if entry.is_shared() => return Err(PaperError::SharedGame),
            (Play::ScoreOnly(score), Some(_)) if entry.is_vacancy() => {
                Play::Blind(Blind::Vacancy(score))
            }
            (_, Some(vacancy)) if entry.is_vacancy() => {
                Play::Blind(Blind::UsualVacancy(vacancy.score()))
            }
            _ => play,
        };
        series.round_mut(game).replace_entry(entry.with_play(play))?;
        Ok(series)
    }

    /// Puts a substitute in `out`'s position from this game on. Any scores already keyed in that
    /// position become the substitute's.
    pub fn with_substitute(
        &self,
        game: usize,
        out: BowlerId,
        person: &Person,
    ) -> Result<Series, PaperError> {
        let series = self.with_games(game + 1);
        if series.rounds()[game].rotation().is_some() {
            return Err(PaperError::SharedGame);
        }
        let id = series
            .latest_entry_for(person)
            .map_or_else(|| series.unused_id(), |entry| Ok(entry.id()))?;
        let mut lineups = parts::lineups(&series);
        for (index, lineup) in lineups.values_mut().enumerate().skip(game) {
            if lineup.iter().any(|entry| entry.is_for(person)) {
                return Err(Refusal::NameTaken(person.name().clone()).into());
            }
            if let Some(entry) = lineup.iter_mut().find(|entry| entry.id() == out) {
                editable(&series, index, out)?;
                let play = if entry.is_blind() { Play::default() } else { entry.play() };
                let substitute =
                    Entry::new(id, Some(person.clone()), play).with_team(entry.team().cloned());
                *entry = substitute.with_details(entry.details().clone());
            }
        }
        Ok(parts::with_lineups(&series, lineups).ok_or(Refusal::NoSuchBowler)?)
    }

    /// Moves a bowler one position in the lineup, in each game that they are in.
    pub fn reordered(&self, bowler: BowlerId, direction: Direction) -> Result<Series, PaperError> {
        let mut series = self.series.clone();
        for game in 0..series.rounds().len() {
            if series.rounds()[game].entry(bowler).is_some() {
                bowling_order::reorder(series.round_mut(game), bowler, direction)?;
            }
        }
        Ok(series)
    }

    /// The series with a round for each of games 1 to `games`. A missing round copies the nearest
    /// lineup, without its blinds, because each blind is keyed for one game.
    fn with_games(&self, games: usize) -> Series {
        let mut lineups = parts::lineups(&self.series);
        for number in 1..=games {
            let nearest = lineups.range(..number).next_back().or(lineups.first_key_value());
            let lineup =
                nearest.map(|(_, lineup)| lineup.iter().map(Entry::for_another_game).collect());
            lineups.entry(number).or_insert(lineup.unwrap_or_default());
        }
        let mut series =
            parts::with_lineups(&self.series, lineups).unwrap_or_else(|| self.series.clone());
        self.rules.arrange_games(&mut series);
        series
    }
}

fn editable(series: &Series, game: usize, bowler: BowlerId) -> Result<&Entry, PaperError> {
    let name =
        || series.entries().find(|entry| entry.id() == bowler).map_or("", Entry::label).to_owned();
    match series.rounds()[game].entry(bowler) {
        Some(entry) if entry.balls().is_empty() => Ok(entry),
        Some(_) => Err(PaperError::HasBalls(name())),
        None => Err(PaperError::NotInGame(name())),
    }
}
