module {
  loom.pattern @p(%arg0: !loom.cloth<f32, [2, 3]>, %arg1: index, %arg2: memref<4xf32>) -> f32 {
    %0 = loom.spin 2
    %1 = loom.spin 3 twill finish<washed|pressed> {note}
    %2 = loom.join %arg0, %arg0 hidden : <f32, [2, 3]>
    %3 = loom.join %2, %2 seen : <f32, [2, 3]>
    %4 = loom.pick %3[%arg1, 1] : !loom.cloth<f32, [2, 3]>
    %5:3 = loom.cut width(%arg1) dye <name = "woad", dips = 2>[(%4, %0), ()] : [(f32, !loom.thread), ()] -> i8, i8 and i1
    %6 = loom.cut[] : [] -> i8 attributes {dyed = #loom.dye<name = "", finish = <raw>>}
    %7 = loom.weigh %arg2, %4 <{unit = 1 : i64}> : (memref<4xf32>, f32) -> f32
    loom.branch ^bb1, ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb0
    loom.stop %7 : f32
  }
  loom.frame @f {
    %0 = spin 1
  } weft {
    %0 = spin 1
    stop %0 : !loom.thread
  }
}

