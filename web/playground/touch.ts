// Playing with the effect by pointer or finger.
import type { Player, Vec2 } from "../src/index.ts";
import type { Timeline } from "./timeline.ts";

/** Of cloud cover, for each pixel dragged. */
const COVER = 0.001;

export interface Toy {
  player: Player;
  timeline: Timeline;
  /** The slider for the clouds' cover, if there is one. */
  cover: HTMLInputElement | null;
}

export function hintFor({ timeline, cover }: Toy): string {
  if (timeline.liquid)
    return `Drag to stir, or hold to pour${cover ? ". Drag the sky up for more cloud" : ""}`;
  return cover ? "Drag up for more cloud" : "Drag to move the emitter";
}

export class Touch {
  private held: { x: number; y: number; at: Vec2; still: boolean; wet: boolean } | undefined;
  private readonly stage: HTMLElement;
  private readonly toy: () => Toy | undefined;

  constructor(stage: HTMLElement, toy: () => Toy | undefined) {
    this.stage = stage;
    this.toy = toy;
    stage.onpointerdown = (event) => {
      const now = toy();
      if (!now) return;
      stage.setPointerCapture(event.pointerId);
      const at = this.placeOf(event, now.player);
      const wet = (now.timeline.liquid?.probe(at).amount ?? 0) > 0;
      this.held = { x: event.clientX, y: event.clientY, at, still: true, wet };
    };
    stage.onpointermove = (event) => {
      this.drag(event);
    };
    stage.onlostpointercapture = () => (this.held = undefined);
  }

  /** Call it each frame. */
  pour(): void {
    const toy = this.toy();
    if (!toy || !this.held?.still) return;
    const { height } = toy.player.framing;
    toy.timeline.liquid?.fill(
      { type: "circle", center: this.held.at, radius: height / 40 },
      { velocity: [0, -height / 2] },
    );
  }

  private placeOf(event: PointerEvent, { framing }: Player): Vec2 {
    const { left, top, width, height } = this.stage.getBoundingClientRect();
    const scale = framing.height / height;
    return {
      x: framing.center.x + (event.clientX - left - width / 2) * scale,
      y: framing.center.y - (event.clientY - top - height / 2) * scale,
    };
  }

  private drag(event: PointerEvent): void {
    const [toy, held] = [this.toy(), this.held];
    if (
      !toy ||
      !held ||
      (held.still && Math.hypot(event.clientX - held.x, event.clientY - held.y) < 6)
    )
      return;
    const { player, timeline, cover } = toy;
    const at = this.placeOf(event, player);
    if (cover && !held.wet) {
      cover.valueAsNumber += (held.y - event.clientY) * COVER;
      cover.dispatchEvent(new Event("input"));
    } else if (timeline.liquid) {
      const { height } = player.framing;
      const [x, y] = [at.x - held.at.x, at.y - held.at.y];
      const pace = Math.min(40, (1.5 * height) / Math.hypot(x, y));
      timeline.liquid.setVelocity({ shape: { type: "circle", center: at, radius: height / 14 } }, [
        x * pace,
        y * pace,
      ]);
    } else {
      player.world.move(player.instance, { position: at });
    }
    this.held = { ...held, x: event.clientX, y: event.clientY, at, still: false };
    player.redraw();
  }
}
