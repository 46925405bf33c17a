"""Each case marks the lines that have an error with `// !` and a part of the message."""

import re
from textwrap import dedent

import pytest

from padopt.dialects import built_in_registry
from padopt.syntax.recovery import read_tolerantly
from padopt.text.source import Source
from padopt.verify.tolerant import verify_tolerantly

WRONG_PAD = """
    %padded = tensor.pad %t low[1] high[2] { // ! inferred type 'tensor<7xf32>'
    ^bb0(%i: index):
      tensor.yield %zero : f32
    } : tensor<4xf32> to tensor<8xf32>
"""

UNKNOWN_DIALECTS = {
    "known ops inside an unknown function": f"""
    util.func public @f(%t: tensor<4xf32>, %zero: f32) -> tensor<8xf32> {{
    {WRONG_PAD}
      util.return %padded : tensor<8xf32>
    }}""",
    "an unknown function's argument types": """
    util.func @f(%a: f32) {
      %0 = arith.addi %a, %a : i32 // ! 'i32' vs 'f32'
    }""",
    "a result's type is learnt from its first use": """
    %0:2 = my.make two
    %1 = arith.addi %0#0, %0#0 : i32
    %2 = arith.addf %0#1, %0#1 : f32
    %3 = arith.negf %0#0 : f32 // ! 'f32' vs 'i32'""",
    "header arguments over several lines": """
    func.func @f(%n: index) {
      gpu.launch blocks(%bx) in (%gx = %n)
                 threads(%tx) in (%sx = %n)
                 module(@kernels) {
        %0 = arith.addi %bx, %tx : index
        %1 = arith.addi %0, %nowhere : index // ! undeclared
        gpu.terminator
      }
      return
    }""",
    "a header that goes on without an indent": """
    gpu.module @m {
      gpu.func @kernel(%a: index) kernel
      attributes {size = 1} {
        %0 = arith.addi %a, %a : index
      }
    }""",
    "undotted ops in an unknown region": """
    pdl.pattern : benefit(1) {
      %root = operation
      %constant = constant "not ours"
      rewrite %root {
        erase %root
      }
    }""",
    "an unknown region may reuse names": """
    func.func @f(%a: i32) -> i32 {
      %0 = arith.addi %a, %a : i32
      flow.dispatch (%a: f32) {
        %0 = arith.addf %a, %a : f32
      }
      return %0 : i32
    }""",
    "braces that are no region": """
    func.func @f(%d: index) -> i32 {
      %0 = flow.splat : tensor<?xf32>{%d} {a.flag, size = [1, {b}]}
      return %d : index // ! doesn't match
    }""",
    "successors of an unknown branch": """
    llvm.func @f(%c: i1, %a: i32) {
      llvm.cond_br %c,
          ^bb1(%a : i32),
          ^bb2
    ^bb1(%b: i32):
      %0 = arith.addf %b, %b : i32 // ! floating-point-like
      llvm.br ^bb2
    ^bb2:
      llvm.return
    }""",
    "unknown types meet constraints": """
    func.func @f(%a: !my.number, %m: !my.tensor, %i: index) {
      %0 = arith.addf %a, %a : !my.number
      %1 = tensor.extract %m[%i] : !my.tensor
      return
    }""",
    "one unknown type in two spellings": """
    func.func @f(%a: tensor<!q.scaled<1.0>>) -> tensor<!q.scaled<1.00>> {
      return %a : tensor<!q.scaled<1.000>>
    }""",
    "an unknown element hides no wrong shape": """
    func.func @f(%t: tensor<4x!q.scaled<1.0>>) {
      %0 = tensor.cast %t : tensor<4x!q.scaled<1.0>> to tensor<5x!q.scaled<1.0>> // ! incompatible
      return
    }""",
    "unknown parents and callees": """
    llvm.func @g()
    gpu.module @m {
      func.func @f(%a: f32) {
        call @g() : () -> ()
        my.generate {
          tensor.yield %a : f32
        }
        return
      }
    }""",
    "an unknown op in a known dialect": """
    %0 = tensor.emty() : tensor<4xf32> // ! is unknown
    %1 = "tensor.emty"() : () -> tensor<4xf32> // ! unregistered operation
    %2 = arith.addf %0, %1 : tensor<4xf32>""",
    "moved ops in their old syntax": """
    %0 = linalg.init_tensor [4] : tensor<4xf32>
    %1 = arith.negf %0 : tensor<4xf32>""",
}

