//! The forms for a bowler's details and for the series' options.

use std::{fmt::Display, str::FromStr};

use bowling::Rules;
use ratatui::text::Line;
use tui_input::{Input, InputRequest};

use super::{Live, Mode, Notice, Outcome, typing};
use crate::card::{Role, text};
use crate::series::{BowlerId, Entry, Profile, Round, Series, Status, Terms};
use crate::tui::keys::Action;
use crate::tui::{theme::Theme, widgets::field};

const STATUSES: [(Status, &str); 3] =
    [(Status::Bowling, "bowling"), (Status::Blind, "blind"), (Status::Left, "left")];

pub(super) struct Form {
    /// `None` for the options.
    pub bowler: Option<BowlerId>,
    fields: Vec<Field>,
    cursor: usize,
}

struct Field {
    label: &'static str,
    help: &'static str,
    value: Value,
}

enum Value {
    Text(Input),
    /// The options, and which is chosen.
    Choice(Vec<&'static str>, usize),
}

impl Field {
    fn text(label: &'static str, help: &'static str, value: Option<impl Display>) -> Self {
        Self {
            label,
            help,
            value: Value::Text(Input::new(
                value.map(|value| value.to_string()).unwrap_or_default(),
            )),
        }
    }

    fn choice(
        label: &'static str,
        help: &'static str,
        options: Vec<&'static str>,
        chosen: Option<usize>,
    ) -> Self {
        Self { label, help, value: Value::Choice(options, chosen.unwrap_or(0)) }
    }

    fn shown(&self) -> &str {
        match &self.value {
            Value::Text(input) => input.value(),
            Value::Choice(options, chosen) => options[*chosen],
        }
    }

    fn optional<T: FromStr<Err: Display>>(&self) -> Outcome<Option<T>> {
        (!self.shown().trim().is_empty()).then(|| self.required()).transpose()
    }

    fn required<T: FromStr<Err: Display>>(&self) -> Outcome<T> {
        let refusal =
            |error: T::Err| format!("{}: {}.", self.label, error.to_string().trim_end_matches('.'));
        self.shown().parse().map_err(|error| Notice::refusal(refusal(error)))
    }

    fn edit(&mut self, request: InputRequest) -> Outcome {
        match (&mut self.value, request) {
            (Value::Text(input), _) => typing::edit(input, request)?,
            (Value::Choice(options, chosen), InputRequest::GoToPrevChar) => {
                *chosen = (*chosen + options.len() - 1) % options.len()
            }
            (
                Value::Choice(options, chosen),
                InputRequest::GoToNextChar | InputRequest::InsertChar(' '),
            ) => {
                *chosen = (*chosen + 1) % options.len();
            }
            (Value::Choice(..), _) => return Err(Notice::refusal("Press ← or → to choose.")),
        }
        Ok(())
    }
}

impl Form {
    pub fn bowler(entry: &Entry) -> Self {
        let Profile { name, team, average, handicap, pacer, status } = entry.profile();
        let fields = vec![
            Field::text("Name", "Ctrl-U clears it.", name),
            Field::text("Team", "Give teammates the same name.", team),
            Field::text("Average", "Sets the handicap and the blind.", average),
            Field::text("Handicap", "Leave blank to use the average.", handicap),
            Field::choice(
                "Pacer",
                "A pacer counts for no team.",
                vec!["no", "yes"],
                Some(pacer.into()),
            ),
            Field::choice(
                "This game",
                "A blind stands in for an absentee.",
                STATUSES.map(|(_, word)| word).into(),
                STATUSES.iter().position(|&(known, _)| known == status),
            ),
        ];
        Self { bowler: Some(entry.id), fields, cursor: 0 }
    }

    pub fn options(series: &Series, round: &Round) -> Self {
        let Terms { basis, percent, blind_deduction } = round.terms();
        let fields = vec![
            Field::text("Title", "Such as the lane or the league.", series.title.as_ref()),
            Field::choice(
                "Rules",
                "Set them before the first ball.",
                Rules::ALL.iter().map(|rules| rules.name()).collect(),
                Rules::ALL.iter().position(|&rules| rules == round.rules()),
            ),
            Field::text("Basis", "Handicap: (basis - average) x percent.", Some(basis)),
            Field::text("Percent", "Handicap: (basis - average) x percent.", Some(percent)),
            Field::text("Blind less", "A blind is the average less this.", Some(blind_deduction)),
        ];
        Self { bowler: None, fields, cursor: 0 }
    }

    pub fn paste(&mut self, text: &str) -> Outcome {
        match &mut self.fields[self.cursor].value {
            Value::Text(input) => typing::paste(input, text),
            Value::Choice(..) => Err(Notice::refusal("Press ← or → to choose.")),
        }
    }

    pub fn help(&self) -> &'static str {
        self.fields[self.cursor].help
    }

    pub fn lines(&self, width: u16, theme: Theme) -> Vec<Line<'static>> {
        let line = |(index, item): (usize, &Field)| {
            let prompt =
                format!("{}{:<11}", if index == self.cursor { '▶' } else { ' ' }, item.label);
            let (value, role) = match &item.value {
                Value::Text(input) if index == self.cursor => {
                    return field(&prompt, input, width, theme);
                }
                Value::Choice(..) if index == self.cursor => {
                    (format!("← {} →", item.shown()), Role::Pointer)
                }
                _ => (text::clip(item.shown(), width.into()), Role::Plain),
            };
            Line::from(vec![theme.span(prompt, Role::Accent), theme.span(value, role)])
        };
        self.fields.iter().enumerate().map(line).collect()
    }
}

impl Live {
    pub(super) fn update_form(&mut self, action: Action) -> Outcome {
        let Mode::Form(form) = &mut self.mode else { return Ok(()) };
        let count = form.fields.len();
        match action {
            Action::Up => form.cursor = (form.cursor + count - 1) % count,
            Action::Down => form.cursor = (form.cursor + 1) % count,
            Action::Edit(request) => form.fields[form.cursor].edit(request)?,
            Action::Confirm => self.submit()?,
            _ => {}
        }
        Ok(())
    }

    fn submit(&mut self) -> Outcome {
        let Mode::Form(form) = &self.mode else { return Ok(()) };
        let game = self.game();
        match (form.bowler, &form.fields[..]) {
            (Some(bowler), [name, team, average, handicap, pacer, status]) => {
                let is_named = self.round().entry(bowler).is_some_and(|entry| entry.name.is_some());
                let profile = Profile {
                    name: if is_named { Some(name.required()?) } else { name.optional()? },
                    team: team.optional()?,
                    average: average.optional()?,
                    handicap: handicap.optional()?,
                    pacer: pacer.shown() == "yes",
                    status: STATUSES
                        .iter()
                        .find(|(_, word)| *word == status.shown())
                        .map_or(Status::Bowling, |pair| pair.0),
                };
                let what = format!("Edited {}", self.label(bowler));
                self.change(|series| series.set_profile(game, bowler, &profile).map(|()| what))?;
                self.mode = Mode::Lineup(bowler);
            }
            (_, [title, rules, basis, percent, deduction]) => {
                let (title, rules) = (title.optional()?, rules.required()?);
                let terms = Terms {
                    basis: basis.required()?,
                    percent: percent.required()?,
                    blind_deduction: deduction.required()?,
                };
                self.change(|series| {
                    series.title = title;
                    series.set_terms(game, terms);
                    series
                        .round_mut(game)
                        .set_rules(rules)
                        .map(|()| "Changed the options".to_owned())
                })?;
                self.return_to_next_ball();
            }
            _ => {}
        }
        Ok(())
    }
}
