// Runs often-used firmware code as WebAssembly, one trace at a time. Code must not change once it has run.

import { BUDGET, FLAGS, REGISTERS, SLOT_TABLE, VISIT_TABLE, buffer, memory, registers } from './memory.mjs';
import { translate } from './thumb.mjs';
import * as w from './wasm.mjs';

const HOT_VISITS = 1000; // Code that runs less often is cheaper left to rp2040js than compiled.
const TRACE_LENGTH = 32;
const PC = 15;

const halves = new Uint16Array(buffer);
const flags = new Int32Array(buffer, FLAGS, 4);
const budgetLeft = new Int32Array(buffer, BUDGET, 1);
const slots = new WebAssembly.Table({ element: 'anyfunc', initial: 0x10000 });
let slotsUsed = 0;
let sio;

// A trace returns the next address, with bit 0 set if rp2040js must carry out the instruction there.
const [address, slot] = w.LOCALS;
const dispatcher = w.compileDispatcher(
  [
    w.assign(address, w.load(REGISTERS + 4 * PC)),
    w.forever(
      w.assign(slot, w.load16(w.add(address, SLOT_TABLE))),
      w.when(w.isZero(slot), w.leave(address)),
      w.assign(address, w.callSlot(slot)),
      w.when(w.or(w.and(address, 1), w.atMostSigned(w.load(BUDGET), 0)), w.leave(address)),
    ),
  ],
  {
    memory,
    slots,
    readSio: (offset) => sio.readUint32(offset),
    writeSio: (offset, value) => sio.writeUint32(offset, value >>> 0),
  },
);

/** Translate up to `length` instructions from `pc`. False if even the first is left to rp2040js. */
export function install(pc, length) {
  const body = translate(pc, length);
  if (!body || slotsUsed === slots.length - 1) return false;
  slots.set((halves[(pc + SLOT_TABLE) >> 1] ||= ++slotsUsed), w.compile(body, { memory, ...dispatcher }));
  return true;
}

function isTranslated(pc) {
  if (halves[(pc + SLOT_TABLE) >>> 1]) return true;
  return ++halves[(pc + VISIT_TABLE) >>> 1] === HOT_VISITS && install(pc, TRACE_LENGTH);
}

/** Run until about `budget` cycles are spent or rp2040js is needed. Returns the cycles spent. */
export function runTranslated(chip, budget) {
  registers[PC] &= ~1;
  if (!isTranslated(registers[PC])) return 0;
  const { core } = chip;
  sio = chip.sio;
  flags[0] = core.N ? -1 : 0;
  flags[1] = core.Z ? 0 : 1;
  flags[2] = core.C ? 1 : 0;
  flags[3] = core.V ? 1 : 0;
  budgetLeft[0] = budget;
  let next;
  do registers[PC] = (next = dispatcher.run()) & ~1;
  while (!(next & 1) && budgetLeft[0] > 0 && isTranslated(next));
  core.N = flags[0] < 0;
  core.Z = flags[1] === 0;
  core.C = flags[2] !== 0;
  core.V = flags[3] !== 0;
  return budget - budgetLeft[0];
}
