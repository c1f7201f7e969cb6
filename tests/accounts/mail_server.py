"""Enough of SMTP, on loopback, to take one message."""

import email
import email.policy
import threading
from base64 import b64decode
from contextlib import contextmanager
from socketserver import StreamRequestHandler, TCPServer


class _Conversation(StreamRequestHandler):
    timeout = 30

    def say(self, reply):
        self.wfile.write(f"{reply}\r\n".encode())

    def handle(self):
        self.say("220 Ready")
        for line in self.rfile:
            verb, _, rest = line.decode().strip().partition(" ")
            self.say(self.answer(verb.upper(), rest))

    def answer(self, verb, rest):
        server = self.server
        if verb == "EHLO":
            return "250-Hello\r\n250 AUTH PLAIN"
        if verb == "AUTH":
            server.log_in = b64decode(rest.split()[1]).decode().split("\0")[1:]
            return "235 Welcome"
        if verb == "RCPT":
            server.recipients.append(rest.partition("<")[2].rstrip(">"))
            return "250 OK" if server.accepts else "550 Relaying denied"
        if verb == "DATA":
            self.say("354 Go on")
            content = b"".join(iter(self.rfile.readline, b".\r\n"))
            server.message = email.message_from_bytes(content, policy=email.policy.default)
        return "221 Bye" if verb == "QUIT" else "250 OK"


@contextmanager
def mail_server(*, accepts=True):
    with TCPServer(("127.0.0.1", 0), _Conversation) as server:
        server.port, server.accepts, server.recipients = server.server_address[1], accepts, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
