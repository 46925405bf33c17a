"""The rules whose value is just the list of their children, a line for each file of the grammar."""

from padopt.syntax.lalr.rules import list_rules

list_rules("start arguments block_argument metadata regions successors types values")
list_rules("affine_dims affine_symbols range_end strides")
list_rules("single_type type_list")
list_rules("integer_list mixed_list subscripts")
list_rules(
    "affine_if_op affine_prefetch_hints applied_map applied_set lower_bounds parallel_clauses "
    "reduction_kinds transfer_sizes upper_bounds"
)
list_rules("three_values")
list_rules("alloc_tensor_options")
list_rules("function_results parameters visibility")
list_rules("dma_operands dma_stride memref_element")
list_rules(
    "forall_ranges induction_variables initializer initializers iter_args loop_variable "
    "mixed_tuple no_inline_region scf_for_range scf_if_op scf_parallel_ranges shared_outs "
    "unsigned_loop"
)
list_rules("nofold pad_body")
list_rules("tosa_mode_entries")
