"""Ingest, ask and serve, through the real command."""

import json
import os
import re
import shutil
import subprocess

import httpx2
import psutil
import pytest

from tests.support import COMMAND, CORPORA, bearer, free_port, run, wait_until

SALARY = "高级工程师的月基本工资是多少？"


def test_one_question_under_two_roles(company_data):
    outsider, insider = (
        json.loads(run(company_data, "ask", SALARY, "--json", *role).stdout) for role in ([], ["--role", "HR"])
    )
    assert (outsider["status"], outsider["citations"]) == ("not_found", [])
    assert "21000至34000" in insider["citations"][0]["quote"]
    assert "[1]" in insider["text"]


def test_a_citation_opens_for_its_reader_alone(company, client):
    insider, outsider = bearer(company, "hr", name="insider"), bearer(company, "admin", name="outsider")
    answer = client.post("/v1/ask", json={"question": SALARY}, headers=insider).json()
    citation = answer["citations"][0]
    passage, record = f"/v1/passages/{citation['passage_id']}", f"/v1/answers/{answer['id']}"
    assert citation["quote"] in client.get(passage, headers=insider).json()["text"]
    assert client.get(record, headers=insider).json() == {**answer, "question": SALARY}
    assert client.get(passage, headers=outsider).json() == client.get("/v1/passages/none", headers=outsider).json()
    assert [client.get(path, headers=outsider).status_code for path in (passage, record)] == [404, 404]
    assert [client.get(path).status_code for path in (passage, record)] == [401, 401]


@pytest.mark.parametrize("question", ["", "  \n", "长" * 8_001])
def test_an_empty_or_huge_question_is_refused_with_its_cause(company, client, question):
    reply = client.post("/v1/ask", json={"question": question}, headers=bearer(company))
    assert reply.status_code in (413, 422)
    assert set(reply.json()) == {"code", "message", "suggestion"}
    assert "question" in reply.json()["message"]


@pytest.mark.parametrize(("args", "cause"), [(["ingest", "nowhere"], "nowhere"), (["ask", " "], "question")])
def test_a_wrong_call_gets_its_cause_and_no_traceback(tmp_path, args, cause):
    result = run(tmp_path / "data", *args)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_nothing_connects_to_another_machine(company_data, tmp_path):
    """Watched at the system calls, because two of our libraries would call home from native code."""
    if not shutil.which("strace"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("strace is not installed.")
    environment = {
        name: os.environ[name] for name in ("PATH", "HOME", "HF_HOME", "XDG_CACHE_HOME") if name in os.environ
    }
    environment["CITEWELL_DATA"] = str(tmp_path / "data")
    log, port = tmp_path / "calls", free_port()
    watched = ["strace", "-f", "--seccomp-bpf", "-Ao", log, "-e", "trace=connect,sendto,sendmsg,sendmmsg", COMMAND]

    def call(*args):
        return subprocess.run([*watched, *args], env=environment, capture_output=True, text=True, check=True).stdout

    def is_up():
        try:
            return httpx2.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success
        except httpx2.TransportError:
            return False

    call("ingest", shutil.copytree(CORPORA / "service", tmp_path / "service"))
    assert "24 months" in call("ask", "How long is the printer's warranty?")
    with psutil.Popen([*watched, "serve", "--port", str(port)], env=environment) as tracer:
        try:
            wait_until(is_up)
            assert "Hold Cancel" in call("ask", "How do I restore the factory settings?")
        finally:
            tracer.children()[0].terminate()
    destinations = set(re.findall(r'sin6?_port=htons\((\d+)\).*?"([^"]+)"', log.read_text()))
    assert destinations == {(str(port), "127.0.0.1")}
