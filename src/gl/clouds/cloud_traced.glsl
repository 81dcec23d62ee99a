uniform sampler2D virga_traced;

vec4 virga_traced_at(vec2 uv) { return texture(virga_traced, vec2(uv.x, 1.0 - uv.y)); }

// How much of a point the clouds hide, or their shadows darken. `uv` is as `v_uv`.
float cloudiness(vec2 uv) { return virga_traced_at(uv).a; }
