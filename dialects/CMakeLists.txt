add_subdirectory(unlinked)
add_subdirectory(onnx)
