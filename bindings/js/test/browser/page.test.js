// examples/token-checker, opened as a file in Chromium with no network.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { SigningKey, schemes } from "curtsig";
import { chromium } from "playwright-core";

import { checkout, read, sample, utf8 } from "../support.js";

const url = pathToFileURL(`${checkout}/examples/token-checker/index.html`).href;
const text = (name) => String(sample(`v1/${name}`));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
after(() => browser.close());
const page = await browser.newPage({ offline: true, viewport: { width: 760, height: 760 } });
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => complaints.push(message.text()));
page.on(
  "request",
  (request) => request.url().startsWith("file:") || complaints.push(request.url()),
);
await page.goto(url);

const shown = () => page.locator("#verdict, #detail, #payload").allTextContents();

async function enter(fields) {
  for (const [id, value] of Object.entries(fields)) await page.fill(`#${id}`, value);
  return shown();
}

async function choose(buffer) {
  await page.setInputFiles("#photo", { name: "photo.jpg", mimeType: "image/jpeg", buffer });
  await page.waitForSelector("#result:not([data-state=waiting])");
  return shown();
}

/** Askew, blurred and unevenly lit. */
async function photograph(svg) {
  const scene = await browser.newPage({ viewport: { width: 2400, height: 1800 } });
  await scene.setContent(`
    <body style="background: repeating-linear-gradient(70deg, #654, #987 90px); overflow: hidden">
    <div style="position: fixed; left: 950px; top: 700px; filter: blur(1px) contrast(0.7);
      transform: perspective(1500px) scale(2.5) rotateX(20deg) rotateY(-15deg) rotate(25deg)">${svg}</div>
    <div style="position: fixed; inset: 0; background: linear-gradient(100deg, #0000, #0008)"></div>`);
  const photo = await scene.screenshot({ type: "jpeg", quality: 50 });
  await scene.close();
  return photo;
}

test("it asks for what is missing", async () => {
  assert.equal((await shown())[0], "Enter a public key");
  assert.match((await enter({ key: text("jq255e.pub") }))[0], /^Paste a token/);
});

test("it accepts the command's tokens", async () => {
  for (const name of Object.keys(schemes)) {
    await enter({ key: text(`${name}.pub`), context: "gala" });
    for (const encoding of ["base64", "base45"]) {
      const [verdict, , payload] = await enter({ token: text(`${name}.${encoding}`) });
      assert.deepEqual([verdict, payload], ["Valid", "seat 14"]);
    }
  }
});

test("it shows no payload unless the token is good", async () => {
  const good = { key: text("jq255e.pub"), context: "gala", token: text("jq255e.base64") };
  for (const [change, verdict, detail] of [
    [{ context: "other" }, "Not valid", /^Bad signature/],
    [{ token: good.token.replace(/^(.{4})./, "$1A") }, "Not valid", /^Bad signature/],
    [{ token: "hello" }, "Not valid", /damaged/],
    [{ key: text("gls254.pub") }, "Not valid", /another key/],
    [{ key: text("jq255e.key") }, "Not a usable public key", /secret/],
  ]) {
    assert.equal((await enter(good))[0], "Valid");
    const found = await enter(change);
    assert.deepEqual([found[0], found[2]], [verdict, ""]);
    assert.match(found[1], detail);
  }
});

test("it shows a payload as text only", async () => {
  const key = SigningKey.parse(text("jq255e.key"));
  await enter({ key: text("jq255e.pub"), context: "" });
  const markup = `<b>bold</b> <a href="page.html">link</a>`;
  for (const [payload, expected] of [
    [utf8(markup), markup],
    [utf8("für\nalle\u202e\x07"), "für\nalle\\u{202e}\\u{7}"],
    [Uint8Array.of(0xff, 0), "ff 00"],
  ]) {
    assert.equal((await enter({ token: key.signToken(payload) }))[2], expected);
    assert.equal(await page.locator("#payload *").count(), 0);
  }
});

test("it reads a photo of the command's QR code", async () => {
  await enter({ key: text("gls254.pub"), context: "" });
  for (const without of [await page.screenshot({ type: "jpeg" }), Buffer.from("no image")]) {
    assert.equal((await choose(without))[0], "No QR code found");
  }
  const [verdict, , payload] = await choose(await photograph(read("docs/ticket.svg")));
  assert.deepEqual([verdict, payload], ["Valid", "seat 14"]);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

test("it works in a browser that lacks Symbol.dispose", async () => {
  await page.addInitScript(() => {
    const { for: registered, hasInstance, iterator, toStringTag } = Symbol;
    const make = Symbol.bind();
    globalThis.Symbol = Object.assign(make, { for: registered, iterator, toStringTag });
    Object.defineProperty(make, "hasInstance", { value: hasInstance });
  });
  await page.reload();
  const fields = { key: text("jq255e.pub"), context: "gala", token: text("jq255e.base64") };
  assert.equal((await enter(fields))[0], "Valid");
});

test("it logged no error and asked for nothing online", () => assert.deepEqual(complaints, []));
