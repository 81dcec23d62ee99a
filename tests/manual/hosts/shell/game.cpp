#include <virga/image.hpp>

int main() { return virga::decode_image("") ? 1 : 0; }
