// Virga for C, and for any language that can call it. Each call is that of the C++ API with the
// same name, whose headers say more about it.
//
//   virga_world* world = virga_world_create(NULL);
//   virga_effect fire;
//   if (virga_load(world, "fire.toml", &fire)) puts(virga_last_error(world)->text);
//
// - A world is the one pointer. All else is a handle into it: zero is null, and one that has
//   outlived its owner is refused.
// - A call that fails returns a code, leaves a message in its world, and changes nothing.
// - A null `def` stands for the defaults, and a null result is not written.
// - Text is UTF-8 and ends in 0. Null text is empty.
// - Text and arrays that a call gives are valid until the next call on that world, unless it says
//   otherwise.
#ifndef VIRGA_H
#define VIRGA_H

// NOLINTBEGIN(modernize-deprecated-headers): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
// NOLINTEND(modernize-deprecated-headers)

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// clang-format off
#include "virga/c/base.h"
#include "virga/c/world.h"
#include "virga/c/liquid.h"
#include "virga/c/solids.h"
#include "virga/c/draw.h"
// clang-format on

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
