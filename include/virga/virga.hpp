// Everything a game needs: load an effect, play it, draw it.
#pragma once

#include "virga/camera.hpp"
#include "virga/draw_list.hpp"
#include "virga/effect.hpp"
#include "virga/geometry.hpp"
#include "virga/gl.hpp"
#include "virga/host.hpp"
#include "virga/image.hpp"
#include "virga/liquid.hpp"
#include "virga/liquid/tracer.hpp"
#include "virga/result.hpp"
#include "virga/schema.hpp"
#include "virga/world.hpp"
