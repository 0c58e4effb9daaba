//! A row of the card, and what it is worth with its blinds and handicap.

use std::sync::Arc;

use bowling::{Ball, Frame, Game, Mark, NextBall, Roll};
use unicode_segmentation::UnicodeSegmentation;

use super::blind::tenths;
use super::{
    Arrival, Average, BLIND_MARK, BallNumber, Blind, BlindFrames, BowlerId, Crew, CrewMember,
    HandicapRules, Id, LEFT_OUT_MARK, Name, Person, PersonId, Play, Presence, Profile, Relief,
    RollOff, Score, Status, Tags, Team, TeamId, Totals,
};

/// A row of the card: one bowler's game, or one that a team shares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) id: BowlerId,
    /// The bowler, or `None` if the row has no name yet or is a shared game.
    pub(super) person: Option<Person>,
    /// The bowlers of a shared game. Such a row always has a team, and goes by its name.
    pub(super) crew: Option<Arc<Crew>>,
    pub(super) roll_off: Option<RollOff>,
    /// The name with the team, if someone else in the game has the same name.
    pub(super) name_with_team: Option<Name>,
    pub(super) play: Play,
    pub(super) team: Option<Team>,
    pub(super) average: Option<Average>,
    /// A handicap given outright, which overrides one from the average.
    pub(super) handicap: Option<Score>,
    pub(super) pacer: bool,
    pub(super) bumpers: bool,
    pub(super) presence: Presence,
    pub(super) arrival: Option<Arrival>,
    pub(super) blind_frames: Option<BlindFrames>,
    /// The regular bowler, who takes this position back in the next game.
    pub(super) stands_in_for: Option<Person>,
    /// The bowler who began this game, if a substitute took it over. `average` and `handicap` are
    /// then the starter's.
    pub(super) begun_by: Option<Person>,
    /// When the substitute took over. Some saved files do not record that, so this can be `None`
    /// even when `begun_by` is set.
    pub(super) relief: Option<Relief>,
    /// Empty details are stored as `None`.
    pub(super) details: Option<Arc<Details>>,
    pub(super) tags: Tags,
}

/// Where a game was bowled and against whom, as a score sheet gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub opponent: Option<Name>,
    pub lane: Option<Name>,
    pub place: Option<Name>,
}

impl Details {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Entry {
    pub fn new(id: BowlerId, person: Option<Person>, play: Play) -> Self {
        Self {
            id,
            person,
            crew: None,
            roll_off: None,
            name_with_team: None,
            play,
            team: None,
            average: None,
            handicap: None,
            pacer: false,
            bumpers: false,
            arrival: None,
            presence: Presence::Here,
            details: None,
            tags: Tags::default(),
            blind_frames: None,
            stands_in_for: None,
            begun_by: None,
            relief: None,
        }
    }

    /// A team's shared game. Its id means nothing until it is given one.
    pub fn shared(team: Team, crew: Crew, play: Play) -> Self {
        Self::new(BowlerId(0), None, play).shared_by(team, crew)
    }

    pub fn shared_by(self, team: Team, crew: Crew) -> Self {
        Self { team: Some(team), crew: Some(Arc::new(crew)), ..self.with_person(None) }
    }

    pub fn with_each_crew_member(self, change: impl FnMut(&mut CrewMember)) -> Self {
        let crew = self.crew().map(|crew| Arc::new(crew.with_each_member(change)));
        Self { crew, ..self }
    }

    pub fn with_roll_off(self, roll_off: Option<RollOff>) -> Self {
        Self { roll_off, ..self }
    }

    pub fn crew(&self) -> Option<&Crew> {
        self.crew.as_deref()
    }

    pub fn is_shared(&self) -> bool {
        self.crew.is_some()
    }

    pub fn roll_off(&self) -> Option<RollOff> {
        self.roll_off
    }

    /// Everyone who bowls in this row.
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        let members = self.crew().into_iter().flat_map(Crew::members);
        self.person().into_iter().chain(members.map(|member| &member.person))
    }

