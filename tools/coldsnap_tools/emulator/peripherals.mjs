// Stand-ins for the register blocks that rp2040js lacks, or models at too high a cost.

import { BasePeripheral } from 'rp2040js';

const PWM = 0x40050, PWM_INTR = 0xa4;
const WATCHDOG = 0x40058, REASON_FORCE = 2;
const ROSC = 0x40060, ROSC_STATUS = 0x18, ROSC_RANDOMBIT = 0x1c;
const CHIP_RESET_BLOCK = 0x40064, CHIP_RESET = 0x08, HAD_POWER_ON_RESET = 0x100;

/** Registers that hold what was written, except those that `readers` computes. */
export class Registers extends BasePeripheral {
  values = new Uint32Array(0x1000);

  constructor(chip, readers = {}) {
    super(chip, 'registers');
    this.readers = readers;
  }

  readUint32(offset) {
    return this.readers[offset]?.() ?? this.values[offset >> 2];
  }

  writeUint32(offset, value) {
    this.values[offset >> 2] = value;
  }
}

/** A repeatable source of unsigned 32-bit numbers (xorshift). */
export function noise(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
}

export function attachPeripherals(chip, { random, byWatchdog, onReset }) {
  const { peripherals } = chip;
  // A modelled backlight would wake the emulator 100,000 times a second. Every counter has wrapped.
  peripherals[PWM] = new Registers(chip, { [PWM_INTR]: () => 0xff });
  peripherals[ROSC] = new Registers(chip, {
    [ROSC_STATUS]: () => 0x80001000,
    [ROSC_RANDOMBIT]: () => random() & 1,
  });
  peripherals[CHIP_RESET_BLOCK] = new Registers(chip, { [CHIP_RESET]: () => HAD_POWER_ON_RESET });
  peripherals[WATCHDOG].reason = byWatchdog ? REASON_FORCE : 0;
  peripherals[WATCHDOG].onWatchdogTrigger = onReset;
}
