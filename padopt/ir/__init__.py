"""The in-memory IR: operations, types and attributes."""

from padopt.ir.node import Attribute, Type
from padopt.ir.operation import Block, Operation, Region, Use, Value

__all__ = ["Attribute", "Block", "Operation", "Region", "Type", "Use", "Value"]