    pub fn involves(&self, person: &Person) -> bool {
        self.people().any(|other| other.id() == person.id())
    }

    /// The id that this row's games are collected under: the bowler's id or, for a shared game, an
    /// id made from the team's.
    pub fn owner_id(&self) -> Option<PersonId> {
        let sharing_team = self.crew().and(self.team_id());
        sharing_team.map(|team| PersonId(Id::of(format!("team\n{team}")))).or(self.person_id())
    }

    /// The bowlers who would bowl the row's next game, each with their average and handicap.
    pub(super) fn as_crew_members(&self) -> Vec<CrewMember> {
        let Self { person, average, handicap, .. } = self.for_another_game();
        let alone = person.map(|person| CrewMember { person, average, handicap });
        self.crew().into_iter().flat_map(Crew::current).cloned().chain(alone).collect()
    }

    /// Who threw each ball of a shared game, if its bowlers are named.
    pub fn throwers(&self) -> impl Iterator<Item = (Ball, &Person)> {
        let numbered = self.balls().iter().zip(BallNumber::of_each(self.balls())).enumerate();
        numbered.filter_map(|(index, (&ball, number))| {
            Some((ball, &self.crew()?.thrower(index, number)?.person))
        })
    }

    /// Who throws the next ball of a shared game.
    pub fn next_thrower(&self) -> Option<&Person> {
        let next = self.next_ball()?;
        let number = BallNumber { frame: next.frame(), ball: next.ball() };
        Some(&self.crew()?.thrower(self.balls().len(), number)?.person)
    }

    /// Who began this frame of a shared game, or will. In Scotch doubles that is known only once
    /// the frame is reached.
    pub fn bowler_of_frame(&self, frame: usize) -> Option<&Person> {
        let crew = self.crew().filter(|_| self.game().is_some() && frame >= self.first_frame())?;
        let is_reached = self.next_ball().is_none_or(|next| frame <= next.frame());
        let index = self.balls().partition_point(|ball| ball.frame() < frame);
        let member = crew.thrower(index, BallNumber { frame, ball: 1 })?;
        (is_reached || crew.rotation == super::Rotation::Baker).then_some(&member.person)
    }

    /// The name of whoever threw the latest ball, which in a shared game is one of the team.
    pub fn last_thrower_label(&self) -> &str {
        self.throwers().last().map_or(self.label(), |(_, person)| person.name().as_str())
    }

    /// The first frame that is bowled, which is frame 1 except in a roll-off.
    pub fn first_frame(&self) -> usize {
        self.roll_off.map_or(1, RollOff::first_frame)
    }

    /// The game as it stood after this many of [`Self::balls`].
    pub fn game_after(&self, balls: usize) -> Option<Game> {
        Some(self.game()?.rewound(self.filler_balls() + balls))
    }

    pub fn game_before_last_ball(&self) -> Option<Game> {
        self.game_after(self.balls().len().checked_sub(1)?)
    }

    fn filler_balls(&self) -> usize {
        self.roll_off.map_or(0, RollOff::filler_balls)
    }

    /// Treats the averages that a league worked out as if they had been typed.
    pub(super) fn keep_averages(&mut self) {
        let keep = |average: Option<Average>| average.map(|known| Average::Given(known.score()));
        self.average = keep(self.average);
        *self = self.clone().with_each_crew_member(|member| member.average = keep(member.average));
    }

    /// An empty game for the same bowler, with the same average and handicap. A vacancy stays
    /// vacant.
    pub fn for_another_game(&self) -> Self {
        let play = if self.is_vacancy() { self.play } else { Play::default() };
        let (average, handicap) =
            if self.begun_by.is_some() { (None, None) } else { (self.average, self.handicap) };
        Self {
            team: self.team.clone(),
            crew: self.crew().map(|crew| Arc::new(crew.for_next_game())),
            average,
            handicap,
            pacer: self.pacer,
            details: self.details.clone(),
            ..Self::new(self.id, self.person.clone(), play)
        }
    }

    pub fn with_id(self, id: BowlerId) -> Self {
        Self { id, ..self }
    }

