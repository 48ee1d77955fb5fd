"""Runs the nightly job with the Slack recipe of docs/nightly.md, against a webhook on loopback."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

STEP = '<!channel> & "$(touch ran)" \\'
messages: list[str] = []


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        messages.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
        # The first message is refused, so that it must be sent again.
        self.send_response(500 if len(messages) == 1 else 200)
        self.end_headers()


def launches() -> str:
    """Four days, of which the last is slower in one step."""
    lines = []
    for day, step in enumerate([100, 100, 100, 400]):
        for number in range(30):
            when = time.time() - (5 - day) * 86_400 + number
            event = {"type": "launch", "ts": when, "duration_ms": 400 + step + number, "phases": {STEP: step}}
            lines.append(json.dumps(event) + "\n")
    return "".join(lines)


def main() -> None:
    recipe = re.search(r"<!-- slack -->\n```sh\n(.*?)```", Path("docs/nightly.md").read_text(), re.DOTALL)
    assert recipe
    server = HTTPServer(("127.0.0.1", 0), Webhook)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    environment = os.environ | {
        "LAUNCHDB_BINARY": sys.argv[1],
        "SLACK_WEBHOOK_URL": f"http://127.0.0.1:{server.server_port}/",
        "no_proxy": "127.0.0.1",
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "logs").mkdir()
        (folder / "logs/a.jsonl").write_text(launches())
        (folder / "notify-slack").write_text(recipe[1])
        (folder / "notify-slack").chmod(0o755)
        nightly = str(Path("scripts/nightly").resolve())
        command = [nightly, "--db=a.db", "--backups=backups", "--notify=./notify-slack", "logs", "site"]
        runs = [
            subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False) for _ in range(3)
        ]
        assert [run.returncode for run in runs] == [1, 1, 0], runs
        assert not (folder / "ran").exists()
    assert len(messages) == 2, messages
    assert '&lt;!channel&gt; &amp; "$(touch ran)" \\' in messages[1], messages
    print("The Slack recipe tells the news once, as text.")


if __name__ == "__main__":
    main()
