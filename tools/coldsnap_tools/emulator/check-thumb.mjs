// Runs 16-bit opcodes through thumb.mjs and through rp2040js, from the same varied states.
// `node check-thumb.mjs N` tries every Nth opcode. It prints differences, and then exits with 1.

import { RP2040 } from 'rp2040js';
import { install, runTranslated } from './jit.mjs';
import { RAM_START, attachMemory, ram, registers } from './memory.mjs';
import { noise } from './peripherals.mjs';

const ROUNDS = 12;
const BLX_LR = 0x47f0; // rp2040js overwrites LR before it reads the target.
const WINDOW = 0x800;
const EDGES = [0, 1, 2, 4, 31, 32, 33, 0x7fffffff, 0x80000000, 0xffffffff];
const random = noise(1);
const pointer = () => RAM_START + 0x100 + (random() & 0xfc);
const value = () => [pointer, random, () => EDGES[random() % EDGES.length]][random() % 3]();

const chip = new RP2040();
attachMemory(chip);
chip.logger = { debug() {}, info() {}, warn() {}, error() {} };
const scratch = Buffer.from(ram.buffer, RAM_START, WINDOW);
const contents = Buffer.from(Uint32Array.from({ length: WINDOW / 4 }, value).buffer);

function outcome(state, execute) {
  contents.copy(scratch);
  registers.set(state.registers);
  chip.core.APSR = state.flags;
  const cycles = execute();
  return { cycles, text: `${cycles} ${chip.core.APSR} ${registers} ${scratch.latin1Slice()}` };
}

let compared = 0;
const wrong = new Set();
for (let opcode = 0; opcode < 0x10000; opcode += Number(process.argv[2] ?? 1)) {
  const pc = RAM_START + (random() & 2);
  contents.writeUInt32LE((opcode | (random() << 16)) >>> 0, pc - RAM_START);
  contents.copy(scratch);
  if (opcode === BLX_LR || !install(pc, 1)) continue;
  for (let round = 0; round < ROUNDS; round++) {
    const state = { registers: [...Array.from({ length: 13 }, value), pointer(), value(), pc], flags: random() };
    const fast = outcome(state, () => runTranslated(chip, 1));
    if (!fast.cycles) continue;
    compared++;
    if (fast.text !== outcome(state, () => chip.core.executeInstruction()).text) wrong.add(opcode);
  }
}
const examples = [...wrong].slice(0, 20).map((opcode) => opcode.toString(16));
console.log(`${compared} compared, ${wrong.size} opcodes differ`, ...examples);
process.exitCode = wrong.size || !compared ? 1 : 0;
