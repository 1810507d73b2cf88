// The rules of tensor-simplify. TensorSimplify.cpp declares their names and
// their guards, and Helpers.h the C++ that they call.

include "rewrites/tensor-simplify/Elementwise.td"
include "rewrites/tensor-simplify/Products.td"
include "rewrites/tensor-simplify/ToTosa.td"
include "rewrites/tensor-simplify/Transposes.td"
