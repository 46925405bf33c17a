"""The named ops whose indexing is fixed: convolutions, poolings and the lesser contractions."""

from functools import lru_cache
from typing import Any

from padopt.dialects.linalg import bodies
from padopt.dialects.linalg.attributes import MAP_ARRAY, MEMOIZED_MAPS
from padopt.dialects.linalg.forms import NAMED_FORM, print_named
from padopt.dialects.linalg.interfaces import check_contraction, check_convolution
from padopt.dialects.linalg.notation import maps_for, window_rank
from padopt.dialects.linalg.structured import (
    CACHE_SIZE,
    Family,
    Indexing,
    iterators_for,
    maps_in,
)
from padopt.dialects.linalg.verifier import structured_op
from padopt.ir import Attribute, Operation
from padopt.ir.attributes import ArrayAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import I64, IndexType, IntegerType
from padopt.schema import AttrConstraint, OpDef
from padopt.syntax.printer import Printer

_CONTRACTIONS = {
    "dot": "k: k,k,",
    "matvec": "mk: mk,k,m",
    "vecmat": "nk: k,kn,n",
    "batch_matvec": "bmk: bmk,bk,bm",
    "batch_vecmat": "bnk: bk,bkn,bn",
    "mmt4d": "mnkxyz: mkxz,nkyz,mnxy",
    "batch_mmt4d": "bmnkxyz: bmkxz,bnkyz,bmnxy",
}

_QUANTIZED_MATMULS = {
    "quantized_matmul": "mnk: mk,kn,,,mn",
    "quantized_batch_matmul": "bmnk: bmk,bkn,,,bmn",
}

# These take no strides or dilations.
_PLAIN_CONVOLUTIONS = {
    "conv_1d": "wW: w,W,w",
    "conv_2d": "hwHW: hw,HW,hw",
    "conv_3d": "dhwDHW: dhw,DHW,dhw",
}

_CONVOLUTIONS = {
    "conv_1d_ncw_fcw": "nfwcW: ncw,fcW,nfw",
    "conv_1d_nwc_wcf": "nwfWc: nwc,Wcf,nwf",
    "conv_2d_nchw_fchw": "nfhwcHW: nchw,fcHW,nfhw",
    "conv_2d_nchw_fchw_q": "nfhwcHW: nchw,fcHW,,,nfhw",
    "conv_2d_ngchw_fgchw": "ngfhwcHW: ngchw,fgcHW,ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhwcHW: ngchw,gfcHW,ngfhw",
    "conv_2d_ngchw_gfchw_q": "ngfhwcHW: ngchw,gfcHW,,,ngfhw",
    "conv_2d_nhwc_fhwc": "nhwfHWc: nhwc,fHWc,nhwf",
    "conv_2d_nhwc_fhwc_q": "nhwfHWc: nhwc,fHWc,,,nhwf",
    "conv_2d_nhwc_hwcf": "nhwfHWc: nhwc,HWcf,nhwf",
    "conv_2d_nhwc_hwcf_q": "nhwfHWc: nhwc,HWcf,,,nhwf",
    "conv_2d_nhwgc_gfhwc": "nhwgfHWc: nhwgc,gfHWc,nhwgf",
    "conv_2d_nhwgc_gfhwc_q": "nhwgfHWc: nhwgc,gfHWc,,,nhwgf",
    "conv_3d_ncdhw_fcdhw": "nfdhwcDHW: ncdhw,fcDHW,nfdhw",
    "conv_3d_ndhwc_dhwcf": "ndhwfDHWc: ndhwc,DHWcf,ndhwf",
    "conv_3d_ndhwc_dhwcf_q": "ndhwfDHWc: ndhwc,DHWcf,,,ndhwf",
    "depthwise_conv_1d_ncw_cw": "nwcW: ncw,cW,ncw",
    "depthwise_conv_1d_nwc_wc": "nwcW: nwc,Wc,nwc",
    "depthwise_conv_1d_nwc_wcm": "nwcmW: nwc,Wcm,nwcm",
    "depthwise_conv_2d_nchw_chw": "nhwcHW: nchw,cHW,nchw",
    "depthwise_conv_2d_nhwc_hwc": "nhwcHW: nhwc,HWc,nhwc",
    "depthwise_conv_2d_nhwc_hwc_q": "nhwcHW: nhwc,HWc,,,nhwc",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcmHW: nhwc,HWcm,nhwcm",
    "depthwise_conv_2d_nhwc_hwcm_q": "nhwcmHW: nhwc,HWcm,,,nhwcm",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwDHWc: ncdhw,cDHW,ncdhw",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwDHWc: ndhwc,DHWc,ndhwc",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmDHWc: ndhwc,DHWcm,ndhwcm",
}

