// Gives a module's exports short names. The package's JavaScript spells the long ones anyway.

const HEADER_BYTES = 8;
const EXPORT_SECTION = 7;

const encodeNumber = (n) => (n < 0x80 ? [n] : [(n & 0x7f) | 0x80, ...encodeNumber(n >> 7)]);

/** Returns the new `binary`, in which export i is called `i.toString(36)`, and the old `names`. */
export function minifyExports(binary) {
  let at = HEADER_BYTES;
  const readNumber = () =>
    binary[at] < 0x80 ? binary[at++] : (binary[at++] & 0x7f) | (readNumber() << 7);
  const readBytes = () => {
    const length = readNumber();
    return binary.subarray(at, (at += length));
  };
  while (binary[at++] !== EXPORT_SECTION) readBytes();
  const before = binary.subarray(0, at);
  readNumber();
  const entries = Array.from({ length: readNumber() }, (_, i) => {
    const name = readBytes().toString();
    const short = Buffer.from(i.toString(36));
    return { name, bytes: [short.length, ...short, binary[at++], ...encodeNumber(readNumber())] };
  });
  const body = [...encodeNumber(entries.length), ...entries.flatMap(({ bytes }) => bytes)];
  const section = Buffer.from([...encodeNumber(body.length), ...body]);
  return {
    binary: Buffer.concat([before, section, binary.subarray(at)]),
    names: entries.map(({ name }) => name),
  };
}
