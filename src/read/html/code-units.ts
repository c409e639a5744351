/** Enough for most pages, which then allocate nothing. */
const scratch = Buffer.alloc(512 * 1024);
const scratchUnits = new Uint16Array(scratch.buffer, scratch.byteOffset, scratch.length / 2);

/**
 * A text's UTF-16 code units and then a zero, valid until the next call.
 * A loop over these is about twice as quick as one over `charCodeAt`, which asks what kind of string it has every time.
 */
export function codeUnitsOf(text: string): Uint16Array {
  const fits = text.length < scratchUnits.length;
  const units = fits ? scratchUnits : new Uint16Array(text.length + 1);
  (fits ? scratch : Buffer.from(units.buffer)).write(text, 'utf16le');
  units[text.length] = 0;
  return units;
}
