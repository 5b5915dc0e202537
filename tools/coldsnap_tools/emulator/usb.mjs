// A USB host that configures the board and opens its serial ports: the console, then the data port.

import {
  createSetupPacket, getDescriptorPacket, setDeviceAddressPacket, setDeviceConfigurationPacket,
} from 'rp2040js';

const CONFIGURATION = 2, INTERFACE = 4, ENDPOINT = 5;
const CONFIGURATION_HEADER_SIZE = 9;
const CDC_DATA_CLASS = 10, SET_CONTROL_LINE_STATE = 0x22, DTR_AND_RTS = 3;
// Far quicker than a real host, so that little is printed before the console is open.
const REQUEST_GAP_NS = 20000;

/** The host's end of one serial port. It outlives a restart of the board. */
export class Port {
  received = [];
  unsent = Buffer.alloc(0);
  open = true;
}

export class UsbHost {
  #usb;
  #ports;
  #links = [];
  #requests = [];
  #current = null;
  #alarm;

  constructor(chip, ports) {
    const usb = (this.#usb = chip.usbCtrl);
    this.#ports = ports;
    this.#alarm = chip.clock.createAlarm(() => this.#sendRequest());
    usb.onUSBEnabled = () => usb.resetAlarm.schedule(10 * REQUEST_GAP_NS);
    usb.onResetReceived = () => this.#enumerate();
    usb.onEndpointWrite = (endpoint, bytes) => {
      if (endpoint === 0) this.#takeReply(bytes);
      else this.#links.find((link) => link.in === endpoint)?.port.received.push(Buffer.from(bytes));
    };
    usb.onEndpointRead = (endpoint, size) => {
      this.#links.find((link) => link.out === endpoint)?.room.push(size);
      this.flush();
    };
  }

  /** Send as much of each port's unsent bytes as the board has room for. */
  flush() {
    for (const { port, room, out } of this.#links) {
      if (!room.length || !port.unsent.length) continue;
      const packet = port.unsent.subarray(0, room.shift());
      port.unsent = port.unsent.subarray(packet.length);
      this.#usb.endpointReadDone(out, packet);
    }
  }

  /** Tell the board which ports are open. */
  signalOpenPorts() {
    for (const { port, control } of this.#links) {
      this.#request(createSetupPacket({
        dataDirection: 0, type: 1, recipient: 1, bRequest: SET_CONTROL_LINE_STATE,
        wValue: port.open ? DTR_AND_RTS : 0, wIndex: control, wLength: 0,
      }));
    }
  }

  #enumerate() {
    this.#request(setDeviceAddressPacket(1));
    this.#readConfiguration(CONFIGURATION_HEADER_SIZE, (header) => {
      this.#readConfiguration(header.readUInt16LE(2), (descriptors) => {
        this.#links = serialLinks(descriptors).map((link, i) => ({ ...link, port: this.#ports[i] }));
        this.#request(setDeviceConfigurationPacket(1));
        this.signalOpenPorts();
      });
    });
  }

  #readConfiguration(size, then) {
    this.#request(getDescriptorPacket(CONFIGURATION, size), size, then);
  }

  #request(packet, size = 0, then = () => {}) {
    this.#requests.push({ packet, size, then, reply: Buffer.alloc(0) });
    this.#alarm.schedule(REQUEST_GAP_NS);
  }

  #sendRequest() {
    if (this.#current || !this.#requests.length) return;
    this.#current = this.#requests.shift();
    this.#usb.sendSetupPacket(this.#current.packet);
  }

  #takeReply(bytes) {
    const request = this.#current;
    if (!request) return;
    request.reply = Buffer.concat([request.reply, bytes]);
    if (request.reply.length < request.size) return;
    this.#current = null;
    request.then(request.reply);
    this.#alarm.schedule(REQUEST_GAP_NS);
  }
}

function serialLinks(descriptors) {
  const links = [];
  let link = null;
  for (let at = 0; at < descriptors.length; at += descriptors[at]) {
    const [, type, number, , , kind] = descriptors.subarray(at);
    if (type === INTERFACE) {
      link = kind === CDC_DATA_CLASS ? { control: number - 1, room: [] } : null;
      if (link) links.push(link);
    } else if (type === ENDPOINT && link) {
      link[number & 0x80 ? 'in' : 'out'] = number & 0x0f;
    }
  }
  return links;
}
