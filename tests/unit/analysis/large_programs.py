"""Programs that would exhaust time, memory or the stack if the analysis had no limits.

Each ends in one access that is wrong or, where `PROVABLE` lacks its name, can't be decided.
"""

_HEADER = "func.func @f(%m: memref<4xf32>, %v0: index, %t0: tensor<?xf32>, %flag: i1) {"
_CONSTANTS = [f"%c{n} = arith.constant {n} : index" for n in (0, 1, 3, 9)]
_FAULT = "%fault = memref.load %m[%c9] : memref<4xf32>"


def _function(*lines):
    return "\n".join([_HEADER, *_CONSTANTS, *lines, "return", "}", ""])


def _chain(count, template):
    return [template.format(this=n + 1, last=n) for n in range(count)]


def sums(count):
    return _function(*_chain(count, "%v{this} = arith.addi %v{last}, %v{last} : index"), _FAULT)


def squares(count):
    chain = _chain(count, "%s{this} = arith.muli %s{last}, %s{last} : index")
    return _function("%s0 = arith.constant 3 : index", *chain, _FAULT)


def minima(count):
    step = (
        "%w{this} = arith.subi %c9, %v{last} : index\n"
        "%v{this} = arith.minsi %v{last}, %w{this} : index\n"
        "%x{this} = memref.load %m[%v{this}] : memref<4xf32>"
    )
    return _function(*_chain(count // 3, step), _FAULT)


def doubling_sizes(count):
    types = "(tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>"
    step = "%t{this} = tensor.concat dim(0) %t{last}, %t{last} : " + types
    return _function(*_chain(count, step), _FAULT)


def assertions(count):
    step = (
        "%k{this} = arith.constant {this} : index\n"
        "%p{this} = arith.cmpi ne, %v0, %k{this} : index\n"
        'cf.assert %p{this}, "differs"'
    )
    return _function(*_chain(count // 3, step), _FAULT)


def conditionals(count):
    arm = "{{ scf.yield %u{last} : tensor<?xf32> }}"
    chain = _chain(count // 3, f"%u{{this}} = scf.if %flag -> tensor<?xf32> {arm} else {arm}")
    loop = "%r = scf.for %i = %c0 to %c3 step %c1 iter_args(%u0 = %t0) -> tensor<?xf32> {"
    return _function(loop, *chain, f"scf.yield %u{len(chain)} : tensor<?xf32>", "}", _FAULT)


def branches(count):
    step = "cf.cond_br %flag, ^l{this}, ^j{this}\n^l{this}: cf.br ^j{this}\n^j{this}:"
    return _function(*_chain(count // 2, step), _FAULT)


def nested_loops(count):
    loops = _chain(190, "scf.for %i{this} = %c0 to %c3 step %c1 {{")
    return _function(
        *loops, "%at = arith.addi %i1, %i190 : index", _FAULT.replace("%c9", "%at"), "}" * 190
    )


def nested_triangles(count):
    loops = _chain(190, "scf.for %v{this} = %v{last} to %c9 step %c1 {{")
    return _function(*loops, _FAULT.replace("%c9", "%v190"), "}" * 190)


def _call_graph(count, body):
    callees = _chain(count, "func.func private @g{last}(%n: index) {{\n" + body + "\nreturn }}")
    last = f"func.func private @g{count}(%n: index) {{ return }}"
    return "\n".join([*callees, last, _function("call @g0(%c1) : (index) -> ()", _FAULT)])


def deep_calls(count):
    return _call_graph(count // 3, "call @g{this}(%n) : (index) -> ()")


def exponential_calls(count):
    body = (
        "%one = arith.constant 1 : index\n"
        "%even = arith.addi %n, %n : index\n"
        "%odd = arith.addi %even, %one : index\n"
        "call @g{this}(%even) : (index) -> ()\n"
        "call @g{this}(%odd) : (index) -> ()"
    )
    return _call_graph(60, body)


UNPROVABLE = (assertions, nested_triangles)
PROVABLE = (
    sums,
    squares,
    minima,
    doubling_sizes,
    conditionals,
    branches,
    nested_loops,
    deep_calls,
    exponential_calls,
)
