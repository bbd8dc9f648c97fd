//! The exports for key files and tokens.

use std::rc::Rc;

use curtsig_formats::token::{Encoding, Signer, Verifier};
use curtsig_formats::{Half, Key, PublicKey, Purpose, RawMessage, SecretKey, dh, passphrase};

use crate::call::{Argument, Reply, send_verdicts};
use crate::failure::Failure;
use crate::host::export;

const PURPOSES: [(&str, Purpose); 3] =
    [("sign", Purpose::Sign), ("agree", Purpose::Agree), ("x25519", Purpose::X25519)];

/// The value that the next argument names.
fn named<T>(
    rest: &mut &[u8],
    values: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T, Failure> {
    let given = <&str>::take(rest)?;
    let found = values.into_iter().find(|(name, _)| *name == given);
    found.map(|(_, value)| value).ok_or_else(Failure::misuse)
}

impl Argument<'_> for Purpose {
    fn take(rest: &mut &[u8]) -> Result<Self, Failure> {
        named(rest, PURPOSES)
    }
}

impl Argument<'_> for Half {
    fn take(rest: &mut &[u8]) -> Result<Self, Failure> {
        named(rest, [("secret", Self::Secret), ("public", Self::Public)])
    }
}

impl Argument<'_> for Encoding {
    fn take(rest: &mut &[u8]) -> Result<Self, Failure> {
        named(rest, Self::ALL.iter().map(|&encoding| (encoding.name(), encoding)))
    }
}

/// Its scheme, purpose, half and bytes.
impl Argument<'_> for Key {
    fn take(rest: &mut &[u8]) -> Result<Self, Failure> {
        let scheme = <&str>::take(rest)?.parse()?;
        Ok(Self::from_bytes(
            scheme,
            Purpose::take(rest)?,
            Half::take(rest)?,
            Argument::take(rest)?,
        )?)
    }
}

/// Its scheme, purpose and bytes.
impl Reply for Key {
    fn send(self) {
        let purpose = PURPOSES.iter().find(|(_, purpose)| *purpose == self.purpose());
        (self.scheme().name(), purpose.map(|&(name, _)| name)).send();
        self.secret_bytes().unwrap_or(&self.public_bytes()).as_slice().send();
    }
}

/// The message, unless its signature could pass for that of a token or a file. This looks at the
/// module's copy, which no other thread can change afterwards.
pub fn signable(message: &[u8]) -> Result<&[u8], Failure> {
    RawMessage::Whole(message).check().map_err(|error| Failure::of("message", error))?;
    Ok(message)
}

/// The same for a run of a batch, which starts at row `first`.
pub fn all_signable(first: usize, messages: Vec<&[u8]>) -> Result<Vec<&[u8]>, Failure> {
    for (row, message) in (first..).zip(&messages) {
        let verdict = RawMessage::Whole(message).check();
        verdict.map_err(|error| Failure::of(format_args!("messages[{row}]"), error))?;
    }
    Ok(messages)
}

/// The key, if it is fit for this use. The conversions have the words for why it is not.
fn fit(key: Key, purpose: Purpose, half: Half) -> Result<Key, Failure> {
    match (purpose, half) {
        (Purpose::Sign, Half::Secret) => drop(SecretKey::try_from(key.clone())?),
        (Purpose::Sign, Half::Public) => drop(PublicKey::try_from(key.clone())?),
        (_, Half::Secret) => drop(dh::SecretKey::try_from(key.clone())?),
        (_, Half::Public) => drop(dh::PublicKey::try_from(key.clone())?),
    }
    Ok(key)
}

export! { "key";
    fn parse(contents: &[u8], purpose: Purpose, half: Half) {
        fit(Key::parse(contents)?, purpose, half)?
    }
    fn parse_wireguard(contents: &[u8], purpose: Purpose, half: Half) {
        fit(Key::parse_wireguard(contents, half)?, purpose, half)?
    }
    fn to_text(key: Key) { key.to_text().as_str().send() }
    fn id(key: Key) { key.id().to_string() }
    fn encrypt(contents: &[u8], phrase: &str) { passphrase::encrypt(contents, phrase)? }
    fn decrypt(contents: &[u8], phrase: &str) {
        passphrase::decrypt(contents, phrase)?.as_slice().send()
    }
    fn derive(key: Key, peer: Key) {
        let shared = dh::SecretKey::try_from(key)?.agree(&peer.try_into()?);
        *shared.map_err(|_| curtsig::Error::InvalidPublicKey)?
    }
}

export! { "token";
    fn signer(key: Key) { Rc::new(SecretKey::try_from(key)?) }
    fn sign(key: Rc<SecretKey>, context: &str, encoding: Encoding, payload: &[u8]) {
        let token = Signer::new(&key, context, encoding)?.sign(payload);
        token.map_err(|error| Failure::of("payload", error))?
    }
    fn sign_batch(
        key: Rc<SecretKey>, context: &str, encoding: Encoding, first: usize, payloads: Vec<&[u8]>
    ) {
        let tokens = Signer::new(&key, context, encoding)?.sign_batch(&payloads);
        for (row, token) in (first..).zip(tokens) {
            token.map_err(|error| Failure::of(format_args!("payloads[{row}]"), error))?.send();
        }
    }
    fn verifier(context: &str, encoding: Encoding, keys: Vec<Key>) {
        let keys = keys.into_iter().map(PublicKey::try_from).collect::<Result<Vec<_>, _>>()?;
        Rc::new(Verifier::new(&keys, context, encoding)?)
    }
    fn verify(verifier: Rc<Verifier>, token: &[u8]) { verifier.verify(token)?.as_slice().send() }
    // The verdicts, and then the payloads of the good tokens.
    fn verify_batch(verifier: Rc<Verifier>, tokens: Vec<&[u8]>) {
        let verdicts = verifier.verify_batch(&tokens);
        send_verdicts(verdicts.iter().map(Result::as_ref));
        verdicts.iter().flatten().for_each(|payload| payload.as_slice().send())
    }
}
