# The libFuzzer programs, which scripts/fuzz builds and runs.

# Only the library reports coverage. The verifier is a reference here, so it stays fast, and tracing
# comparisons finds a parser's keywords but only slows a search.
target_compile_options(wayout_objects PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(wayout_core_objects PRIVATE -fsanitize=fuzzer-no-link)
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB verifier ${src}/verify/*.cpp)
set_source_files_properties(${verifier} TARGET_DIRECTORY wayout_core_objects
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link
                                       SKIP_PRECOMPILE_HEADERS ON)
file(GLOB searches ${src}/doors/*.cpp ${src}/fire/*.cpp ${src}/bits/*.cpp ${src}/field/*.cpp
                   ${src}/site/*.cpp ${src}/crowd/*.cpp ${src}/study/*.cpp)
set_source_files_properties(${searches} TARGET_DIRECTORY wayout_core_objects
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../support/*.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(fuzz_targets STATIC ${sources})
target_include_directories(fuzz_targets PUBLIC ..)
target_link_libraries(fuzz_targets PUBLIC wayout_internal)
wayout_compile_faster(fuzz_targets <random>)

foreach(target maps rasters tables solvers)
  add_executable(fuzz_${target} main.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE WAYOUT_FUZZ_TARGET=${target})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
endforeach()
