//! Opening text, as whichever kind of file it is.

use std::io::{self, Cursor, Read};
use std::rc::Rc;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::date_text::DateMeanings;
use super::game_list::GameList;
use super::grid::{Record, Sheet};
use super::kind::{self, Kind};
use super::lines::Lines;
use super::notebook::Jotting;
use super::opened::{Content, Opened};
use super::options::{Options, Remarks};
use super::{ReadError, delimited, line_text, own_report, roll_log, sheet};
use crate::formats::encoding;
use crate::formats::read::question::{Answer, Question, quote};
use crate::formats::saved::DecodeError;

/// How many bytes at the start of a file are examined to recognise JSON and our own reports.
const OPENING: usize = 2048;

/// Opens a text file. `bytes` is its start, and `rest` is whatever follows that.
pub(super) fn open(
    bytes: &Rc<[u8]>,
    rest: impl Read + 'static,
    options: &Options,
) -> Result<Opened, ReadError> {
    let (encoding, doubt) = encoding_of(bytes, options);
    let opening = encoding.decode(&bytes[..bytes.len().min(OPENING)]).0;
    if let Some(report) = own_report::recognise(&opening) {
        return Err(ReadError::OwnReport(report));
    } else if own_report::is_drawn_card(&opening) {
        return Err(ReadError::DrawnCard);
    } else if line_text::is_json_list(&opening) {
        return Err(ReadError::OtherJson);
    } else if opening.trim_start().starts_with('{') {
        return match super::saved_series(&bytes[..]) {
            Err(ReadError::Saved(DecodeError::OtherKind)) => Err(ReadError::OtherJson),
            series => Ok(Opened::new(Content::Saved(series?), Vec::new(), Remarks::default())),
        };
    }
    let mut opened = open_lines(lines(bytes, rest, encoding), options)?;
    if encoding::evident(bytes).is_none() {
        opened.encoding = Some(encoding);
        opened.notes.push(format!("read as {}; --encoding changes that", encoding.name()));
    }
    opened.questions.splice(..0, doubt);
    Ok(opened)
}

pub(super) fn open_lines(mut lines: Lines, options: &Options) -> Result<Opened, ReadError> {
    let remarks = Remarks::default();
    let (kind, titles) = kind::detect(&mut lines, options)?;
    let skipped = |(line, title): &(u64, String)| {
        format!(
            "line {line}: skipped the title {}",
            quote(title.trim_end_matches([',', ';', '\t']))
        )
    };
    let mut notes: Vec<String> = titles.iter().map(skipped).collect();
    let list = |lines, named| GameList::new(lines, options, named, remarks.clone());
    let mut questions = Vec::new();
    let content = match kind {
        Kind::Spreadsheet { delimiter } => {
            return sheet::open(vec![delimited::sheet(lines, delimiter)?], options, remarks);
        }
        Kind::RollLog { has_commas } => {
            notes.extend(
                has_commas.then(|| "read as a roll log: a name and a ball to a line".to_owned()),
            );
            let mut series = roll_log::read(lines, options.rules, has_commas, &titles)?;
            let date = titles.iter().rev().find_map(|(_, title)| Jotting::of(title)?.date);
            series.date = date.and_then(|date| DateMeanings::of(date).only());
            Content::RollLog(series)
        }
        Kind::GameList { named } => Content::Rows(Box::new(list(lines, named))),
        Kind::Notebook => {
            notes
                .push("read as a notebook: scores to a line, under the date above them".to_owned());
            let rows: Vec<_> = list(lines, false).collect();
            questions.extend(rows.iter().find_map(|row| match row {
                Err(ReadError::Question(asked)) if !asked.choices.is_empty() => {
                    Some(*asked.clone())
                }
                _ => None,
            }));
            Content::Rows(Box::new(rows.into_iter()))
        }
    };
    Ok(Opened { questions, ..Opened::new(content, notes, remarks) })
}

/// Reads the text as one table, using the first separator that makes a line pass `is_first_row`.
pub(super) fn table(
    bytes: &Rc<[u8]>,
    options: &Options,
    is_first_row: fn(&Record) -> bool,
) -> Result<Sheet, ReadError> {
    let (encoding, doubt) = encoding_of(bytes, options);
    if let Some(question) = doubt {
        return Err(question.into());
    }
    let separator_of = |line| {
        delimited::DELIMITERS
            .into_iter()
            .find(|&separator| is_first_row(&delimited::split(line, separator).0))
    };
    let text = encoding.decode(bytes).0;
    let delimiter = text.split(['\n', '\r']).find_map(separator_of);
    delimited::sheet(lines(bytes, io::empty(), encoding), delimiter.unwrap_or(b','))
}

fn lines(bytes: &Rc<[u8]>, rest: impl Read + 'static, encoding: &'static Encoding) -> Lines {
    let whole = Cursor::new(Rc::clone(bytes)).chain(rest);
    Lines::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole))
}

/// The encoding to read with, and a question if it may not be the right one.
fn encoding_of(bytes: &[u8], options: &Options) -> (&'static Encoding, Option<Question>) {
    let evident = encoding::evident(bytes);
    let told = options.latest(|answer| match answer {
        // Bytes that are plainly Unicode overrule an answer that was remembered from another file.
        Answer::Encoding(encoding) if evident.is_none() || bytes.is_ascii() => Some(*encoding),
        _ => None,
    });
    if let Some(encoding) = told.or(evident.filter(|&evident| evident != encoding_rs::UTF_8)) {
        return (encoding, None);
    }
    let encoding = encoding::of(bytes);
    if str::from_utf8(bytes).is_ok() {
        return (encoding, None);
    }
    let accented =
        (1..).zip(bytes.split(|&byte| byte == b'\n')).filter(|(_, line)| !line.is_ascii());
    let (unicode, older): (Vec<_>, Vec<_>) =
        accented.partition(|(_, line)| str::from_utf8(line).is_ok());
    let line = older.first().map_or(1, |&(line, _)| line);
    if let Some((other, _)) = unicode.first() {
        let cause = format!(
            "This line is in an older encoding, and line {other} is in UTF-8, so some names would be \
             garbled. Mend them in an editor, and save the file as UTF-8."
        );
        return (encoding, Some(Question::new(line, cause)));
    }
    let question = Question::new(line, "The file does not say how its accents are spelt.");
    let question = encoding::spellings(bytes, encoding)
        .into_iter()
        .fold(question, |question, (encoding, names)| {
            question.or(names, Answer::Encoding(encoding))
        });
    (encoding, Some(question).filter(|question| !question.choices.is_empty()))
}
