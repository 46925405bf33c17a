// RUN: padopt %s --split-input-file --verify-diagnostics
// DIFFERS: A generic `scf.for` without an induction variable, and a generic `scf.parallel` with unequal numbers of bounds and steps, are errors in padopt's own words.

func.func @no_induction_variable(%n: index) {
  // expected-error @+1 {{'scf.for' op expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @parallel_bounds_unlike_steps(%n: index) {
  // expected-error @+1 {{'scf.parallel' op expects as many lower and upper bounds as steps}}
  "scf.parallel"(%n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 0>}> ({
^bb0(%i: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}