    pub fn with_person(self, person: Option<Person>) -> Self {
        Self { person, name_with_team: None, ..self }
    }

    /// A copy in which each person is replaced by the one that `identify` returns.
    pub fn identified(&self, identify: impl Fn(&Person, Option<&Team>) -> Person) -> Self {
        let entry = self.clone().with_each_crew_member(|member| {
            member.person = identify(&member.person, self.team());
        });
        let identify =
            |person: &Option<Person>| person.as_ref().map(|person| identify(person, self.team()));
        Self {
            person: identify(&self.person),
            stands_in_for: identify(&self.stands_in_for),
            begun_by: identify(&self.begun_by),
            ..entry
        }
    }

    /// A copy in which the team and the opponent are replaced by those that `identify` returns, or
    /// `None` if neither changes.
    pub(super) fn with_teams_identified(&self, identify: impl Fn(&Team) -> Team) -> Option<Self> {
        let team = self.team().map(&identify);
        let opponent = self.details().opponent.clone();
        let opponent = opponent.map(|name| identify(&name.into()).name().clone());
        (team != self.team || opponent != self.details().opponent).then(|| {
            self.clone()
                .with_team(team)
                .with_details(Details { opponent, ..self.details().clone() })
        })
    }

    pub fn with_play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    pub fn with_team(self, team: Option<Team>) -> Self {
        Self { team, ..self }
    }

    pub fn with_average(self, average: Option<Average>) -> Self {
        Self { average, ..self }
    }

    pub fn with_handicap(self, handicap: Option<Score>) -> Self {
        Self { handicap, ..self }
    }

    pub fn with_pacer(self, pacer: bool) -> Self {
        Self { pacer, ..self }
    }

    pub fn with_bumpers(self, bumpers: bool) -> Self {
        Self { bumpers, ..self }
    }

    pub fn with_arrival(self, arrival: Option<Arrival>) -> Self {
        Self { arrival, ..self }
    }

    /// Takes the other entry's balls, along with its blind frames, late arrival and crew, which say
    /// who threw them.
    pub fn with_game_of(self, other: &Self) -> Self {
        let Self { play, blind_frames, arrival, crew, .. } = other.clone();
        let crew = crew.filter(|crew| !crew.starters.is_empty()).or(self.crew);
        Self { play, blind_frames, arrival, crew, ..self }
    }

