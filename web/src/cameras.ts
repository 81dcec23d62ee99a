// Cameras and rotations. They need the module, so a world must have been created first.
import * as calls from "./generated/calls.ts";
import type { Memory } from "./memory.ts";
import { running } from "./native.ts";

function make(call: (m: Memory, at: number) => number): calls.Camera {
  const m = running();
  const at = m.take(128);
  call(m, at);
  return calls.getCamera(m, at);
}

function vec3(m: Memory, value: calls.Vec3Like): number {
  return m.one(value, 12, (at) => {
    calls.putVec3(m, at, value);
  });
}

/** An engine passes its own two matrices instead, as `{ view, projection }`. */
export const Camera = {
  /** A 2D view with y up, `height` units tall. */
  flat: (center: calls.Vec2Like, height: number, aspect: number): calls.Camera =>
    make((m, at) => m.c._virga_camera_flat(at, vec3(m, center), height, aspect)),

  /** A 2D view in pixels, from the top left. Goes with `yDown`. */
  pixels: (width: number, height: number): calls.Camera =>
    make((m, at) => m.c._virga_camera_pixels(at, width, height)),

  /** A perspective view that shows `height` units at the distance of `target`. */
  lookAt: (
    eye: calls.Vec3Like,
    target: calls.Vec3Like,
    height: number,
    aspect: number,
  ): calls.Camera =>
    make((m, at) => m.c._virga_camera_look_at(at, vec3(m, eye), vec3(m, target), height, aspect)),

  /** The view that `World.framing` found. */
  framed: (framing: calls.FramingLike, aspect: number): calls.Camera =>
    make((m, at) => {
      const given = m.take(128);
      calls.putFraming(m, given, framing);
      return m.c._virga_camera_framed(at, given, aspect);
    }),
};
export type Camera = calls.Camera;

/** A right-handed turn about `axis`, by default from +x towards +y. */
export function turn(degrees: number, axis: calls.Vec3Like = [0, 0, 1]): calls.Quat {
  const m = running();
  const at = m.take(16);
  m.c._virga_quat_about(at, vec3(m, axis), degrees);
  return calls.getQuat(m, at);
}
