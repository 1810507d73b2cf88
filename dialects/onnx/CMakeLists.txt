isomer_library(IsomerOnnx MLIR SOURCES
  Constant.cpp
  Onnx.cpp
  Shapes.cpp
  Syntax.cpp
  USES IsomerUnlinked)
isomer_tablegen(IsomerOnnx Onnx.td OnnxDialect.h.inc -gen-dialect-decls -dialect=onnx)
isomer_tablegen(IsomerOnnx Onnx.td OnnxDialect.cpp.inc -gen-dialect-defs -dialect=onnx)
isomer_tablegen(IsomerOnnx Onnx.td OnnxOps.h.inc -gen-op-decls)
isomer_tablegen(IsomerOnnx Onnx.td OnnxOps.cpp.inc -gen-op-defs)
