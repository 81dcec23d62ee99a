// What surrounds each call into the module.
import type { Memory } from "./memory.ts";
import type { World } from "./world.ts";

export type ErrorCode = "invalid" | "stale" | "bad_file" | "driver" | "out_of_memory";
const CODES: ErrorCode[] = ["invalid", "stale", "bad_file", "driver", "out_of_memory"];

/** Its message is "file:line: cause", without the parts that are unknown. */
export class VirgaError extends Error {
  override readonly name = "VirgaError";
  declare readonly cause: string;
  readonly code: ErrorCode;
  /** Empty if no file is involved. */
  readonly file: string;
  /** From 1; 0 if there is none. */
  readonly line: number;

  constructor(
    message: string,
    details: { code: ErrorCode; cause: string; file: string; line: number },
  ) {
    super(message, { cause: details.cause });
    ({ code: this.code, file: this.file, line: this.line } = details);
  }
}

export abstract class Caller {
  /** @internal */
  abstract readonly world: World;
  /** @internal */
  abstract readonly id: number;

  protected begin(): Memory {
    const m = this.world.memory;
    m.reset();
    m.owner = this.world;
    return m;
  }

  protected end(status: number): void {
    const m = this.world.memory;
    m.sync();
    if (status === 0) return;
    const at = m.c._virga_last_error(this.world.pointer);
    const text = (field: number): string => m.getText(m.getU32(at + 4 * field));
    const code = CODES[status - 1] ?? "invalid";
    throw new VirgaError(text(4), { code, line: m.getI32(at + 4), cause: text(2), file: text(3) });
  }
}

/** Something that a world holds. */
export abstract class Held extends Caller {
  /** @internal */
  readonly world: World;
  /** @internal */
  id: number;

  /** @internal */
  constructor(world: World, id: number) {
    super();
    this.world = world;
    this.id = id;
  }
}
