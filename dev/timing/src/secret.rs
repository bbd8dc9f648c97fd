//! The secrets that the checks try.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};

use rand_core::{TryCryptoRng, TryRng};

/// The bytes from which a case makes all its secret inputs. They are never all zero.
#[derive(Clone, Copy)]
pub struct Secret {
    pub bytes: [u8; 32],
    /// Added to the bytes where a scalar is wanted. That reaches 0 and r − 1 in every group.
    pub offset: i8,
}

impl Secret {
    pub const ONE: Self = Self::shifted(1, 0);

    /// `value`·256^`bytes`.
    const fn shifted(value: u16, bytes: usize) -> Self {
        let mut secret = Self::repeating(0);
        [secret.bytes[bytes], secret.bytes[bytes + 1]] = value.to_le_bytes();
        secret
    }

    const fn repeating(byte: u8) -> Self {
        Self { bytes: [byte; 32], offset: 0 }
    }

    pub fn pseudorandom(seed: u64) -> Self {
        let mut secret = Self::repeating(0);
        for (i, word) in secret.bytes.as_chunks_mut().0.iter_mut().enumerate() {
            let mut hasher = DefaultHasher::new();
            (seed, i).hash(&mut hasher);
            *word = hasher.finish().to_le_bytes();
        }
        secret
    }

    /// The most telling come first.
    pub fn ordinary_and_extreme() -> Vec<Self> {
        let mut secrets = vec![
            Self::pseudorandom(0),
            Self { offset: -1, ..Self::ONE },
            // 31·2^246, for which the last addition of the Kummer surface's comb fails.
            Self::shifted(31 << 6, 30),
            Self { offset: -2, ..Self::ONE },
            Self::repeating(0xFF),
            Self::shifted(2, 0),
            Self::shifted(1, 16),
            Self::shifted(1 << 15, 30),
        ];
        secrets.extend([0x55, 0x88].map(Self::repeating));
        secrets.extend([1, 2].map(Self::pseudorandom));
        secrets
    }
}

/// A "random source" that repeats the secret.
impl TryRng for Secret {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|word| word as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from_le_bytes(self.bytes.as_chunks().0[0]))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.iter_mut().zip(self.bytes.iter().cycle()).for_each(|(to, from)| *to = *from);
        Ok(())
    }
}

impl TryCryptoRng for Secret {}
