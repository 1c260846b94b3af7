# A script: writes the headers that rename each build's symbols, so that one program can hold both.
# It runs in the build folder, where headers.txt lists the files that declare them.
file(READ headers.txt headers)
set(text "")
foreach(header IN LISTS headers)
    file(READ ${header} part)
    string(APPEND text "${part}")
endforeach()

# write_names(FILE SUFFIX NAME...) leaves an unchanged file alone, so that nothing is rebuilt.
function(write_names file suffix)
    set(names ${ARGN})
    list(REMOVE_DUPLICATES names)
    list(SORT names)
    list(TRANSFORM names REPLACE "^(.+)$" "#define \\1 \\1_${suffix}\n")
    list(JOIN names "" lines)
    file(CONFIGURE OUTPUT ${file} CONTENT "${lines}")
endfunction()

string(REGEX MATCHALL "wendi_[a-z0-9_]+" internal "${text}")
string(REGEX MATCHALL "wend_[a-z0-9_]+\\(" public "${text}")
list(TRANSFORM public REPLACE "\\(" "")
write_names(tuned_names.h tuned ${public})
write_names(portable_names.h portable ${public} ${internal})
write_names(tool_names.h portable ${internal})
