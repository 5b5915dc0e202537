// Translates Thumb code to WebAssembly. A trace runs on through branches whose target is known, and
// leaves to rp2040js whatever touches more than registers, memory and the SIO block.
// Results and cycle counts equal those of rp2040js; check-thumb.mjs compares the two.

import {
  BUDGET, FLAGS, FLASH_SIZE, FLASH_START, RAM_SIZE, RAM_START, REGISTERS, ROM_SIZE, buffer,
} from './memory.mjs';
import {
  LOCALS, add, and, assign, below, differ, equal, isZero, leave, load, load16, load8, loadSigned16,
  loadSigned8, mul, or, readSio, ror, sar, shl, shr, store, store16, store8, sub, when, writeSio, xor,
} from './wasm.mjs';

const SP = 13, LR = 14, PC = 15;
const SIO_START = 0xd0000000, SIO_SIZE = 0x1000;
// N is the sign of its cell, Z is whether its cell is zero, and C and V are 0 or 1.
const [N, Z, C, V] = [0, 4, 8, 12].map((offset) => FLAGS + offset);
const [A, B, RESULT] = LOCALS;
const halves = new Uint16Array(buffer);

const get = (register) => load(REGISTERS + 4 * register);
const set = (register, value) => (register === null ? [] : store(REGISTERS + 4 * register, value));
const not = (value) => xor(value, -1);
const spend = (cycles) => store(BUDGET, sub(load(BUDGET), cycles));
const listed = (op) => [0, 1, 2, 3, 4, 5, 6, 7].filter((register) => (op >> register) & 1);

// Rotating the low bits to the top makes one comparison test both the range and the alignment.
const within = (address, start, size, log2) => below(ror(sub(address, start), log2), size >> log2);
const inRam = (address, log2) => within(address, RAM_START, RAM_SIZE, log2);
const inMemory = (address, log2) =>
  or(inRam(address, log2), or(within(address, FLASH_START, FLASH_SIZE, log2), within(address, 0, ROM_SIZE, log2)));

const logic = (target, value) => [assign(RESULT, value), store(N, RESULT), store(Z, RESULT), set(target, RESULT)];
const sum = (target, a, b, carry) => [
  assign(A, a),
  assign(B, b),
  logic(target, add(add(A, B), carry)),
  store(C, shr(or(and(A, B), and(or(A, B), not(RESULT))), 31)),
  store(V, shr(and(xor(A, RESULT), xor(B, RESULT)), 31)),
];
const difference = (target, a, b) => sum(target, a, not(b), 1);
const carryOut = (shift, value, by) => store(C, and(shr(value, shift === shl ? sub(32, by) : sub(by, 1)), 1));

// The even-numbered conditions: EQ, CS, MI, VS, HI, GE, GT. Each odd one is the opposite.
const SIGNED_AT_LEAST = equal(shr(load(N), 31), load(V));
const CONDITIONS = [
  isZero(load(Z)), load(C), shr(load(N), 31), load(V), and(load(C), differ(load(Z), 0)),
  SIGNED_AT_LEAST, and(SIGNED_AT_LEAST, differ(load(Z), 0)),
];

// In the order of the opcodes that take a register offset.
const ACCESSES = [
  { write: store, log2: 2 }, { write: store16, log2: 1 }, { write: store8, log2: 0 },
  { read: loadSigned8, log2: 0 }, { read: load, log2: 2 }, { read: load16, log2: 1 },
  { read: load8, log2: 0 }, { read: loadSigned16, log2: 1 },
];
const [STR, STRH, STRB, , LDR, LDRH, LDRB] = ACCESSES;

/** One instruction. Its methods return code, or null to leave it to rp2040js. */
class Instruction {
  cycles = 1;

  constructor(pc, cyclesBefore) {
    this.pc = pc;
    this.op = halves[pc >> 1];
    this.next = pc + 2; // Null once the code itself leaves the trace
    this.cyclesBefore = cyclesBefore;
  }

