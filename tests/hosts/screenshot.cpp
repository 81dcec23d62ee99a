#include <stdexcept>

#include "hosts/desktop.hpp"

// After all else, because of its macros.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace virga::test {

Image screenshot(const std::string& display) {
  Display* server = XOpenDisplay(display.c_str());
  if (server == nullptr) throw std::runtime_error("cannot open the display " + display);
  Image image{XDisplayWidth(server, 0), XDisplayHeight(server, 0)};
  XImage* screen = XGetImage(server, XRootWindow(server, 0), 0, 0, image.width, image.height,
                             AllPlanes, ZPixmap);
  image.rgba.resize(std::size_t{4} * image.width * image.height);
  std::uint8_t* out = image.rgba.data();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const unsigned long pixel = XGetPixel(screen, x, y) | 0xff000000;
      for (const int shift : {16, 8, 0, 24}) *out++ = static_cast<std::uint8_t>(pixel >> shift);
    }
  }
  XDestroyImage(screen);
  XCloseDisplay(server);
  return image;
}

}  // namespace virga::test
