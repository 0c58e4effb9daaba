//! The monitor above the lanes. It shows what others score, and the demo while nobody bowls.
//!
//! Read `Board::see` first, which takes in the latest files. `view.rs` draws the result.

mod view;

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::civil::DateTime;
use ratatui::prelude::*;

use super::demo::Show;
use super::kiosk::StaffExit;
use super::{Effect, Event, Job, Live, Screen};
use crate::scene::Shot;
use crate::series::Series;
use crate::stats::{Leaderboard, RankedGame, Selection};
use crate::store::{Followed, Sight, WatchedCard};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::live_card::{AtDesk, CardKind, LiveCard};
use crate::tui::model::{CardId, Model};
use crate::tui::theme::Theme;
use crate::tui::widgets::{LanePicture, Title};

/// How long an empty board says what it is waiting for before the demo starts.
const EMPTY_WAIT: Duration = Duration::from_secs(20);

pub struct BoardOptions {
    pub followed: Followed,
    /// Whom a leaderboard ranks.
    pub selection: Selection,
    /// How long a series stays up after its last change.
    pub demo_after: Duration,
    pub kiosk: bool,
    /// Whether to draw the lane under each card, showing the latest ball.
    pub shows_ball: bool,
    pub seed: u64,
}

pub struct Board {
    options: BoardOptions,
    /// The watched cards are in a separate model, which is never saved.
    watched: Model,
    panes: BTreeMap<CardId, Pane>,
    last_change: Duration,
    leaderboard: Leaderboard,
    /// Whether the watched folder has stopped answering.
    is_stale: bool,
    show: Show,
    plays_demo: bool,
    staff_exit: StaffExit,
}

struct Pane {
    card: Live,
    watched_card: WatchedCard,
    /// When the latest ball arrived, or `None` if the latest change was not a ball.
    ball_seen: Option<Duration>,
}

impl Board {
    pub fn new(options: BoardOptions) -> Self {
        Self {
            show: Show::new(options.seed, 1.0),
            options,
            watched: Model::new(false),
            panes: BTreeMap::new(),
            last_change: Duration::ZERO,
            leaderboard: Leaderboard::default(),
            is_stale: false,
            plays_demo: false,
            staff_exit: StaffExit::default(),
        }
    }

    fn see(&mut self, Sight { cards: mut watched_cards, evening }: Sight) -> Vec<Effect> {
        self.watched.evening = evening;
        self.is_stale = self.options.followed == Followed::Today
            && watched_cards.iter().any(|seen| seen.is_missing);
        if self.options.followed == Followed::Today {
            self.leaderboard = self.todays_leaderboard(&watched_cards);
            return Vec::new();
        }
        if self.options.followed == Followed::Latest {
            let latest = watched_cards
                .into_iter()
                .filter(WatchedCard::is_recent)
                .max_by_key(|seen| seen.modified);
            watched_cards = latest.into_iter().collect();
        }
        let results = self.results();
        if watched_cards.len() != self.panes.len() {
            self.lay_out(watched_cards.len());
        }
        let card_ids: Vec<CardId> = self.panes.keys().copied().collect();
        let mut effects: Vec<Effect> = card_ids
            .into_iter()
            .zip(watched_cards)
            .flat_map(|(card_id, seen)| self.update_pane(card_id, seen))
            .collect();
        if self.options.followed == Followed::AllLanes {
            // Tiles show no chances or personal bests, so only the day's leaders need the history.
            effects =
                (results != self.results()).then(|| self.ask_for_house()).into_iter().collect();
        }
        effects
    }

    fn todays_leaderboard(&mut self, cards: &[WatchedCard]) -> Leaderboard {
        let (evening, today) = (&mut self.watched.evening, self.watched.clock.day());
        let all = || cards.iter().flat_map(|seen| &seen.series);
        // The desk saves a series before it saves the count of its games.
        for series in all() {
            evening.count_games(series);
        }
        let games = RankedGame::all_in(all(), &evening.visits).into_iter();
        Leaderboard::of(
            games.filter(|game| game.day == Some(today) && self.options.selection.includes(game)),
        )
    }

    fn lay_out(&mut self, count: usize) {
        self.watched.clear();
        let pane = |_| {
            let mut blank = LiveCard::new(Series::blank(), CardKind::Watched(None));
            blank.shows_chances = true;
            let card_id = self.watched.add(blank);
            let mut card = Live::new(card_id);
            card.rest(&mut self.watched);
            (card_id, Pane { card, watched_card: WatchedCard::default(), ball_seen: None })
        };
        self.panes = (0..count).map(pane).collect();
    }

