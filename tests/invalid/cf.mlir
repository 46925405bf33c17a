// RUN: padopt %s --split-input-file --verify-diagnostics

func.func @missing_operand() {
  // expected-error @+1 {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%a: f32):
  return
}

// -----

func.func @operand_of_another_type(%c: i1, %x: f32, %k: i32) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #1}}
  cf.cond_br %c, ^next(%x : f32), ^next(%k : i32)
^next(%a: f32):
  return
}

// -----

// expected-error @+1 {{entry block of region may not have predecessors}}
func.func @branch_to_the_entry() {
^entry:
  cf.br ^entry
}

// -----

func.func @weight_count(%c: i1) {
  // expected-error @+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @zero_weights(%c: i1) {
  // expected-error @+1 {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @huge_weight(%c: i1) {
  // expected-error @+1 {{custom op 'cf.cond_br' integer value too large}}
  cf.cond_br %c weights([1, 4294967296]), ^next, ^next
^next:
  return
}

// -----

func.func @large_weight(%c: i1) {
  // expected-error @+1 {{custom op 'cf.cond_br' integer value too large}}
  cf.cond_br %c weights([-1, 4294967295]), ^next, ^next
^next:
  return
}

// -----

func.func @one_successor(%c: i1) {
  // expected-error @+1 {{'cf.cond_br' op requires 2 successors but found 1}}
  "cf.cond_br"(%c)[^next] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @case_operand_type(%x: f32, %k: i32) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #2}}
  cf.switch %k : i32, [default: ^next(%x : f32), 1: ^next(%x : f32), 2: ^next(%k : i32)]
^next(%a: f32):
  return
}

// -----

func.func @negative_segment(%k: i32) {
  // expected-error @+1 {{'cf.switch' op 'case_operand_segments' attribute cannot have negative elements}}
  "cf.switch"(%k)[^next] <{case_operand_segments = array<i32: -1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @segments_unlike_operands(%k: i32) {
  // expected-error @+1 {{'cf.switch' op caseOperands count (0) does not match with the total size (1) specified in attribute 'case_operand_segments'}}
  "cf.switch"(%k)[^next] <{case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @cases_unlike_flag(%k: i32) {
  // expected-error @+1 {{'cf.switch' op 'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%k)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @case_without_destination(%k: i32) {
  // expected-error @+1 {{'cf.switch' op number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%k)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @defined_on_one_path(%c: i1) {
  cf.cond_br %c, ^then, ^join
^then:
  // expected-note @+1 {{operand defined here (op in the same region)}}
  %one = arith.constant 1 : i32
  cf.br ^join
^join:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  %two = arith.addi %one, %one : i32
  return
}

// -----

func.func @defined_later_in_the_loop() {
  cf.br ^head
^head:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  cf.cond_br %again, ^body, ^exit
^body:
  // expected-note @+1 {{operand defined here (op in the same region)}}
  %again = arith.constant true
  cf.br ^head
^exit:
  return
}

// -----

func.func @defined_in_an_unreachable_block() {
  cf.br ^exit
^dead:
  // expected-note @+1 {{operand defined here (op in the same region)}}
  %ok = arith.constant true
  cf.br ^exit
^exit:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  cf.assert %ok, "unreachable"
  return
}

// -----

// expected-note @+1 {{operand defined as a block argument (block #1 in a parent region)}}
func.func @argument_of_a_sibling(%c: i1) {
  cf.cond_br %c, ^left(%c : i1), ^right
^left(%a: i1):
  cf.br ^right
^right:
  scf.if %c {
    // expected-error @+1 {{operand #0 does not dominate this use}}
    cf.assert %a, "nested"
  }
  return
}

// -----

func.func @case_type_count(%x: f32, %k: i32) {
  cf.switch %k : i32, [
    // expected-error @+1 {{custom op 'cf.switch' number of operands and types do not match: got 2 operands and 1 types}}
    default: ^next(%x : f32),
    1: ^next(%x, %x : f32)
  ]
^next(%a: f32):
  return
}

// -----

func.func @result_number_in_the_default(%x: f32, %k: i32) {
  // expected-error @+1 {{result number not allowed in argument list}}
  cf.switch %k : i32, [default: ^next(%x#0 : f32)]
^next(%a: f32):
  return
}
