// What both shaders of every material are given. Places are in effect units, with y up.
uniform mat4 u_model;       // From the instance's frame to the world's.
uniform mat4 u_view;
uniform mat4 u_projection;
uniform mat4 u_to_clip;     // u_projection * u_view.
uniform vec3 u_right;       // The camera's axes,
uniform vec3 u_up;
uniform vec4 u_eye;         // and its position. w is 0 where all rays are parallel.
uniform vec2 u_resolution;  // Of the viewport, in pixels.
uniform float u_time;
uniform vec4 u_random;
uniform sampler2D u_texture;

vec2 v_uv;
vec4 v_color;

