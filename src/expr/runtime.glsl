// What functions.inl and a printed graph need beyond GLSL's own. One definition a paragraph.

float to_real(uint x) { return float(int(x)); }

uint to_word(float x) { return uint(int(x)); }

float pick(bool first, float a, float b) { return first ? a : b; }

uvec4 quad(uint address) {
  return texelFetch(virga_table, ivec2(address % TABLE_WIDTH, address / TABLE_WIDTH), 0);
}

uint search(uint first, uint count, uint key, uint stride) {
  while (count > 1u) {
    uint skip = count >> 1;
    uint probe = first + skip * stride;
    if (quad(probe).x >= key) first = probe;
    count -= skip;
  }
  return first;
}
