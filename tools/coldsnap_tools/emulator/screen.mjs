// The ST7789 panel on SPI0: turns its commands into pixels and a log of writes.

import { buffer } from './memory.mjs';

const SIZE = 240;
const DATA_PIN = 9;
const SET_COLUMNS = 0x2a, SET_ROWS = 0x2b, WRITE_MEMORY = 0x2c;
const SPI0_DATA = 0x4003c008;
const DMA_CHANNELS = 12, DMA_STRIDE = 0x40, DMA_START_MANY = 0x430;
const DMA_SOURCE = 0, DMA_TARGET = 4, DMA_RELOAD_COUNT = 0x804;

export class Screen {
  pixels = new Uint16Array(SIZE * SIZE);
  lastWriteMs = 0;
  #now;
  #log = [];
  #command = 0;
  #columns = Buffer.alloc(4);
  #rows = Buffer.alloc(4);
  #received = 0;
  #highByte = 0;
  #write = null;

  constructor(now) {
    this.#now = now;
  }

  attach(chip) {
    const spi = chip.spi[0];
    const transmit = (bytes) => {
      if ((chip.sio.gpioValue >> DATA_PIN) & 1) this.#takeData(bytes);
      else this.#takeCommand(bytes.at(-1));
    };
    spi.onTransmit = (byte) => {
      transmit(Uint8Array.of(byte));
      spi.completeTransmit(0);
    };
    interceptDma(chip, (bytes) => {
      chip.clock.tick((bytes.length * 8e9) / spi.clockFrequency);
      transmit(bytes);
    });
  }

  /** The writes since the last call. One that is under way is reported in two parts. */
  takeLog() {
    return this.#log.splice(0);
  }

  #takeCommand(command) {
    this.#command = command;
    this.#received = 0;
    this.#write = null;
  }

  #takeData(bytes) {
    if (this.#command === WRITE_MEMORY) return this.#takePixels(bytes);
    const bounds = { [SET_COLUMNS]: this.#columns, [SET_ROWS]: this.#rows }[this.#command];
    if (bounds) for (const byte of bytes) bounds[this.#received++] = byte;
  }

  #takePixels(bytes) {
    const left = this.#columns.readUInt16BE(0), top = this.#rows.readUInt16BE(0);
    const width = this.#columns.readUInt16BE(2) - left + 1;
    const height = this.#rows.readUInt16BE(2) - top + 1;
    if (this.#write !== this.#log.at(-1)) {
      this.#write = { at_ms: 0, x: left, y: top, width, height, pixels: 0, changed: 0 };
      this.#log.push(this.#write);
    }
    const write = this.#write;
    write.at_ms = this.lastWriteMs = this.#now();
    for (let i = 0; i < bytes.length; i++) {
      const index = this.#received >> 1;
      if (this.#received++ % 2 === 0) {
        this.#highByte = bytes[i];
        continue;
      }
      const x = left + (index % width), y = top + (Math.floor(index / width) % height);
      const colour = (this.#highByte << 8) | bytes[i];
      write.pixels++;
      if (x >= SIZE || y >= SIZE || this.pixels[y * SIZE + x] === colour) continue;
      this.pixels[y * SIZE + x] = colour;
      write.changed++;
    }
  }
}

/** Hand each DMA transfer to SPI0 over whole; rp2040js would schedule it byte by byte. */
function interceptDma({ dma }, onTransfer) {
  const write = dma.writeUint32.bind(dma);
  dma.writeUint32 = (offset, value) => {
    for (let channel = 0; offset === DMA_START_MANY && channel < DMA_CHANNELS; channel++) {
      const read = (register) => dma.readUint32(channel * DMA_STRIDE + register);
      if ((value >> channel) & 1 && read(DMA_TARGET) === SPI0_DATA) {
        return onTransfer(new Uint8Array(buffer, read(DMA_SOURCE), read(DMA_RELOAD_COUNT)));
      }
    }
    write(offset, value);
  };
}
