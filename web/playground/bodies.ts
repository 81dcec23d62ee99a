// A preview's bodies, in the page's own physics engine, and linked to the liquid.
import type Box2DFactory from "box2d3-wasm";
import type {
  Collider,
  Color,
  Link,
  Liquid,
  LinkShapeLike,
  Mass,
  Pose,
  PreviewBody,
  Shape,
  Vec2,
  World,
} from "../src/index.ts";

type Box2D = Awaited<ReturnType<typeof Box2DFactory>>;
type BodyId = ReturnType<Box2D["b2CreateBody"]>;

export interface Solid {
  shape: Shape;
  pose: Pose;
  color: Color | undefined;
}

const RADIAN = 180 / Math.PI;

export async function loadPhysics(): Promise<Box2D> {
  return (await import("box2d3-wasm")).default();
}

/** As a hull with a radius, or a line. */
function pieceOf({
  type,
  center,
  size,
  angle,
  radius,
  points: flat,
  loop,
}: Shape): Omit<LinkShapeLike, "points"> & { points: Vec2[]; radius: number } {
  const [cos, sin] = [Math.cos(angle / RADIAN), Math.sin(angle / RADIAN)];
  const corner = (i: number, j: number): Vec2 => {
    const [x, y] = [(i * size.x) / 2, (j * size.y) / 2];
    return { x: center.x + x * cos - y * sin, y: center.y + x * sin + y * cos };
  };
  const given = Array.from({ length: flat.length / 2 }, (_, i) => ({
    x: flat[2 * i] ?? 0,
    y: flat[2 * i + 1] ?? 0,
  }));
  const points =
    type === "circle"
      ? [center]
      : type === "rectangle"
        ? [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]
        : given;
  return {
    points: loop ? [...points, ...points.slice(0, 1)] : points,
    radius,
    line: type === "chain",
  };
}

export class Bodies {
  private readonly b2: Box2D;
  private readonly physics: ReturnType<Box2D["b2CreateWorld"]>;
  private readonly liquid: Liquid;
  private readonly link: Link;
  private readonly members: { id: BodyId; def: PreviewBody; mass: Mass; shapes: LinkShapeLike[] }[];
  private ahead = 0;

  constructor(
    b2: Box2D,
    world: World,
    liquid: Liquid,
    bodies: PreviewBody[],
    colliders: Collider[],
  ) {
    this.b2 = b2;
    this.liquid = liquid;
    const settings = b2.b2DefaultWorldDef();
    settings.enableSleep = false;
    this.physics = b2.b2CreateWorld(settings);
    settings.delete();
    for (const { shape, pose } of colliders)
      this.addShape(this.addBody(b2.b2BodyType.b2_staticBody, pose), shape, true);
    this.members = bodies.map((def, key) => {
      // Each body's frame starts as the world's, which is the one that its shape is given in.
      const id = this.addBody(
        def.motor ? b2.b2BodyType.b2_kinematicBody : b2.b2BodyType.b2_dynamicBody,
        { position: { x: 0, y: 0 }, angle: 0 },
      );
      this.addShape(id, def.shape, false);
      const { points } = pieceOf(def.shape);
      const middle = (axis: "x" | "y"): number =>
        (Math.min(...points.map((p) => p[axis])) + Math.max(...points.map((p) => p[axis]))) / 2;
      const mass = def.motor
        ? { mass: 0, inertia: 0, center: { x: middle("x"), y: middle("y") } }
        : world.massOf(
            { ...def.shape, points: def.shape.type === "rectangle" ? [] : points },
            def.density,
          );
      const data = b2.b2Body_GetMassData(id);
      Object.assign(data, { mass: mass.mass, rotationalInertia: mass.inertia });
      data.center.Set(mass.center.x, mass.center.y);
      b2.b2Body_SetMassData(id, data);
      data.delete();
      b2.b2Body_SetAngularVelocity(id, def.spin / RADIAN);
      return { id, def, mass, shapes: [{ key, ...pieceOf(def.shape) }] };
    });
    liquid.setHostTicks(true);
    this.link = liquid.linkCreate(1, 1);
  }

