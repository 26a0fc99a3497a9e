# Leaves bin/pliant.mjs and bin/pliant.wasm. pliant.d.ts describes them.
add_executable(pliant_wasm bindings.cpp layout.cpp picture.cpp)
target_link_libraries(pliant_wasm PRIVATE pliant_internals)
set_target_properties(pliant_wasm PROPERTIES OUTPUT_NAME pliant SUFFIX .mjs)
target_link_options(
  pliant_wasm
  PRIVATE
  --bind
  -sMODULARIZE=1
  -sEXPORT_ES6=1
  # Node runs this build too, because the caller always supplies the compiled module.
  -sENVIRONMENT=web,worker
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH=1
  # The default differs between versions of Emscripten, from 64 kB to 5 MB.
  -sTOTAL_STACK=2MB
  # Pages with a content security policy forbid eval.
  -sDYNAMIC_EXECUTION=0
  -sFILESYSTEM=0
  # Binaryen's -O3, and its inlining of large functions that have one caller, add 5 % to the gzipped module and no speed.
  $<$<NOT:$<CONFIG:Debug>>:-O2>
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)

# Pages download bin/pliant-xz.wasm, and unpack it themselves. It keeps the ending, since some hosts refuse an unknown
# one. The small decoder knows only CRC32, and allocates the whole dictionary.
find_program(XZ xz REQUIRED)
add_custom_command(
  TARGET pliant_wasm
  POST_BUILD
  COMMAND ${XZ} --check=crc32 --threads=1 --lzma2=dict=2MiB,lc=4,pb=0 --stdout pliant.wasm > pliant-xz.wasm
  WORKING_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# Gradients and searches are a second module, so that a page that only simulates does not carry them.
add_executable(optimiser_wasm optimiser.cpp fit.cpp modes.cpp layout.cpp picture.cpp)
target_link_libraries(optimiser_wasm PRIVATE pliant_internals)
set_target_properties(optimiser_wasm PROPERTIES OUTPUT_NAME optimiser SUFFIX .mjs)
get_target_property(options pliant_wasm LINK_OPTIONS)
list(TRANSFORM options REPLACE "instantiateWasm" "wasmBinary")
set_target_properties(optimiser_wasm PROPERTIES LINK_OPTIONS "${options}")

# So are the readers of files, which a page needs only when one is dropped.
add_executable(files_wasm files.cpp)
target_link_libraries(files_wasm PRIVATE pliant_internals nlohmann_json::nlohmann_json)
set_target_properties(files_wasm PROPERTIES OUTPUT_NAME files SUFFIX .mjs LINK_OPTIONS "${options}")

foreach(bindings pliant_wasm optimiser_wasm files_wasm)
  optimise_for_size(${bindings})
endforeach()
