def AddOp : Op<"add"> {
  let description = [{
    Example:

    ```mlir
    %0 = my.add %a, %b : f32
    %1 = arith.addi %0, %0 : f32
    ```
  }];
}
