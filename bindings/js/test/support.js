import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const require = createRequire(import.meta.url);
export const installed = dirname(require.resolve("curtsig/package.json"));

// CI runs a copy of these tests, next to an installed package.
export const checkout =
  process.env.CURTSIG_CHECKOUT ?? fileURLToPath(new URL("../../..", import.meta.url));

/** Loads one of the package's devDependencies. */
export const tool = createRequire(join(checkout, "bindings/js/package.json"));

/** A copy of the package that has never run, and its WebAssembly memory. */
export function fresh(t) {
  for (const path of Object.keys(require.cache)) delete require.cache[path];
  const spy = t.mock.method(WebAssembly, "Instance");
  const curtsig = require("curtsig");
  curtsig.jq255e.SigningKey.generate().free();
  const { memory } = spy.mock.calls[0].result.exports;
  spy.mock.restore();
  return { curtsig, memory, snapshot: () => Buffer.from(memory.buffer.slice(0)) };
}

export const read = (path) => readFileSync(join(checkout, path));
export const sample = (name) => read(`crates/curtsig-formats/tests/samples/${name}`);
export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const utf8 = (text) => new TextEncoder().encode(text);
export const refusal = (code, message = /./) => ({ name: "CurtsigError", code, message });
export const exportName = (scheme) => scheme.replace("-k", "K");
