"""A small LSP client on real pipes, for the server's tests and its benchmark."""

import json
import subprocess
from collections.abc import Callable, Sequence
from queue import Queue
from threading import Thread
from typing import Any

Json = dict[str, Any]

_PATIENCE = 60  # seconds


class Client:
    def __init__(self, command: Sequence[str], root: str, capabilities: Json | None) -> None:
        """Without `capabilities`, it doesn't initialize the server."""
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.notifications: list[Json] = []
        self._incoming: Queue[Json] = Queue()
        self._requests = 0
        self._versions: dict[str, int] = {}
        Thread(target=self._listen, daemon=True).start()
        if capabilities is not None:
            self.request(
                "initialize", {"processId": None, "rootUri": root, "capabilities": capabilities}
            )
            self.notify("initialized", {})

    def _listen(self) -> None:
        stream = self.process.stdout
        assert stream is not None
        with stream:
            while header := stream.readline():
                while stream.readline().strip():
                    pass
                self._incoming.put(json.loads(stream.read(int(header.partition(b":")[2]))))

    def notify(self, method: str, params: Json | None, **more: int) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send(json.dumps(message, ensure_ascii=False).encode())

    def send(self, body: bytes) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method: str, params: Json | None) -> Json:
        """The whole response, with its `result` or its `error`."""
        self._requests += 1
        self.notify(method, params, id=self._requests)
        return self.wait(lambda reply: reply.get("id") == self._requests and "method" not in reply)

    def wait(self, is_wanted: Callable[[Json], bool]) -> Json:
        while not is_wanted(message := self._incoming.get(timeout=_PATIENCE)):
            self.notifications.append(message)
        return message

    def type(self, uri: str, text: str, language: str = "mlir") -> None:
        """Open the document, or replace its text."""
        version = self._versions[uri] = self._versions.get(uri, 0) + 1
        document = {"uri": uri, "version": version}
        if version == 1:
            opened = {**document, "languageId": language, "text": text}
            self.notify("textDocument/didOpen", {"textDocument": opened})
        else:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.notify("textDocument/didChange", change)

    def findings(self, uri: str) -> list[Json]:
        """The next that are published for the document's latest version."""
        wanted = {"uri": uri, "version": self._versions[uri]}.items()
        published = self.wait(lambda message: wanted <= message.get("params", {}).items())
        return list(published["params"]["diagnostics"])

    def close(self) -> int:
        self.request("shutdown", None)
        self.notify("exit", None)
        assert self.process.stdin is not None
        self.process.stdin.close()
        return self.process.wait(_PATIENCE)
