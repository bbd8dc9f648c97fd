// Builds the WebAssembly modules, embeds them in src/generated, and compiles all of it to dist.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const SCHEMES = ["gls254", "jq255e", "jq255s", "do255e", "do255s", "qdsa25519", "qdsa-kummer"];
const TARGET = "wasm32-unknown-unknown";

/**
 * The module with one of the crate's features, as a string literal.
 * @param {string} feature
 * @returns {string}
 */
function compile(feature) {
  const targetDir = resolve(process.env.CARGO_TARGET_DIR ?? "wasm/target");
  const build = ["build", "--release", "--locked", "--target-dir", targetDir];
  const features = ["--no-default-features", "--features", feature];
  const script = [resolve("../../scripts/cargo-for"), TARGET, "std,panic_abort"];
  // Either would replace the flags in wasm/.cargo/config.toml.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
  execFileSync("bash", [...script, ...build, ...features], { cwd: "wasm", env, stdio: "inherit" });
  return `"${readFileSync(`${targetDir}/${TARGET}/release/curtsig_wasm.wasm`, "hex")}"`;
}

/**
 * @param {string} path
 * @param {...string} lines
 */
function write(path, ...lines) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, lines.join("\n") + "\n");
}

/** @param {...string} options */
function tsc(...options) {
  const program = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  execFileSync(process.execPath, [program, ...options], { stdio: "inherit" });
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
for (const folder of ["src/generated", "dist"]) rmSync(folder, { recursive: true, force: true });

for (const scheme of SCHEMES) {
  const name = scheme.replace("-k", "K");
  write(
    `src/generated/verify/${scheme}.ts`,
    `import { type VerifyOnlyScheme, verifyOnly } from "../../verifier.js";`,
    `export { CurtsigError, type ErrorCode } from "../../errors.js";`,
    `export type { Verifier } from "../../verifier.js";`,
    `export const ${name}: VerifyOnlyScheme = verifyOnly("${scheme}", ${compile(scheme)});`,
  );
}

// Browsers get the module without the library's tables, which would be most of the download.
write("src/generated/full.ts", `export default ${compile("full")} as string;`);
tsc();
write("src/generated/full.ts", `export default ${compile("tables")} as string;`);
tsc("--module", "commonjs", "--moduleResolution", "bundler", "--outDir", "dist/cjs", "--noCheck");
write("dist/cjs/package.json", `{ "type": "commonjs" }`);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
copyFileSync("../../docs/javascript.md", "README.md");
