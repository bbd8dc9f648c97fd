//! What the benchmark measures, and the speeds that curtsig aims for.

pub struct Scheme {
    pub name: &'static str,
    /// The workers to compare with: one built for this CPU, and one for the portable backend.
    pub native_peer: &'static str,
    pub portable_peer: &'static str,
    /// What those workers call the scheme that is compared.
    pub peer_scheme: &'static str,
    /// For two backends, times faster than the native peer at each of the [`HEADLINES`].
    targets: [(&'static str, [f64; HEADLINES]); 2],
    /// Backends on which no single operation may be slower than the peer's.
    pub no_slower: &'static [&'static str],
    pub prepared_key_kib: f64,
}

/// How many of the first [`OPERATIONS`] make the summary: four alone, and those in a batch.
pub const HEADLINES: usize = 8;
/// No target.
const NONE: f64 = 0.0;

pub const SCHEMES: &[Scheme] = &[
    Scheme {
        name: "gls254",
        native_peer: "crrl native",
        portable_peer: "crrl default",
        peer_scheme: "gls254",
        targets: [
            ("avx512", [3.0, 2.0, 5.0, 1.5, 7.0, 5.5, NONE, 4.5]),
            ("avx2-vpclmul", [1.8, 1.6, 3.6, 1.2, 3.0, 2.4, 5.3, 1.9]),
        ],
        no_slower: &["avx2", "portable"],
        prepared_key_kib: 128.0,
    },
    Scheme {
        name: "jq255e",
        native_peer: "crrl native",
        portable_peer: "crrl default",
        peer_scheme: "jq255e",
        targets: [
            ("avx512", [2.8, 1.8, 6.0, 1.5, 9.0, 7.0, NONE, 6.0]),
            ("avx2-vpclmul", [2.1, 1.4, 4.5, 1.1, 3.4, 3.0, 7.5, 2.1]),
        ],
        no_slower: &["avx2"],
        prepared_key_kib: 256.0,
    },
    Scheme {
        name: "jq255s",
        native_peer: "crrl native",
        portable_peer: "crrl default",
        peer_scheme: "jq255s",
        targets: [
            ("avx512", [3.0, 1.8, 6.0, 1.35, 10.0, 7.0, NONE, 5.5]),
            ("avx2-vpclmul", [2.4, 1.4, 4.5, 1.1, 3.8, 3.0, 7.5, 2.1]),
        ],
        no_slower: &["avx2"],
        prepared_key_kib: 256.0,
    },
    Scheme {
        name: "do255e",
        native_peer: "crrl native",
        portable_peer: "crrl default",
        peer_scheme: "jq255e",
        targets: [
            ("avx512", [2.0, 0.9, NONE, 1.1, NONE, NONE, NONE, NONE]),
            ("avx2-vpclmul", [NONE, NONE, NONE, NONE, 3.2, 2.2, 5.5, 2.0]),
        ],
        no_slower: &[],
        prepared_key_kib: 256.0,
    },
    Scheme {
        name: "do255s",
        native_peer: "crrl native",
        portable_peer: "crrl default",
        peer_scheme: "jq255s",
        targets: [
            ("avx512", [2.0, 0.9, NONE, 1.1, NONE, NONE, NONE, NONE]),
            ("avx2-vpclmul", [NONE, NONE, NONE, NONE, 3.2, 1.6, 5.5, 2.0]),
        ],
        no_slower: &[],
        prepared_key_kib: 256.0,
    },
    Scheme {
        name: "qdsa25519",
        native_peer: "graviola",
        portable_peer: "crrl default",
        peer_scheme: BESIDE_SCHEME,
        targets: [
            ("avx512", [1.7, 1.8, 10.0, 1.3, 6.5, 5.5, NONE, 5.0]),
            ("avx2-vpclmul", [1.25, 1.35, 7.0, 1.1, 2.1, 2.7, 9.0, 1.9]),
        ],
        no_slower: &[],
        prepared_key_kib: 512.0,
    },
    Scheme {
        name: "qdsa-kummer",
        native_peer: "graviola",
        portable_peer: "graviola",
        peer_scheme: BESIDE_SCHEME,
        targets: [
            ("avx512", [0.5, 1.7, NONE, 1.7, 2.0, 4.0, NONE, 6.5]),
            ("avx2-vpclmul", [0.95, 1.7, NONE, 1.55, 1.3, 2.5, NONE, 2.2]),
        ],
        no_slower: &[],
        prepared_key_kib: 512.0,
    },
];

/// The scheme whose `avx2` backend is compared with crrl instead, and its targets there.
const AVX2_TARGETS: (&str, &[(&str, f64)]) =
    ("qdsa25519", &[("sign", 1.0), ("verify", 0.7), ("agree", 1.0)]);

/// The workers for Ed25519 and X25519, which are shown beside every scheme, and their name for both.
pub const BESIDE: [&str; 2] = ["graviola", "ed25519-dalek"];
pub const BESIDE_SCHEME: &str = "25519";
/// The schemes whose multi-scalar multiplications have a target, in times faster than ristretto255.
pub const MULTISCALAR_TARGET: ([&str; 2], f64) = (["gls254", "jq255e"], 1.5);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Single,
    /// A time that `Scheme::no_slower` does not cover.
    Other,
    Cold,
    Bytes,
}

