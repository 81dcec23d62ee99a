// The shape of the clouds. Lengths are in cloud sizes, and heights are from their base. It is all
// arithmetic on phases, which are linear along a ray: there is no texture to repeat or to filter.
uniform vec4 virga_phases[10];  // On the ground under the viewer.
uniform vec2 virga_texel;       // Of the buffer, as a part of the view.

const float kBase = 1.7;
const float kTop = 1.25;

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

// Cheaper than `max` on a software rasteriser.
float positive(float x) { return 0.5 * (x + abs(x)); }

float sum(vec4 x) { return (x.x + x.y) + (x.z + x.w); }

// What the waves must add up to for there to be a cloud.
float threshold(float amount) {
  float cube = amount * amount * amount;
  return 0.62 - 0.72 * amount - 0.62 * cube * cube;
}

// About how far a column lies within a cloud's outline. The widest waves bend the rest. Here and
// below, `bend` is handed on to hide the rows of what comes next.
float cover(Phases p, float least, OUT(vec3) bend) {
  vec4 wide = 4.0 * wave(p.wide), mid = 2.9 * wave(p.mid + wide);
  bend = mid.xyz;
  return 0.42 * sum(wide) + sum(mid) + 1.25 * sum(wave(p.narrow + wide.yzwx)) - least;
}

// A lattice of domes, 0 on average.
float billow(vec3 turns, INOUT(vec3) bend) {
  vec3 x = turns + 1.7 * bend.yzx;
  x -= roundEven(x);
  bend = x * x;
  return (0.25 - bend.x) - (bend.y + bend.z);
}

// The largest billows.
float bulk(Phases p, INOUT(vec3) bend) {
  float lumps = 0.46 * billow(p.a, bend);
  return lumps + 0.38 * billow(p.b, bend);
}

// The smaller ones, of which those under `blur` in size fade out.
float detail(Phases p, vec3 bend, float blur) {
  float lumps = 0.19 * billow(p.c, bend);
  vec3 strength = vec3(0.125, 0.085, 0.055) / (1.0 + blur * blur * vec3(2500.0, 9000.0, 25000.0));
  float small = strength.x * billow(p.d, bend);
  small += strength.y * billow(p.e, bend);
  small += strength.z * billow(p.f, bend);
  return lumps + small;
}

// About how far within a cloud. Its sides lean in, and its base is flat but for some raggedness.
float inside_by(float covered, float lumps, float height) {
  return min(covered + lumps - height * (0.42 + 0.5 * height),
             0.7 * height + 0.2 * lumps + 0.06 * covered);
}
