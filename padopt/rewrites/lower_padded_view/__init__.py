"""`--lower-padded-view`: replaces `linalg.padded_view` with ops that MLIR still has.

Reading a view gives the source's element inside, and the region's value in the padding. Writing
reaches the source inside, and is ignored in the padding.
"""

from padopt.ir import Operation
from padopt.rewrites import Input
from padopt.rewrites.lower_padded_view.copy import copy_views
from padopt.rewrites.lower_padded_view.fold import fold_views


def rewrite(module: Operation, strategy: str, origin: Input) -> None:
    (fold_views if strategy == "fold" else copy_views)(module, origin.registry)