RECOVERY = {
    "each faulty op in a function": f"""
    func.func @f(%t: tensor<4xf32>, %zero: f32) -> tensor<7xf32> {{
      %0 = arith.addf %zero %zero : f32 // ! expected ','
      %1 = arith.addi %0, %0 : f32 // ! signless-integer-like
      %2 = tensor.cast %t : tensor<4xf32 to tensor<?xf32> // ! expected ',' or '>'
      {WRONG_PAD}
      return %padded : tensor<7xf32>
    }}""",
    "a region is reported once when its op fails after it": """
    func.func @f(%t: tensor<4xf32>) {
      %0 = tensor.pad %t low[1] high[2] {
      ^bb0(%i: index):
        tensor.yield %missing : f32 // ! undeclared
      } : tensor<4xf32> into tensor<7xf32> // ! expected 'to'
      return
    }""",
    "a faulty header still names the arguments": """
    func.func @f(%a: i32, %b: i32) i32 { // ! after the end of 'func.func'
      %0 = arith.addi %a, %b : i32
      return %0 : i32
    }
    func.func @g(%a: i32) {
      call @f(%a, %a) : (i32, i32) -> ()
      return
    }""",
    "a wrong type doesn't spread": """
    func.func @f(%a: f32) -> f32 {
      %0 = arith.addf %a, %a : f64 // ! 'f64' vs 'f32'
      return %0 : f32
    }""",
    "a missing brace": """
    func.func @f(%a: f32) -> f32 { // ! never closed
      return %a : f32
    func.func @g(%a: f32) -> i32 {
      return %a : f32 // ! doesn't match
    }""",
    "a missing opening brace": """
    func.func @f(%n: index) {
      scf.for %i = %n to %n step %n // ! expected
        %0 = arith.addi %i, %i : index
        scf.yield
      }
      return
    }""",
    "a function without its opening brace": """
    func.func @f(%a: f32) -> f32 // ! expected '{'
      %0 = arith.addi %a, %a : f32 // ! signless-integer-like
      return %0 : f32
    }""",
    "a region without its closing brace": """
    func.func @f(%a: f32) {
      %0 = tensor.generate {
      ^bb0(%i: index):
        tensor.yield %a : f32
      : tensor<4xf32> // ! expected
      return
    }""",
    "a label as well as named arguments": """
    func.func @f(%a: f32) -> f32 {
    ^entry: // ! invalid block name
      return %a : f32
    }""",
    "a slip that opens an unknown region": """
    util.func @f() {
      %0 arith.constant 0 : index // ! expected '='
      %1 = arith.addi %0, %0 : index
    }""",
    "a brace too many": """
    func.func @f(%a: f32) -> f32 {
      %0 = arith.negf %a : f32
      }
      return %0 : f32
    } // ! closes nothing""",
    "a name is undeclared in each function": """
    func.func @f() -> f32 {
      return %x : f32 // ! undeclared
    }
    func.func @g() -> i32 {
      %x = arith.constant 1 : i32
      return %x : i32
    }""",
    "an alias is missing once": """
    !broken = tensor<4x> // ! expected
    func.func private @f(!broken, !absent) // ! undefined symbol alias id 'absent'
    func.func private @g(!absent)""",
    "a name defined twice": """
    %a = arith.constant 1 : i32
    %a = arith.constant 1.0 : f32 // ! redefinition
    %b = arith.addi %a, %a : i32""",
    "a faulty block label": """
    func.func @f(%a: i32) {
      cf.br ^next(%a : i32)
    ^next(%b i32): // ! expected ':'
      %0 = arith.addi %b, %b : i32
      cf.br ^nowhere // ! undefined block
    }""",
    "a branch to a faulty label": """
    func.func @f(%a: i32) {
      cf.br ^next(%a, %a : i32, i32)
    ^next(%b: i32, c: i32): // ! expected
      return
    }""",
    "a fault that mlir-opt sees only at the next op": """
    %0 = arith.constant 1.0 : i32 // ! floating point value
    %1 = arith.constant 1 : i32""",
    "a missing op name": """
    %a = arith.constant 1 : i32
    %b = %a, %a : i32 // ! expected an operation
    %c = arith.addi %b, %b : i32
    %c : i32 // ! expected""",
    "a missing percent sign": """
    func.func @f(a: i32) -> i32 { // ! expected
      %0 = arith.addi %a, %b : i32 // ! undeclared
      return %0 : i32
    }""",
    "faulty attributes are no region": """
    %0 = tensor.empty() {sizes [1, 2]} : tensor<4xf32> // ! expected ',' or '}'""",
    "an ellipsis outside a fragment": """
    %v = ... : f32 // ! expected an operation
    %0 = arith.negf %v : f32""",
}

