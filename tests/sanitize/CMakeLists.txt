# Linked into every program of the tsan preset.
add_library(visible_sync STATIC visible_sync.cc)
# For __FUNCDNAME__, a function's mangled name, and for one private member.
target_compile_options(visible_sync PRIVATE -fms-extensions -fno-access-control)
