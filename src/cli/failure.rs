//! The ways that a command can fail, and the exit status of each.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use super::notes;
use crate::series::printable;
use crate::store::StoreError;

#[derive(Debug)]
pub enum Failure {
    /// Bad input or a file problem.
    Input(String),
    /// Bad input or a file problem whose messages have already been printed.
    Reported,
    Usage(String),
    /// A mistake in the arguments. clap also uses this error to have the help or version printed.
    Arguments(clap::Error),
    Output(io::Error),
    Signal(u8),
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    /// Says what went wrong, and gives the exit status.
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(message) => (Some(message), 1),
            Self::Reported => (None, 1),
            Self::Usage(message) => (Some(message), 2),
            // clap quotes what was typed, so control characters must not reach the terminal.
            Self::Arguments(error) if error.use_stderr() => {
                for line in error.to_string().lines() {
                    writeln!(io::stderr(), "{}", printable(line)).ok();
                }
                (None, 2)
            }
            Self::Arguments(help) => {
                help.print().ok();
                (None, 0)
            }
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => (None, 0),
            Self::Output(error) => (Some(format!("The output cannot be written: {error}")), 1),
            Self::Signal(signal) => (None, 128 + signal),
        };
        notes::conclude(message.as_deref());
        ExitCode::from(status)
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Arguments(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::input(error)
    }
}
