// The conformance kit's test worlds, on Jolt's default settings.
#pragma once

#include "../examples/simulation.hpp"

#include <surefoot/jolt.hpp>

SurefootScenery jolt_scenery();
