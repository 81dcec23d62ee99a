// One particle, in effect units. The fields from `alive` on are there for reading back.
struct Sprite {
  vec3 position;
  vec2 size;
  float rotation;
  uint rgba;
  float intensity;
  float cell;
  vec3 axis;
  vec3 up;
  uint strand;
  float alive;
  float age;
  uint id;
  vec3 velocity;
  vec4 color;
};
