// The memref and bufferization dialects.

memref.global "private" constant @primes : memref<3xi8> = dense<[2, 3, 5]>
memref.global "private" @total : memref<i8> = dense<10>

// RUN: isomer run %s --function=views --input='dense<[[1, 2, 3], [4, 5, 6]]>' | FileCheck %s --match-full-lines --check-prefix=VIEWS
func.func @views(%m: memref<2x3xi8>) -> (memref<2xi8, strided<[2], offset: 3>>, memref<3x2xi8, strided<[1, 3]>>, memref<6xi8>, memref<3x2xi8>, memref<2x2xi8, strided<[1, 2], offset: 1>>, memref<3x2xi8>, index, index, index) {
  %0 = memref.subview %m[1, 0] [1, 2] [1, 2] : memref<2x3xi8> to memref<2xi8, strided<[2], offset: 3>>
  // VIEWS: dense<[4, 6]> : tensor<2xi8>
  %1 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi8> to memref<3x2xi8, strided<[1, 3]>>
  // VIEWS-NEXT{LITERAL}: dense<[[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi8>
  %2 = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  // VIEWS-NEXT: dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi8>
  %3 = memref.expand_shape %2 [[0, 1]] output_shape [3, 2] : memref<6xi8> into memref<3x2xi8>
  // VIEWS-NEXT{LITERAL}: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0 : memref<2xi8, strided<[2], offset: 3>> -> memref<i8>, index, index, index
  %4 = memref.reinterpret_cast %base to offset: [1], sizes: [2, 2], strides: [1, 2] : memref<i8> to memref<2x2xi8, strided<[1, 2], offset: 1>>
  // VIEWS-NEXT{LITERAL}: dense<[[2, 4], [3, 5]]> : tensor<2x2xi8>
  %sizes = arith.constant dense<[3, 2]> : tensor<2xindex>
  %shape = bufferization.to_buffer %sizes : tensor<2xindex> to memref<2xindex>
  %5 = memref.reshape %m(%shape) : (memref<2x3xi8>, memref<2xindex>) -> memref<3x2xi8>
  // VIEWS-NEXT{LITERAL}: dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  // VIEWS-NEXT: 3 : index
  // VIEWS-NEXT: 2 : index
  %any = memref.cast %m : memref<2x3xi8> to memref<*xi8>
  %rank = memref.rank %any : memref<*xi8>
  // VIEWS-NEXT: 2 : index
  return %0, %1, %2, %3, %4, %5, %offset, %stride, %rank : memref<2xi8, strided<[2], offset: 3>>, memref<3x2xi8, strided<[1, 3]>>, memref<6xi8>, memref<3x2xi8>, memref<2x2xi8, strided<[1, 2], offset: 1>>, memref<3x2xi8>, index, index, index
}

// RUN: isomer run %s --function=bytes --input='dense<[1, 2, 3, 4, 5, 6]>' | FileCheck %s --check-prefix=BYTES
// BYTES: 1027 : i16
// BYTES-NEXT: %m = dense<[1, 2, 3, 4, 3, 4]>
func.func @bytes(%m: memref<6xi8>) -> i16 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %words = memref.view %m[%c2][] : memref<6xi8> to memref<2xi16>
  %w = memref.load %words[%c0] : memref<2xi16>
  memref.store %w, %words[%c1] : memref<2xi16>
  return %w : i16
}

// RUN: not isomer run %s --function=shifted --input='dense<[1, 2]>' --input=-1 2>&1 | FileCheck %s --check-prefix=SHIFTED
// SHIFTED: the shift is negative
func.func @shifted(%m: memref<2xi8>, %shift: index) -> i8 {
  %c1 = arith.constant 1 : index
  %view = memref.view %m[%shift][] : memref<2xi8> to memref<2xi8>
  %x = memref.load %view[%c1] : memref<2xi8>
  return %x : i8
}

// RUN: isomer run %s --function=contents | FileCheck %s --match-full-lines --check-prefix=CONTENTS
// CONTENTS: dense<[2, 3, 5, 0]> : tensor<4xi8>    // poison at [3]
// CONTENTS-NEXT: 10 : i8
// CONTENTS-NEXT: @total = dense<30> : tensor<i8>
func.func @contents() -> (memref<4xi8>, i8) {
  %primes = memref.get_global @primes : memref<3xi8>
  %total = memref.get_global @total : memref<i8>
  %m = memref.alloc() : memref<3xi8>
  memref.copy %primes, %m : memref<3xi8> to memref<3xi8>
  %grown = memref.realloc %m : memref<3xi8> to memref<4xi8>
  %five = arith.constant 5 : i8
  %old = memref.atomic_rmw addi %five, %total[] : (i8, memref<i8>) -> i8
  %0 = memref.generic_atomic_rmw %total[] : memref<i8> {
  ^bb0(%x: i8):
    %y = arith.addi %x, %x : i8
    memref.atomic_yield %y : i8
  }
  return %grown, %old : memref<4xi8>, i8
}

