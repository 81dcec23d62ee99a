// The shaders in src/clouds are also compiled as C++, which runs many rays in step. These are the
// few words that mean something else there; see plain/glsl.inl.
#define OUT(type) out type
#define INOUT(type) inout type

int pick(bool first, int a, int b) { return first ? a : b; }
float pick(bool first, float a, float b) { return first ? a : b; }

// Whether this ray should still be in the loop that it is in.
bool still(bool going) { return true; }

// Whether work may be skipped, because none of the rays in step needs it.
bool nowhere(bool needed) { return false; }

