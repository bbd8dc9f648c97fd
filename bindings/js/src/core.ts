// The calling convention of the WebAssembly module, whose other half is `wasm/src/call.rs`.

import { CurtsigError, failure } from "./errors.js";

export type Bytes = ReturnType<typeof Uint8Array.of>;
export type Argument = Uint8Array | string;
/** Nearly every call gives at least one byte string, and its caller knows how many. */
export type Reply = [Bytes, Bytes, Bytes, ...Bytes[]];
/** A module in hexadecimal, or as the platform compiled it. */
export type Source = string | object;

interface Exports extends Record<string, unknown> {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  reserve(length: number): number;
}

/** What the module's imports learn during a call. */
interface Outcome {
  readonly reply: Bytes[];
  isExhausted?: true;
  error?: Error;
}

const PREFIX_LENGTH = 4;
const MAX_ARGUMENTS_LENGTH = 2 ** 31 - 1;

export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** A number as an argument. */
export const word = (n: number): Bytes => Uint8Array.of(n, n >>> 8, n >>> 16, n >>> 24);

export function fillRandom(bytes: Bytes): Bytes {
  try {
    return crypto.getRandomValues(bytes);
  } catch (error) {
    throw new CurtsigError("randomness", `Web Crypto gave no random bytes: ${String(error)}`);
  }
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
  #source: Source;
  #exports: Exports | undefined;
  #view = new Uint8Array();
  #stackSize = 0;
  #outcome: Outcome = { reply: [] };

  constructor(source: Source) {
    this.#source = source;
  }

  /** An instance with a memory of its own, which goes when the instance does. */
  scratch(): Core {
    return new Core(this.#module());
  }

  call(name: string, args: readonly Argument[]): Reply {
    const wasm = this.#start();
    const [start, end] = this.#write(args);
    const outcome: Outcome = (this.#outcome = { reply: [] });
    let succeeded: number;
    try {
      succeeded = (wasm[name] as () => number)();
    } catch (error) {
      // A trap leaves the stack where it was, and the arguments as they were.
      wasm.__stack_pointer.value = this.#stackSize;
      this.#memory().fill(0, start, end);
      throw outcome.isExhausted ? new RangeError("WebAssembly's memory is full") : error;
    } finally {
      this.#outcome = { reply: [] };
    }
    if (outcome.error) throw outcome.error;
    if (succeeded) return outcome.reply as Reply;
    const [code, message] = outcome.reply.slice(-2) as Reply;
    throw failure(decode(code), decode(message));
  }

  /** A call that handles a secret. The module wipes its heap, and this wipes its stack. */
  callWithSecret(name: string, args: readonly Argument[]): Reply {
    try {
      return this.call(name, args);
    } finally {
      this.#memory().fill(0, 0, this.#stackSize);
    }
  }

  /** Gives where the arguments start and end. */
  #write(given: readonly Argument[]): [number, number] {
    const args = given.map((arg) =>
      typeof arg === "string" ? new TextEncoder().encode(arg) : arg,
    );
    const wasm = this.#start();
    try {
      const total = args.reduce((sum, arg) => sum + PREFIX_LENGTH + arg.length, 0);
      const start = total > MAX_ARGUMENTS_LENGTH ? 0 : wasm.reserve(total) >>> 0;
      if (start === 0) throw new RangeError(`${total} bytes do not fit in WebAssembly's memory`);
      const memory = this.#memory();
      let at = start;
      for (const arg of args) {
        for (let i = 0; i < PREFIX_LENGTH; i++) memory[at++] = arg.length >>> (8 * i);
        memory.set(arg, at);
        at += arg.length;
      }
      return [start, start + total];
    } catch (error) {
      wasm.reserve(0);
      throw error;
    } finally {
      // A text may be a key file or a passphrase.
      for (const [i, arg] of args.entries()) if (arg !== given[i]) arg.fill(0);
    }
  }

  /** A view is empty once its memory has grown. */
  #memory(): Bytes {
    if (this.#view.length === 0 && this.#exports) {
      this.#view = new Uint8Array(this.#exports.memory.buffer);
    }
    return this.#view;
  }

  #module(): WebAssembly.Module {
    if (typeof this.#source === "string") this.#source = compile(this.#source);
    return this.#source;
  }

  /** An import on some of the memory. An exception would skip the module's wiping, so it waits. */
  #import(work: (bytes: Bytes) => unknown): (at: number, length: number) => boolean {
    return (at, length) => {
      try {
        work(this.#memory().subarray(at >>> 0, (at >>> 0) + length));
        return true;
      } catch (error) {
        this.#outcome.error ??= error as Error;
        return false;
      }
    };
  }

  #start(): Exports {
    if (this.#exports) return this.#exports;
    const host = {
      reply: this.#import((bytes) => this.#outcome.reply.push(pinned(bytes))),
      random: this.#import(fillRandom),
      exhausted: (): boolean => (this.#outcome.isExhausted = true),
    };
    this.#exports = new WebAssembly.Instance(this.#module(), { host }).exports as Exports;
    this.#stackSize = this.#exports.__stack_pointer.value as number;
    return this.#exports;
  }
}

/**
 * A copy that stays in one place, so that `fill(0)` leaves nothing of it. An engine keeps a short
 * array with no buffer of its own among its objects, and leaves a copy behind when it moves those.
 */
function pinned(bytes: Bytes): Bytes {
  const copy = new Uint8Array(new ArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** Lends bytes that hold a secret, and then wipes them. */
export function wiping<T>(secret: Bytes, use: (secret: Bytes) => T): T {
  try {
    return use(secret);
  } finally {
    secret.fill(0);
  }
}
