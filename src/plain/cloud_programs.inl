// The clouds' shaders as C++. Each program is a struct: its uniforms, inputs and outputs are
// members, and so is its `main`. Included in the namespace of plain/glsl.inl.

// NOLINTBEGIN: this is GLSL.
HWY_DIAGNOSTICS(push)
HWY_DIAGNOSTICS_OFF(disable : 4458, ignored "-Wshadow")
HWY_DIAGNOSTICS_OFF(disable : 4554, ignored "-Wparentheses")
#if HWY_COMPILER_CLANG
#pragma clang diagnostic ignored "-Wkeyword-macro"
#endif

/// What a stage is given without declaring it.
struct Stage {
  struct Colors {
    vec4 items[16];
    const vec4& operator[](Int i) const { return items[hn::GetLane(i.v)]; }
  };

  vec4 gl_FragCoord, out_color, v_color{1.0};
  vec2 v_uv;
  Colors u_sky;
  Int kSkyColors, kScoutBlock = clouds::kScoutBlock;
  bool kLoops = false, kOpaque = false, kNights = false;
  mat3x4 kWaves0, kWaves1, kWaves2, kWaves3, kWaves4, kWaves5, kWaves6, kWaves7, kWaves8, kWaves9;
};

/// All rays in step have one scout.
using usampler2D = uvec4;
inline uvec4 texelFetch(const usampler2D& scouted, const ivec2&, int) { return scouted; }

#define float Float
#define int Int
#define uint Uint
#define bool Bool
#define uniform
#define highp
#define in
#define out
#define OUT(type) type&
#define INOUT(type) type&
#define Phases(...) Phases{__VA_ARGS__}
#define Ray(...) Ray{__VA_ARGS__}
#define r x
#define g y
#define b z
#define a w
#define rgb xyz
#define xy xy()
#define xw xw()
#define yz yz()
#define zy zy()
#define zw zw()
#define wz wz()
#define xyz xyz()
#define yzx yzx()
#define xyxy xyxy()
#define yzwx yzwx()
#define zwzw zwzw()

struct Graded : Stage {
#include "clouds/cloud_gradient.glsl"
};

struct Classic : Graded {
#include "clouds/cloud_classic.glsl"
#include "clouds/cloud_classic_look.glsl"
};

struct Field : Graded {
#include "clouds/cloud_field.glsl"
};

struct ShadowTracer : Field {
  // Its only derivative is that of the place on the ground.
  vec2 fwidth(vec2 at) {
    return abs(ground_at(gl_FragCoord.xy + vec2(1.0, 0.0)).xy - at) +
           abs(ground_at(gl_FragCoord.xy + vec2(0.0, 1.0)).xy - at);
  }
#include "clouds/cloud_trace_shadows.glsl"
};

struct Shadows : ShadowTracer {
  float cloudiness(vec2) { return virga_out.a; }
#include "clouds/cloud_shadows_look.glsl"
};

struct Scout : Field {
  // A sky's only derivatives are those of multiples of the ray.
  vec3 dFdx(vec3 way) { return ray_at(v_uv + vec2(virga_texel.x, 0.0)) * length(way) - way; }
  vec3 dFdy(vec3 way) { return ray_at(v_uv + vec2(0.0, virga_texel.y)) * length(way) - way; }
#include "clouds/cloud_rays.glsl"

#include "clouds/cloud_shells.glsl"

#include "clouds/cloud_scout.glsl"
};

struct SkyTracer : Scout {
#include "clouds/cloud_air.glsl"
#include "clouds/cloud_cirrus.glsl"
#include "clouds/cloud_shading.glsl"
#include "clouds/cloud_trace_sky.glsl"
};

struct Sky : SkyTracer {
  vec4 virga_traced_at(vec2) { return clamp(virga_out, 0.0, 1.0); }
  float cloudiness(vec2 uv) { return virga_traced_at(uv).a; }
#include "clouds/cloud_heavens.glsl"
#include "clouds/cloud_sky_look.glsl"
};

#undef float
#undef int
#undef uint
#undef bool
#undef uniform
#undef highp
#undef in
#undef out
#undef OUT
#undef INOUT
#undef Phases
#undef Ray
#undef r
#undef g
#undef b
#undef a
#undef rgb
#undef xy
#undef xw
#undef yz
#undef zy
#undef zw
#undef wz
#undef xyz
#undef yzx
#undef xyxy
#undef yzwx
#undef zwzw

HWY_DIAGNOSTICS(pop)
// NOLINTEND
