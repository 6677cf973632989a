// ECMAScript has no `TextEncoder` or `TextDecoder`, and its URI functions do the same work.
export class TextEncoder {
  encode = (text = '') => Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));
}

export class TextDecoder {
  decode = (bytes = []) => decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')));
}