pub struct Operation {
    pub name: &'static str,
    pub kind: Kind,
    /// What a peer does instead, if it lacks this operation.
    pub instead: Option<&'static str>,
}

const fn operation(name: &'static str, kind: Kind, instead: Option<&'static str>) -> Operation {
    Operation { name, kind, instead }
}

pub const OPERATIONS: &[Operation] = &[
    operation("sign", Kind::Single, None),
    operation("verify", Kind::Single, None),
    operation("prepared verify", Kind::Single, Some("verify")),
    operation("agree", Kind::Single, None),
    operation("batch sign", Kind::Other, Some("sign")),
    operation("batch verify", Kind::Other, Some("verify")),
    operation("batch prepared verify", Kind::Other, Some("verify")),
    operation("batch agree", Kind::Other, Some("agree")),
    operation("decode", Kind::Single, None),
    operation("encode", Kind::Single, None),
    operation("mul", Kind::Single, None),
    operation("mulgen", Kind::Single, None),
    operation("hash-to-group", Kind::Single, None),
    operation("multiscalar", Kind::Other, None),
    operation("multiscalar, vartime", Kind::Other, None),
    operation("key decoding", Kind::Single, None),
    operation("sign, cold caches", Kind::Cold, None),
    operation("prepared verify, 256 keys", Kind::Other, Some("verify")),
    operation("prepare", Kind::Other, None),
    operation("prepared key size", Kind::Bytes, None),
];

impl Scheme {
    pub fn peer_of(&self, backend: &str) -> &'static str {
        match backend {
            "portable" => self.portable_peer,
            "avx2" if self.name == AVX2_TARGETS.0 => "crrl native",
            _ => self.native_peer,
        }
    }

    pub fn has_targets_for(&self, backend: &str) -> bool {
        self.targets.iter().any(|(name, _)| *name == backend)
    }

    /// Times faster than its peer that a backend should be.
    pub fn target(&self, backend: &str, operation: &Operation) -> Option<f64> {
        if let Some((_, targets)) = self.targets.iter().find(|(name, _)| *name == backend) {
            let index = OPERATIONS.iter().position(|it| it.name == operation.name)?;
            return targets.get(index).copied().filter(|&target| target != NONE);
        }
        let (scheme, targets) = AVX2_TARGETS;
        if backend == "avx2" && self.name == scheme {
            return targets.iter().find(|(name, _)| *name == operation.name).map(|target| target.1);
        }
        (self.no_slower.contains(&backend) && operation.kind == Kind::Single).then_some(1.0)
    }
}
