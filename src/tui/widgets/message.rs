use std::borrow::Cow;
use std::ops::Range;

use ratatui::prelude::*;

use super::cells;
use super::chrome::MARGIN;
use crate::card::Role;
use crate::series::Entry;
use crate::text;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;

const FULL_STOP: &str = ". ";

/// A notice, wrapped and with a margin. Only the first sentence of a refusal is red, because the
/// rest is advice.
pub struct Message<'a> {
    notice: &'a Notice,
    /// When one of these bowlers' names starts a sentence, it is drawn in the bowler's colour.
    bowlers: Vec<&'a Entry>,
    theme: Theme,
}

impl<'a> Message<'a> {
    pub fn new(notice: &'a Notice, theme: Theme) -> Self {
        Self { notice, bowlers: Vec::new(), theme }
    }

    pub fn naming(self, bowlers: impl Iterator<Item = &'a Entry>) -> Self {
        Self { bowlers: bowlers.collect(), ..self }
    }

    /// The rows that a notice takes in this width, up to `most`.
    pub fn height(notice: &Notice, width: u16, most: u16) -> u16 {
        cells(lines(notice, width).len()).min(most)
    }

    /// Splits the text into byte ranges, each with the role that styles it.
    fn runs(&self) -> Vec<(Range<usize>, Role)> {
        let Notice { text, role } = self.notice;
        let end_of_sentence = |from: usize| {
            text[from..].find(FULL_STOP).map_or(text.len(), |stop| from + stop + FULL_STOP.len())
        };
        if *role == Role::Error {
            let advice = end_of_sentence(0);
            return vec![(0..advice, Role::Error), (advice..text.len(), Role::Plain)];
        }
        let (mut runs, mut start) = (Vec::new(), 0);
        while start < text.len() {
            if let Some(bowler) = self.bowler_at(&text[start..]) {
                let end = start + bowler.label().len();
                runs.push((start..end, Role::Bowler(bowler.id())));
                start = end;
            }
            let end = end_of_sentence(start);
            runs.push((start..end, *role));
            start = end;
        }
        runs
    }

    fn bowler_at(&self, sentence: &str) -> Option<&Entry> {
        let opens_it = |entry: &&Entry| {
            sentence
                .strip_prefix(entry.label())
                .is_some_and(|rest| rest.starts_with([' ', ',', ':', '\'']))
        };
        self.bowlers.iter().copied().filter(opens_it).max_by_key(|entry| entry.label().len())
    }
}

fn lines(notice: &Notice, width: u16) -> Vec<Cow<'_, str>> {
    text::wrap(&notice.text, width.saturating_sub(MARGIN).into())
}

impl Widget for Message<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (text, runs) = (&self.notice.text, self.runs());
        let mut end = 0;
        for (line, row) in lines(self.notice, area.width).iter().zip(area.rows()) {
            let start = end + text[end..].find(line.as_ref()).unwrap_or(0);
            end = start + line.len();
            let on_this_line = runs.iter().filter_map(|(run, role)| {
                Some(self.theme.span(text.get(run.start.max(start)..run.end.min(end))?, *role))
            });
            let margin = Span::raw(" ".repeat(MARGIN.into()));
            Line::from_iter([margin].into_iter().chain(on_this_line)).render(row, buffer);
        }
    }
}
