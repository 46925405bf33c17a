// RUN: padopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s

// One module is the top-level op itself.
module @outer attributes {my.version = 2} {
  builtin.module {}
  module @"inner name" attributes {sym_visibility = "private"} {
    func.func private @f()
  }
  func.func private @f()
}
// CHECK:      module @outer attributes {my.version = 2 : i64} {
// CHECK-NEXT:   module {
// CHECK-NEXT:   }
// CHECK-NEXT:   module @"inner name" attributes {sym_visibility = "private"} {
// CHECK-NEXT:     func.func private @f()
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func private @f()
// CHECK-NEXT: }

// -----

module {}
module attributes {sym_name = "second"} {}
// CHECK:      module {
// CHECK-NEXT:   module {
// CHECK-NEXT:   }
// CHECK-NEXT:   module @second {
// CHECK-NEXT:   }
// CHECK-NEXT: }

// -----

%0 = unrealized_conversion_cast to i1
%1:2 = builtin.unrealized_conversion_cast %0, %0 : i1, i1 to i8, tensor<2xf32> {my.note}
// CHECK:      %0 = unrealized_conversion_cast to i1
// CHECK-NEXT: %1:2 = unrealized_conversion_cast %0, %0 : i1, i1 to i8, tensor<2xf32> {my.note}
