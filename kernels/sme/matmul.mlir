// c += a * b, at any size. A tile of c stays in ZA while one outer product for
// each k is added to it, fused and in order; masks take care of the edges.
// Streaming mode has no gather, so the columns of a are read from a second tile.
func.func @matmul(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<[4]xf32>
  %vscale = vector.vscale
  %side = arith.muli %vscale, %c4 : index
  %rows = memref.dim %c, %c0 : memref<?x?xf32>
  %columns = memref.dim %c, %c1 : memref<?x?xf32>
  %inner = memref.dim %a, %c1 : memref<?x?xf32>
  scf.for %i = %c0 to %rows step %side {
    scf.for %j = %c0 to %columns step %side {
      %height = arith.subi %rows, %i : index
      %width = arith.subi %columns, %j : index
      %rowMask = vector.create_mask %height : vector<[4]xi1>
      %columnMask = vector.create_mask %width : vector<[4]xi1>
      %mask = vector.create_mask %height, %width : vector<[4]x[4]xi1>
      %start = arm_sme.tile_load %c[%i, %j], %zero, %mask : memref<?x?xf32>, vector<[4]x[4]xf32>
      %sum = scf.for %k = %c0 to %inner step %side iter_args(%outer = %start) -> vector<[4]x[4]xf32> {
        %depth = affine.min affine_map<(k)[inner, side] -> (inner - k, side)>(%k)[%inner, %side]
        %panelMask = vector.create_mask %height, %depth : vector<[4]x[4]xi1>
        %panel = arm_sme.tile_load %a[%i, %k], %zero, %panelMask : memref<?x?xf32>, vector<[4]x[4]xf32>
        %part = scf.for %step = %c0 to %depth step %c1 iter_args(%tile = %outer) -> vector<[4]x[4]xf32> {
          %row = arith.addi %k, %step : index
          %lhs = arm_sme.extract_tile_slice %panel[%step] layout<vertical> : vector<[4]xf32> from vector<[4]x[4]xf32>
          %rhs = vector.maskedload %b[%row, %j], %columnMask, %zeros : memref<?x?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
          %next = arm_sme.outerproduct %lhs, %rhs acc(%tile) masks(%rowMask, %columnMask) : vector<[4]xf32>, vector<[4]xf32>
          scf.yield %next : vector<[4]x[4]xf32>
        }
        scf.yield %part : vector<[4]x[4]xf32>
      }
      arm_sme.tile_store %sum, %c[%i, %j], %mask : memref<?x?xf32>, vector<[4]x[4]xf32>
    }
  }
  return
}