    /// Shows the card in its pane. If the series is a different one, returns the jobs that read its
    /// league and its bowlers' records.
    fn update_pane(&mut self, id: CardId, seen: WatchedCard) -> Vec<Effect> {
        let Some(pane) = self.panes.get_mut(&id) else { return Vec::new() };
        let old = std::mem::replace(&mut pane.watched_card, seen);
        let seen = &pane.watched_card;
        let series = seen.series.clone().unwrap_or_else(Series::blank);
        let at_desk = seen.lane.map(|number| AtDesk::new(number, &series));
        self.watched[id].kind = CardKind::Watched(at_desk);
        if old.series == seen.series {
            return Vec::new();
        }
        self.last_change = self.watched.now;
        self.plays_demo &= seen.series.is_none();
        self.watched[id].show(series.clone());
        let before =
            old.series.filter(|before| before.date == series.date && old.lane == seen.lane);
        // Only a new ball is cheered, not a correction or an undo. When a board that follows the
        // latest lane switches to another, the cause is usually a new ball.
        let is_ball = match &before {
            Some(before) => is_later(&series, before),
            None => old.modified.is_some() && self.options.followed == Followed::Latest,
        };
        pane.ball_seen = is_ball.then_some(self.watched.now);
        if is_ball {
            pane.card.celebrate(&mut self.watched);
        } else {
            pane.card.rest(&mut self.watched);
        }
        if before.is_some() || seen.series.is_none() {
            return Vec::new();
        }
        let league = series
            .league()
            .is_some()
            .then(|| Job::League(id, series.clone(), self.watched.clock.day()));
        league.into_iter().chain([Job::RecordsBeforeWatched(id, series)]).map(Effect::Job).collect()
    }

    /// The start time and finished scores of each lane's series. The day's leaders need reading
    /// again only when these change.
    fn results(&self) -> Vec<(Option<DateTime>, Vec<u16>)> {
        let scores = |series: &Series| {
            let finished = series.scored_entries().filter(|entry| entry.is_complete());
            (series.date, finished.map(|entry| entry.score()).collect())
        };
        self.watched.cards().map(|(_, card)| scores(card.series())).collect()
    }

    fn ask_for_house(&self) -> Effect {
        Effect::Job(Job::HouseRecords(self.watched.clock.day()))
    }

    /// When the demo will replace the scores. It never replaces a leaderboard, which is wanted most
    /// after the last ball, or the warning that the folder is not answering.
    fn demo_starts(&self) -> Duration {
        if self.options.followed == Followed::Today || self.is_stale {
            return Duration::MAX;
        }
        let is_empty = self.panes.values().all(|pane| pane.watched_card.series.is_none());
        self.last_change
            + if is_empty {
                self.options.demo_after.min(EMPTY_WAIT)
            } else {
                self.options.demo_after
            }
    }

    fn pass_time(&mut self, model: &Model) -> Option<Effect> {
        if self.plays_demo {
            return self.show.advance(model);
        }
        self.plays_demo = model.now >= self.demo_starts();
        self.plays_demo.then(|| {
            self.show.resume(model.now);
            self.ask_for_house()
        })
    }
}

impl Pane {
    /// The seconds since the latest ball was released, or `None` once the pins are at rest.
    fn time_in_shot(&self, model: &Model) -> Option<f32> {
        let time = model.now.saturating_sub(self.ball_seen?).as_secs_f32();
        (model.animates && time < Shot::AT_REST).then_some(time)
    }
}

fn is_later(series: &Series, before: &Series) -> bool {
    series.last_index() == before.last_index()
        && series.current().ball_count() > before.current().ball_count()
}

impl Screen for Board {
    fn context(&self, _: &Model) -> Context {
        Context::Board
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        if self.staff_exit.press(action) {
            return vec![Effect::Quit];
        }
        // Any other key means that someone wants to see the scores.
        self.last_change = model.now;
        self.plays_demo = false;
        Vec::new()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        self.watched.now = model.now;
        self.watched.clock = model.clock;
        self.watched.animates = model.animates;
        match event {
            Event::Opened if self.options.followed == Followed::AllLanes => {
                return vec![self.ask_for_house()];
            }
            Event::Seen(sight) => return self.see(sight),
            Event::Stale => (self.is_stale, self.plays_demo) = (true, false),
            Event::TimePassed => return self.pass_time(model).into_iter().collect(),
            Event::RecordsFor(card_id, records) if self.panes.contains_key(&card_id) => {
                self.watched[card_id].set_records(records);
            }
            Event::LeagueFor(card_id, night) if self.panes.contains_key(&card_id) => {
                self.watched[card_id].set_league(*night);
            }
            Event::HouseRecords(house) => {
                self.show.set_house(house);
            }
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        if self.plays_demo { self.show.title() } else { view::title_of_scores(self) }
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        if self.plays_demo {
            self.show.render(model, area, buffer, theme);
        } else {
            view::render_scores(self, area, buffer, theme);
        }
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        (!self.options.kiosk).then_some(hint)
    }

    fn is_locked(&self) -> bool {
        self.options.kiosk
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        if self.plays_demo {
            return self.show.wake_at(model);
        }
        let cheers = self.panes.values().filter_map(|pane| pane.card.wake_at(&self.watched));
        let is_rolling = self.options.shows_ball
            && self.panes.values().any(|pane| pane.time_in_shot(model).is_some());
        cheers
            .chain(is_rolling.then(|| model.now + LanePicture::FRAME))
            .chain([self.demo_starts(), model.next_minute()])
            .min()
    }
}
