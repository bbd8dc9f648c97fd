import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const require = createRequire(import.meta.url);
export const installed = dirname(require.resolve("curtsig/package.json"));

// CI runs a copy of these tests, next to an installed package.
export const checkout =
  process.env.CURTSIG_CHECKOUT ?? fileURLToPath(new URL("../../..", import.meta.url));

export const read = (path) => readFileSync(join(checkout, path));
export const sample = (name) => read(`crates/curtsig-formats/tests/samples/${name}`);
export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const utf8 = (text) => new TextEncoder().encode(text);
export const refusal = (code, message = /./) => ({ name: "CurtsigError", code, message });
export const exportName = (scheme) => scheme.replace("-k", "K");
