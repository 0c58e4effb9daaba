//! The form for a team that shares one game, as in Baker: its name, bowling order and handicap.

use super::Next;
use super::form::{Filling, Form};
use crate::series::{
    BowlerId, Entry, Name, Person, Profile, Refusal, Score, Team, lineup, sharing,
};
use crate::tui::fields::{Choice, Field, Typed};
use crate::tui::keys::Context;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::typing::{TextLimit, split_names};
use crate::tui::widgets::Focus;

pub struct CrewForm {
    row: BowlerId,
    order: Typed<String>,
    team: Typed<Team>,
    handicap: Typed<Score>,
    /// Once a game is over, a new order is more often for the next game than a correction.
    is_for_next_game: Option<Choice<bool>>,
}

impl CrewForm {
    pub fn open(entry: &Entry, card: &LiveCard) -> Next {
        let has_ended = card.round().is_over() && !card.shows_earlier_game();
        let crew =
            entry.crew().map(|crew| if has_ended { crew.for_next_game() } else { crew.clone() });
        let starters = crew.iter().flat_map(|crew| &crew.starters);
        let names: Vec<&str> = starters.map(|member| member.person.name().as_str()).collect();
        let help = "The bowlers in turn, with commas between. For a substitute: Esc, then b.";
        Filling::open(Self {
            row: entry.id(),
            order: Typed::new("Order", help, Some(names.join(", "))).with_limit(TextLimit::Names),
            team: Typed::new("Team", "The team's name.", entry.team().cloned()),
            handicap: Typed::new(
                "Handicap",
                "Leave it blank for the mean of the bowlers' handicaps.",
                entry.given_handicap(),
            ),
            is_for_next_game: has_ended.then(|| {
                let games = vec![(true, "the next game"), (false, "the game just bowled")];
                Choice::new("Applies to", "Which game this order is for.", games, true)
            }),
        })
    }

    fn people(&self, card: &LiveCard) -> Outcome<Vec<Person>> {
        let names = split_names(self.order.text()).into_iter().map(Name::optional);
        let names = names.filter_map(Result::transpose);
        names.map(|name| Ok(card.person_called(name.map_err(Notice::refusal)?))).collect()
    }
}

impl Form for CrewForm {
    const CONTEXT: Context = Context::BowlerForm;
    const NAME: &str = "Team";

    fn fields(&self) -> Vec<&dyn Field> {
        let mut fields: Vec<&dyn Field> = vec![&self.order, &self.team, &self.handicap];
        fields.extend(self.is_for_next_game.iter().map(|field| field as &dyn Field));
        fields
    }

    fn fields_mut(&mut self) -> Vec<&mut dyn Field> {
        let mut fields: Vec<&mut dyn Field> =
            vec![&mut self.order, &mut self.team, &mut self.handicap];
        fields.extend(self.is_for_next_game.iter_mut().map(|field| field as &mut dyn Field));
        fields
    }

    fn submit(&self, card: &mut LiveCard) -> Outcome<Next> {
        let (people, team) = (self.people(card)?, self.team.required()?);
        let (handicap, mut game) = (self.handicap.optional()?, card.game());
        let old = card.round().entry(self.row).ok_or(Refusal::NoSuchBowler)?.profile();
        let mut what = format!("Changed the order for {team}");
        let what = card.change(|series| {
            if self.is_for_next_game.as_ref().is_some_and(Choice::value) {
                series.start_next_game();
                game += 1;
                what += &format!(", and began game {}", series.game_number(game));
            }
            sharing::set_starters(series, game, self.row, &people)?;
            lineup::set_profile(series, game, self.row, &Profile { handicap, ..old.clone() })?;
            if let Some(old) = old.team.filter(|old| old.name() != team.name()) {
                series.rename_team(&old, &team)?;
            }
            Ok(what)
        })?;
        card.announce(&what);
        Ok(Next::CurrentBall)
    }

    fn focus(&self) -> Focus<'static> {
        Focus::Bowler(self.row)
    }
}
