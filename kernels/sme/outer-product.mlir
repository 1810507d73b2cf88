// out[i, j] = x[i] * y[j], for vectors of any length. The product is added to a
// tile of zeros, so it is never -0.0.
func.func @outer_product(%x: memref<?xf32>, %y: memref<?xf32>, %out: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zeros = arith.constant dense<0.0> : vector<[4]xf32>
  %vscale = vector.vscale
  %side = arith.muli %vscale, %c4 : index
  %rows = memref.dim %out, %c0 : memref<?x?xf32>
  %columns = memref.dim %out, %c1 : memref<?x?xf32>
  scf.for %i = %c0 to %rows step %side {
    scf.for %j = %c0 to %columns step %side {
      %height = arith.subi %rows, %i : index
      %width = arith.subi %columns, %j : index
      %rowMask = vector.create_mask %height : vector<[4]xi1>
      %columnMask = vector.create_mask %width : vector<[4]xi1>
      %mask = vector.create_mask %height, %width : vector<[4]x[4]xi1>
      %lhs = vector.maskedload %x[%i], %rowMask, %zeros : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
      %rhs = vector.maskedload %y[%j], %columnMask, %zeros : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
      %tile = arm_sme.outerproduct %lhs, %rhs : vector<[4]xf32>, vector<[4]xf32>
      arm_sme.tile_store %tile, %out[%i, %j], %mask : memref<?x?xf32>, vector<[4]x[4]xf32>
    }
  }
  return
}
