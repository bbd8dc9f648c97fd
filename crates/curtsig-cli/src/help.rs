//! What follows the options in each command's help. The tests run every example, in this order.

pub const MAIN: &str = "\
Examples:
  curtsig keygen main                    # writes main.key and main.pub
  curtsig sign -k main.key app.tar       # writes app.tar.curtsig
  curtsig verify -p main.pub app.tar

A KEY is one of:
  PATH                      curtsig's key, or an X25519 key from OpenSSL (PEM, DER) or age
  wg-secret:PATH            a WireGuard key; also wg-public:PATH
  raw-secret:SCHEME:PATH    32 bare bytes; also raw-public:SCHEME:PATH
  curtsig-v1:..., age1...   the key itself, if it is public

Exit status: 0 for success, 1 for a bad signature, 2 for any other trouble.";

pub const KEYGEN: &str = "\
Examples:
  curtsig keygen release
  curtsig keygen --scheme gls254 tickets
  curtsig keygen --agree alice
  curtsig keygen --agree bob

Keep NAME.key to yourself, and give NAME.pub to others. No file is ever overwritten.";

pub const PUBKEY: &str = "\
Example:
  curtsig pubkey -k release.key";

pub const INSPECT: &str = "\
Example:
  curtsig inspect release.pub

It verifies nothing, and never shows a secret.";

pub const AGREE: &str = "\
Examples, which print the same key:
  curtsig agree -k alice.key -p bob.pub
  curtsig agree -k bob.key -p alice.pub";

pub const SIGN: &str = "\
Examples:
  curtsig sign -k release.key --comment \"app 1.2.0\" app.tar
  cat app.tar | curtsig sign -k release.key -o piped.curtsig -
  curtsig sign -k release.key --raw --prehash sha256 app.tar

An older signature is replaced; anything else in its place is kept. With --raw, that holds only for FILE.sig.";

pub const VERIFY: &str = "\
Examples:
  curtsig verify -p release.pub app.tar && tar xf app.tar
  curtsig verify -p tickets.pub -p release.pub --json *.tar
  cat app.tar | curtsig verify -p release.pub -s piped.curtsig -
  curtsig verify -p release.pub --raw --prehash sha256 app.tar

Exit status: 0 if every signature is good, 1 if one is bad or by another key, 2 for any other trouble.";

pub const TOKEN_SIGN: &str = "\
Examples:
  seq 1 100 | curtsig token sign -k tickets.key --context gala > tokens.txt
  echo \"seat 14\" | curtsig token sign -k tickets.key --encoding base45 --qr ticket.png

Anyone can read a token's payload, and copy the token.";

pub const TOKEN_VERIFY: &str = "\
Example:
  curtsig token verify -p tickets.pub --context gala tokens.txt

Exit status: 0 if every token is good, 1 if a line is bad, 2 for any other trouble:
no token at all, or a payload that holds a line end and so is not printed.";

pub const SPEED: &str = "\
Example:
  curtsig speed gls254";

pub const COMPLETIONS: &str = "\
Example:
  curtsig completions bash > curtsig.bash";

pub const MAN: &str = "\
Example:
  curtsig man > curtsig.1";