  get solids(): Solid[] {
    return this.members.map(({ id, def }) => {
      const { position, angle } = this.stateOf(id);
      return {
        shape: def.shape,
        pose: { position, angle: angle * RADIAN },
        color: def.color ?? { r: 0.8, g: 0.6, b: 0.36, a: 1 },
      };
    });
  }

  advance(seconds: number): void {
    const { b2 } = this;
    const { tick, gravity } = this.liquid.getState();
    const vector = new b2.b2Vec2(gravity.x, gravity.y);
    b2.b2World_SetGravity(this.physics, vector);
    for (this.ahead += seconds; this.ahead >= tick; this.ahead -= tick) {
      this.link.push(
        this.members.map(({ id, mass, shapes }, key) => ({
          key,
          mass,
          shapes,
          ...this.stateOf(id),
        })),
      );
      this.liquid.step();
      for (const { body, force, torque, wake } of this.link.pull()) {
        const { id } = this.members[body] as { id: BodyId };
        vector.Set(force.x, force.y);
        b2.b2Body_ApplyForceToCenter(id, vector, wake);
        b2.b2Body_ApplyTorque(id, torque, wake);
      }
      b2.b2World_Step(this.physics, tick, 4);
    }
    vector.delete();
  }

  destroy(): void {
    this.link.destroy();
    this.liquid.setHostTicks(false);
    this.b2.b2DestroyWorld(this.physics);
  }

  private stateOf(id: BodyId): { position: Vec2; angle: number; velocity: Vec2; spin: number } {
    const { b2 } = this;
    const [position, rotation, velocity] = [
      b2.b2Body_GetPosition(id),
      b2.b2Body_GetRotation(id),
      b2.b2Body_GetLinearVelocity(id),
    ];
    const state = {
      position: { x: position.x, y: position.y },
      angle: Math.atan2(rotation.s, rotation.c),
      velocity: { x: velocity.x, y: velocity.y },
      spin: b2.b2Body_GetAngularVelocity(id),
    };
    for (const object of [position, rotation, velocity]) object.delete();
    return state;
  }

  private addBody(type: ReturnType<Box2D["b2Body_GetType"]>, { position, angle }: Pose): BodyId {
    const def = this.b2.b2DefaultBodyDef();
    def.type = type;
    def.position.Set(position.x, position.y);
    def.rotation.SetAngle(angle / RADIAN);
    const id = this.b2.b2CreateBody(this.physics, def);
    def.delete();
    return id;
  }

  /** A fixed shape may be concave, so it is only its edges. A moving one is its hull. */
  private addShape(body: BodyId, shape: Shape, fixed: boolean): void {
    const { b2 } = this;
    const { points: plain, radius, line } = pieceOf(shape);
    const points = plain.map(({ x, y }) => new b2.b2Vec2(x, y));
    const def = b2.b2DefaultShapeDef();
    const made: { delete(): void }[] = [def, ...points];
    const keep = <T extends { delete(): void }>(object: T): T => (made.push(object), object);
    if (points.length === 1) {
      b2.b2CreateCircleShape(
        body,
        def,
        keep(Object.assign(new b2.b2Circle(), { center: points[0], radius })),
      );
    } else if (fixed || line || points.length === 2 || points.length > 8) {
      points.slice(line || points.length === 2 ? 1 : 0).forEach((center2) => {
        const center1 = points.at(points.indexOf(center2) - 1);
        b2.b2CreateCapsuleShape(
          body,
          def,
          keep(Object.assign(new b2.b2Capsule(), { center1, center2, radius })),
        );
      });
    } else {
      b2.b2CreatePolygonShape(
        body,
        def,
        keep(b2.b2MakePolygon(keep(b2.b2ComputeHull(points)), radius)),
      );
    }
    for (const object of made) object.delete();
  }
}
