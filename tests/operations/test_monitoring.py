"""Logs, traces, metrics, the alert rules and the dashboard."""

import json
import logging
import os
import re
import shutil
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
import yaml
from fastapi.testclient import TestClient
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from citewell import KnowledgeBase, Settings
from citewell.agents.llm.usage import Meter
from citewell.api.app import create_app
from citewell.errors import NotFoundError
from citewell.operations.logs import JsonFormatter
from citewell.stages import stage
from tests.support import bearer

DEPLOY = Path(__file__).parents[2] / "deploy"
LEAVE = {"question": "How many days of annual leave do staff get?"}


@pytest.fixture
def client(kb, handbook):
    handbook.write("broken.pdf", "not a PDF")
    kb.ingest(handbook.path)
    with TestClient(create_app(kb), raise_server_exceptions=False) as opened:
        yield opened


def promtool(*args, **options):
    if not shutil.which("promtool"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("promtool, from Prometheus, is not installed.")
    result = subprocess.run(["promtool", *args], capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr


def dashboard_queries():
    panels = json.loads((DEPLOY / "grafana.json").read_text())["panels"]
    return [target["expr"].replace("$__rate_interval", "5m") for panel in panels for target in panel["targets"]]


def test_the_metrics_count_what_happened_and_name_nobody(kb, client):
    ana = bearer(kb, name="anastasia")
    for question in (LEAVE, LEAVE, {"question": "How much does a director earn a day?"}):
        client.post("/v1/ask", json=question, headers=ana)
    client.get("/v1/passages/director", headers=ana)
    client.get("/director", headers=ana)
    Meter(Settings(llm_input_price=2), kb.store.database).record(500_000, 20)
    for error in (TimeoutError(), NotFoundError("The tool works, and says no.")):
        with pytest.raises(type(error)), stage("tool"):
            raise error

    assert [client.get("/metrics", headers=token).status_code for token in ({}, ana)] == [401, 403]
    text = client.get("/metrics", headers=bearer(kb, "admin")).text
    families = text_string_to_metric_families(text)
    values = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
    expected = {
        ("citewell_requests_total", "/v1/ask", "200"): 3,
        ("citewell_answers_total", "answered"): 2,
        ("citewell_answers_total", "not_found"): 1,
        ("citewell_cache_hits_total",): 1,
        ("citewell_stage_seconds_count", "route"): 3,
        ("citewell_tool_failures_total",): 1,
        ("citewell_model_input_tokens_total",): 500_000,
        ("citewell_model_cost_total",): 1,
        ("citewell_sync_failed_files", "1"): 1,
        ("citewell_sync_held_files", "1"): 0,
    }
    assert {key: values.get(key) for key in expected} == expected
    assert all(name.startswith("citewell_") for name, *_ in values)
    assert not re.search("anastasia|director|leave|broken|docs", text)

    used = re.findall(r"citewell_\w+", " ".join([(DEPLOY / "alerts.yml").read_text(), *dashboard_queries()]))
    assert {name for name in used if name not in text} == set()
    promtool("check", "metrics", input=text)


def test_the_alerts_fire_on_failed_held_and_stale_syncs_and_not_on_sound_ones(tmp_path):
    rules = {rule["alert"]: rule for rule in yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"][0]["rules"]}
    watched = {"SyncFailed": ("failed_files", 1), "SyncHeld": ("held_files", 2), "SyncStale": ("age_seconds", 100_000)}
    series = [
        {"series": f'citewell_sync_{metric}{{source="{source}"}}', "values": f"{value}x30"}
        for metric, bad in watched.values()
        for source, value in ((1, 0), (2, bad))
    ]

    def expectation(alert):
        summary = rules[alert]["annotations"]["summary"].replace("{{ $labels.source }}", "2")
        fired = {"exp_labels": {"source": "2", "severity": "warning"}, "exp_annotations": {"summary": summary}}
        return {"eval_time": "20m", "alertname": alert, "exp_alerts": [fired] if alert in watched else []}

    case = {"interval": "1m", "input_series": series, "alert_rule_test": list(map(expectation, rules))}
    (tmp_path / "test.yml").write_text(yaml.safe_dump({"rule_files": [str(DEPLOY / "alerts.yml")], "tests": [case]}))
    promtool("test", "rules", tmp_path / "test.yml")
    promtool("check", "config", "--syntax-only", DEPLOY / "prometheus.yml")


def test_the_dashboards_queries_parse(tmp_path):
    rules = [{"record": f"panel{n}", "expr": query} for n, query in enumerate(dashboard_queries())]
    (tmp_path / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "dashboard", "rules": rules}]}))
    promtool("check", "rules", tmp_path / "rules.yml")


def test_the_log_ties_a_crash_to_its_request_and_keeps_its_words_out(kb, caplog):
    app = create_app(kb)

    @app.get("/crash/{name}")
    def crash(name):
        logging.getLogger("library").warning("Could not read %s", name)
        logging.getLogger("citewell.test").warning("Wrote to %s", "ana@example.com")
        try:
            return {}[name]
        except KeyError:
            logging.getLogger("citewell.test").exception("It failed.")
            raise

    caplog.set_level(logging.INFO, "citewell")
    caplog.handler.setFormatter(JsonFormatter())
    headers = bearer(kb) | {"X-Request-ID": "from-the-proxy"}
    reply = TestClient(app, raise_server_exceptions=False).get("/crash/salaries?of=directors", headers=headers)
    lines = [json.loads(line) for line in caplog.text.splitlines()]
    assert reply.status_code == 500
    assert "from-the-proxy" in reply.json()["suggestion"]
    assert {line["request_id"] for line in lines} == {"from-the-proxy"}
    assert lines[2]["errors"][0]["type"] == "KeyError"
    assert {"route": "/crash/{name}", "status": 500, "level": "error"}.items() <= lines[3].items()
    assert not re.search("salaries|directors|ana@", caplog.text)


def test_a_configured_collector_gets_a_span_for_the_request_and_its_stages(kb, handbook):
    received = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200)
            self.end_headers()

    kb.ingest(handbook.path)
    trace_id = "4bf92f3577b34da6a3ce929d0e0e4736"
    headers = bearer(kb, name="anastasia") | {"traceparent": f"00-{trace_id}-00f067aa0ba902b7-01"}
    with HTTPServer(("127.0.0.1", 0), Collector) as collector:
        Thread(target=collector.handle_request, daemon=True).start()
        settings = Settings(data=kb.settings.data, otlp_endpoint=f"http://127.0.0.1:{collector.server_port}/v1/traces")
        with KnowledgeBase(settings) as traced, TestClient(create_app(traced)) as client:
            traced.warm()
            client.post("/v1/ask?document=salaries", json=LEAVE, headers=headers)
    (exported,) = ExportTraceServiceRequest.FromString(received[0]).resource_spans
    spans = {span.name: span for span in exported.scope_spans[0].spans}
    assert spans["POST /v1/ask"].trace_id.hex() == trace_id
    assert spans["route"].parent_span_id == spans["POST /v1/ask"].span_id
    assert not re.search(b"annual|salaries|anastasia", received[0])
