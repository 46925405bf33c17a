// RUN: padopt %s --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @unusual
func.func @unusual(%x: f32) {
  %r:2 = "my.pair"() : () -> (i32, i32)
  // CHECK: arith.addi %0#1, %0#0 : i32
  %0 = arith.addi %r #1, %r#0 : i32
  // CHECK: arith.truncf %arg0 upward : f32 to f16
  %1 = arith.truncf %x "upward" : f32 to f16
  // CHECK: tensor.empty() : tensor<4x8xf32>
  %2 = tensor.empty() : tensor<4x // rows
                               8 // columns
                               xf32>
  // CHECK: %f = constant {a = {b}, long = "{{x+}}"} @unusual : (f32) -> ()
  %3 = constant {a = {b}, long = "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"} @unusual : (f32) -> ()
  return
}
