// One effect on a canvas of its own: its size, its clock and its context.
import { Camera } from "./cameras.ts";
import type { EffectSource } from "./files.ts";
import type { EffectId, Framing, InstanceId } from "./generated/calls.ts";
import type { Renderer } from "./renderer.ts";
import { World } from "./world.ts";

/** A longer frame is a stall, and plays as this. Seconds. */
const LONGEST_FRAME = 0.05;

/** Fills an element with a canvas that shows an effect as the tools frame it. */
export class Player {
  readonly world: World;
  readonly effect: EffectId;
  readonly instance: InstanceId;
  framing!: Framing;
  /** Moves time on for a frame. Replace it to do more. */
  advance = (seconds: number): void => {
    this.world.advance(seconds);
  };
  /** Called after each draw, and for an error in a frame, which also pauses it. */
  onDraw = (): void => {};
  onError = (error: unknown): void => {
    reportError(error);
  };

  private readonly parent: Element | ShadowRoot;
  private readonly observers: (ResizeObserver | IntersectionObserver)[] = [];
  private surface: { canvas: HTMLCanvasElement; renderer: Renderer } | undefined;
  private size = { width: 0, height: 0 };
  private ratio: MediaQueryList | undefined;
  private request = 0;
  private last: number | undefined;
  private running = false;
  private visible = false;

  private constructor(host: Element, world: World, effect: EffectId) {
    this.parent = host.shadowRoot ?? host;
    this.world = world;
    this.effect = effect;
    this.instance = world.play(effect, { keep: true });
  }

  /** It starts paused, at time 0. */
  static async create(host: Element, from: string | URL | EffectSource): Promise<Player> {
    const world = await World.create();
    try {
      const player = new Player(host, world, await world.load(from));
      player.size = { width: host.clientWidth, height: host.clientHeight };
      await player.reframe();
      await player.attach().compile();
      player.watch(host);
      return player;
    } catch (error) {
      for (const { gl } of world.renderers) (gl.canvas as HTMLCanvasElement).remove();
      world.destroy();
      throw error;
    }
  }

  get renderer(): Renderer {
    return this.surface?.renderer ?? this.attach();
  }

  get aspect(): number {
    return this.size.width / this.size.height || 1;
  }

  get camera(): Camera {
    return Camera.framed(this.framing, Math.min(this.aspect, 1e4));
  }

  get playing(): boolean {
    return this.running;
  }

  /** Even so, time stands still while it is off screen. */
  set playing(playing: boolean) {
    this.running = playing;
    this.last = undefined;
    this.redraw();
  }

  /** Finds the view again, for the present text and shape. */
  async reframe(): Promise<void> {
    this.framing = await this.world.framing(this.effect, Math.min(this.aspect, 1e4));
    this.redraw();
  }

  /** Draws in the next frame, even if paused. */
  readonly redraw = (): void => {
    if (this.visible) this.request ||= requestAnimationFrame(this.frame);
  };

  destroy(): void {
    this.visible = false;
    cancelAnimationFrame(this.request);
    for (const observer of this.observers) observer.disconnect();
    this.ratio?.removeEventListener("change", this.redraw);
    this.detach();
    this.world.destroy();
  }

  private attach(): Renderer {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new Error("this browser gives no WebGL 2 context");
    // The context is ours alone, so its state need not be put back.
    const renderer = this.world.renderer(gl, { restoreState: false });
    canvas.style.cssText = "position: absolute; inset: 0; width: 100%; height: 100%";
    canvas.addEventListener("webglcontextrestored", this.redraw);
    this.parent.prepend(canvas);
    this.surface = { canvas, renderer };
    return renderer;
  }

  private detach(): void {
    if (!this.surface) return;
    const { canvas, renderer } = this.surface;
    this.surface = undefined;
    renderer.destroy();
    // A page has few contexts, and the collector is slow to free one.
    renderer.gl.getExtension("WEBGL_lose_context")?.loseContext();
    canvas.remove();
  }

  private watch(host: Element): void {
    this.observers.push(
      new ResizeObserver(() => {
        this.size = { width: host.clientWidth, height: host.clientHeight };
        this.redraw();
      }),
      new IntersectionObserver((entries) => {
        this.visible = entries.at(-1)?.isIntersecting ?? false;
        this.last = undefined;
        // A browser with too many contexts takes the oldest, and may never give it back.
        if (this.visible && this.surface?.renderer.gl.isContextLost()) this.detach();
        this.redraw();
      }),
    );
    for (const observer of this.observers) observer.observe(host);
  }

  private readonly frame = (now: number): void => {
    this.request = 0;
    try {
      if (this.running) this.advance(Math.min((now - (this.last ?? now)) / 1000, LONGEST_FRAME));
      this.last = now;
      this.draw();
      this.onDraw();
    } catch (error) {
      this.running = false;
      this.onError(error);
    }
    if (this.running) this.redraw();
  };

  private draw(): void {
    const { gl } = this.renderer;
    const query = `(resolution: ${String(devicePixelRatio)}dppx)`;
    if (this.ratio?.media !== query) {
      this.ratio?.removeEventListener("change", this.redraw);
      (this.ratio = matchMedia(query)).addEventListener("change", this.redraw);
    }
    for (const side of ["width", "height"] as const) {
      const pixels = Math.max(1, Math.round(this.size[side] * devicePixelRatio));
      if (gl.canvas[side] !== pixels) gl.canvas[side] = pixels;
    }
    const { r, g, b, a } = this.framing.background;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(r * a, g * a, b * a, a);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.renderer.draw(this.camera);
  }
}
