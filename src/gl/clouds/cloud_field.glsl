// The shape of the clouds. Lengths are in cloud sizes, and heights are from their base.
uniform vec4 virga_phases[10];  // On the ground under the viewer.
uniform vec2 virga_texel;       // Of the buffer, as a part of the view.

const float kBase = 1.5;
const float kTop = 1.25;
const float kDeepest = 0.95;

struct Phases {
  vec4 wide, mid, narrow;
  vec3 a, b, c, d, e, f;
};

// How they change along a direction.
Phases slopes(vec3 way) {
  return Phases(kWaves0 * way, kWaves1 * way, kWaves2 * way,
                (kWaves3 * way).xyz, (kWaves4 * way).xyz, (kWaves5 * way).xyz,
                (kWaves6 * way).xyz, (kWaves7 * way).xyz, (kWaves8 * way).xyz);
}

Phases along(Phases p, Phases way, float t) {
  return Phases(p.wide + t * way.wide, p.mid + t * way.mid, p.narrow + t * way.narrow,
                p.a + t * way.a, p.b + t * way.b, p.c + t * way.c,
                p.d + t * way.d, p.e + t * way.e, p.f + t * way.f);
}

Phases phases_at(vec3 place) {
  Phases ground = Phases(virga_phases[0], virga_phases[1], virga_phases[2],
                         virga_phases[3].xyz, virga_phases[4].xyz, virga_phases[5].xyz,
                         virga_phases[6].xyz, virga_phases[7].xyz, virga_phases[8].xyz);
  return along(ground, slopes(place), 1.0);
}

// Much like a sine, from -1/16 to 1/16.
vec4 wave(vec4 turns) {
  vec4 x = turns - roundEven(turns);
  return x * (0.5 - abs(x));
}

float sum(vec4 x) { return (x.x + x.y) + (x.z + x.w); }

// What the waves must add up to for there to be a cloud.
float threshold(float amount) {
  float cube = amount * amount * amount;
  return 0.85 - 1.0 * amount - 0.95 * cube * cube;
}

// About how far a column lies within a cloud's outline. The widest waves bend the rest.
float cover(Phases p, float least) {
  vec4 wide = wave(p.wide), bend = 4.0 * wide;
  return min(1.8 * sum(wide) + 2.9 * sum(wave(p.mid + bend)) + 1.25 * sum(wave(p.narrow + bend.yzwx)) - least, kDeepest);
}

// A lattice of domes, 0 on average. `bend` hides its rows, and is left for the next.
float billow(vec3 turns, inout vec3 bend) {
  vec3 x = turns + bend.yzx;
  x -= roundEven(x);
  bend = x * x;
  return (0.25 - bend.x) - (bend.y + bend.z);
}

// What height and the largest billows add to the cover.
float bulk(Phases p, float height, out vec3 bend) {
  bend = vec3(0.0);
  float lumps = 0.52 * billow(p.a, bend);
  lumps += 0.36 * billow(p.b, bend);
  return lumps - height * (0.3 + 0.5 * height);
}

// And the smaller ones, of which those under `blur` in size fade out.
float detail(Phases p, vec3 bend, float blur) {
  float lumps = 0.2 * billow(p.c, bend);
  vec3 strength = vec3(0.1, 0.05, 0.024) / (1.0 + blur * blur * vec3(300.0, 1200.0, 5000.0));
  lumps += strength.x * billow(p.d, bend);
  lumps += strength.y * billow(p.e, bend);
  return lumps + strength.z * billow(p.f, bend);
}
