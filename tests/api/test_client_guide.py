import os
import re
import subprocess
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "client-guide.md"


def test_the_curl_session_prints_what_the_guide_says(stack):
    script = "".join(re.findall(r"^```sh\n(.*?)^```", GUIDE.read_text(encoding="utf-8"), re.M | re.S))
    promised = re.findall(r"^# prints (.*)", script, re.M)
    env = os.environ | {"RTFF_URL": stack.url, "no_proxy": "127.0.0.1"}
    done = subprocess.run(["sh", "-euc", script], env=env, capture_output=True, text=True, timeout=200)

    assert promised
    assert (done.stdout.splitlines(), done.stderr, done.returncode) == (promised, "", 0)
