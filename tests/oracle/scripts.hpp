// Systems for what the sample scripts lack. Each is the inside of a `particle_system` block, with a
// semicolon for a line's end.
#pragma once

#include <string_view>

namespace virga::oracle {

struct OwnScript {
  std::string_view name, body;
};

// clang-format off
inline constexpr OwnScript kOwnScripts[] = {
  {"Defaults", "emitter Point { }"},
  {"BoxAlongX", "quota 9999; emitter Box { direction 1 0 0; width 10; height 40; depth 90; emission_rate 900; time_to_live 1 }"},
  {"SlantedBox", "quota 9999; emitter Box { direction 1 2 3; width 10; height 40; depth 90; position 5 6 7; emission_rate 900; time_to_live 1 }"},
  {"BoxWithUp", "quota 9999; emitter Box { direction 0 1 0; up 1 0 0; width 10; height 90; depth 30; emission_rate 900; time_to_live 1 }"},
  {"UpThatComesLast", "quota 9999; emitter Box { direction 0 1 0; width 10; height 90; depth 30; up 1 0 0; emission_rate 900; time_to_live 1 }"},
  {"Ellipsoid", "quota 9999; emitter Ellipsoid { direction 0 1 0; width 10; height 40; depth 90; emission_rate 900; time_to_live 1 }"},
  {"SlantedEllipsoid", "quota 9999; emitter Ellipsoid { direction 3 1 1; width 10; height 40; depth 90; emission_rate 900; time_to_live 1 }"},
  {"SlantedCylinder", "quota 9999; emitter Cylinder { direction 1 1 0; width 30; height 30; depth 90; emission_rate 900; time_to_live 1 }"},
  {"OvalCylinder", "quota 9999; emitter Cylinder { width 80; height 20; depth 40; emission_rate 900; time_to_live 1 }"},
  {"Ring", "quota 9999; emitter Ring { direction 0 1 0; width 80; height 50; depth 20; inner_width 0.9; inner_height 0.2; emission_rate 900; time_to_live 1 }"},
  {"HollowEllipsoid", "quota 9999; emitter HollowEllipsoid { width 80; height 50; inner_width 0.9; inner_depth 0.1; emission_rate 900; time_to_live 1 }"},
  {"AwayFromAPoint", "quota 9999; emitter Box { direction_position_reference 0 -90 30 1; angle 20; velocity 200; emission_rate 900; time_to_live 1 }"},
  {"ConePastAHalfTurn", "quota 9999; emitter Point { angle 300; velocity 20; emission_rate 900; time_to_live 1 }"},
  {"ShortLives", "quota 9999; emitter Box { emission_rate 3000; time_to_live_min 0.05; time_to_live_max 0.15 }"},
  {"OneShortTurn", "quota 9999; emitter Box { emission_rate 9000; duration 0.04; time_to_live_min 1; time_to_live_max 2 }"},
  {"Turns", "quota 9999; emitter Box { emission_rate 900; duration 0.21; repeat_delay 0.5; time_to_live 1.5 }"},
  {"RandomTurns", "quota 9999; emitter Box { emission_rate 100; duration_min 0.1; duration_max 0.3; repeat_delay_min 0.2; repeat_delay_max 0.6; time_to_live 1 }"},
  {"FullQuota", "quota 300; emitter Box { emission_rate 900; velocity 100; time_to_live_min 0.5; time_to_live_max 1.5 }"},
  {"TwoEmitters", "quota 9999; emitter Point { emission_rate 600; velocity 50; colour 1 0 0; time_to_live 1 } emitter Ring { emission_rate 200; time_to_live 2 }"},
  {"SharedQuota", "quota 900; emitter Box { emission_rate 1200; colour 1 0 0; time_to_live_min 0.5; time_to_live_max 1 } emitter Box { position 90 0 0; emission_rate 600; time_to_live_min 0.5; time_to_live_max 1 }"},
  {"AveragedForce", "quota 9999; emitter Point { angle 90; velocity 300; emission_rate 900; time_to_live 1 } affector LinearForce { force_vector 0 0 900 } affector LinearForce { force_vector 0 90 0; force_application average }"},
  {"Faders", "quota 9999; emitter Point { colour_range_start 0 0.5 1 0; colour_range_end 1 0.5 0 1; emission_rate 600; time_to_live_min 0.5; time_to_live_max 3 } affector ColourFader { red 0.2 } affector ColourFader2 { red1 1; red2 -1; alpha1 -0.5; alpha2 0.4; green2 -1; state_change 0.8 }"},
  {"LateRamp", "quota 9999; emitter Point { colour 0 1 0; emission_rate 600; time_to_live 2 } affector ColourInterpolator { time0 0.3; colour0 1 0 0; time1 0.6; colour1 0 0 1 0.5; time2 0.5; colour2 0 1 1 }"},
  {"Shrinking", "quota 9999; particle_width 20; particle_height 30; emitter Point { emission_rate 600; time_to_live 2 } affector Scaler { rate -15 }"},
  {"Floor", "quota 9999; emitter Point { position 0 30 0; direction 1 1 0; angle 30; velocity 60; emission_rate 600; time_to_live 3 } affector LinearForce { } affector DeflectorPlane { bounce 0.7 }"},
  {"PlanesFromBothSides", "quota 9999; emitter Box { angle 180; velocity 90; emission_rate 600; time_to_live 2 } affector DeflectorPlane { bounce 0.5 } affector DeflectorPlane { plane_point 60 0 0; plane_normal -1 0 0 }"},
  {"Randomiser", "quota 9999; emitter Point { emission_rate 4200; time_to_live 2 } affector DirectionRandomiser { randomness 300; scope 0.4 }"},
  {"RandomiserThatKeepsSpeed", "quota 9999; emitter Point { velocity 20; emission_rate 600; time_to_live 2 } affector DirectionRandomiser { randomness 300; keep_velocity true }"},
  {"RandomiserAtRest", "quota 9999; emitter Box { velocity 0; emission_rate 600; time_to_live 2 } affector DirectionRandomiser { randomness 3000 }"},
  {"OwnInterval", "quota 9999; iteration_interval 0.005; emitter Point { emission_rate 600; time_to_live 2 } affector DirectionRandomiser { randomness 300 }"},
  {"Comets", "quota 9999; emit_emitter_quota 99; emitter Ring { emit_emitter tail; direction 0 1 0; angle 40; velocity_min 50; velocity_max 150; emission_rate 15; time_to_live_min 0.5; time_to_live_max 1 } emitter Box { name tail; width 5; emission_rate 12; time_to_live 0.6 } affector LinearForce { }"},
  {"FewComets", "quota 9999; emit_emitter_quota 6; emitter Point { emit_emitter tail; angle 60; velocity 100; emission_rate 20; time_to_live 0.52 } emitter Point { name tail; emission_rate 30; time_to_live 0.6 }"},
  {"Volleys", "quota 9999; emit_emitter_quota 99; emitter Point { emit_emitter tail; angle 180; velocity 100; emission_rate 100; duration 0.1; repeat_delay 0.5; time_to_live 0.8 } emitter Point { name tail; emission_rate 20; time_to_live 0.6 }"},
  {"BouncingComets", "quota 9999; emit_emitter_quota 99; emitter Point { emit_emitter tail; position 0 20 0; direction 1 0 0; angle 40; velocity 60; emission_rate 12; time_to_live 1.5 } emitter Point { name tail; emission_rate 20; time_to_live 0.5 } affector LinearForce { } affector DeflectorPlane { bounce 0.7 }"},
  {"NestedCopies", "quota 9999; emit_emitter_quota 200; emitter Point { emit_emitter shell; velocity 100; emission_rate 5; time_to_live 0.8 } emitter Point { name shell; emit_emitter star; angle 180; velocity 50; emission_rate 15; time_to_live 0.6 } emitter Point { name star; emission_rate 20; time_to_live 0.5 }"},
};
// clang-format on

}  // namespace virga::oracle
