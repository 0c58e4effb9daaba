//! Taking over the terminal, and giving it back on every way out.

use std::io::{self, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use color_eyre::config::{HookBuilder, Theme as ReportTheme};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style::Print};
use ratatui::backend::CrosstermBackend;

use super::frame_writer::FrameWriter;
use super::theme::Theme;

/// Selects numeric keypad mode. In application mode, crossterm cannot read the keypad's keys.
const NUMERIC_KEYPAD: &str = "\x1b>";

/// Asks for clicks and the wheel only. crossterm's request would wake the program each time the
/// mouse moved.
const REPORT_CLICKS: &str = "\x1b[?1000h\x1b[?1006h";

/// Whether the program has the terminal. The panic hook checks this, so that it does not write
/// escape codes into a pipe.
static TAKEN_OVER: AtomicBool = AtomicBool::new(false);

pub type Terminal = ratatui::Terminal<CrosstermBackend<FrameWriter<Stdout>>>;

pub fn open(takes_mouse: bool) -> io::Result<Terminal> {
    enter(takes_mouse)?;
    ratatui::Terminal::new(CrosstermBackend::new(FrameWriter::new(io::stdout())))
}

fn enter(takes_mouse: bool) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN_OVER.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen)?;
    if cfg!(unix) {
        execute!(io::stdout(), EnableBracketedPaste, Print(NUMERIC_KEYPAD))?;
    }
    if takes_mouse && cfg!(unix) {
        execute!(io::stdout(), Print(REPORT_CLICKS))?;
    } else if takes_mouse {
        execute!(io::stdout(), EnableMouseCapture)?;
    }
    Ok(())
}

/// Puts the terminal back to normal. Errors are ignored, because the terminal may be gone.
pub fn restore() {
    if TAKEN_OVER.swap(false, Ordering::SeqCst) {
        if cfg!(unix) {
            execute!(io::stdout(), DisableBracketedPaste).ok();
        }
        execute!(io::stdout(), DisableMouseCapture).ok();
        execute!(io::stdout(), LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// Makes the next frame redraw every cell. `Terminal::clear` is not used, because it would block on
/// the input thread.
pub fn repaint(terminal: &mut Terminal) -> io::Result<()> {
    let size = terminal.size()?;
    terminal.resize(size.into())
}

/// Whether the program may draw. After Ctrl-Z it may not, until the shell resumes it.
pub fn is_taken_over() -> bool {
    TAKEN_OVER.load(Ordering::SeqCst)
}

/// Gives the terminal back to the shell and stops, as Ctrl-Z does outside raw mode. This function
/// does not retake the terminal, because the shell may wake the program only to kill it.
pub fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};

        // If the process group leads its session, there is no shell to resume the program after a
        // suspend.
        if getsid(None)? != getpgrp() {
            restore();
            kill_current_process_group(Signal::STOP)?;
        }
    }
    Ok(())
}

/// Takes the terminal again, unless the program has been woken in the background.
#[cfg(unix)]
pub fn resume(terminal: &mut Terminal, takes_mouse: bool) -> io::Result<()> {
    if !is_taken_over() {
        if rustix::termios::tcgetpgrp(io::stdout())? != rustix::process::getpgrp() {
            return Ok(());
        }
        enter(takes_mouse)?;
    }
    repaint(terminal)
}

pub fn theme() -> Theme {
    let [term, colorterm] = ["TERM", "COLORTERM"].map(|name| std::env::var(name).ok());
    if wants_colour() {
        Theme::for_terminal(term.as_deref(), colorterm.as_deref())
    } else {
        Theme::Plain
    }
}

fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Reports bugs through color-eyre, once the terminal is back to normal.
pub fn install_panic_hook() -> color_eyre::Result<()> {
    let coloured = wants_colour() && io::stderr().is_terminal();
    let theme = if coloured { ReportTheme::dark() } else { ReportTheme::new() };
    let (panic_hook, eyre_hook) = HookBuilder::default().theme(theme).into_hooks();
    eyre_hook.install()?;
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        writeln!(io::stderr(), "{}", panic_hook.panic_report(panic)).ok();
        super::own_window::hold();
        // The program exits here, because unwinding would leave other threads running and would let
        // ratatui's `Drop` print.
        std::process::exit(101);
    }));
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use portable_pty::{CommandBuilder, PtySize};

    const IN_CHILD: &str = "BOWLING_TEST_PANICS";

    /// The test runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_is_reported_after_the_terminal_is_restored() {
        if std::env::var_os(IN_CHILD).is_some() {
            super::install_panic_hook().unwrap();
            super::enter(true).unwrap();
            panic!("on purpose");
        }
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.arg("a_panic_is_reported_after_the_terminal_is_restored");
        command.env(IN_CHILD, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let output = std::io::read_to_string(pair.master.try_clone_reader().unwrap()).unwrap();
        assert_eq!(child.wait().unwrap().exit_code(), 101);
        assert!(output.split_once("\x1b[?1049l").unwrap().1.contains("on purpose"), "{output}");
        assert!(output.split_once("\x1b[?1000h").unwrap().1.contains("\x1b[?1000l"), "{output}");
        assert!(format!("{:?}", pair.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}
