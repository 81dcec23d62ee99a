// GLSL's vectors and matrices. Part of plain/glsl.inl.

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses): GLSL's names and
// operators.

template <class T, int N>
struct Vector;

template <class T>
inline constexpr int kParts = 1;
template <class T, int N>
inline constexpr int kParts<Vector<T, N>> = N;
template <class... T>
inline constexpr int kMostParts = std::max({kParts<T>...});

/// A scalar stands for each part.
template <int I, class T>
const auto& part(const T& v) {
  if constexpr (kParts<T> == 1) {
    return v;
  } else if constexpr (I < 2) {
    return I == 0 ? v.x : v.y;
  } else if constexpr (I == 2) {
    return v.z;
  } else {
    return v.w;
  }
}

/// Of the arguments of a constructor, laid end to end.
template <int I, class First, class... Rest>
const auto& nth(const First& first, const Rest&... rest) {
  if constexpr (I < kParts<First> || sizeof...(Rest) == 0) {
    return part<I>(first);
  } else {
    return nth<I - kParts<First>>(rest...);
  }
}

// Each size extends the one below, so that `xyz` can be assigned to.
template <class T>
struct Vector<T, 2> {
  T x{}, y{};

  Vector() {}  // NOLINT(modernize-use-equals-default): one that is implicit has no target.
  template <class... A>
  explicit Vector(const A&... a) : x(nth<0>(a...)), y(nth<1>(a...)) {}
  [[nodiscard]] Vector xy() const { return *this; }
  [[nodiscard]] auto xyxy() const { return Vector<T, 4>(x, y, x, y); }
};

template <class T>
struct Vector<T, 3> : Vector<T, 2> {
  T z{};

  Vector() {}  // NOLINT(modernize-use-equals-default): as above.
  template <class... A>
  explicit Vector(const A&... a) : Vector<T, 2>(a...), z(nth<2>(a...)) {}
  Vector& xyz() { return *this; }
  [[nodiscard]] const Vector& xyz() const { return *this; }
  [[nodiscard]] auto yz() const { return Vector<T, 2>(this->y, z); }
  [[nodiscard]] auto zy() const { return Vector<T, 2>(z, this->y); }
  [[nodiscard]] auto yzx() const { return Vector(this->y, z, this->x); }
};

template <class T>
struct Vector<T, 4> : Vector<T, 3> {
  T w{};

  Vector() {}  // NOLINT(modernize-use-equals-default): as above.
  template <class... A>
  explicit Vector(const A&... a) : Vector<T, 3>(a...), w(nth<3>(a...)) {}
  [[nodiscard]] auto xw() const { return Vector<T, 2>(this->x, w); }
  [[nodiscard]] auto zw() const { return Vector<T, 2>(this->z, w); }
  [[nodiscard]] auto wz() const { return Vector<T, 2>(w, this->z); }
  [[nodiscard]] auto zwzw() const { return Vector(this->z, w, this->z, w); }
  [[nodiscard]] auto yzwx() const { return Vector(this->y, this->z, w, this->x); }
};

using vec2 = Vector<Float, 2>;
using vec3 = Vector<Float, 3>;
using vec4 = Vector<Float, 4>;
using ivec2 = Vector<Int, 2>;
using ivec3 = Vector<Int, 3>;
using ivec4 = Vector<Int, 4>;
using uvec2 = Vector<Uint, 2>;
using uvec3 = Vector<Uint, 3>;
using uvec4 = Vector<Uint, 4>;

#define VIRGA_BY_PARTS(size, OF, name)                                           \
  using Result = Vector<decltype(OF(name, 0)), size>;                            \
  if constexpr (size == 2) return Result(OF(name, 0), OF(name, 1));              \
  if constexpr (size == 3) return Result(OF(name, 0), OF(name, 1), OF(name, 2)); \
  if constexpr (size == 4) return Result(OF(name, 0), OF(name, 1), OF(name, 2), OF(name, 3));
#define VIRGA_CALL(name, i) name(part<i>(a)...)
#define VIRGA_FUNCTION(name)                      \
  template <class... A, int N = kMostParts<A...>> \
  requires(N > 1) auto name(const A&... a) { VIRGA_BY_PARTS(N, VIRGA_CALL, name) }
#define VIRGA_APPLY(sign, i) (part<i>(a) sign part<i>(b))
#define VIRGA_OPERATOR(sign)                                   \
  template <class A, class B, int N = kMostParts<A, B>>        \
  requires(N > 1) auto operator sign(const A& a, const B& b) { \
    VIRGA_BY_PARTS(N, VIRGA_APPLY, sign)                       \
  }                                                            \
  template <class A, class B>                                  \
  void operator sign##=(A& a, const B& b) {                    \
    a = a sign b;                                              \
  }
VIRGA_FUNCTION(min)
VIRGA_FUNCTION(max)
VIRGA_FUNCTION(abs)
VIRGA_FUNCTION(floor)
VIRGA_FUNCTION(roundEven)
VIRGA_FUNCTION(sqrt)
VIRGA_FUNCTION(pow)
VIRGA_FUNCTION(clamp)
VIRGA_FUNCTION(mix)
VIRGA_FUNCTION(step)
VIRGA_FUNCTION(pick)
VIRGA_FUNCTION(lessThan)
VIRGA_OPERATOR(+)
VIRGA_OPERATOR(-)
VIRGA_OPERATOR(*)
VIRGA_OPERATOR(/)
VIRGA_OPERATOR(&)
VIRGA_OPERATOR(|)
VIRGA_OPERATOR(^)
VIRGA_OPERATOR(<<)
VIRGA_OPERATOR(>>)
#undef VIRGA_BY_PARTS
#undef VIRGA_CALL
#undef VIRGA_FUNCTION
#undef VIRGA_APPLY
#undef VIRGA_OPERATOR

inline Float dot(const vec2& a, const vec2& b) { return a.x * b.x + a.y * b.y; }
inline Float dot(const vec3& a, const vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
template <int N>
Float length(const Vector<Float, N>& v) {
  return sqrt(dot(v, v));
}
inline vec3 normalize(const vec3& v) { return v * inversesqrt(dot(v, v)); }

struct mat2 {
  vec2 left, right;
  mat2(double a, double b, double c, double d) : left(a, b), right(c, d) {}
};
template <class Column>
struct ThreeColumns {
  Column columns[3];
};
using mat3 = ThreeColumns<vec3>;
using mat3x4 = ThreeColumns<vec4>;

inline vec2 operator*(const mat2& m, const vec2& v) { return m.left * v.x + m.right * v.y; }
template <class Column>
Column operator*(const ThreeColumns<Column>& m, const vec3& v) {
  return m.columns[0] * v.x + m.columns[1] * v.y + m.columns[2] * v.z;
}

// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)
