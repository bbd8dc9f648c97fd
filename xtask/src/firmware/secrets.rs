//! The secrets, and the operations on them, whose traces are compared.

use anyhow::{Context, Result, ensure};

use super::cpu::{is_qdsa, signature_size};
use super::driver::Library;
use super::questions::{self, Vector};
use super::script::Argument::{At, Callback, Slice, State, Word};
use super::script::{Script, sample, sample_secret};

/// Adds calls to a script, given a secret and its place among the secrets.
type Calls<'a> = dyn Fn(&mut Script, &[u8], usize) -> Result<()> + 'a;

pub struct Case<'a> {
    pub name: String,
    pub calls: Box<Calls<'a>>,
}

impl<'a> Case<'a> {
    pub fn new(name: &str, calls: impl Fn(&mut Script, &[u8], usize) -> Result<()> + 'a) -> Self {
        Self { name: name.into(), calls: Box::new(calls) }
    }

    /// Only an agreement with a bad peer may fail.
    pub fn check_status(&self, function: &str, is_ok: bool) -> Result<()> {
        let is_excused = self.name.contains("bad peer") && function.starts_with("dh_agree");
        ensure!(is_excused || is_ok, "{function} fails, in \"{}\"", self.name);
        Ok(())
    }
}

pub struct Inputs {
    scheme: &'static str,
    /// Each suits both signing and agreement.
    pub secrets: Vec<Vec<u8>>,
    good_peer: Vec<u8>,
    bad_peers: Vec<Vec<u8>>,
}

impl Inputs {
    /// The vectors hold the extreme secrets: 1, r - 1, powers of two, all ones and so on.
    pub fn new(scheme: &'static str, quick: bool) -> Result<Self> {
        let vectors = questions::vectors(scheme)?;
        let (keys, agreement) =
            if is_qdsa(scheme) { ("dh-pubkey", "dh") } else { ("pubkey", "ecdh") };
        let of = |operation| vectors.iter().filter(move |it| it.operation == operation);
        let secrets = of(keys).filter(|it| !it.is_rejected()).map(|it| it.arguments[0].clone());
        let mut secrets: Vec<Vec<u8>> = secrets.collect();
        secrets.sort_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        if quick {
            secrets.drain(1..secrets.len() - 1);
        }
        secrets.push(sample_secret(0).into());

        let is_bad = |it: &&Vector| it.is_rejected() || it.expected.ends_with("fail");
        let has_good_secret = |it: &&Vector| is_qdsa(scheme) || !it.is_rejected();
        let exchanges =
            of(agreement).filter(has_good_secret).filter(|it| it.arguments[1].len() == 32);
        let (bad, good): (Vec<_>, Vec<_>) = exchanges.partition(is_bad);
        let peer = |vector: &Vector| vector.arguments[1].clone();
        let good_peer = peer(good.first().context("the vectors have no good peer")?);
        let bad_peers = vec![vec![0; 32], vec![0xff; 32]];
        let bad_peers = [bad_peers, bad.into_iter().map(peer).collect()].concat();
        Ok(Self { scheme, secrets, good_peer, bad_peers })
    }

