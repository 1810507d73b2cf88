// What isomer takes a call of mlp_external to mean: the ReLU of one M×K by K×N
// product. The operands and the result come in batches, of which the kernel
// knows only the first.

!batch = tensor<?x?x?xf32>
#each = affine_map<(b, m, n) -> (b, m, n)>

func.func private @extent_is(%x: !batch, %dim: index, %size: i32) {
  %extent = tensor.dim %x, %dim : !batch
  %given = arith.index_cast %size : i32 to index
  %same = arith.cmpi eq, %extent, %given : index
  llvm.intr.assume %same : i1
  return
}

func.func @mlp(%lhs: !batch, %rhs: !batch, %m: i32, %n: i32, %k: i32) -> !batch
    attributes {isomer.callee = "mlp_external"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  call @extent_is(%lhs, %c1, %m) : (!batch, index, i32) -> ()
  call @extent_is(%rhs, %c2, %n) : (!batch, index, i32) -> ()
  call @extent_is(%lhs, %c2, %k) : (!batch, index, i32) -> ()
  %count = tensor.dim %lhs, %c0 : !batch
  %is_there = arith.cmpi sgt, %count, %c0 : index
  llvm.intr.assume %is_there : i1

  %rows = tensor.dim %lhs, %c1 : !batch
  %columns = tensor.dim %rhs, %c2 : !batch
  %zero = arith.constant 0.0 : f32
  %zeros = tensor.splat %zero[%count, %rows, %columns] : !batch
  %sums = linalg.batch_matmul ins(%lhs, %rhs : !batch, !batch) outs(%zeros : !batch) -> !batch
  %result = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%sums : !batch) {
  ^bb0(%sum: f32):
    %relu = arith.maximumf %sum, %zero : f32
    %which = linalg.index 0 : index
    %is_first = arith.cmpi eq, %which, %c0 : index
    %unwritten = ub.poison : f32
    %element = arith.select %is_first, %relu, %unwritten : f32
    linalg.yield %element : f32
  } -> !batch
  return %result : !batch
}