// RUN: isomer run %s --function=exchange --input='dense<7>' | FileCheck %s --check-prefix=EXCHANGE
// EXCHANGE: 7 : i8
func.func @exchange(%m: memref<i8>) -> i8 {
  %old = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^bb0(%x: i8):
    %y = arith.addi %x, %x : i8
    memref.atomic_yield %y : i8
  }
  return %old : i8
}

// Each step would read what the one before it writes.
// RUN: not isomer run %s --function=overlap --input='dense<[1, 2, 3, 4]>' 2>&1 | FileCheck %s --check-prefix=OVERLAP
// OVERLAP: one step writes what another uses
func.func @overlap(%m: memref<4xi8>) {
  %low = memref.subview %m[0] [3] [1] : memref<4xi8> to memref<3xi8, strided<[1]>>
  %high = memref.subview %m[1] [3] [1] : memref<4xi8> to memref<3xi8, strided<[1], offset: 1>>
  linalg.add ins(%low, %high : memref<3xi8, strided<[1]>>, memref<3xi8, strided<[1], offset: 1>>) outs(%high : memref<3xi8, strided<[1], offset: 1>>)
  return
}

// RUN: isomer run %s --function=ownership --input=true | FileCheck %s --check-prefix=KEPT
// KEPT: true
// KEPT-NEXT: dense<7>
func.func @ownership(%c: i1) -> (i1, tensor<2xi8>) {
  %true = arith.constant true
  %sevens = arith.constant dense<7> : tensor<2xi8>
  %a = memref.alloc() : memref<2xi8>
  bufferization.materialize_in_destination %sevens in writable %a : (tensor<2xi8>, memref<2xi8>) -> ()
  %b = bufferization.clone %a : memref<2xi8> to memref<2xi8>
  %kept = arith.select %c, %a, %b : memref<2xi8>
  %owns = bufferization.dealloc (%a, %b, %b : memref<2xi8>, memref<2xi8>, memref<2xi8>) if (%true, %true, %true) retain (%kept : memref<2xi8>)
  %t = bufferization.to_tensor %kept restrict : memref<2xi8> to tensor<2xi8>
  return %owns, %t : i1, tensor<2xi8>
}

// RUN: for i in 0 1 2 3 4 5 6 7; do exits 3 isomer run %s --function=undefined --input=$i 2>&1; done | FileCheck %s --check-prefix=UNDEFINED
func.func @undefined(%which: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i8
  %m = memref.alloc(%c2) : memref<?xi8>
  scf.index_switch %which
  // UNDEFINED: an access is out of bounds in memref.store
  case 0 {
    memref.store %one, %m[%c2] : memref<?xi8>
    scf.yield
  }
  // UNDEFINED-NEXT: used after its life has ended in memref.load
  case 1 {
    memref.dealloc %m : memref<?xi8>
    %v = memref.load %m[%c0] : memref<?xi8>
    scf.yield
  }
  // UNDEFINED-NEXT: freed twice
  case 2 {
    memref.dealloc %m : memref<?xi8>
    memref.dealloc %m : memref<?xi8>
    scf.yield
  }
  // UNDEFINED-NEXT: not on the heap
  case 3 {
    %s = memref.alloca() : memref<i8>
    memref.dealloc %s : memref<i8>
    scf.yield
  }
  // UNDEFINED-NEXT: used after its life has ended in memref.store
  case 4 {
    %s = memref.alloca_scope -> memref<i8> {
      %t = memref.alloca() : memref<i8>
      memref.alloca_scope.return %t : memref<i8>
    }
    memref.store %one, %s[] : memref<i8>
    scf.yield
  }
  // UNDEFINED-NEXT: a constant is written to
  case 5 {
    %p = memref.get_global @primes : memref<3xi8>
    memref.store %one, %p[%c0] : memref<3xi8>
    scf.yield
  }
  // UNDEFINED-NEXT: an extent is not the declared one in memref.cast
  case 6 {
    %w = memref.cast %m : memref<?xi8> to memref<3xi8>
    scf.yield
  }
  // UNDEFINED-NEXT: an access is outside its buffer
  default {
    %w = memref.reinterpret_cast %m to offset: [2], sizes: [1], strides: [1] : memref<?xi8> to memref<1xi8, strided<[1], offset: 2>>
    %v = memref.load %w[%c0] : memref<1xi8, strided<[1], offset: 2>>
  }
  return
}
