"""The yes-or-no properties of an op. A row joins them with `|`; a dialect may add its own."""

Traits = frozenset[str]


def trait(name: str) -> Traits:
    return frozenset([name])


NO_TRAITS: Traits = frozenset()

# The signature
SEGMENTED = trait("segmented")  # has `operandSegmentSizes`
SEGMENTED_RESULTS = trait("segmented_results")  # has `resultSegmentSizes`
VARIADIC_REGIONS = trait("variadic_regions")  # its last region repeats
VARIADIC_SUCCESSORS = trait("variadic_successors")  # its last successor repeats
NO_PROPERTIES = trait("no_properties")  # its generic form has no `<{...}>`

# Structure
TERMINATOR = trait("terminator")
NO_TERMINATOR = trait("no_terminator")  # its blocks need none
SINGLE_BLOCK = trait("single_block")
NO_REGION_ARGUMENTS = trait("no_region_arguments")
GRAPH_REGIONS = trait("graph_regions")
ISOLATED = trait("isolated")
SYMBOL = trait("symbol")
SYMBOL_TABLE = trait("symbol_table")
AFFINE_SCOPE = trait("affine_scope")
ALLOCATION_SCOPE = trait("allocation_scope")

# Types and attributes
VECTOR_ELEMENT = trait("vector_element")
MEMREF_ELEMENT = trait("memref_element")
LAYOUT = trait("layout")  # of a memref
SHAPED = trait("shaped")  # a type whose shape and elements only C++ knows
TYPED = trait("typed")  # an attribute that keeps the type after a trailing colon

LEARNED = trait("learned")  # from a pack, so that C++ may give it any interface

# What the linter needs in order to read on past a slip or a gap
FUNCTION = trait("function")
PAD = trait("pad")  # its shape owes nothing to its region
UNKNOWN_DEFAULT_DIALECT = trait("unknown_default_dialect")  # C++ says which
TYPE_BLIND = trait("type_blind")  # its checks compare types, and never ask what an element is
