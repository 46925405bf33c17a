// RUN: padopt lint --fragments %s | FileCheck %s

// The analysis reads nothing from an op that is only named.
// CHECK: Checked 1 file: no findings.

%0 = scf.while (%i = %first) : (index) -> index {
  %more = arith.cmpi ...
  scf.condition(%more) %i : index
} do {
^bb0(%i: index):
  %next = arith.addi ...
  scf.yield %next : index
}
