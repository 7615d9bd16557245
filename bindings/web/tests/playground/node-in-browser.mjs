// The little of Node's assert and Buffer that trace.mjs uses, for a replay in a browser.
globalThis.Buffer = class Buffer extends Uint8Array {
  static from(...source) {
    return new Buffer(...source);
  }
  readUInt32LE(at) {
    return new DataView(this.buffer, this.byteOffset).getUint32(at, true);
  }
  toString() {
    return new TextDecoder().decode(this);
  }
  equals(other) {
    return this.length === other.length && this.every((byte, i) => byte === other[i]);
  }
};

function isSame(a, b) {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return Object.is(a, b);
  return (
    Object.keys(a).length === Object.keys(b).length &&
    Object.keys(a).every((key) => isSame(a[key], b[key]))
  );
}

function ok(holds, message = 'the answer differs from the native one') {
  if (!holds) throw new Error(message);
}

export default {
  ok,
  equal: (a, b, message) => ok(Object.is(a, b), message),
  deepEqual: (a, b, message) => ok(isSame(a, b), message),
  throws(call, { code }) {
    try {
      call();
    } catch (error) {
      return ok(error.code === code);
    }
    ok(false);
  },
};