  translate() {
    const { op, pc } = this;
    const low = op & 7, source = get((op >> 3) & 7), high = (op >> 8) & 7;
    const imm5 = (op >> 6) & 31, imm8 = op & 0xff, literal = ((pc + 4) & ~3) + 4 * imm8;
    switch (op >> 11) {
      case 0: return [imm5 ? carryOut(shl, source, imm5) : [], logic(low, shl(source, imm5))];
      case 1: return [carryOut(shr, source, imm5), logic(low, imm5 ? shr(source, imm5) : 0)];
      case 2: return [carryOut(sar, source, imm5), logic(low, sar(source, imm5 || 31))];
      case 3: return (op & 0x200 ? difference : sum)(low, source, op & 0x400 ? imm5 & 7 : get(imm5 & 7), 0);
      case 4: return logic(high, imm8);
      case 5: return difference(null, get(high), imm8);
      case 6: return sum(high, get(high), imm8, 0);
      case 7: return difference(high, get(high), imm8);
      case 8: return high < 4 ? this.#compute(low, source) : this.#useHighRegisters(high);
      case 9: this.cycles++; return set(high, load(literal));
      case 10: case 11: return this.#access(ACCESSES[(op >> 9) & 7], low, add(source, get(imm5 & 7)));
      case 12: case 13: return this.#access(op & 0x800 ? LDR : STR, low, add(source, 4 * imm5));
      case 14: case 15: return this.#access(op & 0x800 ? LDRB : STRB, low, add(source, imm5));
      case 16: case 17: return this.#access(op & 0x800 ? LDRH : STRH, low, add(source, 2 * imm5));
      case 18: case 19: return this.#access(op & 0x800 ? LDR : STR, high, add(get(SP), 4 * imm8));
      case 20: return set(high, literal);
      case 21: return set(high, add(get(SP), 4 * imm8));
      case 22:
        if (high === 0) return set(SP, add(get(SP), (op & 0x7f) * (op & 0x80 ? -4 : 4)));
        if (high === 2) return set(low, (op & 0x80 ? shr : sar)(shl(source, op & 0x40 ? 24 : 16), op & 0x40 ? 24 : 16));
        return high >> 1 === 2 ? this.#push() : null;
      case 23: return high >> 1 === 2 ? this.#pop() : null;
      case 24: case 25: return this.#transferMany(high);
      case 26: case 27: return this.#branchIf((op >> 8) & 15);
      case 28: this.cycles++; this.next = pc + 4 + ((op << 21) >> 20); return [];
      case 30: return this.#call(halves[(pc + 2) >> 1]);
      default: return null;
    }
  }

