// The calling convention of the WebAssembly module, whose other half is `wasm/src/call.rs`.

import { failure } from "./errors.js";

export type Bytes = ReturnType<typeof Uint8Array.of>;
export type Argument = Uint8Array | string;
/** Nearly every call gives at least one byte string, and its caller knows how many. */
export type Reply = [Bytes, Bytes, Bytes, ...Bytes[]];

interface Exports extends Record<string, unknown> {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  reserve(length: number): number;
}

const PREFIX_LENGTH = 4;
const MAX_ARGUMENTS_LENGTH = 2 ** 31 - 1;

export const encode = (text: string): Bytes => new TextEncoder().encode(text);
export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Fills the bytes from Web Crypto, and says whether there is one. */
export function fillRandom(bytes: Bytes): boolean {
  const { crypto } = globalThis as { crypto?: Partial<Crypto> };
  return crypto?.getRandomValues?.(bytes) !== undefined;
}

/** Modules are embedded as hexadecimal, since code in base64 compresses badly. */
function compile(hex: string): WebAssembly.Module {
  const digit = (at: number): number => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  return new WebAssembly.Module(bytes);
}

/** An instance of a module, which is compiled on first use. */
export class Core {
  readonly #hex: string;
  #module: WebAssembly.Module | undefined;
  #exports: Exports | undefined;
  #view = new Uint8Array();
  #stackSize = 0;
  #reply: Bytes[] = [];

  constructor(hex: string) {
    this.#hex = hex;
  }

  /** An instance with a memory of its own, which goes when the instance does. */
  scratch(): Core {
    const core = new Core(this.#hex);
    core.#module = this.#module ??= compile(this.#hex);
    return core;
  }

  call(name: string, args: readonly Argument[]): Reply {
    const wasm = this.#start();
    const reply: Bytes[] = (this.#reply = []);
    let succeeded: number;
    try {
      this.#write(args.map((arg) => (typeof arg === "string" ? encode(arg) : arg)));
      succeeded = (wasm[name] as () => number)();
    } catch (error) {
      // A trap leaves the stack where it was, and a failed write leaves the arguments.
      wasm.__stack_pointer.value = this.#stackSize;
      wasm.reserve(0);
      throw error;
    } finally {
      this.#reply = [];
    }
    const [code, message] = reply as Reply;
    if (!succeeded) throw failure(decode(code), decode(message));
    return reply as Reply;
  }

  /** A call that handles a secret. The module wipes its heap, and this wipes its stack. */
  callWithSecret(name: string, args: readonly Argument[]): Reply {
    try {
      return this.call(name, args);
    } finally {
      this.#memory().fill(0, 0, this.#stackSize);
    }
  }

  #write(args: readonly Uint8Array[]): void {
    const total = args.reduce((sum, arg) => sum + PREFIX_LENGTH + arg.length, 0);
    let at = total > MAX_ARGUMENTS_LENGTH ? 0 : this.#start().reserve(total) >>> 0;
    if (at === 0) throw new RangeError(`${total} bytes do not fit in WebAssembly's memory`);
    const memory = this.#memory();
    for (const arg of args) {
      for (let i = 0; i < PREFIX_LENGTH; i++) memory[at++] = arg.length >>> (8 * i);
      memory.set(arg, at);
      at += arg.length;
    }
  }

  /** A view is empty once its memory has grown. */
  #memory(): Bytes {
    if (this.#view.length === 0 && this.#exports) {
      this.#view = new Uint8Array(this.#exports.memory.buffer);
    }
    return this.#view;
  }

  #start(): Exports {
    if (this.#exports) return this.#exports;
    const span = (at: number, length: number): Bytes =>
      this.#memory().subarray(at >>> 0, (at >>> 0) + length);
    const host = {
      reply: (at: number, length: number): number => this.#reply.push(span(at, length).slice()),
      random: (at: number, length: number): boolean => fillRandom(span(at, length)),
    };
    this.#module ??= compile(this.#hex);
    this.#exports = new WebAssembly.Instance(this.#module, { host }).exports as Exports;
    this.#stackSize = this.#exports.__stack_pointer.value as number;
    return this.#exports;
  }
}

/** Lends bytes that hold a secret, and then wipes them. */
export function wiping<T>(secret: Bytes, use: (secret: Bytes) => T): T {
  try {
    return use(secret);
  } finally {
    secret.fill(0);
  }
}
