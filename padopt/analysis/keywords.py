"""The case of an enum attribute."""

from padopt.ir import Attribute


def keyword_of(attribute: Attribute) -> str:
    """`add` for `#vector.kind<add>`, and `slt` for `#index<cmp_predicate slt>`."""
    return str(attribute).removesuffix(">").replace("<", " ").rpartition(" ")[2]
