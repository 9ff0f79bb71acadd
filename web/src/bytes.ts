// Bytes as text, and packed.

export type Bytes = Uint8Array<ArrayBuffer>;

/** In the alphabet for URLs, which is also safe inside any element. */
export function toBase64(bytes: Bytes): string {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Bytes {
  const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

export async function packed(content: BlobPart): Promise<Bytes> {
  const stream = new Blob([content]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** It gives nothing, and stops at once, if there is more than the limit. */
export async function unpacked(bytes: Bytes, limit: number): Promise<Blob | undefined> {
  // A browser unpacks each piece whole, and a piece may grow a thousandfold.
  const PIECE = 1 << 14;
  let at = 0;
  const source = new ReadableStream<BufferSource>({
    pull(stream) {
      stream.enqueue(bytes.subarray(at, at + PIECE));
      at += PIECE;
      if (at >= bytes.length) stream.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("gzip")).getReader();
  const pieces: Bytes[] = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(pieces);
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
}
