// RUN: not padopt lint --output-format concise %S/Inputs | FileCheck %s

// CHECK: Ops.td:7:10: error: 'arith.addi' op operand #0
// CHECK-NEXT: guide.md:6:11: error: 'arith.addi' op operand #0
// CHECK-NEXT: guide.md:14:10: error: 'arith.addf' op operand #0
// CHECK-NEXT: guide.rst:7:9: error: 'arith.addi' op operand #0
// CHECK-NOT: error
