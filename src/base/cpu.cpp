#include "base/cpu.hpp"

#include <cstdlib>

#include <whowins/error.hpp>

#include "base/text.hpp"

namespace whowins {

std::string_view kernel_name(Kernel kernel) {
  switch (kernel) {
    case Kernel::portable: return "portable";
    case Kernel::avx2: return "avx2";
    case Kernel::avx512: return "avx512";
  }
  __builtin_unreachable();
}

std::vector<Kernel> available_kernels() {
  std::vector<Kernel> kernels{Kernel::portable};
#ifdef WHOWINS_X86
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2")) {
    return kernels;
  }
  kernels.push_back(Kernel::avx2);

  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2")) {
    kernels.push_back(Kernel::avx512);
  }
#endif
  return kernels;
}

Kernel kernel_named(std::string_view name) {
  std::string names;
  for (const Kernel kernel : available_kernels()) {
    if (kernel_name(kernel) == name) return kernel;
    names += concat(names.empty() ? "" : ", ", kernel_name(kernel));
  }
  throw Error(ErrorKind::usage, concat("WHOWINS_KERNEL is ", in_quotes(name), ", but this processor has: ", names));
}

Kernel default_kernel() {
  static const Kernel kernel = [] {
    const char* name = std::getenv("WHOWINS_KERNEL");
    return name != nullptr && *name != '\0' ? kernel_named(name) : available_kernels().back();
  }();
  return kernel;
}

}  // namespace whowins
