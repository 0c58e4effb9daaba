//! Lines of text from bytes, however they were encoded and however the lines end.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;
use super::line_text::{content, is_blank};
use crate::formats::encoding;

pub(super) const LONGEST_LINE: usize = 1 << 20;
/// For the kinds of file that are read whole.
pub const LARGEST_FILE: u64 = 16 << 20;
/// How many bytes are looked at to tell the encoding and the kind: a few lines of UTF-16.
const SNIFFED: usize = 1024;
const MOST_LOOKED_AT: usize = 1000;
const BUFFER: usize = 64 << 10;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub(super) struct Lines {
    input: BufReader<Box<dyn Read>>,
    /// That of the lines that are not UTF-8, since a file may have been added to in another editor.
    legacy: Option<&'static Encoding>,
    opening: String,
    /// The input's length, or 0 if that is not known ahead.
    size: u64,
    read: u64,
    bytes: Vec<u8>,
    text: String,
    /// Lines that were looked at and put back.
    ahead: VecDeque<(u64, String)>,
    number: u64,
    after_return: bool,
    failed: bool,
}

impl Lines {
    pub fn new(mut input: Box<dyn Read>, size: Option<u64>) -> Result<Self, ReadError> {
        let mut start = Vec::with_capacity(SNIFFED);
        input.by_ref().take(SNIFFED as u64).read_to_end(&mut start)?;
        let encoding = encoding::of(&start);
        let opening = encoding.decode(&start).0.into_owned();
        let whole = Cursor::new(start).chain(input);
        // Only in UTF-16 is a line break not a byte of its own.
        let input: Box<dyn Read> = if encoding.is_ascii_compatible() {
            Box::new(whole)
        } else {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole))
        };
        Ok(Self {
            input: BufReader::with_capacity(BUFFER, input),
            legacy: None,
            opening,
            size: size.unwrap_or(0),
            read: 0,
            bytes: Vec::new(),
            text: String::new(),
            ahead: VecDeque::new(),
            number: 0,
            after_return: false,
            failed: false,
        })
    }

    /// The first few lines, the last perhaps cut short.
    pub fn opening(&self) -> &str {
        &self.opening
    }

    /// All the text that is left.
    pub fn rest(mut self) -> Result<String, ReadError> {
        self.check_size()?;
        let mut bytes = Vec::with_capacity(self.size as usize + 1);
        self.read += self.input.by_ref().take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64;
        self.check_size()?;
        Ok(encoding::decode(&bytes).into_owned())
    }

    pub fn check_size(&self) -> Result<(), ReadError> {
        if self.size.max(self.read) > LARGEST_FILE { Err(ReadError::TooLarge) } else { Ok(()) }
    }

    /// Puts back lines that were read, in the order they came.
    pub fn put_back(&mut self, lines: Vec<(u64, String)>) {
        for line in lines.into_iter().rev() {
            self.ahead.push_front(line);
        }
    }

    /// The next few lines that are neither blank nor remarks. They are left to be read.
    pub fn look_ahead(&mut self, count: usize) -> Result<Vec<String>, ReadError> {
        let (mut seen, mut found) = (Vec::new(), Vec::new());
        while found.len() < count
            && let Some((number, line)) = self.next()?
        {
            let is_text = !is_blank(content(line));
            if is_text {
                found.push(line.to_owned());
            }
            // Blank lines may go on for ever.
            if is_text || seen.len() < MOST_LOOKED_AT {
                seen.push((number, line.to_owned()));
            }
        }
        self.put_back(seen);
        Ok(found)
    }

    /// The next line and its number. After an error there are no more.
    pub fn next(&mut self) -> Result<Option<(u64, &str)>, ReadError> {
        if let Some((number, line)) = self.ahead.pop_front() {
            self.text = line;
            return Ok(Some((number, &self.text)));
        }
        self.number += 1;
        let found = !self.failed && self.fill().inspect_err(|_| self.failed = true)?;
        if !found {
            self.number -= 1;
            return Ok(None);
        }
        let text = if let Ok(text) = str::from_utf8(&self.bytes) {
            text
        } else {
            let legacy = self
                .legacy
                .get_or_insert_with(|| legacy_encoding(&self.bytes, self.input.buffer()));
            self.text = legacy.decode_without_bom_handling(&self.bytes).0.into_owned();
            &self.text
        };
        Ok(Some((self.number, text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text))))
    }

    /// Reads the bytes of one line, and says whether there was one.
    fn fill(&mut self) -> Result<bool, ReadError> {
        self.bytes.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            let Some(&first) = buffer.first() else { return Ok(!self.bytes.is_empty()) };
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
                    return Ok(true);
                }
            }
        }
    }
}

/// Going by this line, and by the others like it that have been read ahead.
fn legacy_encoding(line: &[u8], ahead: &[u8]) -> &'static Encoding {
    let later =
        ahead.split_inclusive(|&byte| byte == b'\n').filter(|line| str::from_utf8(line).is_err());
    encoding::of(&[line, b"\n"].into_iter().chain(later).collect::<Vec<_>>().concat())
}
