# ICU for Windows, from which Qt has its text encodings. ICU's own cross build would first build it for this system,
# only to pack the data that its source package already holds.
cmake_minimum_required(VERSION 3.25)
project(icu LANGUAGES CXX)

include_directories(${ICU_SOURCE}/common)
add_compile_definitions(U_STATIC_IMPLEMENTATION)

file(GLOB sources ${ICU_SOURCE}/common/*.cpp)
add_library(icuuc STATIC ${sources})
target_compile_definitions(icuuc PRIVATE U_COMMON_IMPLEMENTATION)

file(GLOB sources ${ICU_SOURCE}/i18n/*.cpp)
add_library(icuin STATIC ${sources})
target_compile_definitions(icuin PRIVATE U_I18N_IMPLEMENTATION)
target_include_directories(icuin PRIVATE ${ICU_SOURCE}/i18n)

file(GLOB data ${ICU_SOURCE}/data/in/icudt*l.dat)
string(REGEX MATCH "icudt[0-9]+" symbol ${data})
file(CONFIGURE OUTPUT data.cpp CONTENT [[asm(R"(
    .section .rdata
    .balign 16
    .globl @symbol@_dat
@symbol@_dat:
    .incbin "@data@"
)");]])
add_library(icudt STATIC ${PROJECT_BINARY_DIR}/data.cpp)

install(TARGETS icuuc icuin icudt)
install(DIRECTORY ${ICU_SOURCE}/common/unicode ${ICU_SOURCE}/i18n/unicode TYPE INCLUDE)