# By layout: the indexing, and the reductions that exist for it.
_POOLINGS = {
    "ncw": ("ncwW: ncw,W,ncw", "sum max"),
    "nwc": ("nwcW: nwc,W,nwc", "sum max min max_unsigned min_unsigned"),
    "nchw": ("nchwHW: nchw,HW,nchw", "sum max"),
    "nhwc": ("nhwcHW: nhwc,HW,nhwc", "sum max min max_unsigned min_unsigned"),
    "ndhwc": ("ndhwcDHW: ndhwc,DHW,ndhwc", "sum max min"),
}
_POOLING_FUNCTIONS = {"sum": "add", "max": "max_signed", "min": "min_signed"}


@lru_cache(CACHE_SIZE)
def _map_array(notation: str, *steps: Attribute | None) -> ArrayAttr:
    numbers = [tuple(s.numbers()) if isinstance(s, DenseElementsAttr) else () for s in steps]
    return ArrayAttr(maps_for(notation, *numbers))


def _named(name: str, notation: str, body: bodies.Recipe | None = None, **fields: Any) -> OpDef:
    steps = tuple(fields.get("attributes", ()))

    def own_maps(op: Operation) -> ArrayAttr:
        return _map_array(notation, *map(op.attributes.get, steps))

    def indexing(op: Operation) -> Indexing:
        # mlir-opt keeps the maps on the op, where the generic form shows them, and trusts those
        # that it finds there.
        kept = op.attributes.get(MEMOIZED_MAPS)
        if not (kept and MAP_ARRAY.allows(kept)):
            op.attributes[MEMOIZED_MAPS] = own_maps(op)
        return maps_in(op, MEMOIZED_MAPS) or (), iterators_for(maps_for(notation)[-1])

    def print_(p: Printer, op: Operation) -> str:
        is_redundant = op.attributes.get(MEMOIZED_MAPS) is own_maps(op)
        return print_named(p, op, [MEMOIZED_MAPS] * is_redundant)

    is_quantized = ",,," in notation
    body = body or (bodies.QUANTIZED_MULTIPLY_ADD if is_quantized else bodies.MULTIPLY_ADD)
    return structured_op(name, NAMED_FORM._replace(print=print_), Family(indexing, body), **fields)


def _strided(name: str, notation: str, body: bodies.Recipe | None = None) -> OpDef:
    rank = window_rank(notation)
    steps = AttrConstraint(
        f"64-bit signless int elements attribute of shape [{rank}]",
        DenseElementsAttr,
        lambda a: a.type.element is I64 and a.type.shape == (rank,),
        optional=True,
        is_class=lambda a: isinstance(a.type.element, IntegerType | IndexType),
    )
    attributes = {"strides": steps, "dilations": steps}
    return _named(name, notation, body, attributes=attributes, checks=[check_convolution])


OPS = [
    *[_named(*row, region_checks=[check_contraction]) for row in _CONTRACTIONS.items()],
    *[_named(*row) for row in _QUANTIZED_MATMULS.items()],
    *[_named(*row, checks=[check_convolution]) for row in _PLAIN_CONVOLUTIONS.items()],
    *[_strided(*row) for row in _CONVOLUTIONS.items()],
    *[
        _strided(
            f"pooling_{layout}_{kind}", notation, bodies.pooling(_POOLING_FUNCTIONS.get(kind, kind))
        )
        for layout, (notation, kinds) in _POOLINGS.items()
        for kind in kinds.split()
    ],
    _named("fill_rng_2d", "mn: ,,,mn", bodies.RANDOM_NUMBER),
]
