// Colliders, masks and bodies, which a game would draw itself.
import type { Color, Mask, Player, Pose, Shape } from "../src/index.ts";
import type { Solid } from "./bodies.ts";

const SLATE = { r: 0.53, g: 0.58, b: 0.65, a: 1 };
const EARTH = { r: 0.62, g: 0.49, b: 0.35, a: 1 };

function pathOf({ type, center, size, angle, radius, innerRadius, points, loop }: Shape): Path2D {
  const path = new Path2D();
  if (type === "circle") {
    for (const own of [radius, innerRadius]) {
      path.moveTo(center.x + own, center.y);
      path.arc(center.x, center.y, own, 0, 2 * Math.PI);
    }
  } else if (type === "rectangle") {
    const box = new Path2D();
    box.rect(-size.x / 2, -size.y / 2, size.x, size.y);
    path.addPath(box, new DOMMatrix().translate(center.x, center.y).rotate(angle));
  } else {
    for (let i = 0; i < points.length; i += 2) path.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
    if (loop || type === "polygon") path.closePath();
  }
  return path;
}

/** Its pieces come in no order, so it is filled as a fan of triangles from one point. */
function pathOfMask({ liquid, solid }: Mask): Path2D {
  const ends = liquid.outline(solid);
  const path = new Path2D();
  for (let i = 0; i < ends.length; i += 4) {
    path.moveTo(ends[i] ?? 0, ends[i + 1] ?? 0);
    path.lineTo(ends[i + 2] ?? 0, ends[i + 3] ?? 0);
    path.lineTo(ends[i + 2] ?? 0, -1e3);
    path.lineTo(ends[i] ?? 0, -1e3);
  }
  return path;
}

/** Only for a flat view. */
export function drawOverlay(canvas: HTMLCanvasElement, player: Player, bodies: Solid[]): void {
  const { world, instance, framing, renderer } = player;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  ({ width: canvas.width, height: canvas.height } = renderer.gl.canvas);
  if (framing.perspective) return;
  const scale = canvas.height / framing.height;
  const view = new DOMMatrix()
    .translate(canvas.width / 2, canvas.height / 2)
    .scale(scale, -scale)
    .translate(-framing.center.x, -framing.center.y);
  const start = ({ position, angle }: Pose, { r, g, b, a }: Color): void => {
    pen.setTransform(view.translate(position.x, position.y).rotate(angle));
    pen.fillStyle = pen.strokeStyle = `color(srgb ${r} ${g} ${b} / ${a})`;
  };
  pen.lineJoin = pen.lineCap = "round";
  for (const mask of framing.outlines ? world.masks(instance) : []) {
    start(mask.pose, mask.color ?? EARTH);
    pen.fill(pathOfMask(mask), "evenodd");
  }
  for (const { shape, pose, color } of [
    ...(framing.outlines ? world.colliders(instance) : []),
    ...bodies,
  ]) {
    const path = pathOf(shape);
    start(pose, color ?? SLATE);
    pen.lineWidth = Math.max(
      shape.type === "circle" ? 0 : 2 * shape.radius,
      ((shape.type === "chain" ? 3 : 1) * devicePixelRatio) / scale,
    );
    if (shape.type !== "chain") pen.fill(path, "evenodd");
    pen.stroke(path);
  }
}
