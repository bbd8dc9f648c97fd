//! Ctrl-C and its like take effect only once no file is half written and the terminal echoes.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

static WRITING: RwLock<()> = RwLock::new(());

/// Keeps signals waiting until it is dropped. A thread must not take two.
pub fn hold() -> RwLockReadGuard<'static, ()> {
    WRITING.read().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the signals to a thread of their own. Call it before any other thread starts.
///
/// That thread passes each on as it is, so one that `nohup` has ignored stays ignored.
#[cfg(unix)]
pub fn start() {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use nix::sys::signal::{SigSet, SigmaskHow, raise};

    let signals = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP]);
    let Ok(before) = signals.thread_swap_mask(SigmaskHow::SIG_BLOCK) else { return };
    let pass_on = move || {
        while let Ok(signal) = signals.wait() {
            let _no_writers = WRITING.write();
            crate::prompt::with_echo(|| {
                let _ = raise(signal);
                let _ = before.thread_set_mask();
                let _ = signals.thread_block();
            });
        }
    };
    if std::thread::Builder::new().spawn(pass_on).is_err() {
        let _ = before.thread_set_mask();
    }
}

#[cfg(not(unix))]
pub fn start() {}
