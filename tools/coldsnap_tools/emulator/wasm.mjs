// Just enough of the WebAssembly binary format. Code is nested arrays of bytes, and every value is an i32.
// Wherever an operand is wanted, a number stands for that constant.

const I32 = 0x7f, NO_RESULT = 0x40, END = 0x0b;

function leb(value) {
  const low = value & 0x7f, rest = value >> 7;
  return rest === (low & 0x40 ? -1 : 0) ? [low] : [low | 0x80, ...leb(rest)];
}

const operand = (value) => (typeof value === 'number' ? [0x41, leb(value | 0)] : value);
const operator = (...opcode) => (...operands) => [operands.map(operand), opcode];

export const isZero = operator(0x45), equal = operator(0x46), differ = operator(0x47);
export const below = operator(0x49), atMostSigned = operator(0x4c);
export const add = operator(0x6a), sub = operator(0x6b), mul = operator(0x6c);
export const and = operator(0x71), or = operator(0x72), xor = operator(0x73);
export const shl = operator(0x74), sar = operator(0x75), shr = operator(0x76), ror = operator(0x78);
export const load = operator(0x28, 0, 0), store = operator(0x36, 0, 0);
export const loadSigned8 = operator(0x2c, 0, 0), load8 = operator(0x2d, 0, 0);
export const loadSigned16 = operator(0x2e, 0, 0), load16 = operator(0x2f, 0, 0);
export const store8 = operator(0x3a, 0, 0), store16 = operator(0x3b, 0, 0);
export const leave = operator(0x0f);

/** The three locals that every function has. */
export const LOCALS = [0, 1, 2].map((index) => [0x20, index]);
export const assign = (local, value) => [operand(value), 0x21, local[1]];
export const when = (test, then, otherwise = []) => [test, 0x04, NO_RESULT, then, 0x05, otherwise, END];
export const forever = (...body) => [0x03, NO_RESULT, body, 0x0c, 0, END, 0x00];
export const callSlot = operator(0x11, 0, 0);
export const readSio = operator(0x10, 0), writeSio = operator(0x10, 1);

// Several times faster than Array.flat, which would be most of the cost of compiling.
function flatten(code, bytes = []) {
  for (let i = 0; i < code.length; i++) {
    if (typeof code[i] === 'number') bytes.push(code[i]);
    else flatten(code[i], bytes);
  }
  return bytes;
}

const sized = (...parts) => {
  const bytes = flatten(parts);
  return [leb(bytes.length), bytes];
};
const name = (text) => sized([...Buffer.from(text)]);
const section = (id, ...items) => [id, sized(items.length, items)];
const imported = (field, ...kind) => [name('host'), name(field), kind];

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const TYPES = section(1, [0x60, 0, 1, I32], [0x60, 1, I32, 1, I32], [0x60, 2, I32, I32, 0]);
const IMPORTS = [imported('memory', 2, 0, 1), imported('readSio', 0, 1), imported('writeSio', 0, 2)];

function instantiate(host, imports, functions) {
  const bytes = [
    HEADER,
    TYPES,
    section(2, ...imports),
    section(3, ...functions.map((_, type) => type)),
    section(7, ...functions.map(([field], index) => [name(field), 0, 2 + index])),
    section(10, ...functions.map(([, body]) => sized(1, LOCALS.length, I32, body, END))),
  ];
  const module = new WebAssembly.Module(new Uint8Array(flatten(bytes)));
  return new WebAssembly.Instance(module, { host }).exports;
}

/** A function that takes nothing and returns an i32. `host` has `memory`, `readSio` and `writeSio`. */
export const compile = (body, host) => instantiate(host, IMPORTS, [['run', body]]).run;

/**
 * The same as `run`, with the table `host.slots` for `callSlot`. It comes with WebAssembly forms
 * of `readSio` and `writeSio`, which other modules import far more cheaply than JavaScript ones.
 */
export const compileDispatcher = (body, host) =>
  instantiate(host, [...IMPORTS, imported('slots', 1, 0x70, 0, 1)], [
    ['run', body],
    ['readSio', readSio(LOCALS[0])],
    ['writeSio', writeSio(LOCALS[0], LOCALS[1])],
  ]);
