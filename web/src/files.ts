// The module reads files at once, and a page can only fetch them. So a call that misses a file is
// made again when that has come. So is one that misses the liquid's code.
import { VirgaError } from "./caller.ts";
import type { NamedImageLike, SourceLike } from "./generated/calls.ts";
import { fetchBytes, hasLiquid, here, type Native, startLiquid } from "./native.ts";

/** An effect's text, and where its other files are. */
export interface EffectSource {
  text: string;
  /** The effect's own address, which names it in errors, and from which paths in it count. */
  url?: string | URL | undefined;
  /** Images by the name that the effect gives them, such as a canvas's `ImageData`. */
  images?: Record<string, { width: number; height: number; data: ArrayLike<number> }> | undefined;
  /** Gives a file's bytes in the place of a fetch. The path is as the effect has it. */
  read?: ((path: string) => Promise<Uint8Array>) | undefined;
}

function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export async function fetchSource(address: string | URL): Promise<EffectSource> {
  const url = new URL(address, here());
  try {
    return { text: new TextDecoder().decode(await fetchBytes(url)), url };
  } catch (error) {
    const [file, cause] = [String(address), `cannot read the file: ${reasonOf(error)}`];
    throw new VirgaError(`${file}: ${cause}`, { code: "bad_file", cause, file, line: 0 });
  }
}

/** What has been fetched for one effect, by path. */
export type Files = Map<string, Uint8Array>;

export async function withFiles<T>(
  native: Native,
  source: EffectSource,
  call: (source: SourceLike) => T,
  files: Files = new Map(),
): Promise<T> {
  const url = new URL(source.url ?? "effect.toml", here());
  const read =
    source.read ??
    ((path: string) => fetchBytes(new URL(`./${path.replace(/[%?#]/g, encodeURIComponent)}`, url)));
  const images = Object.entries(source.images ?? {}).map(
    ([name, { width, height, data }]): NamedImageLike => {
      if (data.length !== 4 * width * height)
        throw new RangeError(`the image "${name}" needs 4 bytes a pixel`);
      return { name, image: { width, height, rgba: data } };
    },
  );
  const path = decodeURIComponent(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
  for (;;) {
    const missing = new Set<string>();
    native.readFile = (wanted) => {
      if (!files.has(wanted)) missing.add(wanted);
      return files.get(wanted);
    };
    const liquid = { missing: false };
    native.hasLiquid = () => !(liquid.missing = !hasLiquid());
    try {
      return call({ text: source.text, path, images });
    } catch (error) {
      if (missing.size === 0 && !liquid.missing) throw error;
      await Promise.all([
        liquid.missing && startLiquid(),
        ...[...missing].map(async (wanted) => files.set(wanted, await read(wanted))),
      ]).catch((reason: unknown) => {
        if (error instanceof VirgaError) error.message += ` (${reasonOf(reason)})`;
        throw error;
      });
    }
  }
}
