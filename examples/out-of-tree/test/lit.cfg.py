# ruff: noqa: F821
import lit.formats

config.name = "dsp"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