    /// `only_main` leaves out the variants, which share nearly all their code with the rest.
    pub fn cases(&self, library: &Library, only_main: bool) -> Result<Vec<Case<'_>>> {
        if !library.is_from_rust() {
            return Ok(self.cases_in_c(only_main));
        }
        let case = |function: String| {
            Case::new(&function.clone(), move |script, secret, _| {
                let (secret, peer) = (script.input(secret)?, script.input(&self.good_peer)?);
                script.call(&function, &[At(secret), At(peer)]).map(drop)
            })
        };
        Ok(library.functions()?.into_iter().map(case).collect())
    }

    fn cases_in_c(&self, only_main: bool) -> Vec<Case<'_>> {
        let mut cases = vec![
            Case::new("load and sign", move |script, secret, _| {
                self.sign(script, secret, only_main)
            }),
            Case::new("load and agree", move |script, secret, _| {
                let peers = [&self.good_peer[..]];
                agree(script, secret, &peers, only_main)
            }),
        ];
        if only_main {
            return cases;
        }
        cases.push(Case::new("agree with a bad peer", |script, secret, _| {
            let peers: Vec<&[u8]> = self.bad_peers.iter().take(4).map(Vec::as_slice).collect();
            agree(script, secret, &peers, true)
        }));
        cases.push(Case::new("make keys", |script, secret, _| self.make_keys(script, secret)));
        cases.push(Case::new("store and load key pairs", |script, secret, _| {
            let (secret, pair) = (script.input(secret)?, script.output(160)?);
            for key in ["signing_key", "dh_secret_key"] {
                script.call(&format!("{key}_from_bytes"), &[State, Slice(secret)])?;
                script.call(&format!("{key}_to_pair_bytes"), &[At(pair), State])?;
                script.call(&format!("{key}_from_pair_bytes"), &[State, Slice(pair)])?;
            }
            Ok(())
        }));
        if !is_qdsa(self.scheme) {
            cases.push(Case::new("agree, hiding failure", |script, secret, index| {
                self.agree_hiding_failure(script, secret, index)
            }));
        }
        cases
    }

    fn sign(&self, script: &mut Script, secret: &[u8], only_main: bool) -> Result<()> {
        let (secret, message) = (script.input(secret)?, script.input(&sample::<32>(1))?);
        let output = At(script.output(2 * signature_size(self.scheme))?);
        script.call("signing_key_from_bytes", &[State, Slice(secret)])?;
        script.call("sign", &[output, State, Slice(message)])?;
        if only_main {
            return Ok(());
        }
        if is_qdsa(self.scheme) {
            script.call("sign_strict", &[output, State, Slice(message)])?;
        } else {
            script.call("sign_hedged", &[output, State, Slice(message), Slice(secret)])?;
        }
        // The second is too long to be signed from a copy.
        let long = script.input(&sample::<45>(2))?;
        let messages = script.slices(&long.split_at(12))?;
        script.call("sign_batch", &[output, State, At(messages), Word(2)])?;
        script.call("signing_key_to_bytes", &[output, State]).map(drop)
    }

    fn make_keys(&self, script: &mut Script, secret: &[u8]) -> Result<()> {
        let (seed, random) = (Slice(script.input(secret)?), script.input(&secret.repeat(4))?);
        for function in ["signing_key_generate", "dh_secret_key_generate"] {
            script.call(function, &[State, Callback("fixed_random"), At(random)])?;
        }
        let others: &[&str] = match self.scheme {
            "qdsa25519" => &["signing_key_from_x25519"],
            "qdsa-kummer" => &[],
            _ => &["signing_key_from_seed", "dh_secret_key_from_seed"],
        };
        others.iter().try_for_each(|function| script.call(function, &[State, seed]).map(drop))?;
        let output = At(script.output(32)?);
        let export = if self.scheme == "qdsa25519" {
            "signing_key_to_x25519"
        } else {
            "dh_secret_key_to_bytes"
        };
        script.call(export, &[output, State]).map(drop)
    }

    /// Here even the peer changes from one secret to the next: the first is good, the rest bad.
    fn agree_hiding_failure(&self, script: &mut Script, secret: &[u8], index: usize) -> Result<()> {
        let bad_peer = |index: usize| &self.bad_peers[index % self.bad_peers.len()][..];
        let peer = script.input(index.checked_sub(1).map_or(&self.good_peer[..], bad_peer))?;
        let (secret, shared, valid) =
            (script.input(secret)?, script.output(32)?, script.output(1)?);
        script.call("dh_secret_key_from_bytes", &[State, Slice(secret)])?;
        script
            .call("dh_agree_hiding_failure", &[At(shared), At(valid), State, Slice(peer)])
            .map(drop)
    }
}

fn agree(script: &mut Script, secret: &[u8], peers: &[&[u8]], only_main: bool) -> Result<()> {
    let (secret, output) = (script.input(secret)?, At(script.output(32)?));
    script.call("dh_secret_key_from_bytes", &[State, Slice(secret)])?;
    for peer in peers {
        let peer = script.input(peer)?;
        script.call("dh_agree", &[output, State, Slice(peer)])?;
        if !only_main {
            script.call("dh_derive_key", &[output, State, Slice(peer)])?;
            let peers = script.slices(&[peer])?;
            script.call("dh_agree_batch", &[output, Word(0), State, At(peers), Word(1)])?;
        }
    }
    Ok(())
}
