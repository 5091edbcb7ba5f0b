cmake_minimum_required(VERSION 3.20)
project(thermostat C)

include(FetchContent)
include("${CMAKE_CURRENT_LIST_DIR}/gridsprite.cmake")
find_package(SDL2 REQUIRED)

# LVGL's own CMake files would build its demos too, so this takes only its sources.
FetchContent_Declare(lvgl
  URL https://github.com/lvgl/lvgl/archive/refs/tags/v9.5.0.tar.gz
  SOURCE_SUBDIR src)
FetchContent_MakeAvailable(lvgl)
file(GLOB_RECURSE lvgl_sources "${lvgl_SOURCE_DIR}/src/*.c")
add_library(lvgl STATIC ${lvgl_sources})
target_include_directories(lvgl SYSTEM PUBLIC "${lvgl_SOURCE_DIR}" desktop)
target_compile_definitions(lvgl PUBLIC LV_CONF_INCLUDE_SIMPLE)
target_link_libraries(lvgl PUBLIC SDL2::SDL2)

# This part is the same in firmware.
add_library(ui STATIC src/ui.c)
target_include_directories(ui PUBLIC src)
target_link_libraries(ui PUBLIC lvgl)
gridsprite_add_assets(ui)

add_executable(thermostat desktop/main.c)
target_link_libraries(thermostat PRIVATE ui)
add_custom_target(run COMMAND thermostat USES_TERMINAL)
