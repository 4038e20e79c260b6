// The passes of the flow field, compiled as C++. They are written for GLSL, whose habits C++ compilers warn
// of. The includer is the body of a class that gives them what field.glsl and flow.glsl give on the GPU.
#pragma GCC system_header

#define UNROLL(i, count) for (int i = 0; i < (count); ++i)
#define INOUT(Type) Type&
#define ROW(node, row) row_of(node, row)
#define HEADER(entry, word) row_of(node_of(8 * ((entry) - 1) + (word)), kHeaderRow)

static int min(int a, int b) { return std::min(a, b); }
static int max(int a, int b) { return std::max(a, b); }
static int abs(int a) { return std::abs(a); }
template <class T>
static T clamp(T a, T low, T high) {
    return std::min(std::max(a, low), high);
}
static int findLSB(uint bits) { return std::countr_zero(bits); }
static void atomicAdd(int& to, int value) { to += value; }
static void atomicOr(int& to, int value) { to |= value; }
static void atomicMin(int& to, int value) { to = min(to, value); }
static void atomicMax(int& to, int value) { to = max(to, value); }

// clang-format off
#include "sim/flow/nodes.glsl"
#include "sim/flow/carving.glsl"
#include "sim/flow/linking.glsl"
#include "sim/flow/momentum.glsl"
#include "sim/flow/offers.glsl"
#include "sim/flow/exchanges.glsl"
#include "sim/flow/settling.glsl"
// clang-format on
