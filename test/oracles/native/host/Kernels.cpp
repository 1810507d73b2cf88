// A user's shared library: kernels in each ABI, some of them wrong.

#include <cstdint>
#include <cstdlib>
#include <unistd.h>

namespace {
struct Binding {
  int32_t *base;
  size_t offset;
};

/// The parameters of (tensor<4xi32>, i32) -> tensor<4xi32>.
struct Scale {
  Binding input;
  uint32_t factor;
  Binding output;
};

struct Descriptor {
  int32_t *allocated, *aligned;
  int64_t offset, size, stride;

  int32_t &operator[](int64_t i) const { return aligned[offset + i * stride]; }
};
} // namespace

static void scaleElements(const Scale &p, size_t inputOffset, size_t count) {
  for (size_t i = 0; i < count; ++i)
    p.output.base[p.output.offset + i] =
        static_cast<int32_t>(p.input.base[inputOffset + i] * p.factor);
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {
void scale(Scale *p) { scaleElements(*p, p->input.offset, 4); }
void forgets_offset(Scale *p) { scaleElements(*p, 0, 4); }
void stops_short(Scale *p) { scaleElements(*p, p->input.offset, 3); }
void overruns(Scale *p) { scaleElements(*p, p->input.offset, 5); }
void traps(Scale *p) { p->factor == 2 ? abort() : scale(p); }
void clobbers(Scale *p) {
  scale(p);
  p->input.base[p->input.offset] = 0;
}
void hangs(Scale *) { pause(); }

int32_t complement(int32_t x) { return ~x; }

void _mlir_ciface_reverse(Descriptor *out, Descriptor *in) {
  auto *data = static_cast<int32_t *>(malloc(in->size * sizeof(int32_t)));
  *out = {data, data, 0, in->size, 1};
  for (int64_t i = 0; i < in->size; ++i)
    (*out)[i] = (*in)[in->size - 1 - i];
}

void _mlir_ciface_one_block(Descriptor *out) {
  for (int64_t i = 0; i < out->size && i < 300; ++i)
    (*out)[i] = 0;
}

void _mlir_ciface_clear(Descriptor *out) {
  for (int64_t i = 0; i < out->size; ++i)
    out->aligned[out->offset + i] = 0;
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
