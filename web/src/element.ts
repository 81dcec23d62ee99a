// <virga-effect src="fire.toml"></virga-effect>
import { Player } from "./player.ts";

const STYLE =
  ":host { display: block; position: relative; aspect-ratio: 4 / 3 } :host([hidden]) { display: none }";

// On a server, importing this does nothing.
const Base =
  typeof HTMLElement === "function" ? HTMLElement : (Object as unknown as typeof HTMLElement);

/**
 * Attributes: `src`; `params`, as JSON; `paused`; and `loop`, which replays an effect that has
 * finished. It fires `load`, `error`, and `effect` with each of the world's events as its `detail`.
 */
export class VirgaEffect extends Base {
  static readonly observedAttributes = ["src", "params", "paused"];

  /** From `load` until it leaves the page. */
  player: Player | undefined;
  private readonly calm = matchMedia("(prefers-reduced-motion: reduce)");
  private loads = 0;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    this.calm.addEventListener("change", this.setPace);
    void this.load();
  }

  disconnectedCallback(): void {
    this.calm.removeEventListener("change", this.setPace);
    void this.load();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (name === "src") void this.load();
    else if (name === "paused") this.setPace();
    else this.setParams();
  }

  private async load(): Promise<void> {
    const turn = ++this.loads;
    this.player?.destroy();
    this.player = undefined;
    await Promise.resolve(); // An upgrade calls it twice.
    const src = this.getAttribute("src");
    if (turn !== this.loads || !src || !this.isConnected) return;
    try {
      const player = await Player.create(this, src);
      if (turn !== this.loads) return player.destroy();
      this.player = player;
      player.onError = this.fail;
      player.advance = (seconds) => {
        this.advance(player, seconds);
      };
      this.setParams();
      this.setPace();
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (turn === this.loads) this.fail(error);
    }
  }

  private advance({ world, instance }: Player, seconds: number): void {
    if (this.hasAttribute("loop") && world.finished(instance)) world.seek(instance, 0);
    world.advance(seconds);
    // Later, as a listener may well remove the element.
    for (const detail of world.events()) {
      queueMicrotask(() => this.dispatchEvent(new CustomEvent("effect", { detail })));
    }
  }

  private setParams(): void {
    if (!this.player) return;
    const { world, instance, effect, redraw } = this.player;
    try {
      const given = JSON.parse(this.getAttribute("params") ?? "{}") as Record<
        string,
        number | number[]
      >;
      const defaults = world.info(effect).params.map(({ name, value }) => [name, value] as const);
      for (const [name, value] of new Map<string, number | ArrayLike<number>>([
        ...defaults,
        ...Object.entries(given),
      ])) {
        world.set(instance, name, value);
      }
      redraw();
    } catch (error) {
      this.fail(error);
    }
  }

  private readonly setPace = (): void => {
    const { player } = this;
    if (!player) return;
    player.playing = !this.hasAttribute("paused") && !this.calm.matches;
    // One that never starts shows its best moment.
    if (!player.playing && player.world.time(player.instance) === 0) {
      player.world.seek(player.instance, player.framing.time);
    }
  };

  private readonly fail = (error: unknown): void => {
    const message = error instanceof Error ? error.message : String(error);
    if (this.dispatchEvent(new ErrorEvent("error", { error, message, cancelable: true })))
      console.error(error);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    "virga-effect": VirgaEffect;
  }
}

if (typeof customElements === "object" && !customElements.get("virga-effect")) {
  customElements.define("virga-effect", VirgaEffect);
}