  #exit(address, cycles) {
    return [spend(this.cyclesBefore + cycles), leave(address)];
  }

  #require(test) {
    return when(isZero(test), this.#exit(this.pc | 1, 0));
  }

  #jump(address) {
    this.next = null;
    return this.#exit(and(address, ~1), this.cycles);
  }

  #compute(target, b) {
    const a = get(target);
    switch ((this.op >> 6) & 15) {
      case 0: return logic(target, and(a, b));
      case 1: return logic(target, xor(a, b));
      case 2: return this.#shift(shl, target, b);
      case 3: return this.#shift(shr, target, b);
      case 4: return this.#shift(sar, target, b);
      case 5: return sum(target, a, b, load(C));
      case 6: return sum(target, a, not(b), load(C));
      case 8: return logic(null, and(a, b));
      case 9: return difference(target, 0, b);
      case 10: return difference(null, a, b);
      case 11: return sum(null, a, b, 0);
      case 12: return logic(target, or(a, b));
      case 13: return logic(target, mul(a, b));
      case 14: return logic(target, and(a, not(b)));
      case 15: return logic(target, not(b));
      default: return null;
    }
  }

  #shift(shift, target, by) {
    return [
      assign(B, and(by, 0xff)),
      this.#require(below(B, 32)),
      when(B, carryOut(shift, get(target), B)),
      logic(target, shift(get(target), B)),
    ];
  }

  /** ADD, CMP, MOV, and BX or BLX, which are kinds 4 to 7. */
  #useHighRegisters(kind) {
    const target = (this.op & 7) | ((this.op >> 4) & 8), source = (this.op >> 3) & 15;
    if (source === PC || (kind === 7 && this.op & 7)) return null;
    if (kind === 7 || (kind === 6 && target === PC)) {
      this.cycles++;
      const link = kind === 7 && target ? set(LR, (this.pc + 2) | 1) : [];
      return [assign(A, get(source)), this.#require(inMemory(A, 0)), link, this.#jump(A)];
    }
    if (target === PC || target === SP) return null;
    if (kind === 5) return difference(null, get(target), get(source));
    return set(target, kind === 4 ? add(get(target), get(source)) : get(source));
  }

  #access({ read, write, log2 }, register, address) {
    this.cycles++;
    const offset = sub(A, SIO_START);
    const viaSio = [
      this.#require(within(A, SIO_START, SIO_SIZE, 2)),
      read ? set(register, readSio(offset)) : writeSio(offset, get(register)),
      spend(-1),
    ];
    const direct = read ? set(register, read(A)) : write(A, get(register));
    const otherwise = log2 === 2 ? viaSio : this.#exit(this.pc | 1, 0);
    return [assign(A, address), when((read ? inMemory : inRam)(A, log2), direct, otherwise)];
  }

  /** Load or store the listed registers from `address` on, which is left in A. */
  #transfer(reads, address, checked = []) {
    const list = listed(this.op), allowed = reads ? inMemory : inRam;
    this.cycles += list.length;
    return [
      assign(A, address),
      this.#require(and(allowed(A, 2), allowed(add(A, 4 * list.length), 2))),
      checked,
      list.map((register, i) => (reads ? set(register, load(add(A, 4 * i))) : store(add(A, 4 * i), get(register)))),
    ];
  }

  #push() {
    const size = 4 * listed(this.op).length, withLink = this.op & 0x100;
    const code = this.#transfer(false, sub(get(SP), withLink ? size + 4 : size));
    return [code, withLink ? store(add(A, size), get(LR)) : [], set(SP, A)];
  }

  #pop() {
    const size = 4 * listed(this.op).length;
    if (!(this.op & 0x100)) return [this.#transfer(true, get(SP)), set(SP, add(A, size))];
    this.cycles += 2;
    const code = this.#transfer(true, get(SP), [assign(B, load(add(A, size))), this.#require(inMemory(B, 0))]);
    return [code, set(SP, add(A, size + 4)), this.#jump(B)];
  }

  #transferMany(base) {
    const list = listed(this.op);
    return [this.#transfer(this.op & 0x800, get(base)), list.includes(base) ? [] : set(base, add(A, 4 * list.length))];
  }

  #branchIf(condition) {
    const test = CONDITIONS[condition >> 1];
    if (!test) return null;
    return when(condition & 1 ? isZero(test) : test, this.#exit(this.pc + 4 + ((this.op << 24) >> 23), 2));
  }

  /** BL, if it reaches no further than 4 MB. */
  #call(secondHalf) {
    if (secondHalf < 0xf800) return null;
    this.cycles += 2;
    this.next = this.pc + 4 + ((this.op << 21) >> 9) + 2 * (secondHalf & 0x7ff);
    return set(LR, (this.pc + 4) | 1);
  }
}

/** The body of a function that runs up to `length` instructions from `start`, or null if it would run none. */
export function translate(start, length) {
  const body = [], seen = new Set();
  let pc = start, cycles = 0;
  while (seen.size < length && !seen.has(pc)) {
    const instruction = new Instruction(pc, cycles), code = instruction.translate();
    if (!code) return seen.size ? [body, spend(cycles), leave(pc | 1)] : null;
    body.push(code);
    if (instruction.next === null) return body;
    seen.add(pc);
    cycles += instruction.cycles;
    pc = instruction.next;
  }
  return [body, spend(cycles), leave(pc)];
}
