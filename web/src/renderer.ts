import {
  type Backend,
  type CameraLike,
  type DrawDefLike,
  RendererCalls,
} from "./generated/calls.ts";
import type { Memory } from "./memory.ts";
import type { World } from "./world.ts";

export interface RendererDef {
  backend?: Backend;
  /** Whether to put back the GL state that a call changed. By default it is. */
  restoreState?: boolean;
}

export type DrawDef = Omit<DrawDefLike, "depth"> & {
  /** The scene's depth, for soft edges. It must not be attached to the framebuffer. */
  depth?: WebGLTexture | undefined;
};

/** Draws a world into the bound framebuffer and viewport. It outlives a loss of its context. */
export class Renderer extends RendererCalls {
  readonly gl: WebGL2RenderingContext;
  private readonly context: number;
  private readonly listening = new AbortController();
  private lost = false;

  /** @internal */
  constructor(world: World, gl: WebGL2RenderingContext, attach: () => number) {
    super(world, 0);
    this.gl = gl;
    this.context = world.memory.c.GL.registerContext(gl, { majorVersion: 2 });
    this.enter();
    this.id = attach();
    world.renderers.add(this);
    gl.canvas.addEventListener(
      "webglcontextlost",
      (event) => {
        event.preventDefault(); // Or it would never be restored.
        this.lost = true;
      },
      { signal: this.listening.signal },
    );
  }

  /** Does nothing while the context is lost. */
  draw(camera: CameraLike, def: DrawDef = {}): void {
    if (!this.recover()) return;
    const { depth } = def;
    this.drawRaw(camera, { ...def, depth: depth && this.world.memory.c.nameOf(depth) });
  }

  /** Compiles what the world's effects need, so that no later frame has to. */
  prepare(): void {
    if (this.recover()) this.prepareRaw();
  }

  /** The same in slices, so that the page stays responsive. */
  async compile(): Promise<void> {
    while (this.recover() && this.prepareForRaw(0.008) < 1) {
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  destroy(): void {
    if (!this.world.renderers.has(this)) return;
    this.recover();
    this.destroyRaw();
    this.world.renderers.delete(this);
    this.listening.abort();
    this.world.memory.c.GL.deleteContext(this.context);
  }

  protected override begin(): Memory {
    this.enter();
    return super.begin();
  }

  protected override end(status: number): void {
    this.world.memory.c.returnNames();
    // What fails because the context went is made again with the next.
    super.end(this.gl.isContextLost() ? 0 : status);
  }

  private enter(): void {
    this.world.memory.c.GL.makeContextCurrent(this.context);
  }

  /** Whether there is a context to draw with. */
  private recover(): boolean {
    if (this.gl.isContextLost()) return false;
    if (this.lost) this.contextLostRaw();
    this.lost = false;
    return true;
  }
}
