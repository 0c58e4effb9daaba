//! Tests that run the real program and see only what a user would: its output, screen and files.

mod arguments;
mod backups;
mod baker;
mod club_files;
#[cfg(unix)]
mod desk;
mod docs;
#[cfg(unix)]
mod family;
#[cfg(unix)]
mod faults;
mod files;
mod importing;
#[cfg(unix)]
mod kills;
mod league;
mod misread;
mod odds;
mod people;
mod pictures;
mod practice;
#[cfg(unix)]
#[path = "../support/pty.rs"]
mod pty;
mod random_sheets;
mod records;
mod released;
mod reports;
mod season;
mod shapes;
mod takeover;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tournament;
mod whole_changes;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bowling");

/// A working folder with the sample files in it, and a data folder inside that.
struct Home(TempDir);

#[derive(Debug, PartialEq, Eq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        for case in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"))
            .unwrap()
            .flatten()
        {
            if case.path().is_file() {
                fs::copy(case.path(), home.0.path().join(case.file_name())).unwrap();
            }
        }
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Runs the program with arguments separated by spaces.
    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        self.run_exactly(input.as_ref(), &arguments.split_whitespace().collect::<Vec<_>>())
    }

    fn run_exactly(&self, input: &[u8], arguments: &[&str]) -> Run {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path()).env("BOWLING_DATA_DIR", self.path("data"));
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input).and_then(|()| stdin.rewind()).unwrap();
        let output = command.args(arguments).stdin(stdin).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    #[cfg(unix)]
    fn open(&self, arguments: &str) -> pty::Pty {
        let command: Vec<&str> =
            [PROGRAM].into_iter().chain(arguments.split_whitespace()).collect();
        pty::Pty::spawn(&command, &self.path("data"), (80, 24))
    }

    /// Runs a shell script in a pseudo-terminal. In the script, `$0` is the path of the program.
    #[cfg(unix)]
    fn in_shell(&self, script: &str) -> pty::Pty {
        pty::Pty::spawn(&["sh", "-c", script, PROGRAM], &self.path("data"), (80, 24))
    }

    /// Returns the contents of each saved series' file, keyed by the file's name.
    fn saved_files(&self) -> BTreeMap<String, Vec<u8>> {
        let paths = fs::read_dir(self.path("data")).unwrap().map(|file| file.unwrap().path());
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        let series = paths.filter(|path| path.extension().is_some_and(|end| end == "json"));
        series.map(|path| (name(&path), fs::read(&path).unwrap())).collect()
    }

    /// Returns the path, from the working folder, of the first saved series whose file name begins
    /// with `start`.
    fn file(&self, start: &str) -> String {
        format!(
            "data/{}",
            self.saved_files().into_keys().find(|name| name.starts_with(start)).unwrap()
        )
    }

    /// Returns the contents of every file in the data folder and its subfolders, keyed by the
    /// file's path within the data folder.
    fn all_files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut folders) = (BTreeMap::new(), vec![self.path("data")]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).into_iter().flatten().map(|file| file.unwrap().path())
            {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    files.insert(
                        path.strip_prefix(self.path("data")).unwrap().to_owned(),
                        fs::read(&path).unwrap(),
                    );
                }
            }
        }
        files
    }

    /// Starts the program with arguments separated by spaces, and does not wait for it.
    #[cfg(unix)]
    fn spawn(&self, arguments: &str) -> std::process::Child {
        use std::process::Stdio;

        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split(' '))
            .current_dir(self.path(""))
            .env("BOWLING_DATA_DIR", self.path("data"));
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Returns the bowlers and scores of each saved series, newest first, as `bowling history`
    /// lists them.
    fn history(&self) -> Vec<String> {
        let listing = self.run("history").ok();
        listing.lines().map(|line| line.split('\t').nth(2).unwrap().to_owned()).collect()
    }

    /// Every saved game, newest series first, as the `json` report has it.
    fn saved_games(&self) -> Vec<Value> {
        let listing = self.run("history").out;
        let paths = listing.lines().map(|line| line.rsplit('\t').next().unwrap());
        paths.flat_map(|path| self.run_exactly(b"", &[path, "--format=json"]).json()).collect()
    }
}

impl Run {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    fn json(self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(self, status: i32, mention: &str) -> String {
        assert!(
            self.status == status && self.err.contains(mention),
            "expected {status} and {mention:?}: {self:?}"
        );
        self.out
    }
}
