import { TokenVerifier, VerifyingKey } from "curtsig";
import decodeQR from "qr/decode.js";

/** Larger photos are scaled down to this many pixels a side. */
const LARGEST_SIDE = 2048;
/** What could hide or reorder the text around it: controls but newline and tab, and the like. */
const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\ufeff]/gu;

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

const keyField = element("key", HTMLTextAreaElement);
const contextField = element("context", HTMLInputElement);
const tokenField = element("token", HTMLTextAreaElement);
const photoField = element("photo", HTMLInputElement);

/** Counts the changes to the token, so that a slow photo cannot replace a later one. */
let changes = 0;

function show(state: "waiting" | "good" | "bad", verdict: string, detail = "", payload = ""): void {
  element("result", HTMLElement).dataset.state = state;
  // Only ever as text: even a good token may hold markup or a link.
  for (const [id, text] of Object.entries({ verdict, detail, payload })) {
    element(id, HTMLElement).textContent = text;
  }
}

function sentence(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/** A description of the payload, and its text. */
function describe(payload: Uint8Array): [string, string] {
  if (payload.length === 0) return ["Its payload is empty.", ""];
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(payload);
    return ["It says:", text.replace(INVISIBLE, (it) => `\\u{${it.charCodeAt(0).toString(16)}}`)];
  } catch {
    const hex = Array.from(payload, (byte) => byte.toString(16).padStart(2, "0"));
    return ["Its payload is not text, and has these bytes:", hex.join(" ")];
  }
}

function check(): void {
  const token = tokenField.value.trim();
  let verdict = "Not a usable public key";
  try {
    using key = keyField.value.trim() === "" ? null : VerifyingKey.parse(keyField.value);
    if (key === null || token === "") {
      show("waiting", key === null ? "Enter a public key" : "Paste a token, or choose a photo");
      return;
    }
    verdict = "Not valid";
    // Base45 has no small letters, and a signature in base64 all but surely has one.
    const encoding = /[a-z]/.test(token) ? "base64" : "base45";
    using verifier = new TokenVerifier(key, { context: contextField.value, encoding });
    const [description, text] = describe(verifier.verify(token));
    show("good", "Valid", `The ${key.scheme} key ${key.id} signed it. ${description}`, text);
  } catch (error) {
    show("bad", verdict, sentence(error));
  }
}

/** The text of the photo's QR code, if one can be read. */
async function scan(photo: Blob): Promise<string | undefined> {
  try {
    const image = await createImageBitmap(photo);
    const scale = Math.min(1, LARGEST_SIDE / Math.max(image.width, image.height));
    const [width, height] = [Math.ceil(scale * image.width), Math.ceil(scale * image.height)];
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    if (canvas === null) return undefined;
    // What is transparent would read as black.
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, width, height);
    canvas.drawImage(image, 0, 0, width, height);
    return decodeQR(canvas.getImageData(0, 0, width, height), {
      effort: Infinity,
      timeLimit: 5000,
    });
  } catch {
    return undefined;
  }
}

async function checkPhoto(): Promise<void> {
  const photo = photoField.files?.[0];
  if (photo === undefined) return;
  const change = ++changes;
  // Clearing the photo lets the same file be chosen again.
  tokenField.value = photoField.value = "";
  show("waiting", "Reading the photo…");
  const token = await scan(photo);
  if (change !== changes) return;
  if (token === undefined) {
    show("bad", "No QR code found", "Try a sharper PNG or JPEG that shows the whole code.");
  } else {
    tokenField.value = token;
    check();
  }
}

for (const field of [keyField, contextField, tokenField]) field.addEventListener("input", check);
tokenField.addEventListener("input", () => changes++);
photoField.addEventListener("change", () => void checkPhoto());
check();
