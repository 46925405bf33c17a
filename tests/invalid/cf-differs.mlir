// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: A generic `cf.switch` needs a case value and an operand segment for each case destination.

func.func @destination_without_case(%k: i32) {
  // expected-error @+1 {{'cf.switch' op number of case values (0) should match number of case destinations (1)}}
  "cf.switch"(%k)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @destination_without_segment(%k: i32) {
  // expected-error @+1 {{'cf.switch' op number of case operand segments (0) should match number of case destinations (1)}}
  "cf.switch"(%k)[^next, ^next] <{case_operand_segments = array<i32>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}
