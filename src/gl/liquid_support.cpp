#include "gl/painter.hpp"

namespace virga::gl {

Painter* liquid_support(Context& context) { return make_liquid_painter(context).release(); }

}  // namespace virga::gl
