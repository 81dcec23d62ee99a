// Each function measures one thing, and prints it as a Markdown table.
#pragma once

namespace virga::bench {

void race_fountains();
void measure_gpu_path();
void measure_seeking();
void measure_loading();
void measure_instances();

}  // namespace virga::bench
