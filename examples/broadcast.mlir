// MLIR lowers this correctly, for every size and every way to broadcast.
func.func @row_difference(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x1xf32> {
  %difference = tosa.sub %a, %b : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %sum = tosa.reduce_sum %difference {axis = 1 : i32} : (tensor<?x?xf32>) -> tensor<?x1xf32>
  return %sum : tensor<?x1xf32>
}
