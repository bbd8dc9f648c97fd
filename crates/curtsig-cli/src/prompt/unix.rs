//! A hidden line from the controlling terminal, whose driver does the editing.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use nix::sys::termios::{InputFlags, LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};
use zeroize::Zeroizing;

use super::LONGEST;
use crate::input;

/// The terminal, while it does not echo.
static HIDDEN: Mutex<Option<Terminal>> = Mutex::new(None);

fn hidden() -> MutexGuard<'static, Option<Terminal>> {
    HIDDEN.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Terminal {
    file: File,
    before: Termios,
}

impl Terminal {
    fn hide(&self) -> nix::Result<()> {
        let mut modes = self.before.clone();
        modes.local_flags -= LocalFlags::ECHO;
        modes.local_flags |= LocalFlags::ECHONL | LocalFlags::ICANON | LocalFlags::ISIG;
        modes.input_flags -= InputFlags::ISTRIP | InputFlags::IGNCR | InputFlags::INLCR;
        modes.input_flags |= InputFlags::ICRNL;
        // Or erasing takes away only a character's last byte.
        #[cfg(any(target_os = "linux", target_os = "android", target_vendor = "apple"))]
        modes.input_flags.insert(InputFlags::IUTF8);
        tcsetattr(&self.file, SetArg::TCSANOW, &modes)
    }

    /// Unless it is read, what was typed would go to the shell.
    fn restore(&self, is_read: bool) {
        let when = if is_read { SetArg::TCSANOW } else { SetArg::TCSAFLUSH };
        let _ = tcsetattr(&self.file, when, &self.before);
    }
}

/// Has the terminal as the user had it during `pause`, which may end the program.
pub fn with_echo(pause: impl FnOnce()) {
    let terminal = hidden();
    terminal.iter().for_each(|terminal| terminal.restore(false));
    pause();
    let _ = terminal.as_ref().map(Terminal::hide);
}

/// The line without its end, or more than [`LONGEST`] bytes of it.
pub fn read_line(question: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    let mut file = File::options().read(true).write(true).open("/dev/tty")?;
    let terminal = Terminal { before: tcgetattr(&file)?, file: file.try_clone()? };
    let hid = hidden().insert(terminal).hide();
    let line = hid.map_err(io::Error::from).and_then(|()| {
        file.write_all(question.as_bytes())?;
        read_to_line_end(&mut file)
    });
    if let Some(terminal) = hidden().take() {
        terminal.restore(line.as_ref().is_ok_and(|line| line.len() <= LONGEST));
    }
    line
}

fn read_to_line_end(file: &mut File) -> io::Result<Zeroizing<Vec<u8>>> {
    let (mut line, mut len) = (Zeroizing::new(vec![0; LONGEST + 1]), 0);
    while len < line.len() && !line[..len].ends_with(b"\n") {
        match input::read_once(file, &mut line[len..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => len += count,
        }
    }
    let end = len - usize::from(line[len - 1] == b'\n');
    line.truncate(end);
    Ok(line)
}