    pub fn with_presence(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    pub fn with_blind_frames(self, blind_frames: Option<BlindFrames>) -> Self {
        Self { blind_frames, ..self }
    }

    pub fn standing_in_for(self, stands_in_for: Option<Person>) -> Self {
        Self { stands_in_for, ..self }
    }

    pub fn taken_over_from(self, begun_by: Option<Person>) -> Self {
        Self { begun_by, ..self }
    }

    pub fn with_relief(self, relief: Option<Relief>) -> Self {
        Self { relief, ..self }
    }

    pub fn relief(&self) -> Option<Relief> {
        self.relief.filter(|_| self.begun_by.is_some())
    }

    pub fn with_details(self, details: Details) -> Self {
        Self { details: (!details.is_empty()).then(|| Arc::new(details)), ..self }
    }

    pub fn with_tags(self, tags: Tags) -> Self {
        Self { tags, ..self }
    }

    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    pub fn id(&self) -> BowlerId {
        self.id
    }

    pub fn person(&self) -> Option<&Person> {
        self.person.as_ref()
    }

    pub fn person_id(&self) -> Option<PersonId> {
        self.person().map(Person::id)
    }

    /// The bowler's name, or the team's for a shared game.
    pub fn name(&self) -> Option<&Name> {
        self.person().map(Person::name).or(self.crew().and(self.team()).map(Team::name))
    }

    pub fn play(&self) -> Play {
        self.play
    }

    pub fn team(&self) -> Option<&Team> {
        self.team.as_ref()
    }

    pub fn average(&self) -> Option<Score> {
        self.average.map(Average::score)
    }

    /// The average, unless a league worked it out.
    pub fn given_average(&self) -> Option<Score> {
        self.average?.given()
    }

    pub fn is_average_derived(&self) -> bool {
        let members = self.crew().into_iter().flat_map(Crew::members);
        let mut averages = members.map(|member| member.average).chain([self.average]);
        averages.any(|average| matches!(average, Some(Average::Derived(_))))
    }

    pub fn given_handicap(&self) -> Option<Score> {
        self.handicap
    }

    /// A pacer bowls in turn, but counts for no team and cannot win.
    pub fn is_pacer(&self) -> bool {
        self.pacer
    }

    pub fn has_bumpers(&self) -> bool {
        self.bumpers
    }

    pub fn arrival(&self) -> Option<Arrival> {
        self.arrival
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    pub fn blind_frames(&self) -> Option<BlindFrames> {
        self.blind_frames
    }

    pub fn stands_in_for(&self) -> Option<&Person> {
        self.stands_in_for.as_ref()
    }

    pub fn begun_by(&self) -> Option<&Person> {
        self.begun_by.as_ref()
    }

    /// The bowler whose average and handicap the game has.
    pub fn starter(&self) -> Option<&Person> {
        self.begun_by().or(self.person())
    }

    pub fn details(&self) -> &Details {
        const NONE: &Details = &Details { opponent: None, lane: None, place: None };
        self.details.as_deref().unwrap_or(NONE)
    }

    /// What screens call the bowler.
    pub fn label(&self) -> &str {
        label(self.name_with_team.as_ref().or(self.name()))
    }

    pub fn initial(&self) -> String {
        self.label().graphemes(true).next().unwrap_or_default().to_uppercase()
    }

    /// Whether a name that has just been typed means this bowler.
    pub fn answers_to(&self, name: &Name) -> bool {
        let is_label = self.name_with_team.as_ref().is_some_and(|label| label.matches(name));
        is_label || self.person().is_some_and(|person| person.answers_to(name))
    }

    pub fn is_for(&self, person: &Person) -> bool {
        self.person_id() == Some(person.id())
    }

    pub fn game(&self) -> Option<&Game> {
        match &self.play {
            Play::Bowled(game) => Some(game),
            Play::Blind(_) | Play::ScoreOnly(_) => None,
        }
    }

    /// The score without handicap, including the pins of any blind frames.
    pub fn score(&self) -> u16 {
        self.play.score() + self.blind_pins(Game::FRAMES)
    }

    /// The best score that is still possible.
    pub fn max_score(&self) -> u16 {
        if self.roll_off == Some(RollOff::OneBall) {
            return if self.has_score() { self.score() } else { bowling::PinSet::ALL.len().into() };
        }
        self.game().map_or(self.play.score(), Game::max_score) + self.blind_pins(Game::FRAMES)
    }

    /// The total up to this frame, with blind frames. It is `None` until the frame's bonus balls
    /// are thrown.
    pub fn running_total(&self, frame: Frame<'_>) -> Option<u16> {
        Some(frame.total()? + self.blind_pins(frame.number()))
    }

    /// Whether this game counts for the bowler's averages and records. It must be a whole game that
    /// they bowled alone and without bumpers.
    pub fn counts_for_bowler(&self) -> bool {
        self.has_bowled()
            && self.is_complete()
            && self.blind_frames.is_none()
            && self.begun_by.is_none()
            && !self.bumpers
            && !self.is_shared()
            && self.roll_off.is_none()
    }

    pub fn counts_for_team(&self) -> bool {
        self.team.is_some() && !self.pacer
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.game().into_iter().flat_map(Game::frames).skip(self.first_frame() - 1)
    }

    pub fn balls(&self) -> &[Ball] {
        self.game().and_then(|game| game.balls().get(self.filler_balls()..)).unwrap_or_default()
    }

    pub fn pinfalls(&self) -> Vec<u8> {
        self.balls().iter().map(|ball| ball.roll().pins()).collect()
    }

    /// How many strikes in a row end with the latest ball.
    pub fn strikes_in_a_row(&self) -> usize {
        self.balls().iter().rev().take_while(|ball| ball.mark() == Mark::Strike).count()
    }

    pub fn is_blind(&self) -> bool {
        matches!(self.play, Play::Blind(_))
    }

    /// Whether the bowler has thrown a ball, though perhaps only the score was written down.
    pub fn has_bowled(&self) -> bool {
        match &self.play {
            Play::Bowled(_) => !self.balls().is_empty(),
            Play::ScoreOnly(_) => true,
            Play::Blind(_) => false,
        }
    }

    pub fn has_score(&self) -> bool {
        self.has_bowled() || self.is_blind()
    }

    pub fn is_complete(&self) -> bool {
        self.game().is_none_or(Game::is_complete)
            || (self.roll_off == Some(RollOff::OneBall) && self.has_bowled())
    }

    /// The ball that the game is waiting for from this bowler.
    pub fn next_ball(&self) -> Option<NextBall> {
        match self.presence {
            _ if self.is_complete() => None,
            Presence::Left | Presence::Stopped => None,
            Presence::Here | Presence::Away => self.game()?.next_ball(),
        }
    }

    /// The frame that the others are bowling when this bowler's next ball is due.
    pub(super) fn due_in_frame(&self) -> Option<usize> {
        let frame = self.next_ball()?.frame();
        Some(match self.arrival {
            Some(Arrival::CatchingUpSince(since)) => frame.max(since + (frame - 1) / 2),
            _ => frame,
        })
    }

    /// The bowler's game, while it is waiting for a ball from them.
    pub fn game_in_play(&self) -> Option<&Game> {
        self.next_ball().and(self.game())
    }

    /// Whether the bowler has left with balls still to bowl.
    pub fn can_return(&self) -> bool {
        self.presence == Presence::Left && !self.is_complete()
    }

    /// Whether the bowler had gone before this game began.
    pub fn sat_out(&self) -> bool {
        self.presence == Presence::Left && !self.has_score()
    }

    pub fn has_handicap(&self) -> bool {
        let of_crew = self.crew().and_then(|crew| crew.handicap(HandicapRules::default()));
        self.handicap.is_some() || self.average.is_some() || of_crew.is_some()
    }

    pub fn handicap_pins(&self, handicap_rules: HandicapRules) -> u16 {
        let from_average = || self.average().map(|average| handicap_rules.handicap(average));
        let of_crew = || self.crew()?.handicap(handicap_rules);
        let starters =
            self.handicap.map(Score::get).or_else(from_average).or_else(of_crew).unwrap_or(0);
        if self.roll_off.is_some() {
            return tenths(Score::at_most(starters), Game::FRAMES + 1 - self.first_frame());
        }
        let Some(Relief { after_frames, average: Some(average) }) = self.relief() else {
            return starters;
        };
        let substitutes = handicap_rules.handicap(average.score());
        tenths(Score::at_most(starters), after_frames)
            + tenths(Score::at_most(substitutes), Game::FRAMES.saturating_sub(after_frames))
    }

    pub fn totals(&self, handicap_rules: HandicapRules) -> Totals {
        let scratch = u32::from(self.score());
        let handicap = if self.sat_out() { 0 } else { self.handicap_pins(handicap_rules) };
        Totals { scratch, with_handicap: scratch + u32::from(handicap) }
    }

    pub fn team_id(&self) -> Option<&TeamId> {
        self.team.as_ref().map(Team::id)
    }

    /// Bowlers who are on no team count as each other's teammates.
    pub fn is_teammate_of(&self, other: &Self) -> bool {
        self.team_id() == other.team_id()
    }

    pub fn is_mid_frame(&self) -> bool {
        self.next_ball().is_some_and(|next| next.ball() > 1)
    }

    pub fn blind(&self) -> Option<Blind> {
        if let Play::Blind(blind) = self.play { Some(blind) } else { None }
    }

    pub fn is_vacancy(&self) -> bool {
        matches!(self.play, Play::Blind(Blind::Vacancy(_) | Blind::UsualVacancy(_)))
    }

    /// Works out afresh whatever part of the score follows from the average.
    pub fn with_blinds_by(mut self, rules: HandicapRules) -> Self {
        let Some(score) = self.average().map(|average| rules.blind(average)) else { return self };
        if let Play::Blind(blind) = &mut self.play {
            *blind = blind.following(score);
        }
        if let Some(frames) = &mut self.blind_frames {
            frames.blind = score;
        }
        self
    }

    pub fn is_blind_in(&self, frame: usize) -> bool {
        self.blind_frames.is_some_and(|blind| blind.contains(frame))
    }

    /// Whether the bowler joined the game after this frame, and never bowled it.
    pub fn left_out(&self, frame: usize) -> bool {
        self.is_blind_in(frame)
            && matches!(self.arrival, Some(Arrival::JoinedAt(first)) if frame < first)
    }

    /// What is written in a frame that the bowler did not bowl.
    pub fn unbowled_mark(&self, frame: usize) -> Option<&'static str> {
        self.is_blind_in(frame)
            .then(|| if self.left_out(frame) { LEFT_OUT_MARK } else { BLIND_MARK })
    }

    /// The word for a frame that the bowler did not bowl, for use where there is more room than for
    /// a mark.
    pub fn unbowled_word(&self, frame: usize) -> Option<&'static str> {
        self.is_blind_in(frame).then(|| if self.left_out(frame) { "left out" } else { "blind" })
    }

