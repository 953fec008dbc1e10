// The choice of vector instructions, made at run time so that one binary serves every machine.
#pragma once

#include <string_view>
#include <vector>

#if defined(__x86_64__)
#define WHOWINS_X86 1
#define WHOWINS_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#define WHOWINS_AVX512 gnu::target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2")
#endif

namespace whowins {

enum class Kernel { portable, avx2, avx512 };

std::string_view kernel_name(Kernel kernel);

/// Lists the kernels that this processor can run, slowest first.
std::vector<Kernel> available_kernels();

/// Finds the kernel with this name. Throws if there is none, or if the processor lacks it.
Kernel kernel_named(std::string_view name);

/// Returns the kernel that WHOWINS_KERNEL names, or else the fastest available.
Kernel default_kernel();

namespace detail {
#ifdef WHOWINS_X86
template <class Body>
[[WHOWINS_AVX2, gnu::flatten]] auto with_avx2(const Body& body) {
  return body();
}
template <class Body>
[[WHOWINS_AVX512, gnu::flatten]] auto with_avx512(const Body& body) {
  return body();
}
#endif
}  // namespace detail

/// Runs plain C++ that the compiler has vectorised once for each instruction set.
template <class Body>
auto with_kernel([[maybe_unused]] Kernel kernel, const Body& body) {
#ifdef WHOWINS_X86
  if (kernel == Kernel::avx512) return detail::with_avx512(body);
  if (kernel == Kernel::avx2) return detail::with_avx2(body);
#endif
  return body();
}

}  // namespace whowins
