// RUN: not padopt lint --output-format concise %s 2>&1 | FileCheck %s

func.func @branches(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  cf.br ^rows(%c0 : index)
^rows(%i: index):
  %more_rows = arith.cmpi slt, %i, %c8 : index
  cf.cond_br %more_rows, ^columns(%c0 : index), ^end
^columns(%j: index):
  %more_columns = arith.cmpi sle, %j, %c3 : index
  cf.cond_br %more_columns, ^body(%j : index), ^next_row
^body(%k: index):
  %at = arith.addi %i, %k : index
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 6, %j = 3 the index is 9, but dimension 0 has size 8
  %0 = memref.load %m[%at] : memref<8xf32>
  %next_j = arith.addi %k, %c3 : index
  cf.br ^columns(%next_j : index)
^next_row:
  %next_i = arith.addi %i, %c3 : index
  cf.br ^rows(%next_i : index)
^end:
  // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: the index is 9
  %1 = memref.load %m[%i] : memref<8xf32>
  return
}

func.func @breaks_out(%m: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  cf.br ^test(%c0 : index)
^test(%i: index):
  %more = arith.cmpi slt, %i, %c16 : index
  cf.cond_br %more, ^body, ^end
^body:
  %0 = memref.load %m[%i] : memref<8xf32>
  %next = arith.addi %i, %c1 : index
  %last = arith.cmpi eq, %i, %c7 : index
  cf.cond_br %last, ^end, ^test(%next : index)
^end:
  return
}

func.func @narrowed(%m: memref<200xf32>) {
  affine.for %i = 0 to 200 {
    %byte = arith.index_cast %i : index to i8
    %unsigned = arith.index_castui %byte : i8 to index
    %0 = memref.load %m[%unsigned] : memref<200xf32>
    %signed = arith.index_cast %byte : i8 to index
    // CHECK-NEXT: :[[# @LINE + 1]]:{{[0-9]+}}: error: at %i = 199 the index is -57
    %1 = memref.load %m[%signed] : memref<200xf32>
  }
  return
}
// CHECK-NEXT: Checked 1 file: 3 errors.
