"""`--lower-padded-view`: replaces `linalg.padded_view` with ops that MLIR still has.

Reading a view gives the source's element inside, and the region's value in the padding. Writing
reaches the source inside, and is ignored in the padding.
"""

from padopt.ir import Operation
from padopt.rewrites import Input
from padopt.rewrites.lower_padded_view.copy import copy_views
from padopt.rewrites.lower_padded_view.fold import fold_views
from padopt.rewrites.lower_padded_view.views import VIEW
from padopt.rewrites.shared.replacing import check_is_ours


def rewrite(module: Operation, strategy: str, origin: Input) -> None:
    if any(op.name == VIEW for op in module.walk()):
        for op in module.walk():  # any of them may touch a view's memory
            check_is_ours(op)
    (fold_views if strategy == "fold" else copy_views)(module, origin.registry)