    pub fn marks(&self, frame: Frame<'_>) -> String {
        self.unbowled_mark(frame.number()).map_or_else(|| frame.marks(), str::to_owned)
    }

    /// The pins that blind frames add, up to and including this frame. They are summed before the
    /// fraction is dropped.
    pub fn blind_pins(&self, frame: usize) -> u16 {
        let (Some(BlindFrames { blind, .. }), Some(game)) = (self.blind_frames, self.game()) else {
            return 0;
        };
        tenths(
            blind,
            self.blind_numbers()
                .filter(|&number| {
                    number <= frame.min(game.frames_finished()) && !self.left_out(number)
                })
                .count(),
        )
    }

    /// Whether every blind frame is stored as two misses, as it must be.
    pub fn has_sound_blind_frames(&self) -> bool {
        let is_empty =
            |frame: Frame<'_>| frame.balls().iter().map(|ball| ball.roll()).eq([Roll::MISS; 2]);
        self.blind_numbers()
            .all(|number| self.game().and_then(|game| game.frame(number)).is_some_and(is_empty))
    }

    pub(super) fn forget_blind_frame(&mut self, frame: usize) {
        let others = self.blind_numbers().filter(|&number| number != frame);
        self.blind_frames =
            self.blind_frames.and_then(|frames| BlindFrames::of(others, frames.blind));
    }

    pub(super) fn blind_numbers(&self) -> impl Iterator<Item = usize> + use<> {
        self.blind_frames.into_iter().flat_map(BlindFrames::numbers)
    }

    pub fn lane(&self) -> Option<&Name> {
        self.details.as_ref()?.lane.as_ref()
    }

    pub fn profile(&self) -> Profile {
        let status = match (self.play, self.presence) {
            (Play::Blind(_), _) => Status::Blind,
            (_, Presence::Left) => Status::Left,
            _ => Status::Bowling,
        };
        let Self { person, team, handicap, pacer, bumpers, .. } = self.clone();
        Profile { person, team, average: self.average(), handicap, pacer, bumpers, status }
    }

    pub(super) fn competes(&self) -> bool {
        !self.pacer && !self.sat_out() && !self.is_blind()
    }

    /// Whether the bowler has really thrown a ball. The misses that stand for blind frames do not
    /// count.
    pub(super) fn has_thrown_a_ball(&self) -> bool {
        self.balls().iter().any(|ball| !self.is_blind_in(ball.frame()))
    }
}

/// A bowler's name, or a placeholder for one.
pub fn label(name: Option<&Name>) -> &str {
    name.map_or("Bowler", Name::as_str)
}
