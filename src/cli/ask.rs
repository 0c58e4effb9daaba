//! Asking questions on the command line. A question is written to standard error, and its answer
//! may be piped in.

use std::io::{self, IsTerminal, Write};
use std::{fmt::Display, str::FromStr};

use super::Failure;

/// Returns `None` for an empty line or the end of the input. After a bad answer, a person at a
/// terminal is asked again, but piped input fails.
pub fn ask<T: FromStr<Err: Display>>(question: &str) -> Result<Option<T>, Failure> {
    loop {
        write!(io::stderr(), "{question} ")?;
        let mut line = String::new();
        io::stdin().read_line(&mut line).map_err(Failure::input)?;
        if line.trim().is_empty() {
            return Ok(None);
        }
        match line.trim().parse() {
            Ok(answer) => return Ok(Some(answer)),
            Err(why) if io::stdin().is_terminal() => writeln!(io::stderr(), "  Try again: {why}")?,
            Err(why) => return Err(Failure::input(format!("{:?}: {why}", line.trim()))),
        }
    }
}
