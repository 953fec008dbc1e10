// Emscripten's standard library is compiled without inlining, so there an append to a string takes dozens of calls. The
// linker keeps the first copy of a template that it meets, and this one is optimised like the library's inner loops.
#ifdef __EMSCRIPTEN__
#include <string>

template class std::basic_string<char>;
#endif
