# nvcc can turn a kernel into nothing, or into a trap, with no error. FOLDER holds the PTX that it kept.

file(GLOB files ${FOLDER}/*.ptx)
if(NOT files)
  message(FATAL_ERROR "There is no PTX in ${FOLDER}.")
endif()

foreach(ptx IN LISTS files)
  # The kernel, and the stages without which it cannot be the whole step.
  foreach(part "[.]entry .*step_environments" "[.]func .*evaluate" "[.]func .*LevelLdlt" "bar(rier)?[.]sync" "sqrt[.]rn[.]f64")
    file(STRINGS ${ptx} found REGEX "${part}" LIMIT_COUNT 1)
    if(NOT found)
      message(FATAL_ERROR "${ptx} lacks ${part}.")
    endif()
  endforeach()

  # Arithmetic that names no rounding may be fused later, by ptxas.
  set(other_bits "(fma|mad)[.][a-z.]*f(32|64)|(add|sub|mul)[.]f(32|64)|[.](approx|full|ftz)[.]")
  file(STRINGS ${ptx} found REGEX "^[ \t]*(@!?%p[0-9]+ +)?trap|${other_bits}" LIMIT_COUNT 1)
  if(found)
    message(FATAL_ERROR "${ptx} holds a trap, or arithmetic that a CPU would round differently: ${found}")
  endif()
endforeach()
