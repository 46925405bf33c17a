// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @casts(%arg0: i32) {
  // expected-error @below {{'index.casts' op operand type 'i32' and result type 'i32' are cast incompatible}}
  %0 = "index.casts"(%arg0) : (i32) -> i32
  return
}
