// -0.0 is a zero, but not the one that arm_sme.zero gives.
func.func @negative_zero() -> vector<[4]x[4]xf32> {
  %tile = arith.constant dense<-0.0> : vector<[4]x[4]xf32>
  return %tile : vector<[4]x[4]xf32>
}
