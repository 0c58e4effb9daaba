//! A program in a pseudo-terminal, for the tests and the benchmark.

use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::process::{Pid, Signal, kill_process};

/// How long a program may run before it is killed, so that a test which waits for something that
/// never comes fails instead of hanging.
const GIVE_UP_AFTER: Duration = Duration::from_secs(150);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    pub master: Option<Master>,
    pub parser: vt100::Parser,
    _watchdog: Sender<()>,
}

pub struct Master {
    pub pty: Box<dyn MasterPty + Send>,
    reader: Box<dyn Read + Send>,
    writer: Box<dyn Write + Send>,
}

impl Pty {
    pub fn spawn(command: &[&str], data: &Path, (columns, rows): (u16, u16)) -> Self {
        let pair = portable_pty::native_pty_system()
            .openpty(PtySize { rows, cols: columns, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
        command.env("BOWLING_DATA_DIR", data);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        command.cwd(data.parent().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();

        let (watchdog, finished) = mpsc::channel();
        let pid = Pid::from_raw(child.process_id().unwrap().cast_signed()).unwrap();
        std::thread::spawn(move || {
            if finished.recv_timeout(GIVE_UP_AFTER) == Err(RecvTimeoutError::Timeout) {
                kill_process(pid, Signal::KILL).ok();
            }
        });
        let (reader, writer) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let parser =
            vt100::Parser::new(NonZero::new(rows).unwrap(), NonZero::new(columns).unwrap(), 0);
        Self {
            child,
            master: Some(Master { pty: pair.master, reader, writer }),
            parser,
            _watchdog: watchdog,
        }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.master.as_mut().unwrap().writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the keys in `words`, which are separated by spaces. A word such as `Enter` or `F2`
    /// names a key, and any other word is typed as it is.
    pub fn press(&mut self, words: &str) -> &mut Self {
        for word in words.split_whitespace() {
            self.send(match word {
                "Enter" => "\r",
                // Esc is sent as a whole escape sequence. A bare escape byte would be taken for Alt
                // if the program received the next key in the same read.
                "Esc" => "\x1b[27u",
                "Tab" => "\t",
                "Backspace" => "\x7f",
                "Up" => "\x1b[A",
                "Down" => "\x1b[B",
                "Right" => "\x1b[C",
                "Left" => "\x1b[D",
                "Ctrl-C" => "\x03",
                "F1" => "\x1bOP",
                "F2" => "\x1bOQ",
                "F3" => "\x1bOR",
                "F4" => "\x1bOS",
                "F5" => "\x1b[15~",
                "F6" => "\x1b[17~",
                "F7" => "\x1b[18~",
                "F8" => "\x1b[19~",
                typed => typed,
            });
        }
        self
    }

    /// Clicks the start of this text, once it is on the screen.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.wait_for(text).parser.screen();
        let rows: Vec<String> = screen.rows(0, screen.size().1.get()).collect();
        let place = rows
            .iter()
            .enumerate()
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row)));
        let (column, row) = place.unwrap();
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    /// Waits for the program's next output and returns it. The result is empty once the program has
    /// ended.
    pub fn read(&mut self) -> Vec<u8> {
        let mut bytes = [0; 8192];
        let Some(Master { reader, .. }) = &mut self.master else { return Vec::new() };
        // The end of the output can be reported just before the program's last bytes arrive, so an
        // empty read is tried once more.
        let mut read = || reader.read(&mut bytes).unwrap_or(0);
        let length = match read() {
            0 => read(),
            length => length,
        };
        bytes[..length].to_vec()
    }

    pub fn screen(&self) -> String {
        self.parser.screen().contents()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        while !self.screen().contains(text) {
            assert!(self.show_more(), "the program ended without {text:?} in\n{}", self.screen());
        }
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.pid().cast_signed()).unwrap(), signal).unwrap();
        self
    }

    /// Reads the rest of the output on to the screen, and returns the program's exit status.
    pub fn finish(&mut self) -> u32 {
        while self.show_more() {}
        self.child.wait().unwrap().exit_code()
    }

    fn show_more(&mut self) -> bool {
        let bytes = self.read();
        self.parser.process(&bytes);
        !bytes.is_empty()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(Signal::KILL).child.wait().ok();
        }
    }
}
