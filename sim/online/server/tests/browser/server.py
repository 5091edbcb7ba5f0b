"""Runs the server as a process, on a free port of the loopback address."""

import os
import subprocess


class Server:
    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = folder, flags, 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def start(self):
        """Starts the server, on the data and the port that it had before, if any."""
        address = f"127.0.0.1:{self.port}"
        command = [os.environ["SERVER"], "--listen", address, "--data", self.folder]
        self.process = subprocess.Popen([*command, *self.flags], stdout=subprocess.PIPE)
        line = self.process.stdout.readline().decode()
        assert line.startswith("listening on ws://"), line
        self.port = int(line.rsplit(":", 1)[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()
