//! Reads text line by line, whether its lines end with LF, CRLF or CR.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use super::ReadError;
use super::line_text::{content, is_blank};

pub(super) const LONGEST_LINE: usize = 1 << 20;
/// The size limit for roll logs and saved series, which are held in memory whole.
pub const LARGEST_FILE: u64 = 16 << 20;
const MOST_LOOKED_AT: usize = 1000;
const BUFFER: usize = 64 << 10;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub(super) struct Lines {
    /// The input, already decoded to UTF-8.
    input: BufReader<Box<dyn Read>>,
    read: u64,
    bytes: Vec<u8>,
    /// Lines that were looked at and put back.
    ahead: VecDeque<(u64, String)>,
    number: u64,
    after_return: bool,
    failed: bool,
}

#[derive(PartialEq, Eq)]
enum Filled {
    Line,
    EndOfInput,
}

impl Lines {
    pub fn new(text: impl Read + 'static) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER, Box::new(text)),
            read: 0,
            bytes: Vec::new(),
            ahead: VecDeque::new(),
            number: 0,
            after_return: false,
            failed: false,
        }
    }

    pub fn check_size(&self) -> Result<(), ReadError> {
        if self.read > LARGEST_FILE { Err(ReadError::TooLarge) } else { Ok(()) }
    }

    /// Puts back lines that were read, in the order they came.
    pub fn put_back(&mut self, lines: Vec<(u64, String)>) {
        for line in lines.into_iter().rev() {
            self.ahead.push_front(line);
        }
    }

    /// The next few lines that are not blank, with any comments among them. They are left to be
    /// read.
    pub fn look_ahead(&mut self, count: usize) -> Result<Vec<String>, ReadError> {
        let (mut seen, mut found) = (Vec::new(), 0);
        while found < count
            && let Some((number, line)) = self.next()?
        {
            let is_text = !is_blank(content(line));
            found += usize::from(is_text);
            // Blank lines may go on for ever, so only a limited number are kept.
            if is_text || seen.len() < MOST_LOOKED_AT {
                seen.push((number, line.to_owned()));
            }
        }
        let texts =
            seen.iter().map(|(_, line)| line.clone()).filter(|line| !is_blank(line)).collect();
        self.put_back(seen);
        Ok(texts)
    }

    /// The next line and its number. After an error there are no more.
    pub fn next(&mut self) -> Result<Option<(u64, &str)>, ReadError> {
        let number = if let Some((number, line)) = self.ahead.pop_front() {
            self.bytes = line.into_bytes();
            number
        } else {
            self.number += 1;
            if self.failed || self.fill().inspect_err(|_| self.failed = true)? == Filled::EndOfInput
            {
                return Ok(None);
            }
            self.number
        };
        let text = str::from_utf8(&self.bytes).map_err(|_| ReadError::NotText)?;
        Ok(Some((number, text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text))))
    }

    /// Reads the bytes of the next line.
    fn fill(&mut self) -> Result<Filled, ReadError> {
        self.bytes.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else {
                return Ok(if self.bytes.is_empty() { Filled::EndOfInput } else { Filled::Line });
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                self.read += 1;
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let ending = end.map(|end| buffer[end]);
            let length = end.unwrap_or(buffer.len());
            if self.bytes.len() + length > LONGEST_LINE {
                return Err(ReadError::at(
                    self.number,
                    "A line is at most 1 MiB, and this one is longer.",
                ));
            }
            self.bytes.extend_from_slice(&buffer[..length]);
            let used = length + usize::from(ending.is_some());
            self.input.consume(used);
            self.read += used as u64;
            match ending {
                None => {}
                Some(0) => return Err(ReadError::NotText),
                Some(ending) => {
                    self.after_return = ending == b'\r';
                    return Ok(Filled::Line);
                }
            }
        }
    }
}
