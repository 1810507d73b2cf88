// Fills a matrix of any size with one value, a tile at a time.
func.func @fill(%value: f32, %out: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %side = arith.muli %vscale, %c4 : index
  %rows = memref.dim %out, %c0 : memref<?x?xf32>
  %columns = memref.dim %out, %c1 : memref<?x?xf32>
  %tile = vector.broadcast %value : f32 to vector<[4]x[4]xf32>
  scf.for %i = %c0 to %rows step %side {
    scf.for %j = %c0 to %columns step %side {
      %height = arith.subi %rows, %i : index
      %width = arith.subi %columns, %j : index
      %mask = vector.create_mask %height, %width : vector<[4]x[4]xi1>
      arm_sme.tile_store %tile, %out[%i, %j], %mask : memref<?x?xf32>, vector<[4]x[4]xf32>
    }
  }
  return
}
