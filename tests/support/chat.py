"""A stand-in for a chat server, and what an editor reads in its prompt."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def candidates(prompt):
    """Each number's sentence."""
    return {int(n): text for n, text in re.findall(r"^\[(\d+)\] (?:\(.*?\) )?(.*)", prompt, re.M)}


def completion(content, finish_reason="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        call = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append(call | {"path": self.path, "key": self.headers["Authorization"]})
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(call["messages"][0]["content"]) if callable(reply) else reply
        if reply is None:
            self.server.closing.wait()
            return
        status, body, *headers = completion(reply) if isinstance(reply, str) else reply
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@contextmanager
def chat_server():
    """It gives its `replies` in turn, and then the last again. A reply is an answer, or a status,
    a body and any headers, or None for a hang, or a function from the prompt to one of these."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Chat) as server:
        server.calls, server.replies = [], ['{"sentences": [2, 1]}']
        server.closing, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
