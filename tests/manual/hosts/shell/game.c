#include <virga.h>

int main(void) { return virga_world_create(NULL) == NULL; }
