//! The methods of [`Backend`] that can fail.

use core::str::FromStr;

use crate::{Backend, Error};

#[cfg(feature = "force-backend")]
impl Backend {
    /// Makes the whole process use this backend from now on. For tests and benchmarks.
    ///
    /// # Errors
    ///
    /// [`Error::UnsupportedBackend`] if this CPU cannot run it.
    ///
    /// ```
    /// use curtsig::Backend;
    ///
    /// Backend::Portable.force()?;
    /// assert_eq!(Backend::active(), Backend::Portable);
    /// # Ok::<(), curtsig::Error>(())
    /// ```
    pub fn force(self) -> Result<(), Error> {
        crate::arch::Token::of(self).ok_or(Error::UnsupportedBackend(self))?.activate();
        Ok(())
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.iter().find(|backend| backend.name() == name);
        named.copied().ok_or(Error::UnknownBackend)
    }
}
