"""Stand-ins for Discord, Telegram and a mail server. No test may call the real ones."""

import email
import email.policy
import io
import json
import queue
import socketserver
import threading
from dataclasses import dataclass


@dataclass
class Call:
    host: str
    path: str
    payload: dict

    @property
    def text(self):
        return self.payload.get("content") or self.payload["text"]


class Response(io.BytesIO):
    def __init__(self, status, body=b"", **headers):
        super().__init__(body if isinstance(body, bytes) else json.dumps(body).encode())
        self.status, self.headers = status, {name.replace("_", "-"): value for name, value in headers.items()}

    def getheaders(self):
        return self.headers.items()


class FakeWeb:
    """Takes the place of `HTTPSConnection`. It gives or raises its `answers` in turn, and then accepts everything."""

    def __init__(self):
        self.calls, self.answers = [], []

    def __call__(self, host, port, *, timeout, context):
        assert (port, context.check_hostname) == (443, True)
        self.host = host
        return self

    def request(self, method, path, body, headers):
        self.calls.append(Call(self.host, path, json.loads(body)))

    def getresponse(self):
        answer = self.answers.pop(0) if self.answers else Response(200, {"ok": True})
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self):
        pass


class _Conversation(socketserver.StreamRequestHandler):
    def say(self, line):
        self.wfile.write(line.encode() + b"\r\n")

    def handle(self):
        self.server.callers.put(self.client_address)
        if self.server.silent:
            self.rfile.read()
            return
        self.say("220 hello")
        for line in self.rfile:
            verb = line[:4].decode().upper()
            if verb == "DATA":
                self.say("354 go on")
                raw = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.letters.put(email.message_from_bytes(raw, policy=email.policy.default))
            usual = {"EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 ok", "QUIT": "221 bye"}.get(verb, "250 ok")
            self.say(self.server.replies.get(verb, usual))


class MailServer(socketserver.ThreadingTCPServer):
    """SMTP on a free loopback port. `replies` says what it answers to a verb, and a `silent` one never answers."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.port = self.server_address[1]
        self.letters, self.callers, self.replies, self.silent = queue.Queue(), queue.Queue(), {}, False

    @property
    def environment(self):
        settings = {"HOST": "127.0.0.1", "PORT": str(self.port), "SECURITY": "none", "FROM": "muster@example.org"}
        return {f"MUSTER_SMTP_{name}": value for name, value in settings.items()}

    def next_letter(self):
        return self.letters.get(timeout=60)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *problem):
        self.shutdown()
        self.server_close()


HOOK_ID, HOOK_TOKEN = "1" * 18, "h00k-Secret_" * 5
WEBHOOK = f"https://discord.com/api/webhooks/{HOOK_ID}/{HOOK_TOKEN}"


BOT_TOKEN = "123456789:" + "B0t-Secret_" * 3
