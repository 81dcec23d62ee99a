// The shape of the clouds. Lengths are in cloud sizes, and heights are from their base.
uniform mat4 virga_waves[10];
uniform float u_amount;

in vec2 virga_corner;
out vec4 virga_out;

const float kBase = 1.5;
const float kTop = 1.5;

struct Phases {
  vec4 wide, mid, narrow;
  vec3 a, b, c, d, e, f;
};

// Of a place if w is 1, or their change along a direction if it is 0.
Phases phases_of(vec4 p) {
  return Phases(virga_waves[0] * p, virga_waves[1] * p, virga_waves[2] * p,
                (virga_waves[3] * p).xyz, (virga_waves[4] * p).xyz, (virga_waves[5] * p).xyz,
                (virga_waves[6] * p).xyz, (virga_waves[7] * p).xyz, (virga_waves[8] * p).xyz);
}

Phases along(Phases p, Phases way, float t) {
  return Phases(p.wide + t * way.wide, p.mid + t * way.mid, p.narrow + t * way.narrow,
                p.a + t * way.a, p.b + t * way.b, p.c + t * way.c,
                p.d + t * way.d, p.e + t * way.e, p.f + t * way.f);
}

// Much like a sine, from -1/16 to 1/16.
vec4 wave(vec4 turns) {
  vec4 x = turns - roundEven(turns);
  return x * (0.5 - abs(x));
}

// About how far a column lies within a cloud's outline. Each set of waves bends the next.
float cover(Phases p) {
  vec4 wide = wave(p.wide), mid = wave(p.mid + 3.5 * wide), narrow = wave(p.narrow + 3.5 * mid.yzwx);
  float a2 = u_amount * u_amount;
  float least = 0.85 - 1.0 * u_amount - 0.95 * a2 * a2 * a2;
  return dot(1.7 * wide + 2.9 * mid + 1.7 * narrow, vec4(1.0)) - least;
}

// A lattice of domes, 0 on average. `bend` hides its rows, and is left for the next.
float billow(vec3 turns, inout vec3 bend) {
  vec3 x = turns + 1.6 * bend.yzx;
  x -= roundEven(x);
  bend = x * x;
  return 0.25 - bend.x - bend.y - bend.z;
}

// How far within a cloud's sides, with only the largest billows.
float bulk(Phases p, float covered, float height, inout vec3 bend) {
  float h = max(height, 0.0);
  float rise = min(0.45 + 1.6 * h, 1.0);
  float lumps = 0.62 * billow(p.a, bend);
  lumps += 0.34 * billow(p.b, bend);
  return min(covered, 0.95) - h * (0.2 + 0.36 * h) + rise * lumps;
}

// The smaller ones, of which those under `blur` in size fade out.
float detail(Phases p, vec3 bend, float blur) {
  float sum = 0.2 * billow(p.c, bend);
  sum += clamp(0.16 - 2.0 * blur, 0.0, 0.11) * billow(p.d, bend);
  sum += clamp(0.09 - 2.0 * blur, 0.0, 0.06) * billow(p.e, bend);
  return sum + clamp(0.048 - 2.0 * blur, 0.0, 0.034) * billow(p.f, bend);
}
