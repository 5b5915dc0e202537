// The boot ROM's table of public functions.

import { rom } from './memory.mjs';

const FUNCTION_TABLE_POINTER = 0x14;

/** The address of the ROM function with a two-letter code from the RP2040 datasheet. */
export function romFunction(code) {
  const half = (address) => rom[address] | (rom[address + 1] << 8);
  for (let entry = half(FUNCTION_TABLE_POINTER); half(entry); entry += 4) {
    if (String.fromCharCode(rom[entry], rom[entry + 1]) === code) return half(entry + 2) & ~1;
  }
  throw new Error(`the boot ROM has no function ${code}`);
}
