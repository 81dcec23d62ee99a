#pragma once

#include "virga/bleed.hpp"
