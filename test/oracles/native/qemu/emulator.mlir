// The faults of Debian 12's QEMU 7.2 are not blamed on the compiler.
//
// RUN: exits 3 isomer verify %s --exec=qemu | FileCheck %s
//
// RUN: exits 2 env PATH=%S $(command -v isomer) verify %s --exec=qemu 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: exits 2 isomer verify %s --exec=qemu --qemu=%t/none 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: there is no emulator {{.*}} install Debian's qemu-user package
// RUN: exits 2 isomer verify %s --exec=qemu --qemu=true 2>&1 | FileCheck %s --check-prefix=USELESS
// USELESS: cannot run SME code, {{.*}} qemu-user package can: it exits with status 0
// RUN: printf '#!/bin/sh\nexec qemu-aarch64 -cpu max,sme=off "$3"\n' > %t.sh && chmod +x %t.sh
// RUN: exits 2 isomer verify %s --exec=qemu --qemu=%t.sh 2>&1 | FileCheck %s --check-prefix=NO-SME
// NO-SME: cannot run SME code, {{.*}} it cannot set the streaming vector length
// RUN: exits 2 isomer verify %s --exec=host --qemu=qemu-aarch64
// RUN: exits 3 isomer verify %s --exec=host --function=halves | FileCheck %s --check-prefix=HOST
// HOST: unsupported: scalable vectors need --exec=qemu

// CHECK: @bytes is unsupported: arm_sme.usmopa_4way: the emulator gets 4-way products of i8 wrong
func.func @bytes(%x: vector<[16]xi8>) -> vector<[4]x[4]xi32> {
  %0 = arm_sme.usmopa_4way %x, %x : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  return %0 : vector<[4]x[4]xi32>
}

// CHECK: @halves is tested
func.func @halves(%x: vector<[8]xi16>) -> vector<[2]x[2]xi64> {
  %0 = arm_sme.usmopa_4way %x, %x : vector<[8]xi16>, vector<[8]xi16> into vector<[2]x[2]xi64>
  return %0 : vector<[2]x[2]xi64>
}

// CHECK: @pairs is unsupported: arm_sme.smopa_2way: the emulator lacks SME2
func.func @pairs(%x: vector<[8]xi16>) -> vector<[4]x[4]xi32> {
  %0 = arm_sme.smopa_2way %x, %x : vector<[8]xi16>, vector<[8]xi16> into vector<[4]x[4]xi32>
  return %0 : vector<[4]x[4]xi32>
}

// CHECK: @narrow is unsupported: arm_sme.outerproduct: the emulator lacks SME2
func.func @narrow(%x: vector<[8]xf16>) -> vector<[8]x[8]xf16> {
  %0 = vector.outerproduct %x, %x : vector<[8]xf16>, vector<[8]xf16>
  return %0 : vector<[8]x[8]xf16>
}

// CHECK: @masked_column is unsupported: arm_sme.load_tile_slice: the emulator leaves old data
func.func @masked_column(%m: memref<?xi32>, %tile: vector<[4]x[4]xi32>, %n: index, %k: index) -> vector<[4]x[4]xi32> {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n : vector<[4]xi1>
  %0 = arm_sme.load_tile_slice %m[%c0], %mask, %tile, %k layout<vertical> : memref<?xi32>, vector<[4]xi1>, vector<[4]x[4]xi32>
  return %0 : vector<[4]x[4]xi32>
}

// CHECK: @whole_column is tested
func.func @whole_column(%m: memref<?xi32>, %tile: vector<[4]x[4]xi32>, %k: index) -> vector<[4]x[4]xi32> {
  %c0 = arith.constant 0 : index
  %mask = arith.constant dense<true> : vector<[4]xi1>
  %0 = arm_sme.load_tile_slice %m[%c0], %mask, %tile, %k layout<vertical> : memref<?xi32>, vector<[4]xi1>, vector<[4]x[4]xi32>
  return %0 : vector<[4]x[4]xi32>
}

// CHECK: @masked_tile is tested
func.func @masked_tile(%m: memref<?x?xi32>, %rows: index, %columns: index) -> vector<[4]x[4]xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %mask = vector.create_mask %rows, %columns : vector<[4]x[4]xi1>
  %0 = arm_sme.tile_load %m[%c0, %c0], %zero, %mask layout<vertical> : memref<?x?xi32>, vector<[4]x[4]xi32>
  return %0 : vector<[4]x[4]xi32>
}

// CHECK: @library is unsupported: it calls expf, and the guest has no libraries
func.func @library(%x: f32) -> f32 {
  %0 = math.exp %x : f32
  return %0 : f32
}

// CHECK: @no_tile is unsupported: a value of type vector<[4]x[4]xui32> cannot be passed
func.func @no_tile(%x: vector<[4]x[4]xui32>) -> vector<[4]x[4]xui32> {
  return %x : vector<[4]x[4]xui32>
}
