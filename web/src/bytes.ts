export type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const native = (Uint8Array as { fromBase64?: (text: string) => Bytes }).fromBase64;
  if (native) return native(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function toBase64(bytes: Bytes): string {
  let binary = "";
  for (let start = 0; start < bytes.length; start += 0x8000) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 0x8000));
  }
  return btoa(binary);
}

export class TooLarge extends Error {}

/** Compresses or unpacks, and gives up as soon as the result has more than `most` bytes. */
export async function through(
  filter: CompressionStream | DecompressionStream,
  bytes: Bytes,
  most = Number.POSITIVE_INFINITY,
): Promise<Bytes> {
  // A filter works on a whole part before it gives anything, so a limit needs small parts.
  const size = Number.isFinite(most) ? 1 << 12 : bytes.length;
  let start = 0;
  const source = new ReadableStream<BufferSource>({
    pull(stream) {
      if (start >= bytes.length) stream.close();
      else stream.enqueue(bytes.subarray(start, start + size));
      start += size;
    },
  });
  const [reader, parts] = [source.pipeThrough(filter).getReader(), [] as Bytes[]];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    length += part.value.length;
    if (length > most) {
      await reader.cancel();
      throw new TooLarge();
    }
    parts.push(part.value);
  }
  const whole = new Uint8Array(length);
  length = 0;
  for (const part of parts) {
    whole.set(part, length);
    length += part.length;
  }
  return whole;
}
