// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @poison() {
  // expected-error @below {{custom op 'ub.poison' invalid kind of attribute specified}}
  %0 = ub.poison <3> : i32
  return
}
