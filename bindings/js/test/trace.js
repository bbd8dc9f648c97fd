// Rewrites a WebAssembly module so that its global `trace` is a hash of every condition, address
// and operand of a division that it meets. A `select` counts, since engines may branch for it.

const [GLOBALS, EXPORTS, CODE] = [6, 7, 10];
const [I32, I64, F32, F64] = [0x7f, 0x7e, 0x7d, 0x7c];
const [GET, SET] = [0x23, 0x24];

/** The hash, and then room for an instruction's operands. */
const NEW_GLOBALS = [I64, I32, I32, I32, I64, I64, F32, F64];
const ZEROS = {
  [I32]: [0x41, 0],
  [I64]: [0x42, 0],
  [F32]: [0x43, ...Array(4).fill(0)],
  [F64]: [0x44, ...Array(8).fill(0)],
};
/** What each store takes, from opcode 0x36 on. */
const STORED = [I32, I64, F32, F64, I32, I32, I64, I64, I64];

const leb = (n) => (n < 128 ? [n] : [128 | (n & 127), ...leb(n >>> 7)]);
const sized = (bytes) => Buffer.concat([Buffer.from(leb(bytes.length)), bytes]);

class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.at === this.bytes.length;
  }

  take(length = this.bytes.length - this.at) {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  number() {
    let [value, weight, byte] = [0, 1, 128];
    for (; byte & 128; weight *= 128) value += weight * ((byte = this.bytes[this.at++]) & 127);
    return value;
  }

  skip(numbers) {
    while (numbers-- > 0) this.number();
  }
}

/** Reads one instruction. Gives the types of its last operands, and how many of those to trace. */
function instruction(code) {
  const op = code.bytes[code.at++];
  const within = (first, last) => first <= op && op <= last;
  const operands = (numbers, types = [], traced = types.length) => {
    code.skip(numbers);
    return { types, traced };
  };
  if (op === 0x04 || op === 0x0d) return operands(1, [I32]); // if, br_if
  if (op === 0x0e) return operands(code.number() + 1, [I32]); // br_table
  if (op === 0x11) return operands(2, [I32]); // call_indirect
  if (op === 0x1b) return operands(0, [I32]); // select
  if (within(0x28, 0x35)) return operands(2, [I32]); // loads
  if (within(0x36, 0x3e)) return operands(2, [I32, STORED[op - 0x36]], 1);
  if (within(0x6d, 0x70)) return operands(0, [I32, I32]); // divisions
  if (within(0x7f, 0x82)) return operands(0, [I64, I64]);
  if (op === 0xfc) {
    const bulk = code.number();
    if (bulk === 10) return operands(2, [I32, I32, I32]); // memory.copy
    if (bulk === 11) return operands(1, [I32, I32, I32]); // memory.fill
    if (bulk < 8) return operands(0);
  }
  if ([0x02, 0x03, 0x0c, 0x10].includes(op) || within(0x20, 0x24) || within(0x3f, 0x42)) {
    return operands(1);
  }
  if (within(0x43, 0x44)) code.take(op === 0x43 ? 4 : 8);
  if ([0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a].includes(op) || within(0x43, 0xc4)) return operands(0);
  throw new Error(`unknown opcode ${op}`);
}

function traceBody(body, hash) {
  const code = new Reader(body);
  code.skip(2 * code.number());
  const out = [...body.subarray(0, code.at)];
  while (!code.done) {
    const start = code.at;
    const { types, traced } = instruction(code);
    const slots = types.map(
      (type, i) => hash + NEW_GLOBALS.indexOf(type, 1) + (types[0] === type ? i : 0),
    );
    for (const slot of slots.toReversed()) out.push(SET, slot);
    slots.forEach((slot, i) => {
      // hash = (hash + operand)·1048573.
      const widen = types[i] === I32 ? [0xad] : [];
      if (i < traced)
        out.push(GET, hash, GET, slot, ...widen, 0x7c, 0x42, ...leb(1048573), 0x7e, SET, hash);
      out.push(GET, slot);
    });
    out.push(...body.subarray(start, code.at));
  }
  return Buffer.from(out);
}

export function withTrace(module) {
  const reader = new Reader(Buffer.from(module));
  const parts = [reader.take(8)];
  let hash;
  while (!reader.done) {
    const id = reader.number();
    let contents = reader.take(reader.number());
    const section = new Reader(contents);
    const count = section.number();
    const list = (length, ...items) =>
      Buffer.concat([leb(length), ...items].map((it) => Buffer.from(it)));
    if (id === GLOBALS) {
      hash = count;
      const added = NEW_GLOBALS.map((type) => [type, 1, ...ZEROS[type], 0x0b]);
      contents = list(count + added.length, section.take(), ...added);
    } else if (id === EXPORTS) {
      contents = list(count + 1, section.take(), sized(Buffer.from("trace")), [3, hash]);
    } else if (id === CODE) {
      const next = () => sized(traceBody(section.take(section.number()), hash));
      contents = list(count, ...Array.from({ length: count }, next));
    }
    parts.push(Buffer.of(id), sized(contents));
  }
  return Buffer.concat(parts);
}
