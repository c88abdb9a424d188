"""Schemathesis sends each operation valid and invalid requests: none may crash it or get a reply outside its schema."""

import shutil

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from citewell import KnowledgeBase
from tests.access.planted import INSIDER
from tests.support import bearer, serving

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
QUICK = settings(
    max_examples=6,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture(scope="module")
def served(planted, tmp_path_factory):
    data = shutil.copytree(planted.data, tmp_path_factory.mktemp("fuzzed") / "data")
    with KnowledgeBase(data) as kb:
        headers = bearer(kb, *INSIDER, name="insider")
    with serving(data, CITEWELL_LOG_LEVEL="ERROR", CITEWELL_REQUESTS_PER_MINUTE="1000000") as url:
        schema = schemathesis.openapi.from_url(f"{url}/openapi.json")
        schema.config.generation.update(with_security_parameters=False)
        yield schema, headers


def test_no_request_gets_a_server_error_or_a_reply_that_breaks_the_schema(served, planted, subtests):
    schema, headers = served
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 50
    for operation in operations:
        with subtests.test(operation.label):
            fuzz(operation, headers, planted.ids)


def fuzz(operation, headers, ids):
    valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @QUICK
    @given(case=valid | invalid if operation.body or operation.query else valid, data=st.data())
    def send(case, data):
        # A made-up id is refused at the door, so real ones are sent too.
        for name, made_up in (case.path_parameters or {}).items():
            case.path_parameters[name] = data.draw(st.sampled_from(ids[name]) | st.just(made_up))
        if case.operation.label == "POST /v1/sources/{source_id}/uploads":
            case.query = {**(case.query or {}), "dry_run": True}  # Other tests share the folder.
        reply = case.call(headers=headers, allow_redirects=False)
        assert reply.status_code != 401 or operation.path.startswith("/auth/"), "The token was lost on the way."
        case.validate_response(reply, checks=CHECKS)

    send()
