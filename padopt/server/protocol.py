"""The rules of the protocol that pygls leaves to a server: each request gets its reply."""

from enum import Enum
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.protocol import LanguageServerProtocol, default_converter

_Codes = types.ErrorCodes


class StrictProtocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls calls it on every JSON object, however deep, and drops a message if it raises."""
        return data

    def handle_message(self, message: Any) -> None:
        method = message.get("method") if isinstance(message, dict) else None
        if not isinstance(method, str) or message.get("jsonrpc") != self.VERSION:
            is_object = isinstance(message, dict)
            if is_object and {"result", "error"} & message.keys():
                super().handle_message(super().structure_message(message))
            else:
                id_ = message.get("id") if is_object else None
                self.refuse(id_, _Codes.InvalidRequest, "this is no JSON-RPC 2.0 request")
            return
        refusal = self._out_of_turn(method)
        if refusal is None and "id" in message and _is_notification(method):
            refusal = _Codes.InvalidRequest, f"'{method}' is a notification, and takes no id"
        if refusal is None:
            try:
                structured = super().structure_message(message)
            except Exception:
                refusal = _Codes.InvalidParams, f"the parameters of '{method}' are not valid"
            else:
                super().handle_message(structured)
        if refusal and "id" in message:
            self.refuse(message["id"], *refusal)

    def _out_of_turn(self, method: str) -> tuple[types.ErrorCodes, str] | None:
        if method == types.EXIT:
            return None
        if self._shutdown:
            return _Codes.InvalidRequest, "the server has been shut down"
        if self._workspace is None and method != types.INITIALIZE:
            return _Codes.ServerNotInitialized, "'initialize' must come first"
        if self._workspace is not None and method == types.INITIALIZE:
            return _Codes.InvalidRequest, "'initialize' may come only once"
        if method not in {*self.fm.features, *self.fm.builtin_features}:
            return _Codes.MethodNotFound, f"there is no method '{method}'"
        return None

    def refuse(self, id_: object, code: types.ErrorCodes, message: str) -> None:
        error = {"code": code.value, "message": message}
        self._send_data({"jsonrpc": self.VERSION, "id": id_, "error": error})


def _is_notification(method: str) -> bool:
    return method in types.METHOD_TO_TYPES and types.METHOD_TO_TYPES[method][1] is None


def message_converter() -> Converter:
    """Keeps a value that an enum doesn't have, as a newer client may send one."""
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_structure_hook(str, _string)
    for kind in vars(types).values():
        if isinstance(kind, type) and issubclass(kind, Enum):
            converter.register_structure_hook(kind, _member_or_value)
    return converter


def _member_or_value(value: object, enum: type[Enum]) -> object:
    return next((member for member in enum if member.value == value), value)


def _string(value: object, _: type[str]) -> str:
    """cattrs would call `str` on it, and so rename a value to `%None`."""
    if not isinstance(value, str):
        raise TypeError(f"{value!r} is no string")
    return value
