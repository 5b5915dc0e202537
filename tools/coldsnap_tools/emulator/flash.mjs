// The 16 MB flash chip, which rp2040js lacks: erasing, programming and its identity.

import { buffer, flash } from './memory.mjs';
import { Registers } from './peripherals.mjs';
import { romFunction } from './rom.mjs';

const SECTOR = 4096;
const SSI = 0x18000, SSI_DATA = 0x60;
const IO_QSPI = 0x40018, SELECT_CONTROL = 0x0c, FORCED_LOW = 2;
// What the chip clocks out for a command, from the command's own byte on.
const REPLIES = {
  0x9f: [0, 0xef, 0x40, 0x18],
  0x4b: [0, 0, 0, 0, 0, 0xc0, 0x1d, 0x5a, 0xa9, 0, 0, 0, 1],
};

export function attachFlash(chip, cpu, onErase) {
  cpu.replace(romFunction('RE'), (offset, count) => {
    flash.fill(0xff, offset, offset + count);
    for (let at = offset; at < offset + count; at += SECTOR) onErase(at);
  });
  cpu.replace(romFunction('RP'), (offset, source, count) => {
    new Uint8Array(buffer, source, count).forEach((byte, i) => (flash[offset + i] &= byte));
  });
  for (const busSetUp of ['IF', 'EX', 'FC']) cpu.replace(romFunction(busSetUp), () => {});
  answerCommands(chip);
}

function answerCommands(chip) {
  let selected = false, reply = null;
  const pins = (chip.peripherals[IO_QSPI] = new Registers(chip));
  const writePins = pins.writeUint32.bind(pins);
  pins.writeUint32 = (offset, value) => {
    writePins(offset, value);
    if (offset !== SELECT_CONTROL) return;
    selected = ((value >> 8) & 3) === FORCED_LOW;
    reply = null;
  };

  const ssi = chip.peripherals[SSI];
  const read = ssi.readUint32.bind(ssi), write = ssi.writeUint32.bind(ssi);
  ssi.readUint32 = (offset) => (reply && offset === SSI_DATA ? (reply.shift() ?? 0) : read(offset));
  ssi.writeUint32 = (offset, value) => {
    if (selected && offset === SSI_DATA) reply ??= [...(REPLIES[value & 0xff] ?? [])];
    else write(offset, value);
  };
}
