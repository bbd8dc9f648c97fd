import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { read } from "./support.js";

const examples = [...String(read("docs/javascript.md")).matchAll(/```js\n(.*?)```/gs)];

test("the manual's examples print what their comments say", () => {
  assert.ok(examples.length > 0);
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  for (const [, input] of examples) {
    const expected = [...input.matchAll(/console\.log.*; \/\/ (.*\n)/g)].map((match) => match[1]);
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input, cwd });
    assert.equal(String(printed), expected.join(""));
  }
});