FRAGMENTS = {
    "what is written is checked": f"%zero = ... : f32\n{WRONG_PAD}",
    "a wrong pad with no body": """
    %0 = tensor.pad %t low[1] high[2] { // ! inferred type
      ...
    } : tensor<4xf32> to tensor<8xf32>""",
    "other wrong pads with a gap": """
    %0 = linalg.pad_tensor %t low[1] high[2] { ... } : tensor<4xf32> to tensor<8xf32> // ! inferred
    %1 = tensor.pad %t low[1] high[2] { // ! inferred type
    ^bb0(%i: index, ...):
      tensor.yield %zero : f32
    } : tensor<4xf32> to tensor<8xf32>
    %2 = tensor.pad %t low[1] high[2] {
    ^bb0(...):
      tensor.yield %zero : f32
    } : tensor<4xf32> to tensor<7xf32>""",
    "a named op's body is no gap": """
    linalg.dot ins(%a, %b : memref<4xf32>, memref<4x1xf32>) outs(%c : memref<f32>) // ! rank""",
    "an elided definition has its type": """
    %v = ... : f32
    %0 = arith.addi %v, %v : i32 // ! 'i32' vs 'f32'""",
    "ellipses": """
    #map = ...
    func.func @f(%a: f32, ...) -> f32 {
      ...
      %0 = call @g(%a, ...) : (f32, ...) -> f32
      %1 = ...
      %2 = arith.addi %a, %a : f32 // ! signless-integer-like
      ...
    }""",
    "elided attributes": """
    %0 = tosa.max_pool2d %x {...} : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
    %1 = linalg.map { ... } ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>)
    "other.op"() {..., size = 1} : () -> ()""",
    "elided operands of a terminator": """
    func.func @f() -> f32 {
      return ... : f32
    }
    func.func @g() -> f32 {
      return ...
    }""",
    "an elided operand hides no slip": """
    %0 = arith.addf %a, ... : i32 // ! floating-point-like
    %1 = tensor.pad ... low[1] high[1] { ... } : tensor<4xf32> to tensor<7xf32> // ! inferred
    %2 = tensor.pad ... low[1] high[1] ... : tensor<4xf32> to tensor<7xf32> // ! inferred
    %3 = tensor.pad ... low[1] high[1] ... : tensor<4xf32> to tensor<6xf32>
    %4 = tensor.extract ...[%i, ...] : tensor<2x2x2xf32>
    %5 = tensor.splat ... : tensor<?xf32>""",
    "an ellipsis that is part of a statement": """
    ... = arith.addi %a, %a : f32 // ! signless-integer-like
    ... loc("file":1:1)
    %0 = scf.for... {
      ... : f32
    }""",
    "elided block arguments": """
    cf.br ^next(%a : i32)
    ^next(...):""",
    "a loop without its terminators": """
    scf.while : () -> () {
      %0 = arith.constant true
    } do {
      %1 = arith.constant false
    }""",
    "an alias that rests on a missing one": """
    #trait = {indexing_maps = #maps, iterator_types = ["parallel"]}
    linalg.generic #trait outs(%m : memref<4xf32>) {
      ...
    }""",
    "a typeset ellipsis": """
    %v = \xe2\x80\xa6 : f32
    %0 = arith.addi %v, %v : i32 // ! 'i32' vs 'f32'""",
    "names and symbols are reused": """
    %0 = tensor.rank %0 : tensor<*xf32>
    %0 = tensor.rank %t : tensor<?xf32>
    %0 = tensor.rank %t : tensor<4xf32>
    func.func private @f()
    func.func private @f(i32)
    call @f(%0) : (index) -> ()""",
    "aliases, symbols, parents and terminators are missing": """
    %0 = affine.apply #map(%i)
    %1 = tensor.extract %t[%0] : !tensor
    %2 = call @missing(%1) : (f32) -> f32
    %3 = scf.for %j = %a to %b step %c iter_args(%x = %2) -> f32 {
      %4 = arith.addf %x, %x : f32
    }
    tensor.yield %3 : f32
    cf.br ^elsewhere
    func.func @f() {
    }
    return %3 : f32""",
    "a missing alias excuses no slip": """
    %0 = memref.alloca() : memref<4xf32, #layout>
    %1 = memref.cast %0 : memref<4xf32, #layout> too memref<?xf32> // ! expected 'to'""",
    "a call to a function that is shown": """
    func.func private @f(i32)
    func.call @f(%x) : (f32) -> () // ! operand type mismatch""",
    "types and attributes on their own": """
    tensor<4x?xf32>
    affine_map<(d0) -> (d0)>
    [[1, 2], [3, 4]]
    @outer::@inner
    vector<0xf32> // ! positive constant sizes""",
}


def check(text, fragment):
    source = Source("case", dedent(text))
    reading = read_tolerantly(source.chunks()[0], built_in_registry(), fragment)
    errors = reading.diagnostics + verify_tolerantly(reading, built_in_registry())
    found = sorted((source.position(error.offset)[0], error.message) for error in errors)
    marks = enumerate((re.search(r"// ! (.*)", line) for line in text.split("\n")), 1)
    wanted = [(number, mark[1]) for number, mark in marks if mark]
    assert [line for line, _ in found] == [line for line, _ in wanted], found
    for (_, message), (_, part) in zip(found, wanted, strict=True):
        assert part in message


@pytest.mark.parametrize("name", UNKNOWN_DIALECTS)
def test_unknown_dialects(name):
    check(UNKNOWN_DIALECTS[name], fragment=False)


@pytest.mark.parametrize("name", RECOVERY)
def test_every_error_once(name):
    check(RECOVERY[name], fragment=False)


@pytest.mark.parametrize("name", FRAGMENTS)
def test_fragments(name):
    check(FRAGMENTS[name], fragment=True)
