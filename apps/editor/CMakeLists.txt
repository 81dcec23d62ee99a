find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glfw3 3.3 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's library has its back ends and its FreeType builder compiled in.
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui freetype2)

set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/dejavu)
find_file(VIRGA_BODY_FONT Inter-Regular.otf PATHS ${font_folders} REQUIRED)
find_file(VIRGA_STRONG_FONT Inter-SemiBold.otf PATHS ${font_folders} REQUIRED)
find_file(VIRGA_MONO_FONT DejaVuSansMono.ttf PATHS ${font_folders} REQUIRED)

# All that needs no window.
file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp)
add_library(virga_editor_model STATIC ${model_sources})
virga_target(virga_editor_model)
target_include_directories(virga_editor_model SYSTEM PRIVATE ${virga_toml_folders})
target_link_libraries(virga_editor_model PUBLIC virga_apps virga::import fmt::fmt)

file(GLOB ui_sources CONFIGURE_DEPENDS ui/*.cpp)
add_executable(virga_edit main.cpp ${ui_sources})
virga_target(virga_edit)
set_target_properties(virga_edit PROPERTIES OUTPUT_NAME virga-edit
                                            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(virga_edit PRIVATE GLFW_INCLUDE_NONE IMGUI_DEFINE_MATH_OPERATORS
                           VIRGA_BODY_FONT="${VIRGA_BODY_FONT}" VIRGA_MONO_FONT="${VIRGA_MONO_FONT}"
                           VIRGA_STRONG_FONT="${VIRGA_STRONG_FONT}")
target_link_libraries(virga_edit PRIVATE virga_editor_model virga_bake PkgConfig::imgui glfw
                                         CLI11::CLI11 ${CMAKE_DL_LIBS})
