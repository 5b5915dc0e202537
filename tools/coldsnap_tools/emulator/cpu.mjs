// Advances the core and the clock together, and skips the time in which the core only waits.

import { runTranslated } from './jit.mjs';
import { buffer } from './memory.mjs';

const BKPT = 0xbe00;
const TIMER = 0x40054, TIMERAWL = 0x28;
// Timer reads this close together, this many times, are a busy wait in C: Python is never so quick.
const SPIN_GAP_NS = 4000, SPIN_READS = 8, SPIN_SKIP_NS = 50000;
const halves = new Uint16Array(buffer);

export class Cpu {
  #chip;
  #traps = new Map();
  #asleep = false;
  #spinReads = 0;
  #lastTimerRead = 0;
  halted = false;

  constructor(chip) {
    this.#chip = chip;
    const timer = chip.peripherals[TIMER];
    const read = timer.readUint32.bind(timer);
    timer.readUint32 = (offset) => {
      if (offset === TIMERAWL) this.#noteTimerRead();
      return read(offset);
    };
  }

  /** Call `handler` each time that the core is about to run the instruction at `address`. */
  watch(address, handler) {
    this.#traps.set(address, { handler, opcode: halves[address >> 1] });
    halves[address >> 1] = BKPT;
  }

  /** Have `handler(r0, r1, r2)` stand in for the function at `address`. */
  replace(address, handler) {
    const { core } = this.#chip;
    this.watch(address, () => {
      handler(...core.registers.subarray(0, 3));
      core.PC = core.LR & ~1;
    });
  }

  /** Put back the instructions that `watch` and `replace` covered. */
  removeTraps() {
    for (const [address, { opcode }] of this.#traps) halves[address >> 1] = opcode;
    this.#traps.clear();
  }

  /** Run until the chip's clock reads `endNs`, or until something sets `halted`. */
  runUntil(endNs) {
    const chip = this.#chip, { clock, core } = chip;
    while (clock.nanos < endNs && !this.halted) {
      const span = Math.min(endNs - clock.nanos, this.#untilAlarm());
      if (this.#asleep && !(core.pendingInterrupts & core.enabledInterrupts)) {
        clock.tick(span);
        continue;
      }
      this.#asleep = false;
      if (core.interruptsUpdated) core.checkForInterrupts();
      const cycleNs = 1e9 / chip.clkSys, budget = Math.ceil(span / cycleNs) | 0;
      const cycles = runTranslated(chip, budget);
      if (cycles) clock.tick(cycles * cycleNs);
      if (cycles < budget) clock.tick(this.#step() * cycleNs);
    }
  }

  #untilAlarm() {
    const { clock } = this.#chip;
    return clock.nextAlarm ? clock.nanosToNextAlarm : Infinity;
  }

  #step() {
    const { core } = this.#chip;
    const address = core.PC & ~1;
    const trap = this.#traps.get(address);
    if (trap) {
      trap.handler();
      if ((core.PC & ~1) !== address) return 1;
      halves[address >> 1] = trap.opcode;
    }
    const cycles = core.executeInstruction();
    if (trap) halves[address >> 1] = BKPT;
    // Sleep is kept here: rp2040js sleeps through an interrupt that was pending at the WFI.
    this.#asleep = core.waiting;
    core.waiting = false;
    return cycles;
  }

  #noteTimerRead() {
    const { clock, core } = this.#chip;
    const quick = clock.nanos - this.#lastTimerRead < SPIN_GAP_NS && core.IPSR === 0;
    this.#spinReads = quick ? this.#spinReads + 1 : 0;
    if (this.#spinReads > SPIN_READS) clock.tick(Math.min(SPIN_SKIP_NS, this.#untilAlarm()));
    this.#lastTimerRead = clock.nanos;
  }
}
