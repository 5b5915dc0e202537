// ROM, flash and RAM in one buffer, each at its own bus address, so that an address is an index.
// Untouched gaps cost no real memory. It outlives a chip, as flash does.

export const ROM_SIZE = 0x4000;
export const FLASH_START = 0x10000000;
export const FLASH_SIZE = 0x1000000;
export const RAM_START = 0x20000000;
export const RAM_SIZE = 0x42000;

// The translator's own data lies in the gaps: registers and flags, and two tables indexed by code address.
export const REGISTERS = ROM_SIZE;
export const FLAGS = REGISTERS + 64;
export const BUDGET = FLAGS + 16;
export const SLOT_TABLE = 0x1000000;
export const VISIT_TABLE = 0x2000000;

const PAGE = 0x10000;
export const memory = new WebAssembly.Memory({
  initial: Math.ceil((RAM_START + RAM_SIZE + VISIT_TABLE) / PAGE),
});
export const { buffer } = memory;
export const rom = new Uint8Array(buffer, 0, ROM_SIZE);
export const flash = new Uint8Array(buffer, FLASH_START, FLASH_SIZE);
export const ram = new Uint8Array(buffer, RAM_START, RAM_SIZE);
export const registers = new Uint32Array(buffer, REGISTERS, 16);

/** Make an rp2040js chip use this memory in place of its own. */
export function attachMemory(chip) {
  chip.bootrom = new Uint32Array(buffer, 0, ROM_SIZE / 4);
  chip.flash = flash;
  chip.flash16 = new Uint16Array(buffer, FLASH_START, FLASH_SIZE / 2);
  chip.flashView = new DataView(buffer, FLASH_START, FLASH_SIZE);
  chip.sram = ram;
  chip.sramView = new DataView(buffer, RAM_START, RAM_SIZE);
  chip.core.registers = registers;
  registers.fill(0);
}
