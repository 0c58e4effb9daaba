//! The form for each bowler's tags in this game, and for the note on the series.

use super::Next;
use super::form::{Filling, Form};
use crate::series::{BowlerId, Entry, Name, Note, Tags, fold};
use crate::tui::fields::{Field, Typed};
use crate::tui::keys::Context;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::Outcome;
use crate::tui::typing::TextLimit;

const MOST_OFFERED: usize = 4;

pub struct TagsForm {
    tags: Vec<(BowlerId, Typed<Tags>)>,
    note: Typed<String>,
}

impl TagsForm {
    pub fn open(card: &LiveCard) -> Next {
        let field = |entry: &Entry| {
            let label = if card.lone_bowler().is_some() { "Tags" } else { entry.label() };
            let help = "A ball, a pattern or a centre, with commas between. They carry on to the next game.";
            (
                entry.id(),
                Typed::new(label, help, Some(entry.tags().clone())).with_limit(TextLimit::Sentence),
            )
        };
        let note = card.series().note.as_ref().map(|note| note.as_str().to_owned());
        Filling::open(Self {
            tags: card.round().entries().map(field).collect(),
            note: Typed::new("Note", "Anything to remember of this series.", note)
                .with_limit(TextLimit::Sentence),
        })
    }

    /// The tags used before that start with what is being typed in this field.
    fn offered<'a>(&self, field: usize, card: &'a LiveCard) -> Vec<&'a Name> {
        let Some((_, typed)) = self.tags.get(field) else { return Vec::new() };
        let start = fold(split_last(typed.text()).1.trim());
        let present: Tags = typed.text().parse().unwrap_or_default();
        let tonight = card.series().entries().rev().flat_map(|entry| entry.tags().iter());
        let mut offered: Vec<&Name> = Vec::new();
        for tag in tonight.chain(card.records().tags()) {
            let is_new = !present.contains(tag) && !offered.iter().any(|other| other.matches(tag));
            if is_new && fold(tag.as_str()).starts_with(&start) && offered.len() < MOST_OFFERED {
                offered.push(tag);
            }
        }
        offered
    }
}

/// Splits the text into the tags that are finished and the tag that is being typed.
fn split_last(text: &str) -> (&str, &str) {
    text.split_at(text.rfind(Tags::SEPARATORS).map_or(0, |separator| separator + 1))
}

impl Form for TagsForm {
    const CONTEXT: Context = Context::Tagging;
    const NAME: &str = "Tags for this game, and a note";

    fn fields(&self) -> Vec<&dyn Field> {
        let tags = self.tags.iter().map(|(_, field)| field as &dyn Field);
        tags.chain([&self.note as _]).collect()
    }

    fn fields_mut(&mut self) -> Vec<&mut dyn Field> {
        let tags = self.tags.iter_mut().map(|(_, field)| field as &mut dyn Field);
        tags.chain([&mut self.note as _]).collect()
    }

    fn offer(&self, field: usize, card: &LiveCard) -> Option<String> {
        let offered: Vec<&str> = self.offered(field, card).into_iter().map(Name::as_str).collect();
        match offered.split_first()? {
            (first, []) => Some(format!("Tab takes {first}.")),
            (first, others) => {
                Some(format!("Tab takes {first}. Or start to type {}.", others.join(", ")))
            }
        }
    }

    fn take_offer(&mut self, field: usize, card: &LiveCard) {
        if let Some(tag) = self.offered(field, card).first() {
            let (_, typed) = &mut self.tags[field];
            let text = format!("{} {tag}, ", split_last(typed.text()).0);
            typed.set_text(text.trim_start().to_owned());
        }
    }

    fn submit(&self, card: &mut LiveCard) -> Outcome<Next> {
        let mut all = Vec::new();
        for (bowler, field) in &self.tags {
            all.push((*bowler, field.required()?));
        }
        let (game, note) = (card.game(), Note::optional(self.note.text()));
        let what = card.change(|series| {
            for (bowler, tags) in &all {
                series.set_tags(game, *bowler, tags)?;
            }
            series.note = note;
            Ok(format!("Saved the tags of game {}, and the note", series.game_number(game)))
        })?;
        card.announce(&what);
        Ok(Next::CurrentBall)
    }
}
