from padopt.ir.definition import Dialect

DIALECT = Dialect([])
