// An effect's text in the fragment of a URL, which never reaches a server.

/** That of an effect file. */
const LIMIT = 1 << 20;

export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(packed: string): Promise<string> {
  let size = 0;
  try {
    const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const limited = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, out) {
        if ((size += chunk.length) > LIMIT) throw new RangeError();
        out.enqueue(chunk);
      },
    });
    const stream = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]).stream();
    return await new Response(
      stream.pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limited),
    ).text();
  } catch (cause) {
    throw new Error(
      size > LIMIT
        ? "The link's text passes the limit of 1 MiB."
        : "The link is damaged, or was cut short.",
      { cause },
    );
  }
}
