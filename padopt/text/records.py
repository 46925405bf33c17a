"""`NamedTuple`, for the modules that load at start-up.

Python compiles code for each `NamedTuple` class, which came to a tenth of a small file's time.
"""

from operator import itemgetter
from typing import TYPE_CHECKING

__all__ = ["Record"]

if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:

    class Record(tuple):
        def __init_subclass__(cls):
            if Record not in cls.__bases__:
                return
            cls._fields = cls.__match_args__ = tuple(cls.__annotations__)
            cls._field_defaults = {n: vars(cls)[n] for n in cls._fields if n in vars(cls)}
            for position, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(position)))

        def __new__(cls, /, *values, **named):
            if named or len(values) != len(cls._fields):
                known = cls._field_defaults | named if named else cls._field_defaults
                values += tuple(map(known.__getitem__, cls._fields[len(values) :]))
            return tuple.__new__(cls, values)

        def _replace(self, /, **changes):
            return tuple.__new__(type(self), map(changes.get, self._fields, self))

        def _asdict(self):
            return dict(zip(self._fields, self, strict=True))

        def __reduce__(self):
            return type(self), tuple(self)

        def __repr__(self):
            return type(self).__name__ + super().__repr__()
