// The page knows its words only as numbers, so its source spoils nothing. See checksums.py.

/**
 * CRC-32, of the text in UTF-8.
 * @param {string} text
 */
export function checksum(text) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/**
 * @param {string} packed
 * @returns {(word: string) => boolean} whether the list has a word
 */
export function wordList(packed) {
  const bytes = new DataView(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0)).buffer);
  const checksums = new Set();
  for (let at = 0; at < bytes.byteLength; at += 4) checksums.add(bytes.getUint32(at));
  return (word) => checksums.has(checksum(word));
}
