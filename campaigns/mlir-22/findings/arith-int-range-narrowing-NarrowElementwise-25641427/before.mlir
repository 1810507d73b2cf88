module {
  func.func @f() -> i33 {
    %c2603266514_i33 = arith.constant 2603266514 : i33
    %0 = arith.index_cast %c2603266514_i33 : i33 to index
    %1 = arith.index_cast %0 : index to i33
    %c2603266513_i33 = arith.constant 2603266513 : i33
    %2 = arith.floordivsi %1, %c2603266513_i33 : i33
    return %2 : i33
  }
}
