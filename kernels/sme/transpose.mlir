// Transposes a matrix of any size: each tile is loaded by rows and stored by
// columns.
func.func @transpose(%in: memref<?x?xf32>, %out: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %vscale = vector.vscale
  %side = arith.muli %vscale, %c4 : index
  %rows = memref.dim %out, %c0 : memref<?x?xf32>
  %columns = memref.dim %out, %c1 : memref<?x?xf32>
  scf.for %i = %c0 to %rows step %side {
    scf.for %j = %c0 to %columns step %side {
      %height = arith.subi %rows, %i : index
      %width = arith.subi %columns, %j : index
      %inMask = vector.create_mask %width, %height : vector<[4]x[4]xi1>
      %outMask = vector.create_mask %height, %width : vector<[4]x[4]xi1>
      %tile = arm_sme.tile_load %in[%j, %i], %zero, %inMask : memref<?x?xf32>, vector<[4]x[4]xf32>
      arm_sme.tile_store %tile, %out[%i, %j], %outMask layout<vertical> : memref<?x?xf32>, vector<[4]x[4]xf32>
    }
  }
  return
}
